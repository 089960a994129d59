PREFIX ?= $(HOME)/.local
CARGO_TARGET_DIR ?= $(CURDIR)/target
export CARGO_TARGET_DIR

BIN := $(CARGO_TARGET_DIR)/release
CARGO := scripts/with rust -- cargo
# Any other set of packages or profile would compile hundreds of crates again.
SELECTION := --locked --workspace --profile release
VENV := $(CARGO_TARGET_DIR)/venv
JS := tests/polkadot-js
REPORT := tests/report
IN_BROWSER := PATH="$(BIN):$(BIN)/examples:$$PATH" scripts/with chromium -- scripts/with node -- npm --prefix $(REPORT) run

.PHONY: demo build install test test-judge lint bench bench-report

# make demo LOGS="a.jsonl b.json" plays it on your own logs.
demo: build
	@"$(BIN)/assize" demo $(LOGS)

build:
	@$(CARGO) build $(SELECTION)

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install "$(BIN)/assize" "$(BIN)/assize-node" "$(DESTDIR)$(PREFIX)/bin"

test: build $(JS)/node_modules $(REPORT)/node_modules
	$(CARGO) test $(SELECTION)
	scripts/with seaweedfs -- $(CARGO) test $(SELECTION) --lib -- --ignored seaweed
	PATH="$(BIN):$$PATH" scripts/with node -- npm test --prefix $(JS)
	$(IN_BROWSER) test

# The judge against a real model server, which this downloads.
test-judge:
	scripts/with-model -- $(CARGO) test $(SELECTION) --test verifier -- --ignored

lint: $(JS)/node_modules $(REPORT)/node_modules
	$(CARGO) fmt --all --check
	$(CARGO) clippy $(SELECTION) --all-targets -- -D warnings
	scripts/with shellcheck -- shellcheck scripts/* .ci/run
	scripts/with node -- npm run lint --prefix $(JS)
	scripts/with node -- npm run lint --prefix $(REPORT)
	scripts/venv "$(VENV)/lint" -r examples/requirements.txt ruff==0.17.8 mypy==2.5.0
	"$(VENV)/lint/bin/ruff" check --no-cache examples
	"$(VENV)/lint/bin/ruff" format --no-cache --check examples
	"$(VENV)/lint/bin/mypy" --strict --cache-dir "$(VENV)/mypy-cache" examples

# make bench ONLY=draw_growth runs one.
bench: build
	@scripts/venv "$(VENV)/peers" -r tests/live/benches/requirements.txt
	@PATH="$(VENV)/peers/bin:$$PATH" $(CARGO) bench $(SELECTION) --bench targets -- $(ONLY)

# How fast the report of a large finding loads and responds.
bench-report: build $(REPORT)/node_modules
	@$(CARGO) test $(SELECTION) --no-run --quiet
	@$(IN_BROWSER) bench

%/node_modules: %/package-lock.json
	scripts/with node -- npm ci --prefix $* --no-audit --no-fund
	@touch $@
