#pragma once

#include "core/fusion/panel/seat_call.h"
#include "core/fusion/strategies/strategy.h"
#include "core/time/countdown.h"

namespace fusion {

/// One worker's call under its panel's time limits, which stand still while it waits for its provider's turn.
/// Its round owns it.
class Worker : public QObject {
    Q_OBJECT

public:
    using Brief = std::function<SeatCall::Briefing(const ModelInfo&)>;

    /// An adviser's text is of use even when it is cut off. A reply that may go to the client is not.
    Worker(RunContext& context, const SeatSpec& seat, const ModelInfo& model, const TimeLimits& limits, Brief brief);

    void start() { call_.start(); }
    /// From now on it may be silent only for the grace period.
    void beginGrace();
    /// Ends it with what it has written.
    void cutOff(std::string whyNoAnswer);
    /// Ends it with no signal.
    void cancel() { call_.stop(StageState::Cancelled); }

    bool hasEnded() const { return call_.hasEnded(); }
    const std::optional<SeatAnswer>& answer() const { return answer_; }
    const std::optional<Error>& error() const { return error_; }

signals:
    void finished();

private:
    void conclude(const Result<Reply>& result, bool wasCutOff);

    RunContext& context_;
    TimeLimits limits_;
    bool advises_;
    Countdown deadline_;
    Countdown grace_;
    SeatCall call_;
    bool inGrace_ = false;
    std::optional<SeatAnswer> answer_;
    std::optional<Error> error_;
};

} // namespace fusion
