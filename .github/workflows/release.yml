# A version tag makes a draft release. Nothing is published until someone releases the draft.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    name: Program and wheel (${{ matrix.runner }})
    strategy:
      fail-fast: false
      matrix:
        include:
          - runner: windows-2025
          - runner: macos-15
          - runner: macos-15-intel
          # What is built with glibc 2.28 runs on RHEL 8, Debian 10, Ubuntu 20.04 and later.
          - runner: ubuntu-24.04
            container: quay.io/pypa/manylinux_2_28_x86_64
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: ${{ matrix.container }}
        name: Get rustup and Python in the container
        run: |
          curl --proto '=https' --silent --show-error --fail https://sh.rustup.rs |
            sh -s -- -y --default-toolchain none
          printf '%s\n' "$HOME/.cargo/bin" /opt/python/cp312-cp312/bin >> "$GITHUB_PATH"
      - name: Install the tools
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          rustup default stable
          python -m pip install --upgrade pip
          python -m pip install --group dist
      - name: Check that the tag is the version
        run: test "v$(cargo pkgid | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - name: Build both, and run the main job with each
        run: python .ci/dist.py
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: dist
          if-no-files-found: error

  page:
    name: Page
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install the tools
        run: |
          rustup toolchain install stable --profile minimal --no-self-update --target wasm32-wasip1
          rustup default stable
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends clang llvm wasi-libc
      - run: make app
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: dist/cogprint.html
          if-no-files-found: error

  # The one job that may write runs nothing of the repository's.
  draft:
    name: Draft release
    needs: [program, page]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Attach the files and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        working-directory: dist
        run: |
          sha256sum cogprint* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" ./* --draft --verify-tag \
            --title "cogprint ${GITHUB_REF_NAME#v}" --notes "See CHANGELOG.md and docs/install.md."
