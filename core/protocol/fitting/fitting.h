#pragma once

#include "core/protocol/provider_codec.h"

namespace fusion {

/// A request that holds only what its target takes, so that a protocol has only to spell it: one leading system
/// message at most, each tool call directly followed by its result, and no extras of another protocol.
/// `model`, `stream` and `maxTokens` are those to send.
struct FittedRequest : Request {
    Dialect dialect;
    bool cacheMarks = false; ///< Parts carry them, and they move as the history grows.
};

Result<FittedRequest> fitRequest(const Request& request, const Target& target, const Dialect& dialect);

/// The output limit that fitRequest() gives the request.
std::optional<std::int64_t> outputLimit(const Request& request, const Target& target, const Dialect& dialect);

/// What a model reads in place of something that it cannot be sent, from resources/placeholders.json.
std::string placeholder(std::string_view name, std::string_view subject = {});

} // namespace fusion
