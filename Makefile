PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench soak bots messages

demo: .venv/.run
	@$(BIN)/pbem demo

test: .venv/.test
	$(BIN)/pytest -n auto

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.test
	$(BIN)/python -m benchmarks.speed

soak: .venv/.test
	$(BIN)/python -m benchmarks.soak

bots: .venv/.run
	$(BIN)/python -m benchmarks.bots

messages: .venv/.run
	$(BIN)/python -m pbem.render.extraction $(NEW)

.venv/.run: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: .venv/.run
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[$*]'
	@touch $@
