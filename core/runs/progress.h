#pragma once

#include "core/runs/run.h"

namespace fusion {

/// One line for a person who follows a run in a terminal, or nothing if the event is not worth one.
/// The event has been applied to the run.
std::string progressLine(const RunEvent& event, const Run& run);

/// A few words on what became of a worker's answer. Empty if it has no stance.
std::string describeStance(const Seat& seat);

/// As in "$0.0123", and marked where some price is assumed.
std::string describeCost(const Cost& cost);

} // namespace fusion
