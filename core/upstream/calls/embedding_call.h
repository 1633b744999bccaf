#pragma once

#include "core/upstream/calls/admission.h"
#include "core/upstream/calls/key_choice.h"
#include "core/upstream/http/download.h"

namespace fusion {

/// The role under which the ledger records embeddings.
constexpr std::string_view embeddingRole = "embeddings";

/// Passes one request to a provider's /embeddings, with its keys in turn, reserved and booked as any call is.
/// It lives on the gateway's thread. Destroying it hangs up, and is safe inside its signal.
class EmbeddingCall : public QObject {
    Q_OBJECT

public:
    /// `via` is the x-fusion-via header of the client's request.
    EmbeddingCall(Upstream& upstream, ProviderSettings provider, ModelInfo model, CallPurpose purpose,
                  json::object body, std::string_view via, QObject* parent);
    ~EmbeddingCall() override;

    void start() { admission_.request({inputTokens_, 0}); }

signals:
    /// The provider's reply as it came. Emitted once, perhaps from inside start().
    void finished(const fusion::Result<std::string>& body);

private:
    void send();
    void read(Result<HttpReply> reply);
    void fail(Error error);
    void settle(Outcome outcome, const Usage& usage);
    Usage usageIfCutOff() const;

    Upstream& upstream_;
    ProviderSettings provider_;
    ModelInfo model_;
    Headers headers_;
    std::int64_t inputTokens_;
    std::string body_;
    Admission admission_;
    KeyChoice keys_;
    std::unique_ptr<Download> download_; ///< From sending until the attempt is booked.
};

} // namespace fusion
