#pragma once

#include "core/runs/run.h"

namespace fusion {

/// In one case and one width, with single spaces.
std::string foldedForSearch(std::string_view text);

/// The parts of a masked run by which it can be found, folded.
std::string searchTextOf(const Run& run);

} // namespace fusion
