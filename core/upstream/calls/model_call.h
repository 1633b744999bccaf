#pragma once

#include "core/protocol/provider_codec.h"
#include "core/upstream/calls/admission.h"
#include "core/upstream/calls/key_choice.h"

namespace fusion {

class Exchange;

struct CallOptions {
    CallPurpose purpose;
    Milliseconds silenceTimeout{}; ///< The provider's first-token timeout, if set, replaces it until output.
    /// The longest time without output on a connection that stays alive. With none, the caller has a deadline.
    std::optional<Milliseconds> thinkingTimeout;
    int maxRetries = 0;
    /// No retry is scheduled that would start later than this after the first attempt did.
    std::optional<Milliseconds> retryWithin;
    /// The request's estimated tokens, if the caller has them already.
    std::optional<std::int64_t> inputTokens;
    std::size_t conversation = 0; ///< Calls with the same hash stay on one key. Zero for none.
};

/// Asks one model one thing: fits the request to it, waits for its provider's turn and for the budget, goes
/// through its keys, and retries what is worth retrying. It always streams deltas, whichever form the provider answers
/// in. Its creator owns it, on the gateway's thread. Destroying it cancels the call without a signal, and is safe
/// inside any of its signals. None is emitted before start() returns.
class ModelCall : public QObject {
    Q_OBJECT

public:
    ModelCall(Upstream& upstream, ProviderSettings provider, ModelInfo model, std::shared_ptr<const Request> request,
              CallOptions options);
    ~ModelCall() override;

    void start();
    /// Stops at once. An attempt under way emits attemptEnded() from inside this call; nothing follows.
    void cancel();

signals:
    /// The provider is at its max_concurrency, or the rest of a limit is reserved. No timeout runs until
    /// attemptStarted().
    void queued();
    void attemptStarted();
    void delta(const fusion::Delta& delta);
    /// The provider has sent bytes that hold no output.
    void keptAlive();
    void attemptEnded(const fusion::Attempt& attempt);
    /// Another attempt follows after a pause.
    void retrying();
    /// Emitted once and last. In a reply, reasoning and tool calls name their issuer.
    void finished(const fusion::Result<fusion::Reply>& result);

private:
    void attempt();
    Result<EncodedRequest> encode();
    void send();
    void conclude(const Attempt& attempt, Result<Reply> result, bool resent);
    bool prepareResend(const Error& error);
    bool adjust(const Error& error);
    std::optional<Milliseconds> pauseBeforeRetry(const Error& error) const;
    void finish(const Result<Reply>& result);
    /// Emits the signal, and tells whether the call is still alive and wanted afterwards.
    template <typename Signal, typename... Values>
    bool survives(Signal signal, const Values&... values);

    Upstream& upstream_;
    ProviderSettings provider_;
    ModelInfo model_;
    std::shared_ptr<const Request> request_;
    CallOptions options_;
    Target target_;
    Dialect dialect_;
    Dialect untaught_;       ///< As it was before this call's first adjustment.
    EncodedRequest encoded_; ///< Until it is sent.
    Admission admission_;
    KeyChoice keys_;
    std::unique_ptr<Exchange> exchange_;
    Alarm pause_;
    std::optional<SteadyTime> firstStart_;
    int retries_ = 0;
    int adjustments_ = 0;
    bool freshConnection_ = false;
    bool over_ = false;
};

} // namespace fusion
