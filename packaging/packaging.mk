# make install, uninstall and deb. docs/install.md describes the variables.

PREFIX     ?= /usr/local
BINDIR      = $(PREFIX)/bin
LIBDIR      = $(PREFIX)/lib
INCLUDEDIR  = $(PREFIX)/include
DATADIR     = $(PREFIX)/share
MANDIR      = $(DATADIR)/man
DOCDIR      = $(DATADIR)/doc/runvx
RPATH       = yes
MAINTAINER ?= The runvx authors

VERSION := $(shell sed -n 's/^.define RVX_VERSION "\(.*\)"/\1/p' lib/include/VX/vx_ext_runvx.h)

# The scripts take these from the environment, where a folder's name needs no quoting.
$(foreach name,BUILD VERSION LAZY_LIBS MAINTAINER RPATH DESTDIR BINDIR LIBDIR INCLUDEDIR DATADIR MANDIR \
    DOCDIR,\
    $(eval install uninstall deb $(BUILD)/install/link-flags: export $(name) := $$($(name))))

.PHONY: install uninstall deb test-install

# The program again, linked to find the library from BINDIR. It is part of `all`, so that
# `make && sudo make install` builds nothing as root.
all: $(BUILD)/install/runvx

$(BUILD)/install/link-flags: FORCE
	$(call generate,packaging/install link-flags)

$(BUILD)/install/runvx: $(BUILD)/install/link-flags $(RUNVX_OBJ) $(RUNVX_BASE) $(OPENVX)
	$(LINK) @$^ $(RUNVX_LIBS) -o $@

install: all
	@packaging/install install

uninstall:
	@packaging/install uninstall

deb:
	+@packaging/deb

test-install:
	+@test/install/run
