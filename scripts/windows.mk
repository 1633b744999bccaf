# The Windows build. docs/windows.md describes it.
.PHONY: windows test-windows configure-windows

WINDOWS := build/windows
WINDOWS_CACHE = $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/fusion-gateway/windows
compile-windows = $(TOOLS)cmake --build $(WINDOWS) --parallel $(JOBS) --target $1

configure-windows: dependencies
	@JOBS=$(JOBS) scripts/windows/dependencies
	@grep -qsxF "$(SDK)" $(WINDOWS)/sdk.txt || { $(TOOLS)cmake --preset release -B $(WINDOWS) --fresh --log-level=WARNING \
		--toolchain "$(CURDIR)/cmake/windows/toolchain.cmake" -DFUSION_WINDOWS=$(WINDOWS_CACHE) -DFUSION_HOST=$(SDK) && \
		echo "$(SDK)" >$(WINDOWS)/sdk.txt; }

windows: configure-windows
	@$(call compile-windows,fusion-gateway)
	@packaging/windows/package $(WINDOWS) $(WINDOWS)/packages

test-windows: windows
	@$(call compile-windows,all)
	@JOBS=$(JOBS) tests/windows/run $(WINDOWS) "$(ONLY)"
