# Needs only Python 3.11 or newer. Choose another with `make PYTHON=python3.12 ...`.

PYTHON ?= $(shell for python in python3 python3.12 python3.11 python3.13 python3.14; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
UV := .venv/bin/uv
PINS := $(wildcard constraints.txt)

# On Linux, torch's default build brings several GB of CUDA libraries. The CPU build has an index of its own, which a
# mirror or a firewall may not offer, so this asks once, briefly, and is empty if there is no answer.
CPU_TORCH = $(shell echo torch | UV_HTTP_RETRIES=0 UV_HTTP_TIMEOUT=8 $(UV) pip compile - --python .venv/bin/python \
	--no-deps --no-cache --torch-backend cpu >/dev/null 2>&1 && echo --torch-backend cpu)
INSTALL = $(UV) pip install $(CPU_TORCH)

# Container images often set this, and every process would then compile torch anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint

demo: .venv/.installed
	.venv/bin/becausal demo

# PyWhy needs older networkx and pandas than the rest is tested with, so it has an environment of its own.
test: .venv/.installed-dev
	.venv/bin/pytest
ifneq ($(wildcard tests/extras/pywhy),)
	@if .venv/bin/python -c 'import sys; sys.exit(sys.version_info >= (3, 13))'; then \
		$(MAKE) .venv-pywhy/.installed && .venv-pywhy/bin/pytest tests/extras/pywhy; \
	else echo "Skipping tests/extras/pywhy: that extra needs Python 3.11 or 3.12."; fi
endif

lint: .venv/.installed-dev
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

$(UV):
	@test -n "$(PYTHON)" || { echo "Becausal needs Python 3.11 or newer, and none is on the PATH." >&2; exit 2; }
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --disable-pip-version-check uv

.venv/.installed: pyproject.toml $(PINS) | $(UV)
	$(INSTALL) --python .venv $(PINS:%=--constraint %) --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml $(PINS) | $(UV)
	$(INSTALL) --python .venv $(PINS:%=--constraint %) --editable '.[dev,ocr,s3,pageindex]'
	@touch $@ .venv/.installed

.venv-pywhy/.installed: pyproject.toml | $(UV)
	$(UV) venv --allow-existing --python .venv/bin/python .venv-pywhy
	$(INSTALL) --python .venv-pywhy --editable '.[dev,pywhy]'
	@touch $@
