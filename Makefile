# Each target sets up what it needs in $(VENV). `make` alone lists the targets.
PYTHON ?= python3
VENV ?= .venv
NB ?= nbs

BIN := $(abspath $(VENV))/bin
CORE := $(VENV)/.core-installed
DEV := $(VENV)/.dev-installed
INSTALL := "$(BIN)/python" -m pip install --quiet --constraint constraints.txt --editable
export PATH := $(BIN):$(PATH)

.PHONY: help demo test notebooks refresh lab docs check-site export bench constraints

help:
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "make %-12s %s\n", $$1, $$2}' Makefile

demo: $(CORE) ## train an LSTM, compare it with the baselines, write results/report.html
	"$(BIN)/lstm-ts" demo --out results --overwrite

test: $(DEV) ## lint, types, exported files, pytest and the first part's notebooks
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/python" tools/export.py --check
	"$(BIN)/pytest" --quiet --numprocesses 2
	"$(BIN)/python" tools/run_notebooks.py nbs/basics

notebooks: $(DEV) ## run every notebook (or NB=path; SKIP=folder) without its slow cells
	"$(BIN)/python" tools/run_notebooks.py $(NB) --skip $(SKIP)

refresh: export ## run every notebook (or NB=path) in full and store the outputs
	"$(BIN)/python" tools/run_notebooks.py --refresh $(NB)
	"$(BIN)/python" tools/export.py

# JupyterLab draws this renderer's figures itself, so plotly.js is not saved with them.
lab: $(DEV) ## open the notebooks in JupyterLab
	PLOTLY_RENDERER=plotly_mimetype "$(BIN)/jupyter" lab nbs

docs: $(DEV) ## render the site into _docs/ from stored outputs (needs Quarto)
	"$(BIN)/python" tools/docs.py

check-site: $(DEV) ## open every page of _docs/ offline (needs Chromium)
	"$(BIN)/python" tools/check_site.py

export: $(DEV) ## write lstm_ts/, tests/ and README.md from the notebooks
	"$(BIN)/python" tools/export.py

bench: $(DEV) ## run the benchmarks
	"$(BIN)/python" benchmarks/compare.py

constraints: ## pin the versions now installed in the virtual environment
	"$(BIN)/python" -m pip list --format freeze --exclude-editable --exclude pip > $(VENV)/pins
	{ echo '# Written by `make constraints`.'; sed 's/+.*//' $(VENV)/pins; } > constraints.txt

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(CORE): pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	$(INSTALL) .
	touch $@

$(DEV): pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	$(INSTALL) '.[lightning,tune,onnx,notebooks,dev]'
	touch $@ $(CORE)
