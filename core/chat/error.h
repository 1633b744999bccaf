#pragma once

#include "core/text/enum_names.h"

#include <array>
#include <chrono>
#include <expected>
#include <optional>
#include <string>

namespace fusion {

enum class ErrorKind {
    InvalidRequest,
    ContextOverflow,
    Authentication,
    Forbidden,
    NotFound,
    NoCredit,
    RateLimited,
    Unavailable,
    Timeout,
    Network,
    MalformedReply,
    Refusal,
    Provider, ///< Any other failure that a provider reported.
    Configuration,
    Storage,
    LimitReached, ///< One of the user's own limits of cost or tokens.
};
constexpr auto enumNames(ErrorKind) {
    return std::to_array<std::string_view>({"invalid_request", "context_overflow", "authentication", "forbidden",
                                            "not_found", "no_credit", "rate_limited", "unavailable", "timeout",
                                            "network", "malformed_reply", "refusal", "provider", "configuration",
                                            "storage", "limit_reached"});
}

/// A failure. Its message names the cause, says what to do, and never holds a secret.
struct Error {
    ErrorKind kind = ErrorKind::Provider;
    int status = 502; ///< The HTTP status that a client gets.
    std::string message;
    bool retryable = false;
    std::string field; ///< The part of the request at fault, such as "messages[2].role".
    std::optional<std::chrono::seconds> retryAfter;
    std::string log; ///< What a failed child process wrote. It may hold secrets, and is for the gateway's owner alone.

    bool operator==(const Error&) const = default;
};

template <typename Value>
using Result = std::expected<Value, Error>;

inline Error invalidRequest(std::string message, std::string field = {}) {
    return {.kind = ErrorKind::InvalidRequest, .status = 400, .message = std::move(message), .field = std::move(field)};
}

inline Error storageError(std::string message) {
    return {.kind = ErrorKind::Storage, .status = 500, .message = std::move(message)};
}

/// It names no time to retry, since clients would wait that long in silence.
inline Error limitReached(std::string message) {
    return {.kind = ErrorKind::LimitReached, .status = 429, .message = std::move(message)};
}

/// In the exact words that make coding clients compact their history, so never translated.
inline Error contextOverflow(std::int64_t tokens, std::int64_t maximum) {
    return {.kind = ErrorKind::ContextOverflow,
            .status = 400,
            .message =
                "prompt is too long: " + std::to_string(tokens) + " tokens > " + std::to_string(maximum) + " maximum"};
}

} // namespace fusion
