# Targets that run other people's programs: llama.cpp and the coding clients.
.PHONY: local test-models test-clients

local: build
	@scripts/local-models get $(MODELS)
	@scripts/local-models serve $(MODELS) -- $(PROGRAM) $(COMMAND)

# The tests download first, and then run with no network but loopback.
test-models: MODELS ?= tiny
test-models: build
	@tests/clients/install
	@scripts/local-models get $(MODELS)
	@tests/clients/isolated env XDG_CACHE_HOME="$${XDG_CACHE_HOME:-$$HOME/.cache}" LLAMA_ARG_N_PREDICT=32 \
		scripts/local-models serve $(MODELS) -- tests/clients/run $(PROGRAM) "$(ONLY)" tests/models

test-clients: build
	@tests/clients/install
	@tests/clients/isolated env KEEP_DAY="$(KEEP_DAY)" tests/clients/run $(PROGRAM) "$(ONLY)"
