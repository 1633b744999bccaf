#pragma once

#include "core/runs/run.h"

// How the window arranges a run's seats, whatever its panel.
namespace fusion {

using SeatColumn = std::vector<std::string>;

/// The diagram's seats from left to right: a column for each round, and last a judge that is in none.
/// Workers that have not been asked stand below the last that were.
std::vector<SeatColumn> seatColumns(const Run& run);

/// The seats whose texts stand side by side: all in a round but the one that writes the answer.
std::vector<std::string> paneSeats(const Run& run);

/// None for a seat that is still waiting, or was not needed.
std::optional<RoundKind> roundOf(const Run& run, std::string_view seat);

/// Whether the seat's reply is one that workers look at. A held reply that no worker sees is just an answer.
bool isDraft(const Run& run, std::string_view seat);

} // namespace fusion
