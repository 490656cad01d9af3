PYTHON ?= python3
QUARTO ?= quarto
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

.PHONY: demo test lint export lab docs tables

.venv/base: settings.ini setup.py
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

.venv/full: .venv/base
	$(BIN)/pip install -q -e '.[fit,onnx,lab,cluster,experiments,dev]' 'setuptools>=77' wheel
	SAM2_BUILD_CUDA=0 $(BIN)/pip install -q --no-build-isolation sam2
	touch $@

# CVAT's importer pins old libraries, so it gets an environment of its own
.venv/datumaro/bin/datum: | .venv/base
	$(PYTHON) -m venv .venv/datumaro
	.venv/datumaro/bin/pip install -q datumaro==1.13.12

# Only the readers of nnU-Net and Ultralytics are run, which need few of their libraries
.venv/trainers: | .venv/base
	$(BIN)/pip install -q --no-deps --target $@ nnunetv2==2.9.2 ultralytics==8.4.277 \
		acvl-utils batchgenerators blosc2 ndindex nibabel numexpr py-cpuinfo SimpleITK

demo: .venv/base
	$(BIN)/depseg demo

lint: .venv/full
	$(BIN)/python tools/export.py --check
	$(BIN)/python tools/layers.py
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6.13 ci

test: lint .venv/datumaro/bin/datum .venv/trainers
	OMP_NUM_THREADS=1 DATUMARO_PYTHON=$(CURDIR)/.venv/datumaro/bin/python TRAINERS_PATH=$(CURDIR)/.venv/trainers \
		$(BIN)/pytest -q -n 2 --dist loadfile
	OMP_NUM_THREADS=1 $(BIN)/nbdev-test --n-workers 2

export: .venv/full
	$(BIN)/ruff format -q
	$(BIN)/nbdev-clean
	$(BIN)/python tools/export.py

lab: .venv/full
	$(BIN)/jupyter lab --allow-root nbs

docs:
	$(PYTHON) tools/pages.py
	$(QUARTO) render _proc --quiet
	@echo "Open _proc/_docs/index.html"

# make tables SET=smoke|sample|full [ONLY="prompts splits"] [WITH="limit=20 device=cpu"]
tables: .venv/full
	$(BIN)/python tools/tables.py '$(SET)' $(ONLY) $(WITH)
