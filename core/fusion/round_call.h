#pragma once

#include "core/fusion/strategies/strategy.h"

#include <QObject>

namespace fusion {

/// The model calls of one round. Its pipeline owns it.
class RoundCall : public QObject {
    Q_OBJECT

public:
    virtual void start() = 0;
    /// Finishes now if it is the workers' round. What advisers have written so far counts, marked as cut off.
    virtual void cutOff() {}
    /// Stops every call, with no signal, and gives what has come of the round. An error marks its seats as failed.
    virtual RoundResult stop(const std::optional<Error>& failure) = 0;
    /// Called once the whole run has ended.
    virtual void settle(bool /*succeeded*/) {}

signals:
    /// For the client.
    void delta(const fusion::Delta& delta);
    void finished(const fusion::RoundResult& result);
};

} // namespace fusion
