# Every target sets up what it needs in .venv, with the first Python on the PATH that is new enough.
# Choose another with, say, PYTHON=python3.13.
IS_NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
PYTHONS := python3 python python3.15 python3.14 python3.13 python3.12 python3.11
PYTHON ?= $(shell for name in $(PYTHONS); do $$name $(IS_NEW_ENOUGH) && break; done; echo $$name)
SCRIPTS := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN := .venv/$(SCRIPTS)
RUN := $(BIN)/python -m

.PHONY: lab test test-slow test-all lint notebooks binder-check install-check bench screenshot
.PHONY: record site site-check site-figures browsers-check

lab: .venv/requirements.done
	$(RUN) blackjack lab $(FLAGS)

# The cores share the tests out by whole files, since a notebook's cells must run in order in one
# kernel. That leaves no core for NumPy's own threads. FLAGS=-n0 runs everything in one process.
PYTEST := $(RUN) pytest -n logical --maxprocesses 4 --dist loadfile
SLOW := slow or browser
test test-slow test-all: export OPENBLAS_NUM_THREADS = 1

test: .venv/requirements-dev.done
	$(PYTEST) -m "not ($(SLOW))" $(FLAGS)

test-slow: .venv/node_modules/axe-core
	$(PYTEST) -m "$(SLOW)" $(FLAGS)

test-all: .venv/node_modules/axe-core
	$(PYTEST) $(FLAGS)

.venv/node_modules/axe-core: | .venv/requirements-dev.done
	@npm install --silent --prefix .venv axe-core@4 \
		|| echo "Without npm there is no axe-core, so the accessibility test will skip."

lint: .venv/requirements-dev.done
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(BIN)/lint-imports --no-cache

notebooks: .venv/requirements.done
	$(RUN) scripts.refresh

record: .venv/requirements.done
	$(RUN) scripts.record $(COMMIT)

binder-check: .venv/requirements-dev.done
	$(RUN) scripts.binder_check

install-check: .venv/requirements-dev.done
	$(RUN) scripts.install_check $(FROM)

bench: .venv/requirements-dev.done .venv/requirements-bench.done
	$(RUN) scripts.bench $(ONLY)

screenshot: .venv/requirements-dev.done
	$(RUN) scripts.screenshot

# The browser edition is built in an environment of its own: see docs/browser.md.
LESSONS := notebooks
SITE_RUN := $(subst .venv,.venv-site,$(RUN))

site: .venv-site/requirements.done
	$(SITE_RUN) scripts.site "$(LESSONS)"

# The tests in a file share a browser, so the first failure ends the check.
site-check: site .venv/requirements-dev.done
	$(RUN) pytest tests/site -o "python_files=check_*.py" --exitfirst $(FLAGS)

browsers-check: site .venv/requirements-dev.done
	xvfb-run -a -s "-screen 0 1400x1000x24" $(RUN) pytest tests/engines/check_engines.py $(FLAGS)

site-figures: site .venv/requirements-dev.done
	$(RUN) scripts.bench.site

# Makes the environment $(1), unless it has pip and a Python that is new enough already.
define environment
@if ! { $(1)/$(SCRIPTS)/python $(IS_NEW_ENOUGH) && $(1)/$(SCRIPTS)/python -m pip -V >/dev/null; }; then \
	$(PYTHON) $(IS_NEW_ENOUGH) || { \
		echo "The course needs Python 3.11 or later. Install one from python.org and try again," >&2; \
		echo "or say where one is, as in: make $(MAKECMDGOALS) PYTHON=/path/to/python3.13" >&2; \
		exit 1; \
	}; \
	echo "Making $(1) with $(PYTHON)"; \
	$(PYTHON) -m venv --clear $(1); \
fi
endef

.venv-site/requirements.done: site/requirements.txt
	$(call environment,.venv-site)
	$(SITE_RUN) pip install --quiet -r $<
	touch $@

.venv/%.done: %.txt requirements.txt pyproject.toml
	$(call environment,.venv)
	$(RUN) pip install --quiet -r $<
	touch $@
