#include "core/clients/client_check.h"

#include "core/clients/connector.h"
#include "core/text/text.h"

#include <QUrl>

namespace fusion {

std::vector<std::string> clientProblems(const QProcessEnvironment& environment, const GatewayPaths& paths,
                                        const std::optional<QString>& runningUrl) {
    std::vector<std::string> problems;
    for (const CodingClient client : codingClients) {
        const ClientSetup setup(client);
        for (const Connector& connector : Connector::allOnRecord(setup, environment, paths.dataFolder)) {
            const QString& project = connector.project();
            const std::optional<std::string> address = connector.address();
            if (!address)
                continue;
            const std::string who =
                project.isEmpty() ? setup.title() : Text::tr("%1 in %2").arg(setup.title(), project);
            const std::string command =
                std::format("fusion-gateway connect {}{}", nameOf(client), project.isEmpty() ? "" : " --project");
            if (!runningUrl) {
                problems.push_back(Text::tr("%1 is connected to %2, but the gateway is not running. Start it, have it "
                                            "start at login with %3 --at-login, or take the change back with --undo.")
                                       .arg(who, *address, command));
            } else if (QUrl(toQString(*address)).authority() != QUrl(*runningUrl).authority()) {
                problems.push_back(Text::tr("%1 is connected to %2, but the gateway listens at %3. Run %4 again.")
                                       .arg(who, *address, *runningUrl, command));
            }
            const auto preview = connector.connect({.paths = paths}, ConnectMode::Preview, connector.approver());
            if (preview && preview->addsGuard) {
                problems.push_back(
                    Text::tr("%1 can have a model of the gateway approve its commands. Run %2 again to be "
                             "asked yourself, or add --auto-approve to keep it so.")
                        .arg(who, command));
            }
        }
    }
    return problems;
}

} // namespace fusion
