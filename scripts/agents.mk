# docs/benchmarks.md gives the method.
.PHONY: bench-agents

bench-agents: configure
	@$(call compile,bench) && $(BUILD)/bin/bench agents -silent && $(BUILD)/bin/bench agent_load -silent
