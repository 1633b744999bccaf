#pragma once

#include "core/chat/reply.h"
#include "core/chat/request.h"

#include <QString>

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

/// The same answer in its plain spelling, for a grader. Where a vote stays in doubt a grader has to decide, so of
/// several answers it takes the last box, or else the last that is stated.
std::optional<QString> gradedAnswerOf(std::string_view text);

/// For prose, which agrees only word for word. Nothing for a reply that is empty, refused or cut off by length.
std::optional<FinalAnswer> wholeTextOf(const Reply& reply);

} // namespace fusion
