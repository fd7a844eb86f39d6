# Builds and installs the OpenSSL provider on Linux. docs/openssl.md is its manual.

PREFIX ?= /usr/local
MODULESDIR ?= $(PREFIX)/lib/ossl-modules
DATADIR ?= $(PREFIX)/share/secant
# The configuration that programs read today. The installed one adds to it.
BASE_CONFIG ?= $(shell openssl version -d | sed -n 's|^OPENSSLDIR: "\(.*\)"|\1/openssl.cnf|p')
CARGO_TARGET_DIR ?= ../../target
BUILT ?= $(CARGO_TARGET_DIR)/release

.PHONY: build install install-built
.NOTPARALLEL:

build:
	cargo build --locked --release -p secant-openssl --target-dir "$(CARGO_TARGET_DIR)" $(CARGOFLAGS)

install: build install-built

# This needs no Rust, which root may not have.
install-built:
	$(if $(filter-out /%,$(firstword $(MODULESDIR)) $(firstword $(BASE_CONFIG))),$(error PREFIX and BASE_CONFIG must be absolute))
	@! test "$(BASE_CONFIG)" -ef "$(DATADIR)/openssl.cnf" || { echo "BASE_CONFIG is the file to be written" >&2; exit 1; }
	install -d "$(DESTDIR)$(MODULESDIR)" "$(DESTDIR)$(DATADIR)"
	install -m 755 "$(BUILT)/libsecant_openssl.so" "$(DESTDIR)$(MODULESDIR)/secant.so"
	config=$$(./write-config "$(BASE_CONFIG)" "$(MODULESDIR)/secant.so") && \
		printf '%s\n' "$$config" | install -m 644 /dev/stdin "$(DESTDIR)$(DATADIR)/openssl.cnf"
