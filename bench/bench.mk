# `make bench BENCH='--size 3840x2160 edges'`; BENCH=--help lists the options.

PYTHON ?= $(or $(wildcard build/venv/bin/python),python3)

.PHONY: bench

bench: $(RUNVX)
	@$(PYTHON) -B bench/bench.py --runvx $(RUNVX) $(BENCH)

# `make bench-reduce MEGABYTES=64` measures smaller tensors.

.PHONY: bench-reduce

bench-reduce: $(BUILD)/bench/reduce
	@$< $(MEGABYTES)

$(BUILD)/bench/reduce: bench/reduce.c | $(OPENVX)
	@mkdir -p $(@D)
	$(COMPILE) $(PUBLIC) $(LDFLAGS) $< $(LINK_OPENVX) -lm -o $@
