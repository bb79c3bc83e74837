PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/pip install --constraint constraints.txt

.PHONY: install run test quick lint chromium recipes bench pins up down

install: .venv/installed

# Workers fetch what they lack as they start, so `default` answers before the lexicons are in.
run: install
	@exec $(BIN)/yueni serve --port $(PORT)

test: lint chromium
	$(BIN)/yueni fetch
	$(BIN)/pytest

quick: lint
	$(BIN)/pytest --quiet -m "not slow" -n auto --maxprocesses 4 --dist loadfile

lint: .venv/installed-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# The web page's tests use the Chromium on the path, or else Playwright's own.
chromium: .venv/installed-test
	@command -v chromium >/dev/null \
	|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -qq -y chromium; } \
	|| $(BIN)/playwright install chromium

# The frameworks are large and have bounds of their own, so they get their own environment.
recipes: .venv/installed-test .venv/installed-recipes
	.venv/recipes/bin/pip install --quiet ./shared
	$(BIN)/pytest tests/manual/recipes.py

bench: .venv/installed-bench
	$(BIN)/python -m benchmarks $(if $(DATA),--data $(DATA))

# Pins what pyproject.toml lacks a pin for, and keeps the rest. UPGRADE=1 renews them all.
pins:
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --all-extras \
		--group test --group bench --no-annotate --custom-compile-command "make pins" \
		--output-file constraints.txt $(if $(UPGRADE),--upgrade)

up: .env
	docker compose up --detach --build

down:
	docker compose down

.env:
	umask 077 && $(PYTHON) deploy/write_secrets.py > $@

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --upgrade "pip>=25.1"
	@echo "Installing Yueni and its libraries, which takes a minute or two"
	$(INSTALL) --quiet --editable .
	touch $@

.venv/installed-test: .venv/installed
	$(INSTALL) --editable ".[pandas,postgres,transformers]" --group test
	touch $@

.venv/installed-bench: .venv/installed-test
	$(INSTALL) --group bench
	touch $@

.venv/installed-recipes: tests/manual/recipes.txt | .venv/installed
	$(PYTHON) -m venv .venv/recipes
	.venv/recipes/bin/pip install --quiet --requirement $<
	touch $@

.DELETE_ON_ERROR:
