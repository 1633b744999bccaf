#include "core/fusion/seating/field.h"

#include "core/text/strings.h"
#include "core/upstream/models/model_strength.h"

#include <algorithm>
#include <set>

namespace fusion {
namespace {

/// The middle price of the three strongest models, but no less than a flagship usually costs.
double mainstreamPrice(const std::vector<Entrant>& field) {
    const double usual = blendedPrice({.input = 5, .output = 25});
    std::vector<std::pair<double, double>> priced;
    for (const auto& [model, reserve] : field) {
        if (reserve == Reserve::No && model->price)
            priced.emplace_back(model->strength.value_or(0), blendedPrice(*model->price));
    }
    if (priced.empty())
        return usual;
    std::ranges::sort(priced, std::greater());
    priced.resize(std::min<std::size_t>(priced.size(), 3));
    std::ranges::sort(priced, {}, &std::pair<double, double>::second);
    return std::max(usual, priced[(priced.size() - 1) / 2].second);
}

/// An id with no version may lead anywhere, so it gives way to one of its line whose version is known.
void reserveAliases(std::vector<Entrant>& field) {
    std::set<std::string_view> versioned;
    for (const auto& [model, reserve] : field) {
        if (reserve == Reserve::No && !model->version.empty())
            versioned.insert(model->line);
    }
    for (auto& [model, reserve] : field) {
        if (model->version.empty() && model->strengthSource != ModelInfo::StrengthSource::Measured &&
            versioned.contains(model->line) && !strengthIsAGuess(*model))
            reserve = std::max(reserve, Reserve::Alias);
    }
}

} // namespace

bool isAllowed(const ModelInfo& model, const Settings& settings) {
    const auto matches = [&](const std::string& pattern) {
        return matchesPattern(pattern, model.name) || matchesPattern(pattern, model.id);
    };
    return model.chat && model.enabled && !model.specialised &&
           std::ranges::any_of(settings.assigner.include, matches) &&
           std::ranges::none_of(settings.assigner.exclude, matches);
}

std::vector<Entrant> fieldOf(const std::vector<ModelInfo>& models, const Settings& settings) {
    constexpr std::chrono::months outdatedAfter(18);
    constexpr double farAbove = 1.75;
    std::vector<Entrant> field;
    std::map<std::string_view, std::chrono::sys_days> newest;
    for (const ModelInfo& model : models) {
        if (!isAllowed(model, settings))
            continue;
        field.push_back({&model});
        if (model.released)
            newest[model.family] = std::max(newest[model.family], *model.released);
    }
    for (auto& [model, reserve] : field) {
        const bool old = model->released && !model->local && newest[model->family] - *model->released > outdatedAfter;
        if (old || model->deprecated)
            reserve = std::max(reserve, Reserve::Outdated);
    }
    const double dearest = farAbove * mainstreamPrice(field);
    for (auto& [model, reserve] : field) {
        if (model->price && blendedPrice(*model->price) > dearest)
            reserve = std::max(reserve, Reserve::Dear);
    }
    reserveAliases(field);
    return field;
}

bool isClearlyCheaper(const ModelInfo& model, const ModelInfo& judge) {
    constexpr double timesCheaper = 3;
    // A local call costs only time, which is not worth a far weaker model.
    const double lowerTier = judge.local ? 2 : 4;
    if (model.price && judge.price && blendedPrice(*model.price) + blendedPrice(*judge.price) > 0)
        return timesCheaper * blendedPrice(*model.price) <= blendedPrice(*judge.price);
    return model.local == judge.local ? model.tier <= judge.tier - lowerTier : model.local;
}

} // namespace fusion
