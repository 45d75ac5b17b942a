PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PYTEST := $(BIN)/pytest --dist worksteal
# Reading, commands and the club's features, without the two files that take longest.
QUICK := $(addprefix tests/,rules text reading match commands members lobbies tournaments notify \
	intake/test_playing.py engine/test_clocks.py) \
	--ignore tests/commands/test_roles.py --ignore tests/members/test_forget.py

.PHONY: demo quick test test-all lint bench soak simulate bots messages

demo: $(VENV)/.run
	@$(BIN)/pbem demo

# Bytecode spares each worker, and each process that a test starts, from compiling anew.
unexport PYTHONDONTWRITEBYTECODE

quick: $(VENV)/.test
	$(PYTEST) -n 2 $(QUICK)

test: $(VENV)/.test
	$(PYTEST) -n 3 -m "not slow"

test-all: $(VENV)/.test
	$(PYTEST) -n 4

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.test
	$(BIN)/python -m benchmarks.speed

soak: $(VENV)/.test
	$(BIN)/python -m benchmarks.soak

simulate: $(VENV)/.test
	$(BIN)/python -m tests.simulator $(ARGS)

bots: $(VENV)/.run
	$(BIN)/python -m benchmarks.bots

messages: $(VENV)/.run
	$(BIN)/python -m pbem.render.extraction $(NEW)

$(VENV)/.run: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	@touch $@

# Building OpenSpiel from source takes long, so a Python that has no wheel of it fails at once.
$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: $(VENV)/.run
	$(BIN)/pip install --quiet --disable-pip-version-check --only-binary open_spiel -e '.[$*]'
	@touch $@
