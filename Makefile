# Each target installs what it needs into .venv. NORMLANG_PUBLIC_DATA may name the public data.

# The interpreter that .python-version names, if it runs, and otherwise the default one. Each is
# run rather than looked up, because a pyenv shim can exist and fail. A shim selects the machine's
# default version only outside this directory, so / is tried first.
PYTHON ?= $(shell \
  for name in python$$(cat .python-version) python3 python; do \
    for directory in / .; do \
      (cd $$directory && $$name -c "import sys; print(sys.executable)") 2>/dev/null && exit; \
    done; \
  done; echo python3)
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.PHONY: demo test lint oracles bench
.PRECIOUS: $(VENV)/has-%

demo: $(VENV)/installed
	@for lang in vi th; do \
	  data="$$NORMLANG_PUBLIC_DATA/fleurs-$$lang"; \
	  if [ -f "$$data/ref.jsonl" ]; then \
	    echo "$$ normlang eval --lang $$lang $$data/ref.jsonl $$data/systems/*.jsonl"; \
	    "$(BIN)/normlang" eval --lang $$lang "$$data/ref.jsonl" "$$data"/systems/*.jsonl; \
	  else \
	    echo "$$ normlang eval --lang $$lang --sample"; \
	    "$(BIN)/normlang" eval --lang $$lang --sample; \
	  fi || exit; \
	  echo; \
	done

test: $(VENV)/has-test
	$(BIN)/python -m pytest --numprocesses auto $(ARGS)

lint: $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The tests that compare with meeteval, which needs a C++ compiler.
oracles: $(VENV)/has-test $(VENV)/has-meeteval
	$(BIN)/python -c "import meeteval"
	$(BIN)/python -m pytest --numprocesses auto \
	  $$(grep -rlE --include='test_*.py' 'importorskip\(.meeteval' tests)

# Without a compiler, the benchmark omits meeteval and spyder.
bench: $(VENV)/has-bench
	-@$(MAKE) --no-print-directory $(VENV)/has-meeteval
	-@$(MAKE) --no-print-directory $(VENV)/has-spyder
	$(BIN)/python benchmarks/run.py $(ARGS)

$(VENV)/installed: pyproject.toml .python-version
	@"$(PYTHON)" -c "import sys; sys.exit(sys.version_info < (3, 14) and 'normlang needs Python 3.14 or later; install it, or name it: make PYTHON=/path/to/python3.14')"
	"$(PYTHON)" -m venv $(VENV)
	@$(BIN)/python -c "import sys; sys.exit(sys.version_info < (3, 14) and '$(VENV) has an older Python; delete it, and run make again')"
	$(INSTALL) .
	@touch $@

$(VENV)/has-%: $(VENV)/installed
	$(INSTALL) ".[$*]"
	@touch $@
