// run, which starts a coding client with the gateway as its model, and changes no file of the client's.
#include "app/commands/client_arguments.h"
#include "app/commands/commands.h"
#include "app/commands/run_gateway.h"
#include "core/clients/launch.h"
#include "core/platform/other_process.h"
#include "core/platform/process.h"
#include "core/text/text.h"

#include <QDir>
#include <QStandardPaths>

#include <format>

namespace fusion {
namespace {

// As shells give them.
constexpr int cannotExecute = 126;
constexpr int commandNotFound = 127;

void printLaunch(const QString& program, const Launch& launch) {
    printLine("Would start:\n");
    for (const auto& [name, value] : launch.variables.asKeyValueRange())
        printLine(QString("%1=%2 \\").arg(name, shellWord(value)).toStdString());
    printLine(shellLine(QStringList(program) + launch.arguments).toStdString() + '\n');
}

} // namespace

int runClient(const Invocation& invocation) {
    const Result<CodingClient> client = namedClient(invocation);
    if (!client)
        return reportFailure(client.error());
    const ClientSetup setup(*client);
    const bool preview = invocation.has("dry-run");
    const QString program =
        preview ? toQString(setup.program()) : QStandardPaths::findExecutable(toQString(setup.program()));
    if (program.isEmpty()) {
        reportFailure(
            {.message = std::format("{} is not on the PATH. Install {} first.", setup.program(), setup.title())});
        return commandNotFound;
    }

    std::optional<QString> url = lastingUrl(invocation.options);
    if (!preview) {
        const Result<QString> reached = reachGatewayAsClient(invocation.options);
        if (!reached)
            return reportFailure(reached.error());
        url = *reached;
    }
    const auto connection = findConnection(invocation, url);
    if (!connection)
        return connection.error();
    const Approver approver = invocation.has("auto-approve") ? Approver::GatewayModel : Approver::Person;
    const Result<Launch> launch =
        planLaunch(setup, preview ? connection->masked() : *connection, approver,
                   QProcessEnvironment::systemEnvironment(), QDir::currentPath(), invocation.arguments.mid(1));
    if (!launch)
        return reportFailure(launch.error());

    if (preview)
        printLaunch(program, *launch);
    std::ranges::for_each(launch->notes, printNote);
    if (const std::string note = approvalNote(setup, approver); !note.empty())
        printNote(note);
    for (const std::string& warning : launch->warnings)
        printNote("Warning: " + warning);
    if (preview)
        return Done;
    const QString cause = becomeProgram(program, launch->arguments, launch->variables);
    reportFailure({.message = std::format("{} cannot be started: {}", program.toStdString(), cause.toStdString())});
    return cannotExecute;
}

} // namespace fusion
