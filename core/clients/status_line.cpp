#include "core/clients/status_line.h"

namespace fusion {
namespace {

Result<ConnectReports> withReport(ConnectReports reports, const Result<ConnectReport>& next) {
    return next.transform([&](const ConnectReport& report) {
        reports.push_back(report);
        return reports;
    });
}

} // namespace

Result<ConnectReports> connectWithStatusLine(const Connector& connector, const Connection& connection, ConnectMode mode,
                                             Approver approver, bool wanted) {
    const Connector line = connector.forWay(Way::StatusLine);
    Result<ConnectReports> reports = withReport({}, connector.connect(connection, mode, approver));
    if (!reports || !line.connect(connection, ConnectMode::Preview))
        return reports;
    return withReport(*reports, wanted ? line.connect(connection, mode) : line.undo(mode));
}

Result<ConnectReports> undoWithStatusLine(const Connector& connector, ConnectMode mode) {
    const Connector line = connector.forWay(Way::StatusLine);
    const bool last = !connector.forWay(connector.setup().way() == Way::Tool ? Way::Model : Way::Tool).isOnRecord();
    // The later change goes first, so that a file which has both comes back byte for byte.
    Result<ConnectReports> reports = last && line.isOnRecord() ? withReport({}, line.undo(mode)) : ConnectReports();
    return reports ? withReport(*reports, connector.undo(mode)) : reports;
}

} // namespace fusion
