# One binary for each folder of test/. `make test ONLY=ops/phase` runs the tests whose names contain
# that, and builds only the folder that it starts with.

TEST_FOLDERS := $(filter-out support harness fuzz mock onnx,\
                    $(sort $(foreach file,$(wildcard test/*/*.c),$(word 2,$(subst /, ,$(file))))))
TEST_BINS    := $(addprefix $(BUILD)/test/,$(TEST_FOLDERS))
TEST_NAMED   := $(filter $(BUILD)/test/$(firstword $(subst /,/ ,$(ONLY))),$(TEST_BINS:=/))
TEST_OBJ     := $(call objects,$(call sources,test,*.c))
test_objects  = $(call objects,$(call sources,test/$(1),*.c))

# test/unit reaches into the library, these four use its API, and the rest may use the program.
TEST_UNIT    := $(filter %/unit,$(TEST_BINS))
TEST_API     := $(filter %/api %/ops %/graphs %/expressions,$(TEST_BINS))
TEST_PROGRAM := $(filter-out $(TEST_UNIT) $(TEST_API),$(TEST_BINS))

.PHONY: test tests test-sanitized test-oclgrind test-onnx browser

tests: $(TEST_BINS)

test: $(or $(TEST_NAMED:/=),tests)
	@BUILD='$(BUILD)' test/run '$(ONLY)'

# The same tests, built by clang under AddressSanitizer and UBSan, with the same program cache.
# The runtime is shared so that the library can link with no undefined symbol. Unlike gcc, clang
# does not define the macro.
TEST_CACHE ?= $(abspath $(BUILD))/cache
SANITIZE   := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

# Clang 14's runtime misreads a loaded library's thread-local block if it lies 16 bytes into a page,
# and the leak check then crashes. It has no need to track those blocks.
test-sanitized: export ASAN_OPTIONS = \
    allocator_may_return_null=1:verify_asan_link_order=0:intercept_tls_get_addr=0:exitcode=99
test-sanitized: export LSAN_OPTIONS = suppressions=$(CURDIR)/test/leaks.supp:print_suppressions=0
test-sanitized: export UBSAN_OPTIONS = print_stacktrace=1:exitcode=99
test-sanitized:
	@$(MAKE) --no-print-directory test BUILD='$(BUILD)/sanitized' TEST_CACHE='$(TEST_CACHE)' \
	    CC=clang CFLAGS='-O1 -gline-tables-only $(SANITIZE) -D__SANITIZE_ADDRESS__' \
	    LDFLAGS="-shared-libasan -Wl,-rpath,$$(clang -print-runtime-dir)"

# Every kernel on a simulator that reports invalid accesses, data races and wrong API calls.
# Programs are neither optimised nor inlined: it lacks intrinsics that both bring in, and compiling
# would take minutes.
# Work-items that store one value to one place do not race, hence no --uniform-writes.
OCLGRIND := oclgrind --data-races --check-api --num-threads 1 --max-errors 5 \
                --build-options '-cl-opt-disable -Dalways_inline='

test-oclgrind: $(BUILD)/test/ops $(BUILD)/test/graphs
	@BUILD='$(BUILD)' SIMULATED=1 FOLDERS='ops graphs' $(OCLGRIND) test/run '$(ONLY)'

# ONNX's own test of each operator.
ONNX_TESTS ?= /usr/share/libonnx-testdata/data

test-onnx: $(BUILD)/onnx/nodes
	@XDG_CACHE_HOME='$(TEST_CACHE)' test/onnx/run '$<' '$(ONNX_TESTS)'

$(BUILD)/onnx/nodes: $(call test_objects,onnx) $(BUILD)/gen/onnx.pb-c.o $(RUNVX_BASE) | $(OPENVX)
	@mkdir -p $(@D)
	$(LINK) $^ $(LINK_OPENVX) -lprotobuf-c -lm -o $@

browser: $(RUNVX)
	@test/browser/run '$(RUNVX)'

$(TEST_OBJ): FLAGS = $(INTERNAL) -Irunvx -Itest
$(TEST_OBJ): | $(BUILD)/gen/sonames.h $(BUILD)/gen/onnx.pb-c.c
$(call test_objects,unit): | $(BUILD)/gen/functions.h

$(BUILD)/obj/support.a: $(call test_objects,support) $(call test_objects,harness) $(RUNVX_BASE)
$(BUILD)/obj/library.a: $(LIB_OBJ)
$(BUILD)/obj/program.a: $(filter-out %/main.o,$(RUNVX_OBJ)) $(RUNVX_BASE)
$(BUILD)/obj/%.a:
	@mkdir -p $(@D)
	@rm -f $@
	@$(AR) qcs $@ $^

$(TEST_UNIT): $(BUILD)/obj/library.a
$(TEST_UNIT): LIBS = $(LIB_LIBS)
$(TEST_API): | $(OPENVX)
$(TEST_API): LIBS = $(LINK_OPENVX) -lm
$(TEST_PROGRAM): $(BUILD)/obj/program.a | $(OPENVX)
$(TEST_PROGRAM): LIBS = $(LINK_OPENVX) $(RUNVX_LIBS)
$(BUILD)/test/io: LIBS += -ltiff -lwebp -lwebpdemux -lOpenEXR
$(BUILD)/test/cli: | $(RUNVX) $(VXU) $(MODULES) $(PIPELINING)
$(BUILD)/test/cli: | $(BUILD)/mock/libmock.so $(BUILD)/mock/queued_not
$(BUILD)/test/graphs: $(call test_objects,ops)

# An OpenCL driver that fails on demand, and a program to run on it.
MOCK_OBJ := $(call objects,test/mock/driver.c test/mock/commands.c)

$(MOCK_OBJ): FLAGS = -fPIC

$(BUILD)/mock/libmock.so: $(MOCK_OBJ)
	@mkdir -p $(@D)
	$(LINK) -shared $^ -o $@

$(BUILD)/mock/queued_not: $(call objects,test/mock/queued_not.c) | $(OPENVX)
	@mkdir -p $(@D)
	$(LINK) $< $(LINK_OPENVX) -o $@

# Depending on the folder itself notices a deleted file.
$(foreach name,$(TEST_FOLDERS),\
    $(eval $(BUILD)/test/$(name): test/$(name) $(call test_objects,$(name))))

$(TEST_BINS): $(BUILD)/obj/support.a
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) $(filter %.a,$^) $(LIBS) -lcmocka -o $@
