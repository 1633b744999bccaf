#include "app/commands/commands.h"

#include <limits>

namespace fusion {

std::span<const Command> commands() {
    constexpr qsizetype any = std::numeric_limits<qsizetype>::max();
    static constexpr std::array table{
        Command{"serve [--while-used] [--transient]", "The proxy alone, with no window", runServe},
        Command{"mcp [--deadline SECONDS]", "Offer the panel to a coding agent as MCP tools", runMcp},
        Command{"ask [--model M] [--file F] [--json] TEXT", "Ask one question; piped input goes with it", runAsk, 0,
                any},
        Command{"route [--model M] [--tools] [--follow-up] [--json] TEXT",
                "Show the route and the models, and call none", runRoute, 1, any},
        Command{"check [--json]", "Validate the configuration and test each provider", runCheck},
        Command{"models [--json]", "List the models", runModels},
        Command{"runs [--json] [ID]", "List the newest runs, or show one", runRuns, 0, 1},
        Command{"usage [--by day|model|project|key] [--days N] [--json]", "Say what was spent", runUsage},
        Command{"status [--line]", "Show the live stage and the budget", runStatus},
        Command{"key [--admin]", "Print the key that clients need", runKey},
        Command{
            "connect CLIENT [--tool] [--project] [--status-line] [--at-login] [--auto-approve] [--dry-run] [--undo]",
            "Set up claude-code, codex or opencode", runConnect, 1, 1},
        Command{"run CLIENT [--auto-approve] [--dry-run] [-- ARGS]", "Start one of them through the gateway, this once",
                runClient, 1, any},
        Command{"agent import FILE", "Create or update an agent's draft from a file", runAgentImport, 1, 1},
        Command{"agent export NAME", "Print an agent's draft as such a file", runAgentExport, 1, 1},
        Command{"agent publish NAME", "Publish an agent's draft as a new version", runAgentPublish, 1, 1},
        Command{"agent list [--json]", "List the agents", runAgentList},
        Command{"agent run NAME [KEY=VALUE] [KEY=@FILE] [--draft] [--out DIR] [--json]",
                "Run an agent; @- reads standard input", runAgentRun, 1, any},
        Command{"agent runs NAME [RUN] [--all] [--delete] [--delete-before DAY] [--json]",
                "List an agent's runs, show one, or delete them", runAgentRuns, 1, 2},
        Command{"agent delete NAME", "Delete an agent and its documents; its runs stay", runAgentDelete, 1, 1},
        Command{"eval FILE [--arms LIST] [--grader M] [--max-cost USD] [--max-calls N] [--jobs N] [--allow-commands] "
                "[--column ROLE=NAME] [--grade-with G] [--limit N] [--seed N] [--skip-unsupported] "
                "[--afresh] [--dry-run] [--yes] [--json] [--html FILE]",
                "Compare fusion with its baselines on graded tasks; FILE may be starter", runEval, 1, 1},
        Command{"tune FILE [--models LIST] [--save NAME] [--grader M] [--max-cost USD] [--max-calls N] [--jobs N] "
                "[--column ROLE=NAME] [--grade-with G] [--limit N] [--seed N] [--skip-unsupported] "
                "[--allow-commands] [--afresh] [--dry-run] [--yes] [--json] [--html FILE]",
                "Find the best model, vote or cascade for graded tasks", runTune, 1, 1},
    };
    return table;
}

} // namespace fusion
