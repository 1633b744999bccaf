#pragma once

#include "core/fusion/seating/seating.h"

#include <map>

namespace fusion {

/// Keeps each seating while the models and the settings stay the same, so that a request costs no more with 10,000
/// models than with ten. The dispatcher owns it, on the gateway's thread.
class SeatingCache {
public:
    /// `question` holds all else that the seating depends on. Failures are not kept.
    Result<Seating> find(const ModelList& models, const RunContext& context, const std::string& question,
                         const std::function<Result<Seating>()>& seat);

private:
    /// Requests that the same models can hold are of one size.
    std::ptrdiff_t sizeClass(std::int64_t tokens) const;

    ModelList models_;
    SettingsVersion settings_;
    std::vector<std::int64_t> windows_; ///< Sorted.
    std::map<std::string, Seating> seatings_;
};

} // namespace fusion
