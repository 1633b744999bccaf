#pragma once

#include "benchmarks/speed/wire/connection.h"

namespace fusion::wire {

/// Connections that each send the next request as soon as the last is answered, until either limit is reached.
struct Load {
    int port = 0;
    std::int64_t connections = 1;
    std::int64_t requests = 1;
    Nanoseconds duration{};
    std::int64_t tokens = 0; ///< A reply counts only with this many, all written after its request was sent.
    std::string request;     ///< Its "[[serial" is followed by room for a time, so that no two are alike.
};

struct Timings {
    std::vector<Nanoseconds> replies;     ///< From the request's first byte to the reply's last.
    std::vector<Nanoseconds> firstTokens; ///< From the request's first byte.
    std::vector<Nanoseconds> laterTokens; ///< From the provider's writing. Taken only on a lone connection.
    Nanoseconds elapsed{};
    std::int64_t mostStreams = 0; ///< Replies that were between their first token and their end at one moment.
    std::int64_t failures = 0;
    std::string firstFailure;
};

Timings apply(Load load);

} // namespace fusion::wire
