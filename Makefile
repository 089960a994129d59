PREFIX ?= $(HOME)/.local
CARGO_TARGET_DIR ?= $(CURDIR)/target
export CARGO_TARGET_DIR
# Cargo would look for the job server of make -j, and warn at each crate.
unexport MAKEFLAGS MFLAGS

BIN := $(CARGO_TARGET_DIR)/release
# A release build makes the console, with npm.
CARGO := scripts/with node -- scripts/with rust -- cargo
# Any other set of packages or profile would compile hundreds of crates again.
SELECTION := --locked --workspace --profile release
VENV := $(CARGO_TARGET_DIR)/venv
TOOLS := $(CARGO_TARGET_DIR)/tools
JS := tests/polkadot-js
REPORT := tests/report
IN_BROWSER := PATH="$(BIN):$(BIN)/examples:$$PATH" scripts/with chromium -- scripts/with node -- npm --prefix $(REPORT) run

RELEASE = assize-$(lastword $(shell "$(BIN)/assize" --version))-$(shell uname -sm | tr 'A-Z ' 'a-z-')
DIST := $(CARGO_TARGET_DIR)/dist
WAYS ?= make archive git

.PHONY: gateway-venv demo testnet build install dist test test-rust test-interfaces test-install test-judge fuzz mutants lint weights bench bench-wide bench-report soak soak-short incentives

# make demo LOGS="a.jsonl b.json" plays it on your own logs.
demo: build
	@"$(BIN)/assize" demo $(LOGS)

# Four validators and two workers on loopback, until Ctrl-C.
testnet: build
	@"$(BIN)/assize" testnet

build:
	@$(CARGO) build $(SELECTION)

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install "$(BIN)/assize" "$(BIN)/assize-node" "$(DESTDIR)$(PREFIX)/bin"

dist: build
	rm -rf "$(DIST)"
	mkdir -p "$(DIST)/$(RELEASE)"
	cp -R "$(BIN)/assize" "$(BIN)/assize-node" LICENSE README.md CHANGELOG.md docs examples "$(DIST)/$(RELEASE)"
	tar -czf "$(DIST)/$(RELEASE).tar.gz" -C "$(DIST)" "$(RELEASE)"
	rm -r "$(DIST)/$(RELEASE)"

# make -j test runs the two halves side by side.
test: test-rust test-interfaces

test-rust: build
	$(CARGO) test $(SELECTION)
	$(CARGO) bench $(SELECTION) --bench weights -- --check
	scripts/with seaweedfs -- $(CARGO) test $(SELECTION) --lib -- --ignored seaweed

test-interfaces: build console/node_modules $(JS)/node_modules $(REPORT)/node_modules gateway-venv
	$(CARGO) test $(SELECTION) --no-run --quiet
	PATH="$(BIN):$$PATH" scripts/with node -- npm test --prefix $(JS)
	$(IN_BROWSER) test
	PATH="$(BIN):$(VENV)/gateway/bin:$$PATH" scripts/with jq -- pytest --quiet -p no:cacheprovider tests/gateway
	scripts/venv "$(VENV)/upstream" -r tests/upstream/requirements.txt
	PATH="$(BIN):$$PATH" "$(VENV)/upstream/bin/pytest" --quiet -p no:cacheprovider tests/upstream
	PATH="$(BIN):$$PATH" scripts/with chromium -- scripts/with node -- npm --prefix console test

# Slow, since cargo install compiles much again. make test-install WAYS="make archive" leaves that out.
test-install: dist
	scripts/test-install "$(abspath $(DIST))/$(RELEASE).tar.gz" $(WAYS)

# The judge against a real model server, which this downloads.
test-judge:
	scripts/with-model -- $(CARGO) test $(SELECTION) --test verifier -- --ignored

# The runtime's calls and the readers of outside input, each for FUZZ_SECONDS. FUZZ_SEED repeats a run.
fuzz:
	$(CARGO) test $(SELECTION) --config profile.release.package.assize-forensics.overflow-checks=true \
		--no-fail-fast --test parsers --test stories -- --ignored --nocapture in_a_long_run

# make mutants ONLY=tally.rs tries those whose description has that. They are built in a copy, apart from real builds.
mutants:
	$(CARGO) install --locked --debug --root "$(TOOLS)" cargo-mutants@27.1.0
	PATH="$(TOOLS)/bin:$$PATH" env -u CARGO_TARGET_DIR $(CARGO) mutants --output "$(CARGO_TARGET_DIR)" \
		--package assize-primitives --package pallet-escrow --re '$(ONLY)'

lint: console/node_modules $(JS)/node_modules $(REPORT)/node_modules gateway-venv
	$(CARGO) fmt --all --check
	$(CARGO) clippy $(SELECTION) --all-targets -- -D warnings
	scripts/with shellcheck -- shellcheck scripts/* .ci/run
	scripts/with node -- npm run lint --prefix $(JS)
	scripts/with node -- npm run lint --prefix $(REPORT)
	scripts/with node -- npm run lint --prefix console
	scripts/venv "$(VENV)/lint" -r examples/requirements.txt ruff==0.17.8 mypy==2.5.0
	"$(VENV)/lint/bin/ruff" check --no-cache examples tests
	"$(VENV)/lint/bin/ruff" format --no-cache --check examples tests
	"$(VENV)/lint/bin/mypy" --strict --cache-dir "$(VENV)/mypy-cache" examples
	scripts/venv "$(VENV)/lint" -r tests/upstream/requirements.txt
	"$(VENV)/lint/bin/mypy" --strict --follow-untyped-imports --cache-dir "$(VENV)/mypy-cache" tests/upstream
	MYPYPATH=tests/gateway "$(VENV)/lint/bin/mypy" --strict --follow-imports silent --untyped-calls-exclude conftest \
		--python-executable "$(VENV)/gateway/bin/python" --cache-dir "$(VENV)/mypy-cache" tests/wide

# Measures every call and hook, and rewrites pallets/*/src/weights.rs. make weights ONLY=court does one.
weights:
	@$(CARGO) bench $(SELECTION) --bench weights -- $(ONLY)

# make bench ONLY=draw_growth runs one.
bench: build
	@scripts/venv "$(VENV)/peers" -r tests/live/benches/requirements.txt
	@PATH="$(VENV)/peers/bin:$$PATH" $(CARGO) bench $(SELECTION) --bench targets -- $(ONLY)

# Each feature through each interface, against a floor, the worst first. make bench-wide OPTIONS=--help lists its options.
bench-wide: build console/node_modules gateway-venv
	@PATH="$(BIN):$$PATH" PYTHONPATH=tests/gateway scripts/with chromium -- scripts/with node -- \
		"$(VENV)/gateway/bin/python" tests/wide/main.py $(OPTIONS)

# Disputes on four validators while things fail. It needs Linux.
soak: build
	@$(CARGO) bench $(SELECTION) --bench soak

soak-short: build
	@$(CARGO) bench $(SELECTION) --bench soak -- short

# What each way of cheating costs and gains, and the odds of capturing a panel.
incentives: build
	@$(CARGO) test $(SELECTION) --quiet --test stories -- --ignored --show-output incentives > "$(CARGO_TARGET_DIR)/incentives.log"
	@grep '^{' "$(CARGO_TARGET_DIR)/incentives.log"

# How fast the report of a large finding loads and responds.
bench-report: build $(REPORT)/node_modules
	@$(CARGO) test $(SELECTION) --no-run --quiet
	@$(IN_BROWSER) bench

# A target of its own, so that under make -j two installs never write to it at once.
gateway-venv:
	@scripts/venv "$(VENV)/gateway" -r tests/gateway/requirements.txt

%/node_modules: %/package-lock.json
	scripts/with node -- npm ci --prefix $* --no-audit --no-fund
	@touch $@
