#pragma once

#include "core/chat/reply.h"
#include "core/chat/request.h"

// What a client does not send back of a reply, and how it returns to the history. With it, each request to
// the acting model begins with the previous one, so the provider's prompt cache keeps hitting.
namespace fusion {

struct ReplyNotes {
    struct Reasoning {
        std::size_t position = 0; ///< How many other parts came before it.
        std::string text;
        Extras extras;
    };
    struct Call {
        std::string id;
        std::string upstreamId;
        Extras extras;
    };

    std::string turnId;
    std::string issuer;
    std::string advice; ///< The block that came just before the reply, if one did.
    std::vector<Reasoning> reasoning;
    std::vector<Call> calls;
    std::string secondLook; ///< A checkpoint's block, which came after that advice.
};

/// The blocks that go before a reply. Either may be empty.
struct Advice {
    std::string ofTurn;
    std::string secondLook;
};

ReplyNotes notesOn(const Reply& reply, std::string issuer, std::string turnId, Advice advice);

/// Takes the oldest advice out of the notes until the rest fits the room. It goes a whole step of tokens at a
/// time, so that most requests still begin with the one before. The advice of the turn `keptTurn` stays.
void dropOldestAdvice(std::map<std::size_t, ReplyNotes>& notes, std::int64_t room, std::int64_t step,
                      std::string_view keptTurn);

/// Restores the assistant's messages that have notes, by index, each with its advice before it.
void replay(std::vector<Message>& messages, const std::map<std::size_t, ReplyNotes>& notes);

/// Adds advice where the reply will follow it.
void addAdvice(std::vector<Message>& messages, std::string advice);

} // namespace fusion
