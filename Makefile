# Everything that is installed goes under target/, except node_modules and the Debian packages of the long suites.

BINARY := target/release/isoscope
PYTHON_ENV := target/python
TOOLS := $(CURDIR)/target/tools
PARI := $(CURDIR)/target/pari/bin
CARGO ?= cargo
NATIVE := --workspace --exclude isoscope-wasm --exclude isoscope-bindgen
FUZZ := --manifest-path tests/fuzz/.crate/Cargo.toml
CURVE_PEERS := --manifest-path tests/peers/curves/Cargo.toml
SQISIGN_PEER := --manifest-path tests/peers/sqisign/Cargo.toml

.PHONY: run build binary libraries test lint lint-rust lint-test-crates lint-javascript lint-python
.PHONY: web web-behind wasm wasm-toolchain bindgen package-code c emscripten c-programs test-emscripten header openapi
.PHONY: install test-go go-programs test-programs test-web test-wasm test-python wheel sdist crates python-package
.PHONY: check-windows windows-tools test-arm arm-tools emscripten-edges bench browser-peer baseline examples dist npm-package image modular tuples rust clippy node peers curve-peers pari chromium

run: build
	$(BINARY) serve

# Downloads and single-threaded steps leave cores idle, so whatever is independent runs at once.
AT_ONCE := --no-print-directory --jobs

build: rust node
	@$(MAKE) $(AT_ONCE) binary

binary: libraries web-behind
	$(CARGO) build --locked --release --package isoscope

# The libraries take longer than the web app, and end with a crate that uses one core, so they have precedence.
web-behind:
	@nice -n 2 $(MAKE) --no-print-directory web

# Only the last crate embeds the web app. Naming it too gives its dependencies the features that it asks for.
libraries: rust
	$(CARGO) build --locked --release --lib $$($(CARGO) tree --locked --package isoscope --edges normal \
		--depth 1 --prefix none | sed -E 's/^([^ ]+) v([^ ]+).*/--package \1@\2/')

# The server reads web/dist/ as it compiles, so Cargo comes to it once the app is built.
test: clippy node chromium
	@$(MAKE) $(AT_ONCE) wasm web lint-javascript lint-python lint-test-crates
	@$(MAKE) --no-print-directory lint-rust c-programs
	$(CARGO) test --locked $(NATIVE)
	@$(MAKE) --no-print-directory --jobs=2 test-web test-programs test-python test-wasm test-go

# These, and test-go, run on what `make test` has built.
test-programs:
	ISOSCOPE=target/debug/isoscope ISOSCOPE_LIBRARY=target/debug/libisoscope.a \
		node --test --test-reporter=spec tests/*/*.test.js core/capi/tests/*.test.js tests/release/*/*.test.js

test-web test-wasm: test-%:
	npm test --workspace $*

# In place, and on the same core as the Rust tests.
test-python: c-programs $(PYTHON_ENV)/tools
	install $$(ls target/debug/lib_native.* | grep -v '\.d$$') core/python/isoscope/_native.abi3.so
	PYTHONPATH=core/python $(PYTHON_ENV)/bin/python -m mypy.stubtest --concise isoscope._native
	$(PYTHON_ENV)/bin/pytest -o "pythonpath=core/python tests" core/python/tests tests/release/python

lint: lint-rust lint-test-crates lint-javascript lint-python

lint-rust: clippy
	$(CARGO) fmt --all --check
	$(CARGO) clippy --locked --workspace --all-targets --all-features -- -D warnings
	$(CARGO) clippy --locked --package isoscope-release --tests --no-default-features -- -D warnings

# Clippy links nothing, so these skip the C and C++ of libFuzzer and of the peers, which take minutes.
WITHOUT_LIBFUZZER := --no-default-features
SCRIPT_OF = target.$$(rustc --print host-tuple)
WITHOUT_C = --config "$(SCRIPT_OF).aws_lc_0_48_0.rustc-cfg=['universal', 'aws_lc_has_native_private_seed']" \
	--config "$(SCRIPT_OF).aws_lc_0_48_0.include=''" --config "$(SCRIPT_OF).blst.include=''" \
	--config "$(SCRIPT_OF).rustsecp256k1_v0_14.include=''"

lint-test-crates: clippy
	$(CARGO) fmt --check $(FUZZ)
	$(CARGO) fmt --check $(CURVE_PEERS)
	$(CARGO) fmt --check $(SQISIGN_PEER)
	$(CARGO) clippy --locked --all-targets $(SQISIGN_PEER) --target-dir target -- -D warnings
	$(CARGO) clippy --locked $(FUZZ) $(WITHOUT_LIBFUZZER) --target-dir target -- -D warnings
	$(CARGO) clippy --locked --examples $(CURVE_PEERS) $(WITHOUT_C) --target-dir target -- -D warnings

lint-javascript: wasm
	npm run lint
	npm run check --workspaces

lint-python: $(PYTHON_ENV)/tools
	$(PYTHON_ENV)/bin/ruff format --check
	$(PYTHON_ENV)/bin/ruff check
	$(PYTHON_ENV)/bin/mypy

# The libraries' tests, which hold the vectors, as Arm's machine code.
ARM := aarch64-unknown-linux-gnu
ARM_TESTS = CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu" \
	$(CARGO) test --locked --no-fail-fast --target $(ARM) $(NATIVE) --exclude isoscope --exclude isoscope-python --lib

test-arm: arm-tools
	$(ARM_TESTS)

arm-tools: rust
	@$(call from_debian,qemu-aarch64,qemu-user)
	@$(call from_debian,aarch64-linux-gnu-gcc,gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
	@test -d "$$(rustc --print target-libdir --target $(ARM))" || rustup target add $(ARM)

# The program, the C library and the Python module, as far as they compile without a linker.
WINDOWS := x86_64-pc-windows-gnu
WINDOWS_CHECK = PYO3_NO_PYTHON=1 $(CARGO) clippy --locked --target $(WINDOWS) --package isoscope --package isoscope-capi \
	--package isoscope-python -- -D warnings

check-windows: windows-tools
	$(WINDOWS_CHECK)

windows-tools: clippy
	@test -d "$$(rustc --print target-libdir --target $(WINDOWS))" || rustup target add $(WINDOWS)

bench: build wasm go-programs examples chromium peers curve-peers browser-peer python-package $(PARI)/gp
	@$(call from_debian,wrk,wrk)
	PATH="$(PARI):$$PATH" GP_DATA_DIR=/usr/share/pari PYTHONPATH=tests $(PYTHON_ENV)/bin/python -m bench $(SECTIONS)

# The build without threads is the faster of conda-forge's two. It reads Debian's modular polynomials.
$(PARI)/gp:
	@command -v micromamba >/dev/null || { echo "The benchmarks need micromamba, for PARI 2.17" >&2; exit 1; }
	micromamba create --quiet --yes --prefix "$(dir $(PARI))" --channel conda-forge "pari=2.17=*single"

browser-peer: wasm-toolchain
	CARGO_PROFILE_RELEASE_LTO=true RUSTFLAGS="$(simd_FLAGS)" $(WASM_CARGO) build --locked --release --lib --target $(WASM) \
		$(SQISIGN_PEER) --target-dir target/peers

# The last release, for `make bench SECTIONS=release BASELINE=target/baseline`.
RELEASE := e6774b3

baseline:
	test -d target/baseline || { git clone --quiet . target/baseline && git -C target/baseline checkout --quiet $(RELEASE); }
	$(MAKE) -C target/baseline build examples

examples: rust
	$(CARGO) build --locked --release --package isoscope-tools --features follow \
		--example measure --example exchange --example follow --example sqisign --example factor --example width

# Zig links against an old glibc, so that the wheel runs on any Linux from 2014 on.
MATURIN := PATH="$(CURDIR)/$(PYTHON_ENV)/bin:$$PATH" maturin
OLD_LINUX = $(if $(filter Linux,$(shell uname)),--zig --compatibility manylinux2014)

wheel: rust $(PYTHON_ENV)/packaging
	rm -rf target/wheel
	$(MATURIN) build --locked --release $(OLD_LINUX) --out target/wheel

sdist: rust $(PYTHON_ENV)/packaging
	rm -rf target/sdist
	$(MATURIN) sdist --out target/sdist

# A crate holds only what is under its own folder, and Cargo calls the copy of the web app there dirty.
CRATES_COMMAND := package

crates: web
	rm -rf server/app && cp -R web/dist server/app
	$(CARGO) $(CRATES_COMMAND) --locked --workspace --allow-dirty; status=$$?; rm -r server/app; exit $$status

python-package: wheel $(PYTHON_ENV)/sage
	$(PYTHON_ENV)/bin/pip install --quiet --force-reinstall target/wheel/*.whl

# On Linux the program is static, so it needs no particular C library.
STATIC = $(if $(filter Linux,$(shell uname)),-C target-feature=+crt-static)

dist: build
	rm -rf dist && mkdir -p dist/isoscope
	$(CARGO) rustc --locked --release --package isoscope --bin isoscope -- $(STATIC) -C strip=symbols
	cp -R $(BINARY) README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT docs dist/isoscope
	cd dist && name=isoscope-$(VERSION)-$$(rustc --print host-tuple) && mv isoscope $$name && \
		tar -czf $$name.tar.gz $$name && rm -r $$name

npm-package: wasm
	mkdir -p dist
	npm pack --workspace wasm --pack-destination dist

image:
	mkdir -p dist
	docker build --tag isoscope --tag isoscope:$(VERSION) .
	docker save --output dist/isoscope-image.tar isoscope:latest isoscope:$(VERSION)

# Where Rust has no WebAssembly target, conda-forge has a set that matches, at our oldest version.
WASM := wasm32-unknown-unknown
CONDA_RUST := $(CURDIR)/target/rust-wasm
WASM_CARGO = PATH="$(CONDA_RUST)/bin:$$PATH" cargo
MODULES := target/wasm-build
GLUE := wasm/js/generated
PACKAGED := wasm/dist/generated

web: package-code $(PACKAGED)/simd/module_bg.wasm
	npm run build --workspace web

wasm: package-code $(PACKAGED)/simd/module_bg.wasm $(PACKAGED)/plain/module_bg.wasm

package-code: node_modules
	npm run build --workspace wasm

wasm-toolchain: rust
	@test -d "$$(PATH="$(CONDA_RUST)/bin:$$PATH" rustc --print target-libdir --target $(WASM))" || \
		if command -v micromamba >/dev/null; \
		then micromamba create --quiet --yes --prefix "$(CONDA_RUST)" --channel conda-forge rust=1.93.1 rust-std-$(WASM)=1.93.1; \
		else rustup target add $(WASM); fi

simd_FLAGS := -C target-feature=+simd128

# Cargo gives both modules this name, so they take turns.
COMPILED := $(MODULES)/$(WASM)/wasm/isoscope_wasm.wasm
$(MODULES)/plain.wasm: | $(MODULES)/simd.wasm

$(MODULES)/simd.wasm $(MODULES)/plain.wasm: $(MODULES)/%.wasm: wasm-toolchain
	RUSTFLAGS="$($*_FLAGS)" $(WASM_CARGO) build --locked --profile wasm --target $(WASM) \
		--target-dir $(MODULES) --package isoscope-wasm
	cmp -s $(COMPILED) $@ || cp $(COMPILED) $@

# A folder of its own, since Cargo locks the one that it builds in.
BINDGEN := --locked --profile bindgen --target-dir target/bindgen --package isoscope-bindgen --example bindgen

bindgen: rust
	$(CARGO) build $(BINDGEN)

package_module = $(CARGO) run --quiet $(BINDGEN) $< $(GLUE)/$(1) && mkdir -p $(PACKAGED) && cp -R $(GLUE)/$(1) $(PACKAGED)

# The plain module goes when the core changes, so that a stale one is never packed.
$(PACKAGED)/simd/module_bg.wasm: $(MODULES)/simd.wasm wasm/bindgen/main.rs | bindgen
	rm -rf $(PACKAGED)/plain
	$(call package_module,simd)

$(PACKAGED)/plain/module_bg.wasm: $(MODULES)/plain.wasm $(PACKAGED)/simd/module_bg.wasm
	$(call package_module,plain)

C_FLAGS := -std=c99 -Wall -Wextra -Werror -I core/capi/include

c: rust
	$(CARGO) build --locked --release --package isoscope-capi
	mkdir -p target/c
	cp core/capi/include/isoscope.h $$(ls target/release/libisoscope.* | grep -v '\.d$$') target/c
	$(CC) $(C_FLAGS) core/capi/examples/exchange.c target/c/libisoscope.a -lm -o target/c/exchange

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

# Writes the two files of pkg-config to a folder, for the header and the libraries in two others.
pc_file = sed 's|@INCLUDE@|$(2)|; s|@LIB@|$(3)|; s|@VERSION@|$(VERSION)|; s|@LIBS@|$(4)|' core/capi/isoscope.pc.in > "$(1)"
pc_files = mkdir -p "$(1)" && $(call pc_file,$(1)/isoscope.pc,$(2),$(3),-L$${libdir} -lisoscope) && \
	$(call pc_file,$(1)/isoscope-static.pc,$(2),$(3),$${libdir}/libisoscope.a -lm)

install: c
	mkdir -p "$(DESTDIR)$(PREFIX)/include" "$(DESTDIR)$(PREFIX)/lib" "$(DESTDIR)$(PREFIX)/share/isoscope"
	install -m 644 target/c/isoscope.h "$(DESTDIR)$(PREFIX)/include"
	install -m 644 target/c/libisoscope.* "$(DESTDIR)$(PREFIX)/lib"
	$(call pc_files,$(DESTDIR)$(PREFIX)/lib/pkgconfig,$(abspath $(PREFIX))/include,$(abspath $(PREFIX))/lib)
	tar -C core --exclude '*_test.go' --exclude examples -cf - go | tar -C "$(DESTDIR)$(PREFIX)/share/isoscope" -xf -

# Go does not see that a header has changed, so its hash is among the flags.
go_on = PKG_CONFIG_PATH="$(CURDIR)/target/$(1)/pkgconfig" CGO_CFLAGS="-O2 -DHEADER=$(firstword $(shell cksum core/capi/include/isoscope.h))" go

test-go:
ifeq ($(shell command -v go >/dev/null && command -v pkg-config),)
	@echo "The Go package is not tested, since Go or pkg-config is missing"
else
	$(call pc_files,target/debug/pkgconfig,$(CURDIR)/core/capi/include,$(CURDIR)/target/debug)
	! gofmt -l core/go tests/peers | grep .
	$(call go_on,debug) -C core/go vet -race ./...
	$(call go_on,debug) -C core/go test -race -count=1 .
endif

go-programs: c
	@$(call from_debian,go,golang-go)
	@$(call from_debian,pkg-config,pkgconf)
	$(call pc_files,target/c/pkgconfig,$(CURDIR)/target/c,$(CURDIR)/target/c)
	rm -f target/c/go-time && $(call go_on,c) -C core/go build -buildvcs=false -o ../../target/c/go-time ./examples/time

# Emscripten 4.0.9 needs binaryen 123, which conda-forge lacks and npm has.
EMSCRIPTEN := wasm32-unknown-emscripten
CONDA_EMCC := $(CURDIR)/target/rust-emscripten
WITH_EMCC = if test -d "$(CONDA_EMCC)"; then \
	export PATH="$(CONDA_EMCC)/bin:$$PATH" EM_BINARYEN_ROOT="$(CONDA_EMCC)/node_modules/binaryen"; fi;
emcc_program = $(WITH_EMCC) emcc $(C_FLAGS) -O2 -msimd128 -fwasm-exceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB \
	core/capi/$(1).c target/emscripten/libisoscope.a -o target/emscripten/$(notdir $(1)).cjs

emscripten: rust
	@if test -d "$(CONDA_EMCC)/node_modules"; then true; \
		elif command -v emcc >/dev/null; then rustup target add $(EMSCRIPTEN); \
		elif command -v micromamba >/dev/null; then \
			micromamba create --quiet --yes --prefix "$(CONDA_EMCC)" --channel conda-forge \
				rust=1.93.1 rust-std-$(EMSCRIPTEN)=1.93.1 emscripten=4.0.9 && \
			npm install --no-audit --no-fund --no-save --prefix "$(CONDA_EMCC)" binaryen@123.0.0; \
		else echo "This needs Emscripten, or micromamba to install it" >&2; exit 1; fi
	$(WITH_EMCC) RUSTFLAGS="-C target-feature=+simd128" cargo rustc --locked --release --target $(EMSCRIPTEN) \
		--target-dir target/wasm-build --package isoscope-capi --no-default-features --crate-type staticlib
	mkdir -p target/emscripten
	cp core/capi/include/isoscope.h target/wasm-build/$(EMSCRIPTEN)/release/libisoscope.a target/emscripten
	$(call emcc_program,examples/exchange)

EMSCRIPTEN_TESTS := C_BUILD=emscripten node --test --test-reporter=spec core/capi/tests/*.test.js

test-emscripten: emscripten-edges
	$(EMSCRIPTEN_TESTS)

emscripten-edges: emscripten
	$(call emcc_program,tests/edges)

# With --tests, the library is built on the same core as the Rust tests.
c-programs: rust
	$(CARGO) build --locked $(NATIVE) --lib --tests
	$(CC) $(C_FLAGS) core/capi/examples/exchange.c target/debug/libisoscope.a -lm -o target/debug/c-exchange
	$(CC) $(C_FLAGS) core/capi/tests/edges.c target/debug/libisoscope.a -lm -o target/debug/c-edges

header: rust
	ISOSCOPE_WRITE_HEADER=1 $(CARGO) test --locked $(NATIVE) --lib the_stored_header

node_modules: package-lock.json | node
	npm ci --no-audit --no-fund
	touch $@

openapi: rust
	ISOSCOPE_WRITE_OPENAPI=1 $(CARGO) test --locked --package isoscope the_stored_openapi_document_is_the_derived

tuples: rust
	ISOSCOPE_WRITE_TUPLES=1 $(CARGO) test --locked $(NATIVE) --lib the_stored_tuples

modular: rust
	$(CARGO) run --locked --release --package isoscope-tools --example modular .

rust:
	@command -v $(CARGO) >/dev/null || { echo "Isoscope needs Rust 1.93 or later: https://rustup.rs" >&2; exit 1; }

clippy: rust
	@{ $(CARGO) fmt --version && $(CARGO) clippy --version; } >/dev/null || rustup component add rustfmt clippy

node:
	@command -v node >/dev/null || { echo "Isoscope needs Node: https://nodejs.org" >&2; exit 1; }
	@node wasm/scripts/check-node.js

chromium:
	@tests/setup/chromium.sh target/browser

pari:
	@$(call from_debian,gp,pari-gp pari-seadata)

peers: pari $(PYTHON_ENV)/highctidh
	@$(call from_debian,go,golang-go)
	$(CARGO) build --locked --release --examples $(SQISIGN_PEER) --target-dir target/peers
	cd tests/peers/circl && go build -buildvcs=false -o ../../../target/circl .

# Only with this flag does curve25519-dalek use IFMA.
curve-peers: rust
	RUSTFLAGS="-C target-cpu=native" $(CARGO) build --locked --release --examples $(CURVE_PEERS) --target-dir target/peers

$(TOOLS)/bin/caddy:
	@command -v micromamba >/dev/null || { echo "The deployment's tests need micromamba" >&2; exit 1; }
	micromamba create --quiet --yes --prefix "$(TOOLS)" --channel conda-forge actionlint caddy=2.11 docker-compose kustomize

# Unpacked, since installing the package would start a server.
$(TOOLS)/bin/promtool: | $(TOOLS)/bin/caddy
	$(SUDO) apt-get update
	cd "$(TOOLS)" && apt-get download prometheus && dpkg-deb --extract prometheus_*.deb debian
	cp "$(TOOLS)/debian/usr/bin/promtool" $@

# Unpacked too. The trial starts an engine of its own from these.
$(TOOLS)/docker/usr/bin/docker: | $(TOOLS)/bin/caddy
	$(SUDO) apt-get update
	cd "$(TOOLS)" && apt-get download docker.io containerd runc && \
		for package in runc containerd docker.io; do dpkg-deb --extract $${package}_*.deb docker; done

$(TOOLS)/bin/cargo-fuzz: | $(TOOLS)/bin/caddy
	$(CARGO) install --locked --debug --root "$(TOOLS)" cargo-fuzz@0.13.2

$(PYTHON_ENV)/long $(PYTHON_ENV)/sage $(PYTHON_ENV)/packaging: $(PYTHON_ENV)/%: tests/requirements-%.txt $(PYTHON_ENV)/tools
	$(PYTHON_ENV)/bin/pip install --quiet --requirement $<
	touch $@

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

include tests/long/parts.mk
