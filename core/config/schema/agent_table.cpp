#include "core/config/schema/setting_rows.h"

namespace fusion {

SettingDescriptions describeAgentSettings() {
    using namespace rows;
    using enum SettingType;
    const auto to = [](auto field) { return into(&Settings::agents, field); };
    return {
        row("agents.max_concurrent_runs", Whole, 16, {1, 512}, to(&AgentSettings::maxConcurrentRuns),
            Text::tr("Agent runs at once"), Text::tr("Further runs are queued.")),
        row("agents.public_runs_per_minute", Whole, 30, anyCount, to(&AgentSettings::publicRunsPerMinute),
            Text::tr("Public runs a minute"), Text::tr("For each agent. Further runs are refused.")),
        row("agents.public_runs_per_day", Whole, 500, anyCount, to(&AgentSettings::publicRunsPerDay),
            Text::tr("Public runs a day"), Text::tr("For each agent, in any 24 hours. They spend your credit.")),
    };
}

SettingDescriptions describeMcpServerSettings() {
    using namespace rows;
    using enum SettingType;
    using Server = McpServerSettings;
    return {
        orElse(Text::tr("None"), row("command", Line, nullptr, into(&Server::command), Text::tr("Command"),
                                     Text::tr("A program that speaks MCP over stdio. It runs without a shell."))),
        row("args", List, json::array(), into(&Server::args), Text::tr("Arguments"),
            Text::tr("Passed to the command, in this order.")),
        row("env", Pairs, json::object(), into(&Server::env), Text::tr("Variables"),
            Text::tr("The command's environment. It gets none of the gateway's keys.")),
        orElse(Text::tr("None"), row("url", Line, nullptr, into(&Server::url), Text::tr("URL"),
                                     Text::tr("A streamable HTTP endpoint, in place of a command."))),
        row("headers", Pairs, json::object(), into(&Server::headers), Text::tr("Extra headers"),
            Text::tr("Sent with every request to the URL.")),
    };
}

} // namespace fusion
