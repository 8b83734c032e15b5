PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/python -m pytest --numprocesses 2 --dist loadfile
# A failed `venv` leaves a Python with no pip, and an upgrade of Python can leave none that runs.
VENV_IF_BROKEN := $(shell $(BIN)/python -c 'import pip' >/dev/null 2>&1 || echo new-venv)

.PHONY: run test test-thorough test-postgresql test-training check bench translations bytecode new-venv

run: .venv/installed
	@exec $(BIN)/python manage.py serve --demo --port $(PORT) $(if $(filter-out 0 no false,$(LAN)),--lan)

test: bytecode
	$(PYTEST) -m "not thorough and not cluster" $(ARGS)

test-thorough: bytecode
	$(PYTEST) -m "thorough and not cluster" $(ARGS)

test-postgresql: bytecode
	$(BIN)/python -m tests.servers $(PYTEST) -m "not laptop" $(ARGS)

test-training: .venv/installed-training
	$(BIN)/python -m pytest tests/training/test_learning.py $(ARGS)

check: .venv/installed-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --strict engine
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

bench: .venv/installed-bench
	$(BIN)/python -m tests.benchmarks $(ARGS)

translations: .venv/installed-tests
	$(BIN)/python -m tests.languages.catalogues

# The tests start hundreds of processes. Under PYTHONDONTWRITEBYTECODE, as in many containers, each would compile the source again.
bytecode: .venv/installed-tests
	@$(BIN)/python -m compileall -q engine games tournaments

new-venv:
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "Trickbook needs Python 3.11 or newer: make run PYTHON=python3.12")'
	@$(PYTHON) -m venv --clear .venv || { rm -rf .venv; echo "Could not create .venv. On Debian or Ubuntu, run: sudo apt install python3-venv. Then try again." >&2; exit 1; }

.venv/installed: requirements.txt $(VENV_IF_BROKEN)
	$(INSTALL) -r $<
	@touch $@

.venv/installed-tests: tests/requirements.txt .venv/installed
	$(INSTALL) -r requirements.txt -r $<
	@touch $@

.venv/installed-bench: tests/benchmarks/requirements.txt .venv/installed-tests
	$(INSTALL) -r requirements.txt -r $<
	@touch $@

.venv/installed-training: tests/training/requirements.txt .venv/installed-tests
	$(INSTALL) -r requirements.txt -r $<
	@touch $@
