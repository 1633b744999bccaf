#include "core/config/schema/setting_rows.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {

SettingDescriptions describeRoleSettings(const json::value& temperature, const json::value& keywords) {
    using namespace rows;
    using enum SettingType;
    constexpr SettingRange anyWeight{-100'000, 100'000};
    const auto intoModels = [](SettingOwner owner, const json::value& value) {
        std::vector<std::string>& models = std::get<RoleSpec*>(owner)->models;
        assign(models, value.is_array() ? value : json::value(json::array(1, value)));
        std::erase_if(models, [](const std::string& model) { return lowered(model) == autoSeat; });
    };
    SettingDescription effort = orElse(
        Text::tr("The client's"), row("effort", Choice, nullptr, into(&RoleSpec::effort), Text::tr("Reasoning effort"),
                                      Text::tr("How long the model thinks. It gets the nearest level that it takes.")));
    effort.choices = {{"none", Text::tr("No thinking")}, {"minimal", Text::tr("Minimal")},
                      {"low", Text::tr("Low")},          {"medium", Text::tr("Medium")},
                      {"high", Text::tr("High")},        {"xhigh", Text::tr("Extra high")},
                      {"max", Text::tr("Maximum")}};
    return {
        row("model", LineOrList, "auto", intoModels, Text::tr("Model"),
            Text::tr("\"auto\" takes the best score. A provider/id pins the role to that model, and several are "
                     "tried in order.")),
        orElse(Text::tr("The client's"),
               row("temperature", Number, temperature, {0, 2}, into(&RoleSpec::temperature), Text::tr("Temperature"),
                   Text::tr("Higher values give more varied answers."))),
        effort,
        row("keywords", Weights, keywords, anyWeight, into(&RoleSpec::keywords), Text::tr("Keywords"),
            Text::tr("A model wins the weight of each keyword that is a whole word of its id.")),
        orElse(Text::tr("None"), row("prompt", Prompt, nullptr, into(&RoleSpec::prompt), Text::tr("Prompt"),
                                     Text::tr("The instructions that the model gets in this role."))),
    };
}

SettingDescriptions describeRoleSettings() {
    return describeRoleSettings(nullptr, rows::defaultKeywords("roles.architect.keywords"));
}

SettingDescriptions describePanelSettings() {
    using namespace rows;
    using enum SettingType;
    const auto intoStrategy = [](SettingOwner owner, const json::value& value) {
        std::get<PanelSpec*>(owner)->strategy =
            *std::ranges::find(strategySpecs, std::string_view(value.as_string()), &StrategySpec::name);
    };
    const auto limit = [](const char* key, SettingRange range, Milliseconds TimeLimits::* field, std::string label,
                          std::string help) {
        const auto store = [field](SettingOwner owner, const json::value& value) {
            assign(std::get<PanelSpec*>(owner)->limits.*field, value);
        };
        return orElse(Text::tr("The route's"),
                      row(key, Seconds, nullptr, range, store, std::move(label), std::move(help)));
    };
    SettingDescription strategy = row("strategy", Choice, nullptr, intoStrategy, Text::tr("Strategy"),
                                      Text::tr("How the panel gets from its workers to one reply."));
    for (const StrategySpec& known : strategySpecs)
        strategy.choices.push_back({std::string(known.name), std::string(known.name)});
    return {
        strategy,
        row("workers", List, json::array(), into(&PanelSpec::workers), Text::tr("Workers"),
            Text::tr("Up to eight seats. Each is a role, a provider/id, or auto.")),
        orElse(Text::tr("judge; none in a vote"),
               row("judge", Line, nullptr, into(&PanelSpec::judge), Text::tr("Judge"),
                   Text::tr("A role, a provider/id, or auto. A vote needs none."))),
        limit("timeout_s", anyWait, &TimeLimits::timeout, Text::tr("Worker timeout"),
              Text::tr("The longest silence from a worker.")),
        limit("deadline_s", anyWait, &TimeLimits::deadline, Text::tr("Panel deadline"),
              Text::tr("The time for one round of workers.")),
        limit("grace_s", {0, anyWait.maximum}, &TimeLimits::grace, Text::tr("Grace period"),
              Text::tr("The wait for a silent worker once enough others have finished.")),
    };
}

} // namespace fusion
