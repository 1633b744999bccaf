#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace fusion {

/// The tokens of one call.
struct Usage {
    std::int64_t input = 0;             ///< The whole prompt, cached parts included.
    std::int64_t cachedInput = 0;       ///< Of `input`, read from the provider's cache.
    std::int64_t cacheWrite = 0;        ///< Of `input`, written to that cache.
    std::int64_t output = 0;            ///< Reasoning included.
    std::int64_t reasoning = 0;         ///< Of `output`.
    bool estimated = false;             ///< The provider reported none, so these are our estimates.
    std::optional<double> reportedCost; ///< The provider's own figure, in US dollars.
    std::int64_t hourCacheWrite = 0;    ///< Of `cacheWrite`, kept for an hour.
    std::string serviceTier;            ///< The one that served the call, such as "priority", if the reply names it.

    std::int64_t total() const { return input + output; }

    Usage& operator+=(const Usage& other) {
        input += other.input;
        cachedInput += other.cachedInput;
        cacheWrite += other.cacheWrite;
        hourCacheWrite += other.hourCacheWrite;
        output += other.output;
        reasoning += other.reasoning;
        estimated = estimated || other.estimated;
        return *this;
    }

    bool operator==(const Usage&) const = default;
};

/// US dollars for any number of calls.
struct Cost {
    double dollars = 0;
    int unpricedCalls = 0; ///< Those with no known price, which count at the assumed one.

    Cost& operator+=(const Cost& other) {
        dollars += other.dollars;
        unpricedCalls += other.unpricedCalls;
        return *this;
    }

    bool operator==(const Cost&) const = default;
};

} // namespace fusion
