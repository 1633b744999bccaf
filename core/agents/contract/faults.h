#pragma once

#include "core/chat/error.h"

#include <vector>

namespace fusion {

/// Everything that is wrong with a request, each fault under the name of its place.
class Faults {
public:
    void add(const std::string& place, const std::string& sentence);
    bool empty() const { return places_.empty(); }
    /// A 422 with a line for each fault. Its `field` lists the places, with commas between.
    Error error() const;

private:
    std::vector<std::string> places_;
    std::vector<std::string> lines_;
};

inline std::unexpected<Error> unprocessable(const std::string& place, const std::string& sentence) {
    Faults faults;
    faults.add(place, sentence);
    return std::unexpected(faults.error());
}

} // namespace fusion
