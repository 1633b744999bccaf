#pragma once

#include "core/chat/reply.h"
#include "core/chat/request.h"

// What a reply comes down to, for votes and cascades. In doubt two replies differ: that costs only one more call.
namespace fusion {

/// Two replies agree exactly when their keys are equal.
struct FinalAnswer {
    std::string key;
    std::string shown; ///< A short form for the window.
};

/// Nothing for prose with no short answer, nor for a reply that is empty, refused or cut off by length.
/// `format` is what the client asked for.
std::optional<FinalAnswer> finalAnswerOf(const Reply& reply, const OutputFormat& format = {});
std::optional<FinalAnswer> finalAnswerOf(std::string_view text, const OutputFormat& format = {});

/// For prose, which agrees only word for word. Nothing for a reply that is empty, refused or cut off by length.
std::optional<FinalAnswer> wholeTextOf(const Reply& reply);

} // namespace fusion
