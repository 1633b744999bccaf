# Benchmarks and long trials of the real program. docs/benchmarks.md gives their method.
.PHONY: bench bench-tune soak test-kill test-team

trial = $(call compile,bench) && QTEST_FUNCTION_TIMEOUT=3600000 $(BUILD)/bin/bench $1 -silent

# ONLY=regex picks measures, PEERS=none or PEERS=a,b picks peers, and ROUNDS=N sets the length. PROGRAM=file
# measures that file and builds no gateway. UNDER="perf record -g -o /tmp/perf.data" runs ours under a profiler.
bench: configure
	@$(call compile,wire $(if $(filter file,$(origin PROGRAM)),fusion-gateway))
	@peers=$$(benchmarks/speed/install "$(PEERS)") && tests/clients/isolated env PEERS_FOLDER="$$peers" WIRE=$(BUILD)/bin/wire \
		$(foreach name,TOOLS PROGRAM UNDER PEERS BIFROST ONLY ROUNDS,$(name)='$($(name))') node benchmarks/speed/main.js

bench-tune: configure
	@$(call compile,fusion-gateway) && node benchmarks/tune/main.js $(BUILD)/bin/fusion-gateway

soak: configure
	@$(call trial,soak)

test-kill: configure
	@$(call trial,kill)

test-team: configure
	@$(call trial,team)
