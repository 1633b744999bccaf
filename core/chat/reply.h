#pragma once

#include "core/chat/message.h"
#include "core/chat/usage.h"

namespace fusion {

/// A piece of a reply as it streams.
struct Delta {
    enum class Kind {
        Text,
        Reasoning,
        ToolCall,  ///< Only shows progress: calls reach a client whole, from the Reply.
        EndOfText, ///< Ends a part of text. The extras have its citations and the like.
        Opaque,    ///< A whole OpaquePart, in the extras. One that follows a tool call is only in the Reply.
    };

    Kind kind = Kind::Text;
    std::string text;
    Extras extras; ///< Never beside text. An empty delta of reasoning ends that part, with its signature and the like.

    bool operator==(const Delta&) const = default;
};

enum class StopReason { EndTurn, StopSequence, Length, ToolCalls, Refusal };
constexpr auto enumNames(StopReason) {
    return std::to_array<std::string_view>({"end_turn", "stop_sequence", "length", "tool_calls", "refusal"});
}

/// A model's whole reply. Its text and reasoning are what the deltas add up to.
struct Reply {
    std::vector<Part> parts;
    StopReason stopReason = StopReason::EndTurn;
    std::string stopSequence; ///< The one that ended the reply, where known.
    Usage usage;
    Extras extras;
    std::vector<std::string> warnings; ///< For the run's record, such as a tool call that was cut off.

    bool operator==(const Reply&) const = default;
};

/// The deltas of a reply that was held back, without its reasoning.
std::vector<Delta> answerDeltas(const Reply& reply);

/// It was neither cut off by length nor refused.
inline bool isWhole(const Reply& reply) {
    return reply.stopReason != StopReason::Length && reply.stopReason != StopReason::Refusal;
}

inline bool isEmpty(const Reply& reply) {
    return !holds<ToolCall>(reply.parts) && textOf(reply.parts).find_first_not_of(" \t\r\n") == std::string::npos;
}

/// Its text and then its tool calls, for another model to read.
inline std::string writtenOut(const Reply& reply) {
    std::string text = textOf(reply.parts, "");
    for (const Part& part : reply.parts) {
        if (const auto* call = part.as<ToolCall>())
            text.append(text.empty() ? "" : "\n").append(call->name).append(" ").append(call->arguments);
    }
    return text;
}

} // namespace fusion
