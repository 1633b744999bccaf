#pragma once

#include "core/chat/reply.h"
#include "core/chat/request.h"
#include "core/fusion/run_context.h"

#include <QObject>

namespace fusion {

class ModelCall;

/// Gives the client's request the role's temperature and effort, where the client has named none.
void applyRoleDefaults(Request& request, const RoleSpec& role);

/// By the client's id for the conversation, or else by how it began. Zero if no provider has several keys.
std::size_t conversationHash(const Request& request, std::string_view id, const Settings& settings);

std::vector<RecordedToolCall> toolCallsOf(const Reply& reply);

/// One seat's work in a run: a model's call, and a fallback's if that fails. It reports all that
/// happens to the run. The panel or the judge owns it, and destroying it cancels the call.
class SeatCall : public QObject {
    Q_OBJECT

public:
    struct Briefing {
        std::shared_ptr<const Request> request;
        std::string prompt;                      ///< What the gateway added, for the record.
        std::optional<std::int64_t> inputTokens; ///< The estimate, if it has been made already.
    };
    struct Plan {
        SeatSpec seat;
        ModelInfo model;
        Milliseconds silenceTimeout{};
        std::optional<Milliseconds> retryWithin;
        std::function<Briefing(const ModelInfo&)> brief;
        /// The fault in a reply that the provider took for a success, if it has one.
        std::function<std::optional<Error>(const Reply&)> findFault;
        std::function<bool(const Error&)> mayFallBack;
        std::optional<Milliseconds> thinkingTimeout;
    };

    SeatCall(RunContext& context, Plan plan);
    ~SeatCall() override;

    void start();
    /// Ends the seat as it stands, with no signal. It does nothing to a seat that has ended.
    void stop(StageState state, bool cutOff = false, const std::optional<Error>& error = {});

    const std::string& seat() const { return plan_.seat.name; }
    const ModelInfo& model() const { return plan_.model; }
    const std::string& text() const { return text_; }
    bool hasOutput() const { return hasOutput_; }
    bool hasEnded() const { return ended_; }
    const Usage& lastUsage() const { return lastUsage_; }

signals:
    /// The seat began or stopped waiting for its provider's turn.
    void queueChanged(bool queued);
    void delta(const fusion::Delta& delta);
    void keptAlive();
    /// An error names the role and the model.
    void finished(const fusion::Result<fusion::Reply>& result);

private:
    void changeState(StageState state);
    void write(const Delta& piece);
    void conclude(Result<Reply> result);
    bool fallBack(const Error& error);
    bool hasReadySuccessor() const;

    RunContext& context_;
    Plan plan_;
    std::unique_ptr<ModelCall> call_;
    std::string text_;
    Usage lastUsage_;
    bool hasOutput_ = false;
    std::vector<std::string> failed_;
    bool retries_ = true;
    std::vector<ModelInfo> unretried_; ///< Those that were only busy, and gave way at once.
    bool ended_ = false;
};

} // namespace fusion
