#pragma once

#include <QLoggingCategory>

// The diagnostic log, by component. It is silent unless --verbose or QT_LOGGING_RULES turns it on, and it holds no
// question, answer or secret.
namespace fusion {

Q_DECLARE_LOGGING_CATEGORY(serverLog)
Q_DECLARE_LOGGING_CATEGORY(runLog)
Q_DECLARE_LOGGING_CATEGORY(upstreamLog)
Q_DECLARE_LOGGING_CATEGORY(budgetLog)
Q_DECLARE_LOGGING_CATEGORY(statusLog)

/// Text from outside as one line, so that it can neither forge an entry nor steer the terminal.
QString logLine(std::string_view text);

} // namespace fusion
