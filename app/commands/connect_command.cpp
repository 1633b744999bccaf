// connect, which sets up a coding client whether or not the gateway is running.
#include "app/commands/client_arguments.h"
#include "app/commands/commands.h"
#include "core/clients/autostart.h"
#include "core/clients/status_line.h"
#include "core/config/file/saving.h"
#include "core/platform/login_entry.h"
#include "core/platform/process.h"

#include <QDir>

#include <format>

namespace fusion {
namespace {

void printChanges(const ConnectReport& report, ConnectMode mode) {
    const std::string file = report.file.toStdString();
    if (report.changes.empty()) {
        printLine(file + " needs no change.");
    } else {
        printLine((mode == ConnectMode::Preview ? "Would change " : "Changed ") + file + ":\n");
        std::vector<std::vector<std::string>> rows{{"SETTING", "BEFORE", "AFTER"}};
        for (const KeyChange& change : report.changes)
            rows.push_back({change.key, change.before.value_or("not set"), change.after.value_or("not set")});
        printTable(rows);
    }
    for (const std::string& note : report.notes)
        printLine('\n' + note);
    for (const std::string& warning : report.warnings)
        printNote("Warning: " + warning);
}

/// One use of the command. Each step reports its own failure.
class ConnectCommand {
public:
    ConnectCommand(const Invocation& invocation, CodingClient client) : invocation_(invocation), client_(client) {}

    ExitStatus connect() const {
        const Connector connector = connectorFor(way_);
        const GatewayOptions& options = invocation_.options;
        const auto connection =
            way_ == Way::Tool ? bare_ : findConnection(invocation_, options.port ? std::nullopt : lastingUrl(options));
        if (!connection)
            return connection.error();
        // Nothing is written if the status line that was asked for cannot be had.
        const Connector statusLine = connectorFor(Way::StatusLine);
        const Result<ConnectReport> lineChanges = statusLine.connect(bare_, ConnectMode::Preview);
        if (invocation_.has("status-line") && !lineChanges)
            return reportFailure(lineChanges.error());
        const Approver approver = invocation_.has("auto-approve") ? Approver::GatewayModel : connector.approver();
        if (const ExitStatus status = show(connector.connect(*connection, mode_, approver)))
            return status;
        if (const std::string note = approvalNote(connector.setup(), approver); !note.empty())
            printLine('\n' + note);

        if (wants("status-line", lineChanges && !lineChanges->changes.empty(),
                  "Show the panel's stage and the day's cost in the status line")) {
            if (const ExitStatus status = show(statusLine.connect(bare_, mode_)))
                return status;
        }
        if (wants("at-login", way_ == Way::Model && !startsAtLogin(),
                  "Start the gateway when you log in to the desktop")) {
            if (const ExitStatus status = setLoginEntry(true))
                return status;
        }
        if (mode_ == ConnectMode::Write)
            printNextSteps(connector.setup());
        return Done;
    }

    /// Takes back what the options name. With none, that is the model, or else the tool.
    ExitStatus undo() const {
        if (invocation_.has("status-line")) {
            if (const ExitStatus status = show(connectorFor(Way::StatusLine).undo(mode_)))
                return status;
        }
        if (way_ == Way::Tool || !(invocation_.has("status-line") || invocation_.has("at-login"))) {
            const bool onlyTool = connectorFor(Way::Tool).isOnRecord() && !connectorFor(Way::Model).isOnRecord();
            const Way way = onlyTool ? Way::Tool : way_;
            const Result<ConnectReports> reports = undoWithStatusLine(connectorFor(way), mode_);
            if (!reports)
                return reportFailure(reports.error());
            for (const ConnectReport& report : *reports)
                printChanges(report, mode_);
            if (const Way other = way == Way::Tool ? Way::Model : Way::Tool; connectorFor(other).isOnRecord())
                printLine(std::format("\nThe {} stays connected. To take that back too: {} --undo", nameOf(other),
                                      commandFor(other)));
        }
        return invocation_.has("at-login") ? setLoginEntry(false) : Done;
    }

private:
    Connector connectorFor(Way way) const {
        return {ClientSetup(client_, way), QProcessEnvironment::systemEnvironment(), invocation_.options.dataFolder,
                invocation_.has("project") ? QDir::currentPath() : QString()};
    }

    std::string commandFor(Way way) const {
        QStringList words{"connect", invocation_.arguments.first()};
        if (way == Way::Tool)
            words << "--tool";
        if (invocation_.has("project"))
            words << "--project";
        return "fusion-gateway " + shellLine(ownCommand(words, bare_.paths).mid(1)).toStdString();
    }

    ExitStatus show(const Result<ConnectReport>& report) const {
        if (!report)
            return reportFailure(report.error());
        printChanges(*report, mode_);
        return Done;
    }

    /// By the flag, or else by an offer: a question in a terminal, and a hint anywhere else.
    bool wants(const char* flag, bool worthOffering, std::string_view offer) const {
        if (invocation_.has(flag) || worthOffering)
            printLine({});
        if (invocation_.has(flag) || !worthOffering)
            return invocation_.has(flag);
        if (mode_ == ConnectMode::Write && isTerminal(stdin) && isTerminal(stdout))
            return confirmed(std::format("{}?", offer));
        printLine(std::format("{}: add --{}.", offer, flag));
        return false;
    }

    ExitStatus setLoginEntry(bool on) const {
        const bool preview = mode_ == ConnectMode::Preview;
        const Result<void> done = preview ? Result<void>()
                                  : on    ? startAtLogin(loginCommand(bare_.paths, invocation_.options.port))
                                          : stopStartingAtLogin();
        if (!done)
            return reportFailure(done.error());
        const char* verb = on ? (preview ? "Would write" : "Wrote") : (preview ? "Would remove" : "Removed");
        printLine(std::format("{} the login entry {}.", verb, loginEntryPlace().toStdString()));
        return Done;
    }

    void printNextSteps(const ClientSetup& setup) const {
        const auto file = loadConfigFile(invocation_.options.configFile);
        const bool hasGateway = lastingUrl(invocation_.options).has_value();
        if (file && arrayAt(file->document, "providers").empty() && !hasGateway)
            printLine("\nNo model can answer until you add a provider. Run fusion-gateway, whose window asks for one.");
        const bool needsGateway = way_ == Way::Model && !hasGateway;
        printLine(
            std::format("\nStart {}{} in {}{}.", needsGateway ? "the gateway, and then " : "", setup.program(),
                        invocation_.has("project") ? "this folder" : "a new terminal",
                        way_ == Way::Tool ? ", and ask it to consult the panel or to have its changes reviewed" : ""));
        printLine(std::format("To take this back: {} --undo", commandFor(way_)));
    }

    const Invocation& invocation_;
    CodingClient client_;
    Way way_ = invocation_.has("tool") ? Way::Tool : Way::Model;
    ConnectMode mode_ = invocation_.has("dry-run") ? ConnectMode::Preview : ConnectMode::Write;
    Connection bare_{.paths = gatewayPaths(invocation_.options)}; ///< For a way that needs no address.
};

} // namespace

int runConnect(const Invocation& invocation) {
    const Result<CodingClient> client = namedClient(invocation);
    if (!client)
        return reportFailure(client.error());
    if (invocation.has("auto-approve") && invocation.has("tool"))
        return reportFailure(
            invalidRequest("--auto-approve does not go with --tool, which leaves approvals as they are."));
    const ConnectCommand command(invocation, *client);
    return invocation.has("undo") ? command.undo() : command.connect();
}

} // namespace fusion
