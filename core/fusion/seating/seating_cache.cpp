#include "core/fusion/seating/seating_cache.h"

#include <format>
#include <ranges>

namespace fusion {

std::ptrdiff_t SeatingCache::sizeClass(std::int64_t tokens) const {
    return std::ranges::lower_bound(windows_, tokens) - windows_.begin();
}

Result<Seating> SeatingCache::find(const ModelList& models, const RunContext& context, const std::string& question,
                                   const std::function<Result<Seating>()>& seat) {
    constexpr std::size_t mostKept = 256;
    if (models != models_ || context.settings != settings_ || seatings_.size() >= mostKept) {
        models_ = models;
        settings_ = context.settings;
        seatings_.clear();
        windows_.clear();
        for (const ModelInfo& model : *models)
            windows_.push_back(model.contextWindow.value_or(0));
        const Assigner assigner(*models, *settings_);
        for (const RoleSpec& role : settings_->roles | std::views::values) {
            for (const std::string& pin : role.models)
                windows_.push_back(assigner.find(pin).value_or(ModelInfo()).contextWindow.value_or(0));
        }
        std::ranges::sort(windows_);
    }
    const Needs& needs = context.needs;
    std::string key = std::format("{} {} {} {} {}", needs.tools, needs.vision, sizeClass(needs.tokens),
                                  sizeClass(needs.adviserTokens), question);
    if (const auto kept = seatings_.find(key); kept != seatings_.end())
        return kept->second;
    Result<Seating> seating = seat();
    if (seating)
        seatings_.emplace(std::move(key), *seating);
    return seating;
}

} // namespace fusion
