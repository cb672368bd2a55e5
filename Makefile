PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check bench

run: .venv/installed
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.suite

.venv/installed: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@
