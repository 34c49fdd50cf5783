# Everything that is built goes to build/. No target here installs what the build needs: see
# scripts/setup. CC, CPPFLAGS, CFLAGS and LDFLAGS are the user's.

BUILD  ?= build
CFLAGS ?= -O2 -g -ffile-prefix-map="$$PWD"=.
# CI sets WERROR=-Werror. It is not the default, or a newer compiler could stop a user's build.
WARN   ?= -Wall -Wextra -Wshadow -Wmissing-prototypes -Wformat=2 $(WERROR)

# Our folders come before the user's, which may hold another OpenVX. Contraction would let the
# compiler and its flags change results.
COMPILE     = $(CC) -std=c11 -D_GNU_SOURCE -ffp-contract=off $(WARN) $(FLAGS) \
              $(CPPFLAGS) $(CFLAGS) -pthread -MMD -MP
LINK        = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -Wl,--enable-new-dtags
FLAGS       =
PUBLIC      = -Ilib/include
INTERNAL    = $(PUBLIC) -Ilib -Ikernels -I$(BUILD)/gen
LINK_OPENVX = $(OPENVX) -Wl,-rpath,'$$ORIGIN/../lib'

sources = $(sort $(shell find $(wildcard $(1)) /dev/null -name '$(2)'))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

OPENVX := $(BUILD)/lib/libopenvx.so
VXU    := $(BUILD)/lib/libvxu.so
RUNVX  := $(BUILD)/bin/runvx

.PHONY: all clean demo generated FORCE
.DELETE_ON_ERROR:

all: $(OPENVX) $(VXU) $(RUNVX)

clean:
	rm -rf $(BUILD)

# The library

LIB_C     := $(filter-out lib/ruby/%,$(call sources,lib,*.c))
KERNEL_C  := $(call sources,kernels,*.c)
KERNEL_CL := $(call sources,kernels,*.cl)
PRELUDE   := $(call sources,lib,*.cl)
STANDARD  := $(call sources,lib/expr,*.gdf) $(call sources,kernels,*.gdf)
GENERATED := $(addprefix $(BUILD)/gen/,registry.c functions.c prelude.c onnx.pb-c.c)
LIB_OBJ   := $(call objects,$(LIB_C) $(KERNEL_C)) $(GENERATED:.c=.o)
LIB_LIBS  := -lOpenCL -lprotobuf-c -lxxhash -ldl -lm

# Generators always run, so that a deleted file is noticed, but touch only what has changed.
define generate
	@mkdir -p $(@D)
	@new=$@.$$$$ && $(1) </dev/null >$$new && if cmp -s $$new $@; then rm $$new; else mv $$new $@; fi
endef

generated: $(GENERATED) $(BUILD)/gen/functions.h

$(BUILD)/gen/registry.c: FORCE
	$(call generate,awk -f scripts/registry.awk $(KERNEL_C))
$(BUILD)/gen/functions.h: FORCE
	$(call generate,awk -f scripts/embed.awk -v emit=declarations $(KERNEL_CL))
$(BUILD)/gen/functions.c: FORCE
	$(call generate,awk -f scripts/embed.awk -v emit=functions $(KERNEL_CL))
$(BUILD)/gen/prelude.c: FORCE
	$(call generate,awk -f scripts/embed.awk -v emit=texts $(PRELUDE) $(STANDARD))

ONNX_PROTO ?= /usr/include/onnx/onnx.proto

$(BUILD)/gen/onnx.pb-c.c: $(ONNX_PROTO)
	@mkdir -p $(@D)
	protoc-c --proto_path='$(<D)' --c_out='$(@D)' '$<'

$(LIB_OBJ): FLAGS = $(INTERNAL) -fPIC -fvisibility=hidden
$(LIB_OBJ): | $(BUILD)/gen/functions.h $(BUILD)/gen/onnx.pb-c.c

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(BUILD)/gen/%.o: $(BUILD)/gen/%.c
	$(COMPILE) -c $< -o $@

# The run path is where it looks for modules, after LD_LIBRARY_PATH.
$(OPENVX).1: $(LIB_OBJ)
	@mkdir -p $(@D)
	$(LINK) -shared -Wl,-soname,$(@F) -Wl,--no-undefined,-rpath,'$$ORIGIN/runvx' \
	    $^ $(LIB_LIBS) -o $@

# Each vxu function is defined beside its kernel, so libvxu only has to bring in libopenvx.
$(VXU).1: $(OPENVX)
	$(LINK) -shared -Wl,-soname,$(@F) -Wl,--no-as-needed,-rpath,'$$ORIGIN' $< -o $@

$(OPENVX) $(VXU): %: %.1
	ln -sf $(<F) $@

# The program sees the library's public headers only. It has its own copy of a few plain helpers.

PAGE       := $(call sources,runvx/report/page,*.*)
RUNVX_OBJ  := $(call objects,$(call sources,runvx,*.c)) $(BUILD)/gen/page.o
RUNVX_BASE := $(call objects,lib/base/vec.c lib/base/text.c lib/base/names.c lib/base/nearest.c \
                  lib/base/pocl_folder.c)
RUNVX_LIBS := -lpng -ljpeg -lmd -lcsv -ljansson -lz -lm

# These are loaded only when a file needs them: see runvx/io/lazy.h.
LAZY_LIBS  := tiff webp webpdemux OpenEXRCore OpenEXR exif

$(RUNVX_OBJ): FLAGS = $(PUBLIC) -Ilib -Irunvx -I$(BUILD)/gen
$(RUNVX_OBJ): | $(BUILD)/gen/sonames.h
generated: $(BUILD)/gen/sonames.h

$(BUILD)/gen/sonames.h: FORCE
	$(call generate,scripts/sonames '$(CC)' $(LAZY_LIBS))

$(BUILD)/gen/page.c: FORCE
	$(call generate,scripts/embed-page $(PAGE))

$(RUNVX): $(RUNVX_OBJ) $(RUNVX_BASE) $(OPENVX)
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) $(LINK_OPENVX) $(RUNVX_LIBS) -o $@

# The kernel reference is made from the descriptors, so a new operation needs no edit to it.

all: $(BUILD)/docs/kernels.md

$(BUILD)/docs/kernels.md: $(RUNVX)
	@mkdir -p $(@D)
	$(RUNVX) kernels --markdown >$@

# Sample modules of user kernels, which see the public headers only.

MODULE_C := $(call sources,samples/modules,*.c)
MODULES  := $(MODULE_C:samples/modules/%.c=$(BUILD)/lib/runvx/lib%.so)

all: $(MODULES)

$(call objects,$(MODULE_C)): FLAGS = $(PUBLIC) -fPIC

$(MODULES): $(BUILD)/lib/runvx/lib%.so: $(BUILD)/obj/samples/modules/%.o | $(OPENVX)
	@mkdir -p $(@D)
	$(LINK) -shared $< $(OPENVX) -o $@

# The sample program, which sees the public headers only.

PIPELINING := $(BUILD)/samples/pipelining

all: $(PIPELINING)

$(BUILD)/obj/samples/pipelining.o: FLAGS = $(PUBLIC)

$(PIPELINING): $(BUILD)/obj/samples/pipelining.o | $(OPENVX)
	@mkdir -p $(@D)
	$(LINK) $< $(LINK_OPENVX) -o $@

# A sample, run from a copy that also writes its result.

demo: all
	@mkdir -p $(BUILD)/demo
	@cp -R samples/. $(BUILD)/demo
	@sed -i 's/^#write/write/' $(BUILD)/demo/edges.gdf
	$(RUNVX) $(BUILD)/demo/edges.gdf
	@echo 'samples/edges.gdf turned samples/cat.png into $(BUILD)/demo/edges-result.png: have a look.'

-include lib/ruby/ruby.mk packaging/packaging.mk test/test.mk test/fuzz/fuzz.mk bench/bench.mk
-include $(call sources,$(addprefix $(BUILD)/,obj gen bench),*.d)
