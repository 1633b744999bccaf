#pragma once

#include "core/fusion/seating/seating.h"

namespace fusion {

/// What a request of a usual size costs at list prices, with nothing cached.
struct TypicalCost {
    static constexpr std::int64_t inputTokens = 10'000;
    static constexpr std::int64_t outputTokens = 1'000;

    double usual = 0;     ///< In US dollars. Voters and a cascade's workers agree.
    double most = 0;      ///< Every seat is called.
    bool assumed = false; ///< A model has no known price.
};

/// As a new conversation would be seated now. Empty if the seats cannot be filled.
std::vector<SeatedModel> seatByScore(const std::vector<SeatSpec>& seats, const Assigner& assigner);

TypicalCost typicalCost(const std::vector<SeatedModel>& seated, const Settings& settings);
/// With the models that the assigner would give these seats now, if it can fill them.
std::optional<TypicalCost> typicalCost(const std::vector<SeatSpec>& seats, const std::vector<ModelInfo>& models,
                                       const Settings& settings);

/// One sentence on what "typical" means.
std::string typicalAssumption();

} // namespace fusion
