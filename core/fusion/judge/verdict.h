#pragma once

#include "core/config/panels.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

// The judge's analysis, taken apart for the window.
namespace fusion {

enum class FindingKind { Consensus, Disagreement, Insight, BlindSpot };

struct Finding {
    std::string text;
    std::string ruling;
    std::vector<std::string> workers; ///< Those that it names.

    bool operator==(const Finding&) const = default;
};

using Verdict = std::map<FindingKind, std::vector<Finding>>;

/// Nothing if the judge did not keep the form, so that no word of it is lost in the sorting.
std::optional<Verdict> readVerdict(std::string_view analysis, const std::vector<std::string>& workers);

/// The labels that the judge is asked to use.
std::string findingLabels(bool chinese);
std::string_view rulingLabel(bool chinese);

} // namespace fusion
