#pragma once

#include "core/chat/error.h"
#include "core/chat/usage.h"
#include "core/time/clock.h"

namespace fusion {

enum class Outcome { Succeeded, Failed, Cancelled };
constexpr auto enumNames(Outcome) {
    return std::to_array<std::string_view>({"succeeded", "failed", "cancelled"});
}

/// One HTTP call to a provider, once it has ended.
struct Attempt {
    std::string model; ///< As provider/id.
    Outcome outcome = Outcome::Succeeded;
    std::optional<Error> error;
    Milliseconds duration{};
    std::optional<Milliseconds> firstToken; ///< From the attempt's start.
    Usage usage;                            ///< Estimated for one that was cut off; zero if it cannot be billed.
    Cost cost;                              ///< As the ledger has it.
    std::optional<int> key;                 ///< The key's position, from 1, if the provider has several.

    bool operator==(const Attempt&) const = default;
};

} // namespace fusion
