#include "core/fusion/agreement/final_answer.h"

#include "core/fusion/agreement/answer_words.h"
#include "core/fusion/agreement/json_answer.h"
#include "core/fusion/agreement/short_answer.h"
#include "core/fusion/agreement/stated_answer.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

FinalAnswer answerOfKind(std::string_view kind, std::string_view plain) {
    constexpr std::size_t mostShown = 80;
    const std::string_view start = firstBytes(plain, mostShown);
    return {std::string(kind).append(":").append(plain),
            replaced(std::string(start), "\n", "; ") + (start.size() < plain.size() ? "…" : "")};
}

/// Code, a list or a table has no sentences that could be worded in another way.
bool isListing(const QString& text) {
    static const QRegularExpression sentence(R"([\pL)*]{2}[.!?](?:\s|\z)|[。！？]|(?:\pL{2,}+,? ){12})");
    return (text.startsWith("```") && text.endsWith("```") && text.count("```") == 2) ||
           (text.contains('\n') && !text.contains(sentence));
}

} // namespace

std::optional<FinalAnswer> finalAnswerOf(const Reply& reply, const OutputFormat& format) {
    if (!isWhole(reply))
        return std::nullopt;
    std::vector<std::string> calls;
    for (const Part& part : reply.parts) {
        if (const auto* call = part.as<ToolCall>())
            calls.push_back((call->toolNamespace.empty() ? "" : call->toolNamespace + ".") + call->name + " " +
                            plainArguments(*call));
    }
    if (calls.empty())
        return finalAnswerOf(textOf(reply.parts, ""), format);
    std::ranges::sort(calls);
    return answerOfKind(std::format("{} calls", calls.size()), joined(calls, "\n"));
}

std::optional<FinalAnswer> finalAnswerOf(std::string_view text, const OutputFormat& format) {
    text = trimmed(text);
    const QString whole = toQString(text);
    if (isNonAnswer(whole))
        return std::nullopt;
    if (const std::optional<JsonAnswer> json = jsonAnswerIn(text, format)) {
        return json->plain.transform([&](const std::string& plain) {
            return answerOfKind(json->isShort || plain.starts_with('[') ? "value" : "json", plain);
        });
    }
    if (const auto answer = statedAnswerIn(whole).or_else([&] { return plainShortAnswer(whole); }))
        return answerOfKind("value", answer->toStdString());
    return isListing(whole) ? std::optional(answerOfKind("text", text)) : std::nullopt;
}

std::optional<QString> gradedAnswerOf(std::string_view text) {
    const QString key = toQString(finalAnswerOf(text).value_or(FinalAnswer()).key);
    const bool stated = !key.isEmpty() && !key.startsWith("text:");
    QString answer = key.section(':', 1);
    if (stated && (!answer.contains('\n') || jsonAnswerIn(trimmed(text), {})))
        return answer;
    if (const std::optional<QString> boxed = lastBoxIn(toQString(text)))
        return plainShortAnswer(*boxed).value_or(*boxed);
    return stated ? std::optional(answer.section('\n', -1)) : std::nullopt;
}

std::optional<FinalAnswer> wholeTextOf(const Reply& reply) {
    const std::string text(trimmed(textOf(reply.parts, "")));
    if (!isWhole(reply) || text.empty() || holds<ToolCall>(reply.parts) || isNonAnswer(toQString(text)))
        return std::nullopt;
    return answerOfKind("text", text);
}

} // namespace fusion
