#include "core/fusion/memory/replay.h"

#include "core/chat/tokens.h"

#include <ranges>

namespace fusion {
namespace {

void restoreReply(Message& message, const ReplyNotes& notes) {
    std::erase_if(message.parts, [](const Part& part) { return part.as<ReasoningPart>() != nullptr; });
    for (Part& part : message.parts) {
        auto* call = part.as<ToolCall>();
        const auto noted = call ? std::ranges::find(notes.calls, call->id, &ReplyNotes::Call::id) : notes.calls.end();
        if (noted == notes.calls.end())
            continue;
        call->issuer = notes.issuer;
        call->upstreamId = noted->upstreamId;
        if (!noted->extras.fields.empty() && noted->extras.protocol != part.extras.protocol)
            part.extras = {.protocol = noted->extras.protocol};
        for (const auto& [key, value] : noted->extras.fields)
            part.extras.fields[key] = value;
    }
    const std::size_t others = message.parts.size();
    for (const ReplyNotes::Reasoning& thought : notes.reasoning | std::views::reverse) {
        const auto position = static_cast<std::ptrdiff_t>(std::min(thought.position, others));
        message.parts.insert(message.parts.begin() + position,
                             Part{ReasoningPart{thought.text, notes.issuer}, thought.extras});
    }
}

} // namespace

ReplyNotes notesOn(const Reply& reply, std::string issuer, std::string turnId, Advice advice) {
    ReplyNotes notes{std::move(turnId), std::move(issuer), std::move(advice.ofTurn)};
    notes.secondLook = std::move(advice.secondLook);
    std::size_t others = 0;
    for (const Part& part : reply.parts) {
        if (const auto* reasoning = part.as<ReasoningPart>()) {
            notes.reasoning.push_back({others, reasoning->text, part.extras});
            continue;
        }
        if (const auto* call = part.as<ToolCall>())
            notes.calls.push_back({call->id, call->upstreamId, part.extras});
        ++others;
    }
    return notes;
}

void dropOldestAdvice(std::map<std::size_t, ReplyNotes>& notes, std::int64_t room, std::int64_t step,
                      std::string_view keptTurn) {
    const auto tokensOf = [](const ReplyNotes& noted) {
        return estimateTokens(noted.advice) + estimateTokens(noted.secondLook);
    };
    std::int64_t excess = -room;
    for (const ReplyNotes& noted : notes | std::views::values)
        excess += tokensOf(noted);
    std::int64_t toDrop = (excess + step - 1) / step * step;
    for (ReplyNotes& noted : notes | std::views::values) {
        if (toDrop <= 0 || noted.turnId == keptTurn)
            return;
        toDrop -= tokensOf(noted);
        noted.advice.clear();
        noted.secondLook.clear();
    }
}

void replay(std::vector<Message>& messages, const std::map<std::size_t, ReplyNotes>& notes) {
    for (const auto& [index, noted] : notes | std::views::reverse) {
        restoreReply(messages[index], noted);
        for (const std::string* block : {&noted.secondLook, &noted.advice}) {
            if (!block->empty())
                messages.insert(messages.begin() + static_cast<std::ptrdiff_t>(index),
                                textMessage(Speaker::User, *block));
        }
    }
}

void addAdvice(std::vector<Message>& messages, std::string advice) {
    const bool continuesReply = !messages.empty() && messages.back().speaker == Speaker::Assistant;
    messages.insert(messages.end() - (continuesReply ? 1 : 0), textMessage(Speaker::User, std::move(advice)));
}

} // namespace fusion
