# The Ruby extension. Nothing else needs it, or Ruby.

RUBY ?= ruby

RUBY_OBJ       := $(call objects,$(call sources,lib/ruby,*.c))
RUBY_EXTENSION := $(BUILD)/ruby/openvx.so
RUBY_CONSTANTS := $(BUILD)/gen/ruby_constants.h
RUBY_INCLUDES   = $(shell $(RUBY) -e \
    'puts RbConfig::CONFIG.values_at("rubyhdrdir", "rubyarchhdrdir").map { "-isystem " + _1 }')

.PHONY: ruby ruby-includes test-ruby

ruby: $(RUBY_EXTENSION)

test-ruby: $(RUBY_EXTENSION) $(MODULES)
	BUILD='$(BUILD)' $(RUBY) -w -I$(BUILD)/ruby test/ruby/openvx_test.rb

# For scripts/lint.
ruby-includes: $(RUBY_CONSTANTS)
	@echo $(RUBY_INCLUDES)

# Once the macros are expanded, every VX_ name that is left is an enumerator.
$(RUBY_CONSTANTS): $(wildcard lib/include/VX/*.h)
	@mkdir -p $(@D)
	$(CC) -E -P $(PUBLIC) lib/include/VX/vx_ext_runvx.h | grep -oE '\<R?VX_\w+' | sort -u | \
	    sed -E 's/R?VX_(.*)/{"\1", &},/' >$@

$(RUBY_OBJ): FLAGS = $(PUBLIC) -Ilib -I$(BUILD)/gen $(RUBY_INCLUDES) -fPIC -fvisibility=hidden
$(RUBY_OBJ): | $(RUBY_CONSTANTS)

# Ruby's own symbols come from the interpreter that loads it.
$(RUBY_EXTENSION): $(RUBY_OBJ) $(call objects,lib/base/format.c) | $(OPENVX)
	@mkdir -p $(@D)
	$(LINK) -shared $^ $(LINK_OPENVX) -o $@
