#include "app/commands/invocation.h"

#include "app/commands/commands.h"
#include "core/gateway/endpoint.h"
#include "core/text/text.h"
#include "core/upstream/models/model_catalogue.h"

#include <QCommandLineParser>
#include <QFileInfo>
#include <QRegularExpression>

#include <format>

namespace fusion {
namespace {

struct Option {
    const char* name;
    const char* value;
    const char* help;
};

constexpr std::array optionTable{
    Option{"config", "FILE", "The configuration file"},
    Option{"data-dir", "DIR", "Where runs, the database and generated keys are kept"},
    Option{"port", "N", "The port to listen on; 0 picks a free one"},
    Option{"demo", "", "Use scripted models, which need no key"},
    Option{"verbose", "", "Write the diagnostic log to standard error"},
    Option{"tray", "", "Start with the window hidden"},
    Option{"transient", "", "Serve only the commands that are waiting, on a free port, and then stop"},
    Option{"deadline", "SECONDS", "When a tool returns what the advisers have written; 570 by default"},
    Option{"model", "M", "A virtual or real model; fusion-auto by default"},
    Option{"file", "F", "A text file, PDF or .docx that goes with the question; may be repeated"},
    Option{"tools", "", "As a coding agent would ask it"},
    Option{"follow-up", "", "As a coding agent would ask it after an answer"},
    Option{"json", "", "Print JSON"},
    Option{"by", "WHAT", "day, model, project or key; day by default"},
    Option{"days", "N", "How many days to add up; 30 by default"},
    Option{"line", "", "As one line, for a client's status line"},
    Option{"admin", "", "The admin key instead of the client key"},
    Option{"dry-run", "", "Show what would change or be spent, and stop"},
    Option{"tool", "", "As an MCP tool, which leaves the client's model and sign-in alone"},
    Option{"project", "", "For the current folder only"},
    Option{"status-line", "", "Show the live stage and the day's cost in Claude Code's status line"},
    Option{"at-login", "", "Start the gateway when you log in to the desktop"},
    Option{"auto-approve", "", "Let a model of the gateway approve commands in the client's automatic mode"},
    Option{"while-used", "", "Stop when the last client that run started has ended"},
    Option{"undo", "", "Take the changes back"},
    Option{"draft", "", "Run the draft instead of the published version"},
    Option{"out", "DIR", "Save every output as a file there"},
    Option{"all", "", "Every run, and not only the newest 50"},
    Option{"delete", "", "Delete that run"},
    Option{"delete-before", "DAY", "Delete the runs that started before it, as 2026-03-01"},
    Option{"arms", "LIST", "Models, judge-alone, judge-all-seats or settings:N, with commas between"},
    Option{"models", "LIST", "The models to choose among, with commas between"},
    Option{"save", "NAME", "Save the recommendation as the panel fusion-NAME"},
    Option{"grader", "M", "The model that grades rubrics; the judge's by default"},
    Option{"column", "ROLE=NAME", "The column that holds the prompt, expected, id or system; may be repeated"},
    Option{"grade-with", "G", "The grader of every task, such as number, exact, contains or rubric"},
    Option{"limit", "N", "Take a random sample of that many tasks"},
    Option{"seed", "N", "Which sample; 0 by default"},
    Option{"skip-unsupported", "", "Leave out the tasks that need what is not supported"},
    Option{"max-cost", "USD", "The most to spend; 5 by default"},
    Option{"max-calls", "N", "The most calls to make"},
    Option{"jobs", "N", "How many runs at once; 4 by default"},
    Option{"allow-commands", "", "Run the commands and tests in the task file"},
    Option{"afresh", "", "Ask again what has been answered before"},
    Option{"yes", "", "Start without asking"},
    Option{"html", "FILE", "Also save the report as a web page"},
    Option{"version", "", "Print the version"},
    Option{"help", "", "Print this help"},
};

std::unexpected<Error> usageError(const std::string& message) {
    return std::unexpected(invalidRequest(message + " See fusion-gateway --help."));
}

Result<void> checkUsage(const Invocation& invocation) {
    const Command* command = invocation.command;
    const QStringList shared{"config", "data-dir", "port", "demo", "verbose", "version", "help"};
    const QString usage = command ? toQString(command->usage) : "--tray";
    for (const QString& flag : invocation.flags) {
        if (!shared.contains(flag) && !usage.contains(QRegularExpression("--" + flag + "(?![a-z-])")))
            return usageError(std::format("--{} does not go with this command.", flag.toStdString()));
    }
    const qsizetype count = invocation.arguments.size();
    if (command && (count < command->leastArguments || count > command->mostArguments))
        return usageError(std::format("Usage: fusion-gateway {}.", command->usage));
    return {};
}

Result<GatewayOptions> readOptions(const QCommandLineParser& parser, const Command* command) {
    const bool joinsRunningGateway = command && command->run != runServe;
    // A host would hide why its server did not start, so `mcp` tells in its tools' results.
    const bool needsConfig = parser.isSet("config") && (!command || command->run != runMcp);
    for (const char* name : {"config", "data-dir"}) {
        if (parser.isSet(name) && parser.value(name).isEmpty())
            return usageError(std::format("--{} needs a path.", name));
    }
    const auto path = [&](const char* name, const QString& usual) {
        return parser.isSet(name) ? QFileInfo(parser.value(name)).absoluteFilePath() : usual;
    };
    GatewayOptions options{.dataFolder = path("data-dir", defaultDataFolder()),
                           .demo = parser.isSet("demo"),
                           .catalogueUrl = std::string(modelsDevUrl)};
    const std::optional<Endpoint> running = joinsRunningGateway ? runningEndpoint(options.dataFolder) : std::nullopt;
    options.configFile = path("config", running ? running->configFile : defaultConfigFile());
    if (needsConfig && !QFileInfo::exists(options.configFile)) {
        return std::unexpected(
            invalidRequest(std::format("{} does not exist. Start from a copy of config.example.yaml, which is in the "
                                       "repository and is installed in share/doc/fusion-gateway.",
                                       parser.value("config").toStdString())));
    }
    if (parser.isSet("port")) {
        bool valid = false;
        options.port = parser.value("port").toUShort(&valid);
        if (!valid)
            return usageError(
                std::format("--port takes a number from 0 to 65535, not “{}”.", parser.value("port").toStdString()));
    }
    return options;
}

} // namespace

Result<Invocation> parseInvocation(const QStringList& words) {
    QCommandLineParser parser;
    for (const Option& option : optionTable)
        parser.addOption({option.name, option.help, option.value});
    parser.addOption(QCommandLineOption("h"));
    if (!parser.parse(QStringList("fusion-gateway") + words))
        return usageError(parser.errorText().toStdString());

    Invocation invocation{.arguments = parser.positionalArguments(), .flags = parser.optionNames()};
    for (const Option& option : optionTable) {
        if (*option.value)
            invocation.given[option.name] = parser.values(option.name);
    }
    if (invocation.has("h") || invocation.arguments.value(0) == "help")
        invocation.flags.append("help");
    if (invocation.has("help") || invocation.has("version"))
        return invocation;
    if (!invocation.arguments.isEmpty()) {
        std::string name = invocation.arguments.takeFirst().toStdString();
        if (name == "agent" && invocation.arguments.isEmpty())
            return usageError("agent needs one of import, export, publish, list, run, runs and delete.");
        if (name == "agent")
            name += ' ' + invocation.arguments.takeFirst().toStdString();
        const auto found = std::ranges::find(commands(), name, &Command::name);
        if (found == commands().end())
            return usageError(std::format("There is no command “{}”.", name));
        invocation.command = &*found;
    }
    return checkUsage(invocation)
        .and_then([&] { return readOptions(parser, invocation.command); })
        .transform([&](GatewayOptions options) {
            invocation.options = std::move(options);
            return invocation;
        });
}

std::string helpText() {
    std::string text =
        "Usage: fusion-gateway [COMMAND] [--config FILE] [--data-dir DIR] [--port N] [--demo] [--verbose]\n\n"
        "A local proxy that puts hard questions to a panel of models.\n"
        "With no command it opens the window.\n\nCommands:\n";
    constexpr std::size_t width = 38;
    for (const Command& command : commands()) {
        const bool fits = command.usage.size() < width;
        text += fits ? "" : std::format("  {}\n", command.usage);
        text += std::format("  {:<{}}{}\n", fits ? command.usage : "", width, command.help);
    }
    text += "\nOptions:\n";
    for (const Option& option : optionTable)
        text += std::format("  --{:<18}{}\n", std::format("{} {}", option.name, option.value), option.help);
    return text + std::format("\nConfiguration: {}\nData: {}\n", defaultConfigFile().toStdString(),
                              defaultDataFolder().toStdString());
}

} // namespace fusion
