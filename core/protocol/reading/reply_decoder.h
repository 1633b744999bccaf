#pragma once

#include "core/text/json.h"

#include <algorithm>

namespace fusion {

class ReplyAssembler;

/// Turns one protocol's reply into calls on a ReplyAssembler. It never sees an event that reports an error.
class ReplyDecoder {
public:
    virtual ~ReplyDecoder() = default;

    /// The event's memory goes with it, and a copy shares that memory. Keep a part by assigning it, or with without().
    virtual void readEvent(std::string_view type, const json::value& event) = 0;
    /// False if the body is not a reply of this protocol.
    virtual bool readBody(const json::value& body) = 0;
};

/// A count from a provider, kept to where sums cannot overflow. Zero if there is none.
inline std::int64_t tokensAt(const json::value& object, std::string_view key) {
    return std::clamp<std::int64_t>(integerAt(object, key).value_or(0), 0, std::int64_t{1} << 40);
}

/// What a usage object says that the call cost, in US dollars.
inline std::optional<double> reportedCostIn(const json::value& usage) {
    constexpr double ticksPerDollar = 1e10;
    const std::optional<double> cost = numberAt(usage, "cost");
    if (!cost)
        return numberAt(usage, "cost_in_usd_ticks").transform([](double ticks) { return ticks / ticksPerDollar; });
    if (boolAt(usage, "is_byok") != true)
        return cost;
    // With the user's own key behind a router, `cost` is the router's fee alone.
    return numberAt(member(usage, "cost_details"), "upstream_inference_cost").transform([&](double own) {
        return *cost + own;
    });
}

} // namespace fusion
