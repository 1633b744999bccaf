#pragma once

#include "core/fusion/run_context.h"

namespace fusion {

struct SeatedModel {
    SeatSpec seat;
    ModelInfo model;
};

/// Who takes part in one run.
struct Seating {
    Assignment assignment;
    std::vector<SeatedModel> workers;
    std::optional<SeatedModel> acting; ///< None in a vote without a judge.
    std::vector<std::string> warnings;

    /// The workers, and then the acting model.
    std::vector<SeatedModel> all() const;
};

/// Fills the seats. The model that has acted so far keeps its seat for the rest of its turn, if it is still allowed
/// and fits. At a new turn it gives way to a better one.
Result<Seating> seatModels(const RunContext& context, const std::vector<SeatSpec>& seats,
                           const std::optional<std::string>& kept);

/// Seats the one model that the client named.
Seating seatDirectly(ModelInfo model);

} // namespace fusion
