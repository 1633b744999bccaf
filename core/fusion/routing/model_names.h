#pragma once

#include "core/fusion/seating/assigner.h"

namespace fusion {

constexpr std::string_view autoModel = "fusion-auto";
/// fusion-auto, and the name of each panel.
std::vector<std::string> virtualModels(const Settings& settings);

/// Claude Code's model picker lists only ids with this prefix, so the virtual models answer to it too.
constexpr std::string_view pickerPrefix = "claude-";

/// What a client's model name stands for.
struct NamedModel {
    std::optional<std::string> route; ///< None for fusion-auto.
    std::optional<ModelInfo> model;   ///< For the direct route.
};

/// Tries a virtual model, provider/id, an alias and a bare id, in this order. Aliases come before bare ids
/// because relays list the very names that Claude Code sends, which would bypass fusion unnoticed.
/// Last, a name that a client keeps for a side job stands for fusion-single.
Result<NamedModel> resolveModelName(std::string_view name, const std::vector<ModelInfo>& models,
                                    const Settings& settings);

} // namespace fusion
