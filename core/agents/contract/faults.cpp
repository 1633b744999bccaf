#include "core/agents/contract/faults.h"

#include "core/text/strings.h"

namespace fusion {

void Faults::add(const std::string& place, const std::string& sentence) {
    constexpr std::size_t mostFaults = 128;
    constexpr std::size_t longestPlace = 200;
    if (places_.size() == mostFaults)
        return;
    places_.emplace_back(firstBytes(place, longestPlace));
    lines_.push_back(places_.back() + ": " + sentence);
}

Error Faults::error() const {
    return {ErrorKind::InvalidRequest, 422, joined(lines_, "\n"), false, joined(places_, ",")};
}

} // namespace fusion
