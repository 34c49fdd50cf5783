# `make fuzz [FUZZ_SECONDS=n] [ONLY=target]` runs the libFuzzer programs of test/fuzz/targets.

FUZZ_SECONDS ?= 3
FUZZ_CC      ?= clang
FUZZ_CFLAGS  := -O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined \
                -fno-sanitize-recover=all
FUZZ_TARGETS := $(filter $(or $(ONLY),%),$(basename $(notdir $(wildcard test/fuzz/targets/*.c))))
FUZZERS      := $(addprefix $(BUILD)/fuzzers/,$(FUZZ_TARGETS))

# The product's calls of these go to test/fuzz/sandbox.c, which confines the first kind and treats
# the second as a crash. libFuzzer's own calls stay as they are.
FUZZ_CONFINED  := fopen access stat realpath readlink glob dlopen dlerror posix_spawnp \
                  malloc calloc aligned_alloc mmap
FUZZ_FORBIDDEN := open openat creat lstat opendir fts_open mkdir mkstemp mkostemp tmpfile rename \
                  renameat2 link linkat symlink unlink unlinkat remove rmdir chmod chdir fork \
                  posix_spawn system popen kill socket clGetPlatformIDs

.PHONY: fuzz fuzzers

fuzz:
	@$(MAKE) --no-print-directory BUILD='$(BUILD)/fuzz' CC='$(FUZZ_CC)' CFLAGS='$(FUZZ_CFLAGS)' fuzzers
	@test/fuzz/run '$(BUILD)/fuzz' '$(FUZZ_SECONDS)' $(FUZZ_TARGETS)

fuzzers: $(FUZZERS)

$(BUILD)/obj/sandboxed.a: $(filter-out %/main.o,$(RUNVX_OBJ)) $(LIB_OBJ) test/fuzz/fuzz.mk
	@rm -f $@
	$(AR) qcs $@ $(filter %.o,$^)
	objcopy $(foreach name,$(FUZZ_CONFINED) $(FUZZ_FORBIDDEN),\
	    --redefine-sym $(name)=sandbox_$(name)) $@

$(FUZZERS): $(BUILD)/fuzzers/%: $(BUILD)/obj/test/fuzz/targets/%.o \
            $(call objects,$(wildcard test/fuzz/*.c)) $(BUILD)/obj/sandboxed.a
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer $^ $(FUZZ_FORBIDDEN:%=-Wl,--defsym=sandbox_%=sandbox_forbidden) \
	    $(RUNVX_LIBS) $(LIB_LIBS) -o $@
