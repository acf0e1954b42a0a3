UV := $(shell command -v uv || echo .tools/bin/uv)
BIN := .venv/bin
NODE_BIN := .tools/node_modules/.bin

# The first run compiles the modules that it imports, which are few of those installed. Let it keep them.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: archive site test test-slow benchmark lint install lock

archive: .venv/runnable
	$(BIN)/puzzle-archive build

# An archive of its own, so that no made board takes the day of one that puzzles.db is to scrape.
site: .venv/runnable
	$(BIN)/puzzle-archive --db site.db schedule --once --site site \
		--jobs bee,sanalouhos,boggle,crossword,export --words english --make-boards
	@echo "To play, run this and open http://localhost:8000/"
	@echo "  $(BIN)/python -m http.server --bind 127.0.0.1 --directory site"

test: install
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -W error -m "not slow"

test-slow: install
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -m slow

benchmark: install
	$(BIN)/python -m benchmarks

# A page loads the shell's scripts and one game's, so each game's are type-checked together with the shell's.
lint: install $(NODE_BIN)/biome
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

	$(NODE_BIN)/biome check --error-on-warnings
	for game in archive/*/site/*-game.js; do \
		$(NODE_BIN)/tsc --allowJs --checkJs --noEmit --strict false --target es2022 \
			archive/export/site/static/*.[jt]s $$(dirname $$game)/*.js || exit; \
	done
	$(NODE_BIN)/tsc --allowJs --checkJs --noEmit --strict false --target es2022 jobs/desk/static/*.js

$(NODE_BIN)/biome:
	npm install --silent --no-save --prefix .tools axe-core@4 @biomejs/biome@2.6.12 typescript@7.1.2

install: .venv/installed

# The program, its extras and the tools that check it.
.venv/installed: .venv/runnable
	$(UV) pip install --quiet --python .venv --compile-bytecode --require-hashes -r requirements.lock
	$(BIN)/python -m compileall -q archive jobs
	touch $@

# The program alone.
.venv/runnable: .venv/pyvenv.cfg requirements.lock pyproject.toml | $(UV)
	$(UV) pip install --quiet --python .venv --require-hashes --constraints requirements.lock -r pyproject.toml
	$(UV) pip install --quiet --python .venv --no-deps --editable .
	touch $@

.venv/pyvenv.cfg: | $(UV)
	$(UV) venv --quiet --clear $(if $(PYTHON),--python $(PYTHON)) .venv

# If PYTHON names another Python than that of .venv, .venv is made anew.
ifdef PYTHON
ifneq ($(shell $(PYTHON) -VV),$(shell $(BIN)/python -VV 2>/dev/null))
.PHONY: .venv/pyvenv.cfg
endif
endif

lock: | $(UV)
	$(UV) pip compile --quiet --universal --python-version 3.11 --generate-hashes --all-extras --group dev \
		--custom-compile-command "make lock" -o requirements.lock pyproject.toml

.tools/bin/uv:
	$(or $(PYTHON),python3) -m pip install --quiet --target .tools uv || \
	($(or $(PYTHON),python3) -m venv .tools && .tools/bin/pip install --quiet uv)
