# The window's own targets. docs/development.md describes them.
.PHONY: screenshots bench-window translations

PICTURES := $(BUILD)/screenshots
FONT ?= Inter,10
SIZE ?= 1400x900

screenshots: configure
	@$(call compile,screenshots)
	@mkdir -p $(PICTURES)
	@PICTURES=$(PICTURES) FONT="$(FONT)" SIZE=$(SIZE) $(BUILD)/bin/screenshots screenshots -silent
	@for picture in docs/images/*.png; do cp "$(PICTURES)/$${picture##*/}" "$$picture"; done
	@echo "Every page, in both themes and both languages, is in $(PICTURES)"

bench-window: configure
	@$(call compile,window_bench)
	@$(BUILD)/bin/window_bench benchmark -silent $(ONLY)

translations: dependencies
	@SDK=$(SDK) scripts/translations update
