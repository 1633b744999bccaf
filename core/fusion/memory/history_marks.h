#pragma once

#include "core/chat/reply.h"
#include "core/chat/request.h"

// Keys that recognise a conversation's messages when the client sends them again. They rest on what people
// and models wrote, not on cache marks, reminders or old tool results, all of which clients rewrite.
namespace fusion {

struct HistoryMarks {
    /// The key of each of the assistant's messages, with its index, oldest first.
    std::vector<std::pair<std::size_t, std::string>> replies;
    /// Stands for the whole history.
    std::string digest;
};

HistoryMarks markHistory(const Request& request, std::string_view conversationId);

/// The key that a reply to this history will have in the next request.
std::string replyKey(std::string_view digest, const std::vector<Part>& parts);

/// The same for two requests only if they would put the same question to a panel.
std::string questionKey(const Request& request, std::string_view conversationId);

} // namespace fusion
