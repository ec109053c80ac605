"""Writes this system's program and wheel into dist/, and runs the main job with each.

It is Python and not make, so that it runs on Windows too. It needs cargo and maturin.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from licences import ROOT, library_licences

IS_WINDOWS = os.name == "nt"
PROGRAM = "cogprint.exe" if IS_WINDOWS else "cogprint"
# The cards of the shipped models credit their data.
PAPERS = ["LICENSE-*", "CITATION.cff", "README.md", "CHANGELOG.md", "models/*.md", "docs/**/*.*"]


def run(*command: str | Path, folder: Path = ROOT, **variables: str) -> str:
    environment = os.environ | variables
    return subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")


def build_archive(profile: str, scratch: Path) -> Path:
    target = run("rustc", "--print", "host-tuple").strip()
    metadata = json.loads(run("cargo", "metadata", "--no-deps", "--format-version=1"))
    version = next(one["version"] for one in metadata["packages"] if one["name"] == "cogprint")
    # Otherwise the program would need Microsoft's C runtime to be installed.
    flags = {"RUSTFLAGS": "-C target-feature=+crt-static"} if target.endswith("msvc") else {}
    run("cargo", "build", "--locked", "--profile", profile, folder=ROOT, **flags)

    folder = scratch / f"cogprint-{version}-{target}"
    for paper in (paper for pattern in PAPERS for paper in ROOT.glob(pattern)):
        copy = folder / paper.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(paper, copy)
    (folder / "LICENSE-LIBRARIES.txt").write_text(library_licences("cogprint", target), "utf-8")
    built = Path(metadata["target_directory"], "debug" if profile == "dev" else profile)
    shutil.copy(built / PROGRAM, folder)
    kind = "zip" if IS_WINDOWS else "gztar"
    return Path(shutil.make_archive(str(folder), kind, scratch, folder.name))


def build_wheel(profile: str, scratch: Path) -> Path:
    run(sys.executable, "-m", "maturin", "build", "--profile", profile, "--out", scratch)
    return next(scratch.glob("*.whl"))


def main_job(program: Path, scratch: Path) -> Any:
    """Matches a simulated corpus that is named by a wildcard, and keeps it in a gallery."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    commands = [
        "simulate --authors 12 --length 200 --out données.csv",
        "match *.csv --lengths 1-2 --model digits-1-9 --out match.json --report match.html",
        "enrol lab.gallery données.csv --model digits-1-9",
        "gallery check lab.gallery",
    ]
    for command in commands:
        run(program, *command.split(), folder=folder)
    result = json.loads((folder / "match.json").read_text("utf-8"))
    last = result["results"][-1]
    assert last["method"] == "lr" and last["auc"] > 0.7, last
    assert "<svg" in (folder / "match.html").read_text("utf-8")
    return result


def check(archive: Path, wheel: Path, scratch: Path) -> None:
    shutil.unpack_archive(archive, scratch / "unpacked")
    run(sys.executable, "-m", "venv", scratch / "venv")
    scripts = scratch / "venv" / ("Scripts" if IS_WINDOWS else "bin")
    run(scripts / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", wheel)
    unpacked = next(scratch.glob(f"unpacked/*/{PROGRAM}"))
    assert main_job(unpacked, scratch) == main_job(scripts / PROGRAM, scratch)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", default="release", help="cargo's profile")
    profile = parser.parse_args().profile
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        archive, wheel = build_archive(profile, scratch), build_wheel(profile, scratch)
        check(archive, wheel, scratch)
        (ROOT / "dist").mkdir(exist_ok=True)
        for file in archive, wheel:
            shutil.copy(file, ROOT / "dist")
            print(f"wrote dist/{file.name}")


if __name__ == "__main__":
    main()
