#pragma once

#include <string>
#include <vector>

namespace fusion {

/// The mean pairwise Jaccard similarity of the texts' character trigrams, ignoring case and white space.
/// It measures shared wording, not agreement.
double textOverlap(const std::vector<std::string>& texts);

} // namespace fusion
