PYTHON ?= python3
UV := $(shell command -v uv || echo .tools/bin/uv)
BIN := .venv/bin

.PHONY: archive test test-slow benchmark lint install lock

archive: install
	$(BIN)/puzzle-archive build

test: install
	$(BIN)/pytest -n auto --maxprocesses 4 -m "not slow"

test-slow: install
	$(BIN)/pytest -n auto --maxprocesses 4 -m slow

benchmark: install
	$(BIN)/python -m benchmarks

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

install: .venv/installed

.venv/installed: requirements.lock pyproject.toml | $(UV)
	$(UV) venv --quiet --allow-existing .venv
	$(UV) pip install --quiet --python .venv --compile-bytecode --require-hashes -r requirements.lock
	$(UV) pip install --quiet --python .venv --no-deps --editable .
	$(BIN)/python -m compileall -q archive jobs
	touch $@

lock: | $(UV)
	$(UV) pip compile --quiet --universal --python-version 3.11 --generate-hashes --all-extras --group dev \
		--custom-compile-command "make lock" -o requirements.lock pyproject.toml

.tools/bin/uv:
	$(PYTHON) -m pip install --quiet --target .tools uv || \
	($(PYTHON) -m venv .tools && .tools/bin/pip install --quiet uv)
