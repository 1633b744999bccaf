# The front door. CMake does the building; docs/development.md describes each target.
PRESET ?= release
JOBS ?= $(shell nproc 2>/dev/null || sysctl -n hw.ncpu)

MACOS := $(filter Darwin,$(shell uname))
SDK := $(if $(MACOS),,$(shell scripts/dependencies where))
TOOLS := $(if $(SDK),$(SDK)/usr/bin/)
folder = $(if $(filter release,$1),build,build/$1)
BUILD := $(call folder,$(PRESET))
PROGRAM := $(BUILD)/bin/fusion-gateway
DESKTOP := $(PROGRAM)

ifneq ($(SDK),)
TOOLCHAIN := --toolchain "$(CURDIR)/cmake/sdk.cmake" -DFUSION_SDK=$(SDK)
export FONTCONFIG_FILE ?= $(SDK)/fonts.conf
else
TOOLCHAIN = $(if $(shell command -v clang++),-DCMAKE_CXX_COMPILER=clang++)
endif

# Configures a preset's folder, afresh when the SDK, or the folder in $2, is not the one that it was configured with.
configure = grep -qsxF "$(SDK)$2" $(call folder,$1)/sdk.txt || { \
	$(TOOLS)cmake --preset $1 --fresh --log-level=WARNING $(TOOLCHAIN) && echo "$(SDK)$2" >$(call folder,$1)/sdk.txt; }
compile = $(TOOLS)cmake --build $(BUILD) --parallel $(JOBS) --target $1

.PHONY: build start demo test sanitize lint format dependencies configure check-config clean

build: configure
	@$(call compile,$(or $(TARGET),fusion-gateway))

start: check-config build
	@$(DESKTOP) $(if $(CONFIG),--config "$(CONFIG)")

demo: check-config build
	@$(DESKTOP) --demo $(if $(CONFIG),--config "$(CONFIG)")

test: configure
	@$(call compile,all)
	@$(TOOLS)ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error $(if $(ONLY),-R "$(ONLY)")

sanitize:
	@$(MAKE) --no-print-directory test PRESET=sanitize

lint: dependencies
	@$(if $(ONLY),true,SDK=$(SDK) scripts/translations check)
	@$(call configure,lint)
	@TOOLS=$(TOOLS) JOBS=$(JOBS) scripts/lint "$(ONLY)"

format: dependencies
	@find app core ui tests benchmarks -name '*.cpp' -o -name '*.h' | xargs $(TOOLS)clang-format -i

dependencies:
	@scripts/$(if $(MACOS),macos/)dependencies install

configure: dependencies
	@$(call configure,$(PRESET))

check-config:
	@test -z "$(CONFIG)" || test -e "$(CONFIG)" || { \
		echo "$(CONFIG) does not exist. Start from the example: cp config.example.yaml $(CONFIG)" >&2; exit 2; }

clean:
	rm -rf build

include $(wildcard scripts/*.mk)
