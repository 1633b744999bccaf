#pragma once

#include "core/clients/connector.h"

// The status line has a file and a record of its own, but comes and goes with the model or the tool.
namespace fusion {

using ConnectReports = std::vector<ConnectReport>;

/// Connects, and then adds our status line or takes it out. A status line of the user's own stays.
Result<ConnectReports> connectWithStatusLine(const Connector& connector, const Connection& connection, ConnectMode mode,
                                             Approver approver, bool wanted);

/// Undoes the model or the tool, and the status line too if the other is not connected.
Result<ConnectReports> undoWithStatusLine(const Connector& connector, ConnectMode mode);

} // namespace fusion
