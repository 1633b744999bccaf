#pragma once

#include "core/chat/error.h"
#include "core/clients/client_setup.h"

#include <QMap>

namespace fusion {

/// How to start a client with the gateway as its model, when no file of its settings says so.
/// The client key is never among the arguments, which other users can see.
struct Launch {
    QStringList arguments;
    QMap<QString, QString> variables; ///< To add to the environment.
    std::vector<std::string> notes;
    std::vector<std::string> warnings;
};

/// For a start in that environment and folder, with the user's own arguments.
Result<Launch> planLaunch(const ClientSetup& setup, const Connection& connection, Approver approver,
                          const QProcessEnvironment& environment, const QString& folder, const QStringList& arguments);

} // namespace fusion
