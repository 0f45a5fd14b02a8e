PYTHON ?= python3
VENV := .venv
INSTALLED := $(VENV)/.installed
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)

.PHONY: dataset generated check test test-extra lint install

dataset: $(INSTALLED)
	$(VENV)/bin/dvc repro

generated: $(INSTALLED)
	$(VENV)/bin/python -m multi_lcb.generated

check: lint
	$(VENV)/bin/pytest -n 2 --dist loadfile -m 'not slow and not extra_languages'

test: lint
	$(VENV)/bin/multi-lcb doctor
	$(VENV)/bin/pytest -n 2 --dist loadfile

test-extra: $(INSTALLED)
	$(VENV)/bin/multi-lcb doctor --languages all
	$(VENV)/bin/pytest -n 2 -m extra_languages

lint: $(INSTALLED)
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --constraint constraints.txt --editable '.[build,dask,dev,inspect]'
	touch $@
