#include "core/text/log.h"

#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {

Q_LOGGING_CATEGORY(serverLog, "fusion.server", QtCriticalMsg)
Q_LOGGING_CATEGORY(runLog, "fusion.run", QtCriticalMsg)
Q_LOGGING_CATEGORY(upstreamLog, "fusion.upstream", QtCriticalMsg)
Q_LOGGING_CATEGORY(budgetLog, "fusion.budget", QtCriticalMsg)
Q_LOGGING_CATEGORY(statusLog, "fusion.status", QtCriticalMsg)

QString logLine(std::string_view text) {
    static const QRegularExpression controls(R"(\p{Cc}+)");
    return toQString(text).replace(controls, " ");
}

} // namespace fusion
