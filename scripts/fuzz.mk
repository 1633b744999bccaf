# libFuzzer on the parsers, under AddressSanitizer and UndefinedBehaviorSanitizer. It needs Clang.
.PHONY: fuzz

fuzz:
	@$(MAKE) --no-print-directory build PRESET=fuzz TARGET=fuzzers
	@tests/fuzz/run $(call folder,fuzz) $(or $(SECONDS_EACH),600) $(or $(ONLY),requests replies splitter)
