# The packages, and builds for another architecture. The Makefile includes this.

ARCH := $(shell uname -m)
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/nvcc-guard
# The C library of RHEL 8 and manylinux_2_28. With SYSROOT= the tarball is for this system's.
SYSROOT ?= $(CACHE)/glibc-$(ARCH)/$(ARCH)-conda-linux-gnu/sysroot
LINKED_IN := libyaml-dev libelf-dev zlib1g-dev libzstd-dev liblz4-dev libjansson-dev libiberty-dev libunistring-dev

ifeq ($(ARCH),$(shell uname -m))
FOR_ARCH := CC="$(CC)"
else
TRIPLE := $(ARCH)-linux-gnu
export LIBRARY_ROOT := $(CACHE)/libraries-$(ARCH)
export STRIP := $(TRIPLE)-strip
FOR_ARCH := CC=$(TRIPLE)-gcc AR=$(TRIPLE)-ar
FOREIGN_LIBRARIES := -L$(LIBRARY_ROOT)/usr/lib/$(TRIPLE)
endif

# The other libraries' headers come after the C library's.
LIBRARY_HEADERS = -idirafter $(LIBRARY_ROOT)/usr/include -idirafter $(LIBRARY_ROOT)/usr/include/$(ARCH)-linux-gnu
OLD_C_LIBRARY = $(if $(SYSROOT),--sysroot=$(SYSROOT) -B$(SYSROOT)/usr/lib64 -L$(SYSROOT)/usr/lib64)
PORTABLE := $(BUILD)/portable-$(ARCH)$(if $(SYSROOT),,-system)
DIST := nvcc-guard-$(VERSION)-linux-$(ARCH)

.PHONY: dist deb wheel portable foreign-libraries test-cross

foreign-libraries:
	$(if $(TRIPLE),packaging/cross-libraries.sh $(LIBRARY_ROOT) $(subst x86_64,amd64,$(ARCH:aarch64=arm64)) \
		$(LINKED_IN) libcmocka-dev libcmocka0)

# The packages are stripped, so debug information would only cost time.
portable: foreign-libraries
	@[ -d "$(or $(SYSROOT),/)" ] || { echo "there is no $(SYSROOT): run ./install.sh --prepare-tests," \
		"or set SYSROOT= to build for this system's C library" >&2; exit 2; }
	$(MAKE) all $(PORTABLE)/nvcc-guard.o $(FOR_ARCH) BUILD=$(PORTABLE) BIN=$(PORTABLE) CFLAGS="$(filter-out -g,$(CFLAGS))" \
		CPPFLAGS="$(filter --sysroot%,$(OLD_C_LIBRARY)) $(LIBRARY_HEADERS)" LDFLAGS="$(OLD_C_LIBRARY) $(FOREIGN_LIBRARIES)"

# All of the guard's own code, so that a user can link it against other copies of the libraries.
$(BUILD)/nvcc-guard.o: $(BUILD)/src/main.o $(OBJECTS)
	$(CC) $(LDFLAGS) -r -nostdlib -o $@ $^ $(if $(findstring --sysroot,$(LDFLAGS)),-lc_nonshared)

dist: portable
	packaging/stage.sh $(BUILD)/$(DIST) $(PORTABLE)/nvcc-guard $(PORTABLE)/nvcc-guard.o $(LINKED_IN)
	cp --parents install.sh README.md docs/*.md docs/*.png $(BUILD)/$(DIST)
	mkdir -p dist
	tar -C $(BUILD) --owner=0 --group=0 -czf dist/$(DIST).tar.gz $(DIST)

wheel: portable
	rm -rf $(BUILD)/wheel
	packaging/stage.sh $(BUILD)/wheel/prefix $(PORTABLE)/nvcc-guard $(PORTABLE)/nvcc-guard.o $(LINKED_IN)
	mkdir -p dist
	packaging/wheel.sh $(BUILD)/wheel $(VERSION) $(if $(SYSROOT),manylinux_2_28,linux)_$(ARCH)

# Debian has no shared libiberty.
deb: $(BUILD)/nvcc-guard.o
	rm -rf $(BUILD)/deb
	$(CC) $(CFLAGS) $(LDFLAGS) -pthread -Wl,-z,relro,-z,now,--as-needed -o $(BUILD)/nvcc-guard-shared $< $(LIBRARY_NAMES) -lutil -lm
	packaging/stage.sh $(BUILD)/deb/usr $(BUILD)/nvcc-guard-shared $< libiberty-dev
	mkdir -p dist
	packaging/deb.sh $(BUILD)/deb $(VERSION)

# As in: make test-cross ARCH=aarch64. It tests the objects that the tarball is made of.
test-cross: portable
	$(MAKE) test-unit AR=$(TRIPLE)-ar BUILD=$(PORTABLE) \
		CC="$(TRIPLE)-gcc $(LIBRARY_HEADERS)" LDFLAGS="$(FOREIGN_LIBRARIES)" \
		EMULATOR="qemu-$(ARCH) -L /usr/$(TRIPLE) -E LD_LIBRARY_PATH=$(LIBRARY_ROOT)/usr/lib/$(TRIPLE)"
