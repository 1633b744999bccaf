#pragma once

#include "core/chat/request.h"

#include <span>

namespace fusion {

struct Transcript {
    std::string text;
    bool questionCut = false; ///< The newest request did not fit whole.
};

/// A conversation as text, in about these tokens. The newest request comes first and is cut only if it alone is too
/// long. Something of the client's and the project's instructions stays; tool calls and shortened results are written
/// out; the oldest of the rest goes first. In mid-turn, results are shortened only as far as the room demands.
/// A lone question stays as it is.
Transcript transcriptOf(const Request& request, std::int64_t tokens);

/// The fewest tokens in which the transcript has the newest request whole.
std::int64_t tokensForQuestion(const Request& request);

/// The messages that the reply is to answer: those after the assistant's last, unless it is to continue that one.
std::span<const Message> newestInput(const std::vector<Message>& messages);

} // namespace fusion
