// mcp: the panel as tools, for an agent that starts this program and speaks to it on standard input and output.
#include "app/commands/commands.h"
#include "app/commands/panel_call.h"
#include "core/platform/locations.h"
#include "core/platform/process.h"
#include "core/platform/standard_input.h"
#include "core/platform/stop_signals.h"
#include "core/text/strings.h"

#include <QCoreApplication>

namespace fusion {

int runMcp(const Invocation& invocation) {
    // `connect --tool` gives each host ten minutes.
    constexpr int usualDeadline = 570;
    const int seconds = invocation.has("deadline") ? invocation.value("deadline").toInt() : usualDeadline;
    if (seconds < 1 || seconds > 86'400)
        return reportFailure(invalidRequest("--deadline takes a number of seconds, from 1 to 86400."));
    if (isTerminal(stdin))
        printNote(
            "This is an MCP server, for a coding agent to start. `fusion-gateway connect CLIENT --tool` sets it up.");
    // Qt keeps its first answer, and after an upgrade it would find only a deleted file.
    std::ignore = programPath();

    SystemClock clock;
    Transport transport(clock);
    const auto start = [&](McpToolCall call) {
        return std::make_unique<PanelCall>(std::move(call), invocation, std::chrono::seconds(seconds), transport);
    };
    McpServer server(parseJson(resourceText("mcp.json")).value(), clock, start,
                     [](const json::value& message) { printLine(writeJson(message)); });
    onInputLines(
        transport, maxMcpMessageMegabytes << 20, [&server](std::string_view line) { server.read(line); },
        QCoreApplication::quit);
    onStopSignal(transport, QCoreApplication::quit);
    return QCoreApplication::exec();
}

} // namespace fusion
