PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint bench soak simulate bots messages

demo: $(VENV)/.run
	@$(BIN)/pbem demo

test: $(VENV)/.test
	@$(BIN)/python -m compileall -q pbem tests benchmarks  # Many tests start processes.
	$(BIN)/pytest -n 4 --dist worksteal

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
