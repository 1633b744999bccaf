#pragma once

#include <optional>
#include <string>
#include <vector>

namespace fusion {

/// The version in an id, such as {4, 6}. Dates and sizes are not part of it.
std::vector<int> versionIn(std::string_view id);

/// What an id says of a model, apart from its family and version.
struct NameTraits {
    std::string line;               ///< Its words and size, without dates, number formats and words such as "latest".
    std::optional<double> billions; ///< Of parameters.
    double tier = 0;                ///< The strength that its tier word or size costs it beside its flagship.
    double rounding = 0;            ///< The strength that a coarse quantisation costs it.
    bool specialised = false;
};

NameTraits traitsOf(std::string_view id);

} // namespace fusion
