#pragma once

#include "core/chat/reply.h"

namespace fusion {

/// Applies a client's `max_tokens` and `stop` to the public answer. The provider cannot, because it would
/// apply them to the analysis too. Tokens are estimated.
class AnswerLimit {
public:
    AnswerLimit(std::optional<std::int64_t> maxTokens, std::vector<std::string> stops);

    /// What may go out now. It holds back what could be the start of a stop sequence.
    std::string read(std::string_view chunk);
    std::string finish();

    /// Set once the answer has ended here.
    std::optional<StopReason> reached() const { return reached_; }
    const std::string& stopSequence() const { return stopSequence_; }

private:
    std::string withinTokens(std::string_view text);

    std::optional<std::int64_t> quarterTokensLeft_;
    std::vector<std::string> stops_;
    std::string held_;
    std::optional<StopReason> reached_;
    std::string stopSequence_;
};

} // namespace fusion
