# Everything that is installed goes under target/, except PARI/GP and Go, which are peers.

BINARY := target/release/isoscope
PYTHON_ENV := target/python
CARGO ?= cargo

.PHONY: run build test lint test-long bench dist modular rust peers pari

run: build
	$(BINARY) serve

build: rust
	$(CARGO) build --locked --release --package isoscope

test: lint
	$(CARGO) test --locked --workspace

lint: rust $(PYTHON_ENV)/tools
	@{ $(CARGO) fmt --version && $(CARGO) clippy --version; } >/dev/null || rustup component add rustfmt clippy
	$(CARGO) fmt --all --check
	$(CARGO) clippy --locked --workspace --all-targets --all-features -- -D warnings
	$(CARGO) clippy --locked --package isoscope-core --no-default-features -- -D warnings
	$(PYTHON_ENV)/bin/ruff format --check
	$(PYTHON_ENV)/bin/ruff check
	$(PYTHON_ENV)/bin/mypy

test-long: build dist peers
	$(PYTHON_ENV)/bin/pytest

bench: build pari $(PYTHON_ENV)/highctidh
	$(CARGO) build --locked --release --package isoscope-core --features tools --example measure
	PYTHONPATH=tests $(PYTHON_ENV)/bin/python -m bench $(SECTIONS)

dist: build
	name=isoscope-$$($(BINARY) --version | cut -d' ' -f2)-$$(rustc --print host-tuple) && \
	rm -rf dist && mkdir -p dist/$$name && \
	cp -R $(BINARY) README.md LICENSE-APACHE LICENSE-MIT docs dist/$$name && \
	tar -C dist -czf dist/$$name.tar.gz $$name && rm -r dist/$$name

modular: rust
	$(CARGO) run --locked --release --package isoscope-core --features tools --example modular core/data/modular

rust:
	@command -v $(CARGO) >/dev/null || { echo "Isoscope needs Rust 1.93 or later: https://rustup.rs" >&2; exit 1; }

pari:
	@$(call from_debian,gp,pari-gp pari-seadata)

peers: pari $(PYTHON_ENV)/highctidh
	@$(call from_debian,go,golang-go)
	cd tests/peers/circl && go build -buildvcs=false -o ../../../target/circl .

$(PYTHON_ENV)/tools: tests/requirements.txt
	python3 -m venv $(PYTHON_ENV)
	$(PYTHON_ENV)/bin/pip install --quiet --requirement $<
	touch $@

# Its assembly build; the default one is several times slower, and would flatter us.
$(PYTHON_ENV)/highctidh: $(PYTHON_ENV)/tools
	HIGHCTIDH_PORTABLE=0 $(PYTHON_ENV)/bin/pip install --quiet --no-cache-dir --force-reinstall \
		--no-binary highctidh highctidh==1.0.2026101300
	touch $@

SUDO = $(if $(filter 0,$(shell id -u)),,sudo)
from_debian = command -v $(1) >/dev/null || \
	{ $(SUDO) apt-get update && $(SUDO) apt-get install -y --no-install-recommends $(2); }
