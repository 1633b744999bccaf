#pragma once

#include "core/chat/request.h"

// JSON in one spelling: keys in order, numbers by value, and none of the fields in which a model explains itself.
namespace fusion {

struct JsonAnswer {
    /// Empty if the JSON settles nothing: it is cut off before its answer, holds only reasoning, or is taken back.
    std::optional<std::string> plain;
    bool isShort = false; ///< It held just an answer field, and `plain` is that field's value.
};

/// Nothing if the text gives no JSON as its answer. JSON that an essay merely shows is none.
std::optional<JsonAnswer> jsonAnswerIn(std::string_view text, const OutputFormat& format);

/// A call's arguments, without a one-line remark on what its command is for. Raw text stays as it is.
std::string plainArguments(const ToolCall& call);

} // namespace fusion
