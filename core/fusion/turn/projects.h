#pragma once

#include "core/chat/request.h"

#include <QCache>

namespace fusion {

/// Tells which project a request is for. The dispatcher owns it, on the gateway's thread.
class Projects {
public:
    /// The header x-fusion-project, else the working folder that a coding client reports, else the project of the
    /// conversation's earlier requests, since titles and the like report none.
    std::string projectOf(const Request& request, const std::string& keyName);

private:
    QCache<QByteArray, std::string> byConversation_{1000};
};

} // namespace fusion
