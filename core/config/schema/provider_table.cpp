#include "core/config/schema/presets.h"
#include "core/config/schema/setting_rows.h"

namespace fusion {
namespace {

std::array<std::string, 3> protocols() {
    return {"OpenAI Chat Completions", "Anthropic Messages", "OpenAI Responses"};
}

void storeKeys(SettingOwner owner, const json::value& value) {
    ProviderSettings& provider = *std::get<ProviderSettings*>(owner);
    rows::assign(provider.spareKeys, value.is_array() ? value : json::value(json::array(1, value)));
    if (provider.spareKeys.empty())
        return;
    provider.apiKey = provider.spareKeys.front();
    provider.spareKeys.erase(provider.spareKeys.begin());
}

} // namespace

SettingDescriptions describeProviderSettings() {
    using namespace rows;
    using enum SettingType;
    using Provider = ProviderSettings;
    SettingDescription preset =
        orElse(Text::tr("None"), row("preset", Choice, nullptr, into(&Provider::preset), Text::tr("Preset"),
                                     Text::tr("Fills in what is known about a provider.")));
    for (const Preset& known : presets())
        preset.choices.push_back({known.name, known.title});
    SettingDescription keys =
        orElse(Text::tr("None"), row("api_key", Secret, nullptr, storeKeys, Text::tr("API key"),
                                     Text::tr("The key itself, or ${VARIABLE} to read it from the environment. "
                                              "Several, with commas between them, are tried in order.")));
    keys.takesSeveral = true;
    return {
        row("name", Line, nullptr, into(&Provider::name), Text::tr("Name"), Text::tr("Its models are called name/id.")),
        preset,
        choice<Protocol>("protocol", "openai", into(&Provider::protocol), Text::tr("Protocol"),
                         Text::tr("The API that the provider speaks."), protocols()),
        row("base_url", Line, nullptr, into(&Provider::baseUrl), Text::tr("Base URL"),
            Text::tr("The address of the provider's API.")),
        keys,
        row("models", List, json::array(), into(&Provider::models), Text::tr("Models"),
            Text::tr("Left empty, the provider is asked for its list.")),
        row("proxy", Line, "system", into(&Provider::proxy), Text::tr("Proxy"),
            Text::tr("\"system\", \"direct\", or an http or socks5 URL.")),
        row("headers", Pairs, json::object(), into(&Provider::headers), Text::tr("Extra headers"),
            Text::tr("Sent with every call to this provider.")),
        row("extra_body", Object, json::object(), into(&Provider::extraBody), Text::tr("Extra body"),
            Text::tr("JSON that is merged into every request to this provider.")),
        orElse(Text::tr("No limit"),
               row("max_concurrency", Whole, nullptr, {1, 100'000}, into(&Provider::maxConcurrency),
                   Text::tr("Calls at once"), Text::tr("Further calls wait their turn."))),
        orElse(Text::tr("The route's"),
               row("first_token_timeout_s", Seconds, nullptr, anyWait, into(&Provider::firstTokenTimeout),
                   Text::tr("First-token timeout"), Text::tr("Left empty, the route's timeout applies."))),
        row("price_multiplier", Number, 1, {0, 1000}, into(&Provider::priceMultiplier), Text::tr("Price multiplier"),
            Text::tr("For a relay that charges more or less than the list price.")),
    };
}

SettingDescriptions describeModelSettings() {
    using namespace rows;
    using enum SettingType;
    using Model = ModelOverride;
    const auto intoPrice = [](auto field) -> SettingStorer {
        return [=](SettingOwner owner, const json::value& value) {
            std::optional<Price>& price = std::get<Model*>(owner)->price;
            assign((price ? *price : price.emplace()).*field, value);
        };
    };
    return {
        orElse(Text::tr("Automatic"), row("enabled", Flag, nullptr, into(&Model::enabled), Text::tr("Enabled"),
                                          Text::tr("A disabled model gets no role."))),
        orElse(Text::tr("The provider's"),
               choice<Protocol>("protocol", nullptr, into(&Model::protocol), Text::tr("Protocol"),
                                Text::tr("For a model that speaks another API than its provider."), protocols())),
        orElse(Text::tr("Automatic"), row("family", Line, nullptr, into(&Model::family), Text::tr("Family"),
                                          Text::tr("The panel avoids two models of one family."))),
        orElse(Text::tr("Automatic"), row("maker", Line, nullptr, into(&Model::maker), Text::tr("Maker"),
                                          Text::tr("The company that trained the model."))),
        orElse(Text::tr("Automatic"), row("context_window", Whole, nullptr, anyTokens, into(&Model::contextWindow),
                                          Text::tr("Context window"), Text::tr("How many tokens the model can read."))),
        orElse(Text::tr("Automatic"),
               row("max_output", Whole, nullptr, anyTokens, into(&Model::maxOutput), Text::tr("Longest output"),
                   Text::tr("How many tokens the model can write."))),
        orElse(Text::tr("Automatic"), row("tools", Flag, nullptr, into(&Model::tools), Text::tr("Calls tools"),
                                          Text::tr("Only such a model can act for a coding agent."))),
        orElse(Text::tr("Automatic"), row("vision", Flag, nullptr, into(&Model::vision), Text::tr("Sees images"),
                                          Text::tr("Other models get a placeholder for each image."))),
        orElse(Text::tr("Automatic"),
               row("strength", Number, nullptr, {0, 1000}, into(&Model::strength), Text::tr("Strength"),
                   Text::tr("On the scale of the Epoch Capabilities Index. The command tune measures it."))),
        orElse(Text::tr("Automatic"), row("price.input", Number, nullptr, anyDollars, intoPrice(&Price::input),
                                          Text::tr("Input price"), Text::tr("US dollars for a million tokens."))),
        orElse(Text::tr("Automatic"),
               row("price.cached_input", Number, nullptr, anyDollars, intoPrice(&Price::cachedInput),
                   Text::tr("Cached input price"), Text::tr("US dollars for a million tokens."))),
        orElse(Text::tr("Automatic"), row("price.output", Number, nullptr, anyDollars, intoPrice(&Price::output),
                                          Text::tr("Output price"), Text::tr("US dollars for a million tokens."))),
    };
}

} // namespace fusion
