#pragma once

#include "core/chat/error.h"

#include <QStringList>
#include <QTemporaryFile>

namespace fusion {

/// The start of a gateway as a process that belongs to nobody, and so outlasts this one.
class GatewayLaunch {
public:
    explicit GatewayLaunch(const QString& dataFolder) : errors_(dataFolder + "/start-XXXXXX.log") {}

    /// The command begins with the program.
    Result<void> start(const QStringList& command);
    bool hasEnded() const;
    /// Why it ended, if it said so.
    std::string failure();

private:
    QTemporaryFile errors_;
    qint64 process_ = 0;
};

} // namespace fusion
