# Installing and packaging. docs/install.md describes them.
.PHONY: install uninstall package test-package package-arm64 test-arm64

PREFIX ?= $(HOME)/.local
PACKAGES := $(BUILD)/packages
INSTALLER := packaging/$(if $(MACOS),macos/)install

install: build
	@$(INSTALLER) add "$(PREFIX)" $(PROGRAM) $(SDK)

uninstall:
	@$(INSTALLER) remove "$(PREFIX)"

package: build
	@packaging/package $(PROGRAM) $(PACKAGES) $(SDK)

test-package: package
	@tests/package/run $(PACKAGES) "$(ONLY)"

package-arm64: SYSROOT = $(shell scripts/unpack-arm64 where)
package-arm64: TOOLCHAIN = --toolchain "$(CURDIR)/cmake/arm64.cmake" -DFUSION_ARM64=$(SYSROOT) -DFUSION_TOOLS=$(SDK)/usr
package-arm64: dependencies
	@scripts/unpack-arm64 install
	@$(call configure,arm64,$(SYSROOT))
	@$(TOOLS)cmake --build build/arm64 --parallel $(JOBS) --target fusion-gateway
	@MACHINE=aarch64 packaging/package build/arm64/bin/fusion-gateway build/arm64/packages $(SYSROOT)

test-arm64: package-arm64
	@tests/package/emulate build/arm64/packages
