#include "core/fusion/judge/answer_limit.h"

#include "core/chat/tokens.h"
#include "core/text/strings.h"

namespace fusion {

AnswerLimit::AnswerLimit(std::optional<std::int64_t> maxTokens, std::vector<std::string> stops)
    : stops_(std::move(stops)) {
    if (maxTokens)
        quarterTokensLeft_ = std::min<std::int64_t>(*maxTokens, std::numeric_limits<int>::max()) * quartersPerToken;
    std::erase(stops_, "");
}

std::string AnswerLimit::read(std::string_view chunk) {
    if (reached_)
        return {};
    held_ += chunk;
    std::size_t safe = 0;
    const std::string* found = nullptr;
    for (; safe < held_.size(); ++safe) {
        const std::string_view rest = std::string_view(held_).substr(safe);
        const auto whole =
            std::ranges::find_if(stops_, [&](const std::string& stop) { return rest.starts_with(stop); });
        found = whole == stops_.end() ? nullptr : &*whole;
        if (found || std::ranges::any_of(stops_, [&](const std::string& stop) { return stop.starts_with(rest); }))
            break;
    }
    std::string released = withinTokens(std::string_view(held_).substr(0, safe));
    held_.erase(0, safe);
    if (found && !reached_) {
        reached_ = StopReason::StopSequence;
        stopSequence_ = *found;
    }
    return released;
}

std::string AnswerLimit::finish() {
    return reached_ ? std::string() : withinTokens(std::exchange(held_, {}));
}

std::string AnswerLimit::withinTokens(std::string_view text) {
    for (std::size_t index = 0; quarterTokensLeft_ && index < text.size(); ++index) {
        *quarterTokensLeft_ -= quarterTokens(text[index]);
        if (*quarterTokensLeft_ < 0) {
            reached_ = StopReason::Length;
            return std::string(firstBytes(text, index));
        }
    }
    return std::string(text);
}

} // namespace fusion
