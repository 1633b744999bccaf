#pragma once

#include "core/config/schema/setting_description.h"
#include "core/text/text.h"

#include <cmath>

// The vocabulary in which the tables of settings are written.
namespace fusion::rows {

constexpr SettingRange anyCount{0, 2'000'000'000};
constexpr SettingRange anyTokens{1, 1e15};
constexpr SettingRange anyWait{0.01, 86'400};
constexpr SettingRange anyDollars{0, 1'000'000};

/// From resources/config/keywords.json, by a key such as "router.simple_keywords".
const json::value& defaultKeywords(std::string_view key);

template <typename Field>
void assign(Field& field, const json::value& value) {
    if constexpr (requires { field.has_value(); }) {
        assign(field.emplace(), value);
    } else if constexpr (std::is_enum_v<Field>) {
        field = fromName<Field>(value.as_string()).value();
    } else if constexpr (std::is_same_v<Field, Milliseconds>) {
        field = Milliseconds(std::llround(value.to_number<double>() * 1000));
    } else if constexpr (std::is_same_v<Field, std::vector<Alias>>) {
        for (const auto& [pattern, model] : value.as_object())
            field.push_back({std::string(pattern), scalarText(model)});
    } else if constexpr (std::is_same_v<Field, std::vector<WeightedKeyword>>) {
        for (const auto& [keyword, weight] : value.as_object())
            field.push_back({std::string(keyword), weight.template to_number<int>()});
    } else {
        field = json::value_to<Field>(value);
    }
}

template <typename Owner, typename Field>
SettingStorer into(Field Owner::* field) {
    return [=](SettingOwner owner, const json::value& value) { assign(std::get<Owner*>(owner)->*field, value); };
}

template <typename Section, typename Field>
SettingStorer into(Section Settings::* section, Field Section::* field) {
    return [=](SettingOwner owner, const json::value& value) {
        assign(std::get<Settings*>(owner)->*section.*field, value);
    };
}

inline SettingDescription row(std::string key, SettingType type, json::value fallback, SettingRange range,
                              SettingStorer store, std::string label, std::string help) {
    return {.key = std::move(key),
            .type = type,
            .fallback = json::value(std::move(fallback)),
            .range = range,
            .label = std::move(label),
            .help = std::move(help),
            .store = std::move(store)};
}

inline SettingDescription row(std::string key, SettingType type, json::value fallback, SettingStorer store,
                              std::string label, std::string help) {
    return row(std::move(key), type, std::move(fallback), {}, std::move(store), std::move(label), std::move(help));
}

inline SettingDescription orElse(const std::string& whenEmpty, SettingDescription setting) {
    setting.whenEmpty = whenEmpty;
    return setting;
}

template <typename Enum>
SettingDescription choice(std::string key, json::value fallback, SettingStorer store, std::string label,
                          std::string help, const std::array<std::string, enumNames(Enum{}).size()>& labels) {
    SettingDescription setting = row(std::move(key), SettingType::Choice, std::move(fallback), std::move(store),
                                     std::move(label), std::move(help));
    for (const std::string_view name : enumNames(Enum{}))
        setting.choices.push_back({std::string(name), labels[setting.choices.size()]});
    return setting;
}

} // namespace fusion::rows
