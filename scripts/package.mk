# Installing and packaging. docs/install.md describes them.
.PHONY: install uninstall package test-package

PREFIX ?= $(HOME)/.local
PACKAGES := $(BUILD)/packages

install: build
	@packaging/install add "$(PREFIX)" $(PROGRAM) $(SDK)

uninstall:
	@packaging/install remove "$(PREFIX)"

package: build
	@packaging/package $(PROGRAM) $(PACKAGES) $(SDK)

test-package: package
	@tests/package/run $(PACKAGES) "$(ONLY)"
