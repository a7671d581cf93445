# The long suite, in parts that can be run one at a time. A part that passes on a clean checkout leaves a file under
# target/long/COMMIT/, and `make test-long` runs only the parts that have none for this commit.

LONG_PARTS := arithmetic isogenies counting-classes counting-extensions counting-rest csidh sqisign-library requests \
	readers audits searches counts large-counts extensions logarithms keys points exchange radical ideals sqisign signing \
	valgrind timing single-steps ifma npm web browsers \
	go python sage python-installed installed crates emscripten arm windows workflows \
	limits corners resources load deployment docker schema fuzzing
PARTS ?= $(LONG_PARTS)

# It is empty while a file differs from the commit, so such a run leaves no record.
CLEAN_COMMIT = test -z "$$(git status --porcelain)" && git rev-parse HEAD
COMMIT := $(shell $(CLEAN_COMMIT))
PASSED := $(if $(COMMIT),$(notdir $(wildcard target/long/$(COMMIT)/*)))

.PHONY: test-long long-status trials $(LONG_PARTS:%=long-%)

# A part that fails does not stop the others. They take turns, since some of them measure time.
test-long:
	@$(MAKE) --no-print-directory --keep-going --jobs=1 $(addprefix long-,$(filter-out $(PASSED),$(PARTS))) long-status

trials:
	@$(MAKE) --no-print-directory --keep-going --jobs=1 PYTEST_FLAGS=-rP \
		$(addprefix long-,limits corners resources load deployment docker schema fuzzing)

long-status:
	@for part in $(LONG_PARTS); do \
		last=$$(ls -t target/long/*/$$part 2>/dev/null | head -1); \
		if test -n "$(COMMIT)" -a -f "target/long/$(COMMIT)/$$part"; then \
			state="passed on this commit, in $$(cat target/long/$(COMMIT)/$$part) s"; \
		elif test -n "$$last"; then state="last passed on $$(echo $$last | cut -d/ -f3 | cut -c1-7)"; \
		else state="has not passed"; fi; \
		printf '%-22s%s\n' $$part "$$state"; \
	done

# Runs a part's command, and keeps its time in seconds as the record of a pass. The command must not name $(MAKE),
# or a dry run would run these lines and leave a record.
define part
	@rm -f target/long/$(COMMIT)/$(@:long-%=%) && mkdir -p target/long && date +%s > target/long/started
	$(1)
	@if test -n "$(COMMIT)" -a "$$($(CLEAN_COMMIT))" = "$(COMMIT)"; then mkdir -p target/long/$(COMMIT) && \
		echo $$(($$(date +%s) - $$(cat target/long/started))) > target/long/$(COMMIT)/$(@:long-%=%); fi
endef

# Naming one package would change the features and compile it again, so a runner picks the crates' tests.
library = $(call part,ISOSCOPE_EVERY_CASE=1 ISOSCOPE_CRATES="$(1)" $(CARGO) test --locked $(NATIVE) --lib \
	--config "target.'cfg(all())'.runner='$(CURDIR)/tests/long/only-crates.sh'" -- --include-ignored $(2))
pytest = $(call part,$(PYTHON_ENV)/bin/pytest $(PYTEST_FLAGS) $(1:%=tests/long/%) $(if $(2),-k "$(2)"))
WITH_BINARY := ISOSCOPE=$(CURDIR)/$(BINARY)

long-arithmetic: rust
	$(call library,arith formats factoring)
long-isogenies: rust
	$(call library,algebra)
long-counting-classes: rust
	$(call library,counting,larger_primes)
long-counting-extensions: rust
	$(call library,counting,small_extensions)
long-counting-rest: rust
	$(call library,counting,--skip larger_primes --skip small_extensions)
long-csidh: rust
	$(call library,csidh)
long-sqisign-library: rust
	$(call library,sqisign)
long-requests: rust
	$(call library,group audit core)

long-readers: build peers
	$(call pytest,test_readers.py)
long-audits: build peers
	$(call pytest,test_audits.py,not search)
long-searches: build peers
	$(call pytest,test_audits.py,search)
long-counts: build peers
	$(call pytest,test_counts.py,seeded_curves)
long-large-counts: build peers
	$(call pytest,test_counts.py,not seeded_curves)
long-extensions: build peers
	$(call pytest,test_extensions.py)
long-logarithms: build peers python-package $(PYTHON_ENV)/long
	$(call pytest,test_logarithms.py)
long-keys: build peers
	$(call pytest,test_pari.py test_peer_keys.py)
long-points: build peers curve-peers
	$(call pytest,test_point_keys.py)
long-exchange: build peers examples c
	target/c/exchange
	$(call pytest,test_exchange.py)
long-radical: build peers
	$(call pytest,test_radical.py)
long-ideals: build peers examples
	$(call pytest,test_deuring.py)
long-sqisign: build peers
	$(call pytest,test_sqisign.py)

long-signing: build examples peers
	$(call pytest,test_signing.py)

long-go: go-programs $(PYTHON_ENV)/tools
	$(call pytest,test_go.py)

long-valgrind: build examples $(PYTHON_ENV)/tools
	@$(call from_debian,valgrind,valgrind)
	$(call pytest,test_constant_time.py,not test_times)
long-timing: build examples $(PYTHON_ENV)/tools
	$(call pytest,test_constant_time.py,test_times)
long-single-steps: build examples $(PYTHON_ENV)/tools
	$(call pytest,test_single_steps.py)
long-ifma: build peers
	$(call pytest,test_ifma_emulated.py)

long-npm: build wasm chromium
	$(call part,ISOSCOPE_EVERY_CASE=1 $(WITH_BINARY) npm test --workspace wasm)
long-web: build chromium pari $(PYTHON_ENV)/sage
	$(call part,ISOSCOPE_EVERY_CASE=1 $(WITH_BINARY) npm test --workspace web && $(WITH_BINARY) node --test web/tests/long/scripts.test.js)
long-browsers: build chromium
	@command -v firefox >/dev/null || { $(call from_debian,firefox-esr,firefox-esr); }
	@$(call from_debian,WebKitWebDriver,webkit2gtk-driver)
	@$(call from_debian,xvfb-run,xvfb xauth)
	$(call part,$(WITH_BINARY) node --test web/tests/long/browsers.test.js)

long-python: build peers python-package $(PYTHON_ENV)/long
	$(call pytest,test_python.py,not pip_installs and not auditwheel)
long-sage: python-package
	$(call pytest,test_sage_names.py)
long-python-installed: peers python-package sdist $(PYTHON_ENV)/long
	$(call pytest,test_python.py,pip_installs or auditwheel)
long-installed: dist peers
	$(call pytest,test_installed.py)
long-crates: $(PYTHON_ENV)/tools
	$(call pytest,test_crates.py)
long-windows: windows-tools
	$(call part,$(WINDOWS_CHECK))
long-emscripten: emscripten-edges
	$(call part,$(EMSCRIPTEN_TESTS))
long-arm: arm-tools
	$(call part,$(ARM_TESTS))
long-workflows: $(TOOLS)/bin/caddy
	$(call part,$(TOOLS)/bin/actionlint)

SERVICE := build peers $(PYTHON_ENV)/long

long-limits long-corners long-resources long-load: long-%: $(SERVICE)
	$(call pytest,service/test_$*.py)
long-deployment: $(SERVICE) $(TOOLS)/bin/promtool
	$(call pytest,service/test_manifests.py service/test_proxy.py)
long-docker: $(SERVICE) $(TOOLS)/docker/usr/bin/docker
	@$(call from_debian,debootstrap,debootstrap)
	@$(call from_debian,ip,iproute2)
	@$(call from_debian,iptables,iptables)
	$(call pytest,service/test_docker.py)
long-schema: $(SERVICE)
	$(call pytest,service/test_fuzzing.py,schemathesis)
long-fuzzing: $(SERVICE) $(TOOLS)/bin/cargo-fuzz
	$(call pytest,service/test_fuzzing.py,not schemathesis)
