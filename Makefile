PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
# The client generator needs an older graphql-core than Strawberry, so it gets an environment of its own.
CODEGEN := $(BIN)/uv tool run --quiet --python $(BIN)/python --constraints deploy/codegen-requirements.txt ariadne-codegen
# Each of the two starts services of its own, and much of a slow test is waiting.
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate --no-header

.PHONY: run dev test test-all test-quick lint generate check-generated release-schema lock install

run: $(INSTALLED)
	@exec $(BIN)/coursewright up

dev: $(INSTALLED)
	@exec $(BIN)/coursewright up --reload

test: $(INSTALLED)
	$(PYTEST) -m "not thorough"

test-all: $(INSTALLED)
	$(PYTEST)

test-quick: $(INSTALLED)
	$(PYTEST) -m "not slow and not thorough"

lint: $(INSTALLED) check-generated
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/coursewright develop check-typescript

generate: $(INSTALLED)
	$(BIN)/coursewright develop schema > schema.graphql.new && mv schema.graphql.new schema.graphql
	rm -rf ui/client/generated
	$(CODEGEN) > /dev/null

check-generated: $(INSTALLED)
	@$(BIN)/coursewright develop schema | diff -u schema.graphql - || { echo "schema.graphql is stale: run make generate"; exit 1; }
	@scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && cp -R pyproject.toml schema.graphql deploy ui "$$scratch" && \
	ln -s "$(CURDIR)/.venv" "$$scratch/.venv" && (cd "$$scratch" && rm -rf ui/client/generated && $(CODEGEN) > /dev/null) && \
	diff -ru -x __pycache__ ui/client/generated "$$scratch/ui/client/generated" || { echo "ui/client/generated is stale: run make generate"; exit 1; }

release-schema: $(INSTALLED)
	$(BIN)/coursewright develop schema --bare > tests/api/released.graphql

lock: $(INSTALLED)
	$(COMPILE) pyproject.toml --group dev -o requirements.txt
	echo ariadne-codegen==0.19.0 | $(COMPILE) - -o deploy/codegen-requirements.txt
	$(BIN)/coursewright develop lock-frontend

install: $(INSTALLED)

$(INSTALLED): requirements.txt pyproject.toml
	@$(PYTHON) deploy/bootstrap.py
	@touch $@
