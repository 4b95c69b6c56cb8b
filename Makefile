# Needs only Python 3.11 or newer. Choose another with `make PYTHON=python3.12 ...`.

PYTHON ?= $(shell for python in python3 python3.12 python3.11 python3.13 python3.14; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
UV := .venv/bin/uv
# Test processes. Each has a Neo4j and the models to itself, which takes 4 GB.
JOBS ?= 2

# On Linux, torch's default build brings several GB of CUDA libraries. The CPU build has an index of its own, which a
# mirror or a firewall may not offer, so this asks once, briefly, and is empty if there is no answer.
CPU_TORCH = $(shell echo torch | UV_HTTP_RETRIES=0 UV_HTTP_TIMEOUT=8 $(UV) pip compile - --python .venv/bin/python \
	--no-deps --no-cache --torch-backend cpu >/dev/null 2>&1 && echo --torch-backend cpu)
INSTALL = $(UV) pip install $(CPU_TORCH)

# Container images often set this, and every process would then compile torch anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test browser lint bench pins

demo: .venv/.installed
	.venv/bin/becausal demo

# PyWhy and PageIndex hold other packages back, so they are tested in an environment of their own.
test: .venv/.installed-dev browser
	OMP_NUM_THREADS=1 .venv/bin/pytest --ignore tests/extras --numprocesses $(JOBS) --dist loadfile
	@if .venv/bin/python -c 'import sys; sys.exit(sys.version_info >= (3, 13))'; then \
		$(MAKE) .venv-extras/.installed && .venv-extras/bin/pytest tests/extras tests/retrieval/test_pageindex.py; \
	else echo "Skipping tests/extras: PyWhy needs Python 3.11 or 3.12."; fi

# The pages are tested in Chromium. Where it cannot be installed unasked, those tests are skipped, and say so.
browser:
	@command -v chromium chromium-browser google-chrome >/dev/null || ! command -v apt-get >/dev/null || \
		[ "$$(id -u)" != 0 ] || { apt-get update -qq && \
		DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium >/dev/null; }

lint: .venv/.installed-dev
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

bench: .venv/.installed-dev .venv-extras/.installed
	@test -n "$(DATA)" || { echo "Give DATA=FOLDER; docs/figures.md says what it holds." >&2; exit 2; }
	.venv/bin/python -m benchmarks.everything "$(DATA)" $(ONLY)

# Keeps the pins that still fit; add UPGRADE=--upgrade for the newest of everything.
PIN = $(UV) pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate $(UPGRADE)
LIGHTNING := becausal/reasoning/tuning/lightning/requirements
pins: | $(UV)
	$(PIN) --extra dev --extra ocr --extra s3 --output-file constraints.txt
	$(subst pyproject.toml,$(LIGHTNING).in,$(PIN)) --output-file $(LIGHTNING).txt
	$(PIN) --extra dev --extra pageindex --extra pywhy --output-file constraints-extras.txt

$(UV):
	@test -n "$(PYTHON)" || { echo "Becausal needs Python 3.11 or newer, and none is on the PATH." >&2; exit 2; }
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --disable-pip-version-check uv

.venv/.installed: pyproject.toml constraints.txt | $(UV)
	$(INSTALL) --python .venv --constraint constraints.txt --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(UV)
	$(INSTALL) --python .venv --constraint constraints.txt --editable '.[dev,ocr,s3]'
	@touch $@ .venv/.installed

.venv-extras/.installed: pyproject.toml constraints-extras.txt | $(UV)
	$(UV) venv --allow-existing --python .venv/bin/python .venv-extras
	$(INSTALL) --python .venv-extras --constraint constraints-extras.txt --editable '.[dev,pageindex,pywhy]'
	@touch $@
