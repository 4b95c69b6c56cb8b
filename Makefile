# Needs only Python 3.11 or newer. Choose another with `make PYTHON=python3.12 ...`.

PYTHON ?= $(shell for python in python3 python3.12 python3.11 python3.13 python3.14; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
UV := .venv/bin/uv
PINS := $(wildcard constraints.txt)
TESTED_EXTRAS := dev,ocr,s3,pageindex
PYWHY_EXTRAS := dev,pywhy

# $(call install,ENVIRONMENT,ARGUMENTS). On Linux, torch's default build brings several GB of CUDA libraries, so
# the CPU build is tried first. It has an index of its own, which a mirror or a firewall may not offer.
define install
	UV_HTTP_RETRIES=0 UV_HTTP_CONNECT_TIMEOUT=5 $(UV) pip install --python $(1) --torch-backend cpu $(2) \
		|| { echo "Trying again with torch from the default index." >&2; $(UV) pip install --python $(1) $(2); }
endef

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
	$(call install,.venv,$(PINS:%=--constraint %) --editable .)
	@touch $@

.venv/.installed-dev: pyproject.toml $(PINS) | $(UV)
	$(call install,.venv,$(PINS:%=--constraint %) --editable '.[$(TESTED_EXTRAS)]')
	@touch $@ .venv/.installed

.venv-pywhy/.installed: pyproject.toml | $(UV)
	$(UV) venv --allow-existing --python .venv/bin/python .venv-pywhy
	$(call install,.venv-pywhy,--editable '.[$(PYWHY_EXTRAS)]')
	@touch $@
