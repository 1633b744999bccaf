# macOS: the application bundle, and the check of its code on Linux. docs/install.md describes them.
.PHONY: application check-macos

APPLICATION := $(BUILD)/Fusion Gateway.app

ifneq ($(MACOS),)
# Homebrew's Qt is newer than the one that the code is kept free of warnings for, and mold cannot link for macOS.
TOOLCHAIN = --compile-no-warning-as-error -DMOLD=OFF -DCMAKE_PREFIX_PATH="$$(scripts/macos/dependencies where)" \
	-DCMAKE_CXX_FLAGS="-isystem '$(CURDIR)/build/libraries/include' -idirafter $$(brew --prefix)/include"
DESKTOP := "$(APPLICATION)/Contents/MacOS/fusion-gateway-desktop"
start demo: application
# The usual folder is behind a link, and tests compare paths.
test: export TMPDIR = /private/tmp
endif

application: build
	@packaging/macos/application $(PROGRAM) "$(APPLICATION)"

check-macos: HEADERS = $(shell scripts/macos/headers where)
check-macos: TOOLCHAIN += -DFUSION_MACOS_HEADERS=$(HEADERS)
check-macos: dependencies
	@scripts/macos/headers install
	@$(call configure,macos-syntax,$(HEADERS))
	@$(TOOLS)cmake --build build/macos-syntax --parallel $(JOBS) --target all screenshots bench window_bench -- -k 0
