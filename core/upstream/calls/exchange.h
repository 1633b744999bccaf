#pragma once

#include "core/protocol/provider_codec.h"
#include "core/time/countdown.h"
#include "core/upstream/calls/model_call.h"
#include "core/upstream/http/transfer.h"

namespace fusion {

/// One attempt of a ModelCall, which owns it: sends the request, reads the reply, watches for silence,
/// and is announced by Upstream. Destroying it cancels it, and is safe inside its signals.
class Exchange : public QObject {
    Q_OBJECT

public:
    /// All of it belongs to the ModelCall.
    struct Call {
        const ProviderSettings& provider;
        const ModelInfo& model;
        const std::shared_ptr<const Request>& request;
        const Target& target;
        const CallOptions& options;
        Admission& admission;
        std::optional<int> key;
        /// Asked once if the attempt fails before any output: whether another follows at once.
        std::function<bool(const Error&)> resends;
    };

    Exchange(Upstream& upstream, Call call, HttpRequest request);
    ~Exchange() override;

    bool metStaleConnection() const { return metStaleConnection_; }
    /// Hangs up, and gives the record of the attempt. No signal follows.
    Attempt cancel();

signals:
    void delta(const fusion::Delta& delta);
    /// Bytes have come that hold no output.
    void keptAlive();
    void ended(const fusion::Attempt& attempt, fusion::Result<fusion::Reply>& result, bool resent);

private:
    void read(std::string_view bytes);
    void transferEnded(const Result<void>& outcome);
    void finishReading(const Result<void>& outcome);
    /// Tells whether the exchange is still alive and running afterwards.
    bool pass(const std::vector<Delta>& deltas);
    void awaitBytes();
    Milliseconds thinkingLimit() const;
    void giveUp();
    void end(Result<Reply> result);
    Attempt close(Outcome outcome, std::optional<Error> error, const Usage& usage, bool resent = false);
    Usage usageSoFar(const std::optional<Error>& error = {}) const;

    Upstream& upstream_;
    Call call_;
    quint64 number_;
    SteadyTime start_;
    std::unique_ptr<ReplyReader> reader_;
    std::unique_ptr<Transfer> transfer_;
    std::string failureBody_;
    std::optional<Milliseconds> firstToken_;
    Countdown silence_;
    Milliseconds silenceLimit_;
    SteadyTime lastOutput_;
    SteadyTime lastBytes_;
    bool metStaleConnection_ = false;
    bool closed_ = false;
};

} // namespace fusion
