COGPRINT = cargo run --release --locked --quiet --
VENV = .venv

# `make reproduce` studies the simulated fixture unless DATA names another corpus.
ifndef DATA
DATA = fixtures/simulated.csv
FLAGS ?= --retest 3 --familiar fixtures/simulated-familiar.csv
endif
OUT = target/study
PROFILE = release

.PHONY: app demo test lint bench bench-app bench-cluster fuzz reproduce models build
.PHONY: dist check-windows

demo: build
	$(COGPRINT) match fixtures/simulated.csv

build:
	cargo build --release --locked

# The page's engine, for WebAssembly with vector instructions. SQLite needs clang and WASI's C
# headers, which Debian keeps under /usr. The page's file system cannot address more than 2 GiB.
# A usize has 32 bits there, and an overflow must stop the job, not change its result.
WASI_SYSROOT = /usr
PAGE = dist/cogprint.html
WASM = $(or $(CARGO_TARGET_DIR),target)/wasm32-wasip1/release
app: export CC_wasm32_wasip1 = clang
app: export AR_wasm32_wasip1 = llvm-ar
app: export CFLAGS_wasm32_wasip1 = --target=wasm32-wasi --sysroot=$(WASI_SYSROOT)
app: export CARGO_TARGET_WASM32_WASIP1_RUSTFLAGS = -C target-feature=+simd128 $(WASI_RUSTFLAGS)
app: node_modules/ready
	cargo rustc --release --locked --package cogprint-web --target wasm32-wasip1 \
	    --config profile.release.package.cogprint.overflow-checks=true \
	    -- -C strip=symbols -C link-args='--max-memory=2147483648 -z stack-size=8388608'
	mkdir -p $(dir $(PAGE))
	python3 .ci/licences.py cogprint-web wasm32-wasip1 > $(WASM)/licences.txt
	node web/build.js $(WASM)/engine.wasm $(WASM)/licences.txt $(PAGE)

test:
	cargo test --locked

lint: $(VENV)/ready node_modules/ready
	cargo fmt --all --check
	rustfmt --edition 2024 --check fuzz/fuzz_targets/*.rs
	cargo clippy --locked --workspace --all-targets -- --deny warnings
	cargo clippy --locked --no-default-features -- --deny warnings
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/ruff check
	$(VENV)/bin/mypy
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc
	node_modules/.bin/tsc --project web
	.ci/workflows

# ONLY="speed gallery" runs some of the benchmarks. AGAINST=COMMIT also times `lr` as it was there.
EARLIER = $(if $(AGAINST),target/$(AGAINST)/bin/cogprint)
bench: $(VENV)/ready $(EARLIER)
	PYTHON=$(VENV)/bin/python EARLIER=$(EARLIER) cargo bench --locked --bench suite -- $(ONLY)

target/%/bin/cogprint:
	cargo install --locked --quiet --git "file://$(CURDIR)" --rev $* --root target/$* cogprint

bench-app: $(VENV)/ready build app
	$(VENV)/bin/python benches/app.py target/release/cogprint $(PAGE)

# ONLY=lr or ONLY=dls runs one of the two.
bench-cluster: $(VENV)/ready
	$(VENV)/bin/pip install --quiet --force-reinstall --no-deps .
	$(VENV)/bin/python benches/cluster.py $(ONLY)

# Needs the nightly toolchain and cargo-fuzz.
fuzz:
	mkdir -p fuzz/corpus/workbook
	cp $$(find fixtures/inputs -name '*.xls*' -o -name '*.ods') fuzz/corpus/workbook
	for target in corpus cell reply workbook; do \
	    cargo +nightly fuzz run --dev --sanitizer none $$target -- -max_total_time=60 || exit 1; \
	done

reproduce: build
	$(COGPRINT) study "$(DATA)" $(FLAGS) --report "$(OUT)/study.html" --figures "$(OUT)"
	@echo "The report and its figures are in $(OUT)."

# The program and the wheel for this system, in dist/.
dist: $(VENV)/ready
	$(VENV)/bin/python .ci/dist.py --profile $(PROFILE)

# ONLY=gallery runs some of the tests.
check-windows:
	.ci/windows $(ONLY)

models:
	models/rebuild.sh

$(VENV)/ready: pyproject.toml
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --upgrade pip
	$(VENV)/bin/pip install --quiet --group dev
	touch $@

node_modules/ready: package.json package-lock.json
	npm ci --loglevel error --ignore-scripts
	touch $@
