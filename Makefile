# Every target makes .venv first, so Python 3.11 or later and make are all that is needed.
PYTHON ?= python3
PORT ?= 8080
BIN := .venv/bin

define install
@echo "Installing '$(1)' into .venv. This takes a minute or so, once."
@$(BIN)/python -m pip install --quiet --disable-pip-version-check \
	--constraint constraints.txt --editable '$(1)'
@$(BIN)/python -m compileall -q linkeddocred
endef

.PHONY: build-dataset label-studio test lint benchmark
.DELETE_ON_ERROR:

# With no CORPUS this builds the current project or, failing that, the sample. CORPUS and WIKI
# may each list several files; quote a path that has spaces: CORPUS='"my corpus.json"'.
build-dataset: .venv/.core
	@set --; \
	for file in $(CORPUS); do set -- "$$@" --corpus "$$file"; done; \
	for source in $(WIKI); do set -- "$$@" --wiki "$$source"; done; \
	for file in $(ABSTRACTS); do set -- "$$@" --abstracts "$$file"; done; \
	for file in $(IDS); do set -- "$$@" --ids "$$file"; done; \
	for contact in $(CONTACT); do set -- "$$@" --contact "$$contact"; done; \
	$(BIN)/ldr start "$$@"

# Accounts and answers are kept in .label-studio, which no target deletes.
label-studio: .venv/.studio
	@$(BIN)/ldr label-studio --port $(PORT)

test: .venv/.dev
	$(BIN)/pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/.dev
	$(BIN)/python -m benchmarks

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Python 3.11 or later is needed. Name it: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.core: pyproject.toml constraints.txt | $(BIN)/python
	$(call install,.)
	@touch $@

.venv/.studio: pyproject.toml constraints.txt | $(BIN)/python
	$(call install,.[studio])
	@touch $@ .venv/.core

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(call install,.[dev])
	@touch $@ .venv/.core
