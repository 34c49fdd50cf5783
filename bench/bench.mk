# `make bench BENCH='--size 3840x2160 edges'`; BENCH=--help lists the options.

PYTHON ?= $(or $(wildcard build/venv/bin/python),python3)

.PHONY: bench

bench: $(RUNVX)
	@$(PYTHON) -B bench/bench.py --runvx $(RUNVX) $(BENCH)
