PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
CORE := $(shell find src -name '*.pyx' -o -name '*.pxd') setup.py $(wildcard tools/*.py tools/data/*)

.PHONY: demo test test-browser test-engines test-floors test-frozen test-wheel \
	test-x86-64 test-windows lint bench bench-imports sanitize ci-setup clean
.SECONDARY:

demo: $(VENV)/installed
	mkdir -p build
	$(BIN)/fastseg summarize examples/reviews.csv --column 内容 --by 日期 --period month -o build/summary.html
	$(BIN)/fastseg compare examples/jobs.csv --column 描述 --by 岗位 --top 10 -o build/report.html

test: $(VENV)/installed $(VENV)/group-test
	$(BIN)/pytest

test-engines: $(VENV)/installed $(VENV)/group-engines
	bash tools/ensure-java.sh
	$(BIN)/pytest tests/engines
	$(MAKE) test-spark-3.5

# Hive's tests run here too, on the jars of Spark 3.5.
test-spark-%: $(VENV)/spark-%/ready
	bash tools/ensure-java.sh
	PATH="$(abspath $(BIN)):$$PATH" $(VENV)/spark-$*/bin/python -m pytest tests/engines -k "test_spark or test_hive"

test-floors: $(VENV)/floors/ready
	PATH="$(abspath $(BIN)):$$PATH" $(VENV)/floors/bin/python -m pytest --ignore=tests/parity --ignore=tests/models

test-python-%:
	bash tools/test-python.sh $* $(TESTS)

test-browser: $(VENV)/installed $(VENV)/group-browser
	sh tools/ensure-packages.sh chromium chromium-driver
	$(BIN)/pytest tests/browser

test-frozen: $(VENV)/installed $(VENV)/group-test $(VENV)/group-release
	$(BIN)/pytest tests/frozen

test-wheel: $(VENV)/group-release
	bash tools/check-install.sh $(BIN)/python

test-x86-64: $(VENV)/group-cross
	bash tools/test-x86-64.sh $(BIN)/python $(TESTS)

test-windows: $(VENV)/group-cross
	bash tools/test-windows.sh $(BIN)/python $(TESTS)

lint: $(VENV)/installed $(VENV)/group-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	PATH="$(abspath $(BIN)):$$PATH" cython-lint $(filter %.pyx %.pxd,$(CORE))
	$(BIN)/mypy

# BENCH=benches/bench_spark.py runs that suite, which needs Java and takes a while.
BENCH ?= benches --ignore=benches/bench_spark.py
bench: $(VENV)/installed $(VENV)/group-bench
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest $(BENCH) --benchmark-quiet

# That each benchmark still imports, without running any.
bench-imports: $(VENV)/installed $(VENV)/group-bench
	$(BIN)/pytest benches --collect-only --quiet --quiet

sanitize: $(VENV)/installed $(VENV)/group-test $(VENV)/group-release
	bash tools/sanitize.sh $(BIN)/python

# What the checks install, for .ci/run: two runs of pip at once would damage the environment.
ci-setup: $(VENV)/installed $(addprefix $(VENV)/group-,lint test browser engines bench release) \
	$(VENV)/spark-3.5/ready $(VENV)/floors/ready

clean:
	rm -rf build dist $(VENV)/installed $(shell find src -name '*.so') src/fastseg/data/*.bin \
		src/fastseg/dict.txt src/fastseg/analyse/idf.txt

$(VENV)/ready:
	$(PYTHON) -m venv $(VENV)
	$(PIP) "pip>=25.1"
	touch $@

$(VENV)/installed: $(VENV)/ready pyproject.toml $(CORE)
	$(PIP) --editable ".[tables,plot,documents]"
	touch $@

$(VENV)/group-%: $(VENV)/ready pyproject.toml
	$(PIP) --group $*
	touch $@

# An environment with a group of older libraries, which finds every other package in the main one.
SITE := -c "import sysconfig; print(sysconfig.get_path('purelib'))"
$(VENV)/%/ready: $(VENV)/installed $(VENV)/group-engines
	$(BIN)/python -m venv --clear --without-pip $(@D)
	$(BIN)/python -m pip --python $(@D) install --quiet --group $*
	echo "import site; site.addsitedir('$$($(BIN)/python $(SITE))')" >"$$($(@D)/bin/python $(SITE))/main.pth"
	touch $@
