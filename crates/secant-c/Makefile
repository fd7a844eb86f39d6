# Builds and installs the C library on Linux, or builds it for firmware. docs/c.md is its manual.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
CARGO_TARGET_DIR ?= ../../target
BUILT ?= $(CARGO_TARGET_DIR)/release

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' ../../Cargo.toml)
# The same as in build.rs.
SONAME := libsecant.so.0

.PHONY: build install install-built firmware header
.NOTPARALLEL:

build:
	cargo build --locked --release -p secant-c --target-dir "$(CARGO_TARGET_DIR)" $(CARGOFLAGS)

install: build install-built

# This needs no Rust, which root may not have.
install-built:
	$(if $(filter-out /%,$(firstword $(LIBDIR)) $(firstword $(INCLUDEDIR))),$(error the folders to install in must be absolute))
	install -d "$(DESTDIR)$(INCLUDEDIR)" "$(DESTDIR)$(LIBDIR)/pkgconfig"
	install -m 755 "$(BUILT)/libsecant_c.so" "$(DESTDIR)$(LIBDIR)/libsecant.so.$(VERSION)"
	ln -sf libsecant.so.$(VERSION) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libsecant.so"
	install -m 644 "$(BUILT)/libsecant_c.a" "$(DESTDIR)$(LIBDIR)/libsecant.a"
	install -m 644 include/secant.h "$(DESTDIR)$(INCLUDEDIR)"
	sed -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@INCLUDEDIR@|$(INCLUDEDIR)|' -e 's|@VERSION@|$(VERSION)|' \
		secant.pc.in | install -m 644 /dev/stdin "$(DESTDIR)$(LIBDIR)/pkgconfig/secant.pc"

# It leaves $(CARGO_TARGET_DIR)/$(TARGET)/firmware/libsecant.a.
firmware:
	$(if $(TARGET),,$(error name a Rust target, as in TARGET=thumbv7em-none-eabihf))
	RUSTFLAGS='$(RUSTFLAGS) --cfg getrandom_backend="custom"' cargo rustc --locked -p secant-c \
		--crate-type staticlib --profile firmware --target "$(TARGET)" --target-dir "$(CARGO_TARGET_DIR)" $(CARGOFLAGS)
	cd "$(CARGO_TARGET_DIR)/$(TARGET)/firmware" && cp libsecant_c.a libsecant.a

# cbindgen's warnings are about the handles, which cbindgen.toml declares. Each row of the catalogue
# adds a function.
HEADER ?= include/secant.h
header:
	cbindgen --quiet --config cbindgen.toml --output "$(HEADER)" src/lib.rs
	sed -n 's/^    \(\w*\) {$$/secant_status secant_curves_\1(secant_curve **out);/p' \
		../secant/src/curve/catalogue/entries.rs | sed -i '/ secant_curve_named(.*;/r /dev/stdin' "$(HEADER)"
