#pragma once

#include "core/chat/reply.h"
#include "core/chat/request.h"

// Keys that recognise a conversation's replies when the client sends them again, and no other conversation's.
namespace fusion {

/// Where the notes on one reply are kept.
struct ReplyKey {
    std::string whole;
    /// How the key starts whatever the client has since rewritten. It counts only if it leads to a single reply.
    /// Empty if nothing can change the key.
    std::string stem;
};

/// A tool call is known by its id, which the gateway made and nobody can guess. Any other reply is known by
/// digests of all that came before it, back to the last such call.
class HistoryMarks {
public:
    HistoryMarks() = default;
    HistoryMarks(const Request& request, std::string_view conversationId);

    /// The key of each of the assistant's messages, with its index, oldest first.
    const std::vector<std::pair<std::size_t, ReplyKey>>& replies() const { return replies_; }
    /// The key that a reply to this history will have in the next request.
    ReplyKey keyOf(const std::vector<Part>& reply) const;

private:
    void readInput(const Message& message);
    void readResult(const ToolResult& result);

    std::vector<std::pair<std::size_t, ReplyKey>> replies_;
    std::string words_;       ///< What people and models wrote, which clients leave alone.
    std::string results_;     ///< Tool results and attachments, which clients clear when they are old.
    std::string asides_;      ///< System text and reminders, which clients rewrite.
    bool identified_ = false; ///< By the client's id for the conversation, or by a call of the gateway's.
    bool cleared_ = false;
};

/// The same for two requests only if they are the same in every part and run under the same settings. What a retry
/// changes and no worker sees does not count: streaming, the output format, cache marks and volatile system text.
std::string questionKey(const Request& request, std::string_view conversationId, std::int64_t settingsVersion);

} // namespace fusion
