PYTHON ?= python3
# pip follows the user's index settings and compiles all byte code. uv does neither, and takes seconds.
INSTALLER ?= pip
VENV := .venv
LOWEST := $(VENV)/lowest
INSTALLED := $(VENV)/.installed
PINNED := --quiet --constraint constraints.txt
EVERYTHING := --editable '.[build,dask,dev,inspect,serve]'
PYTEST := $(VENV)/bin/pytest -n auto --dist loadgroup --no-loadscope-reorder
# Many container images turn byte code off. Each command would then compile the package again.
unexport PYTHONDONTWRITEBYTECODE
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)

.PHONY: dataset generated check quick-tests check-lock test ci collect test-extra test-lowest lint doctor install

dataset: $(INSTALLED)
	$(VENV)/bin/dvc repro

generated: $(INSTALLED)
	$(VENV)/bin/python -m multi_lcb.generated

# With no cache, mypy keeps one core busy for half a minute, so it runs beside another step.
check: $(INSTALLED)
	$(MAKE) --no-print-directory --jobs=2 lint quick-tests

quick-tests: $(INSTALLED)
	$(PYTEST) -m 'not slow and not extra_languages and not committed_lock'

check-lock: $(INSTALLED)
	$(VENV)/bin/pytest -m committed_lock tests/test_lock.py

test: $(INSTALLED)
	$(MAKE) --no-print-directory --jobs=2 lint doctor
	$(PYTEST)

# What `.ci/run` checks. Each step before the tests uses one core, so these steps run side by side.
ci: $(INSTALLED)
	$(MAKE) --no-print-directory --jobs=3 --output-sync check-lock lint doctor collect test-lowest
	$(PYTEST)

# Compiles the tests and their imports once. In a new .venv, each worker would otherwise do it for itself.
# A test that cannot be collected is reported by the real run.
collect: $(INSTALLED)
	-$(VENV)/bin/pytest --collect-only >/dev/null

test-extra: $(INSTALLED)
	$(VENV)/bin/multi-lcb doctor --languages all
	$(PYTEST) -m extra_languages

# The reward, `eval`, the Hub's client and the server, with each dependency at the floor in pyproject.toml.
test-lowest: $(INSTALLED)
	uv venv --quiet --clear --python $(VENV)/bin/python $(LOWEST)
	uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --editable '.[serve]'
	uv pip install --quiet --python $(LOWEST) $$(grep -E '^(hypothesis|pytest|pytest-xdist)==' constraints.txt)
	$(LOWEST)/bin/pytest tests/api/test_reward.py tests/evaluate/test_endpoints.py \
	  tests/evaluate/test_generate.py::test_eval_asks_judges_reports_and_records \
	  tests/stages/test_hub_upstream.py tests/server/test_routes.py -k 'not sigterm'

lint: $(INSTALLED)
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports

doctor: $(INSTALLED)
	$(VENV)/bin/multi-lcb doctor

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
ifeq ($(INSTALLER),uv)
	$(VENV)/bin/pip install $(PINNED) uv
	$(VENV)/bin/uv pip install --python $(VENV) $(PINNED) $(EVERYTHING)
else
	$(VENV)/bin/pip install $(PINNED) $(EVERYTHING)
endif
	touch $@
