#include "core/upstream/models/model_facts.h"

#include "core/text/text.h"

namespace fusion {
namespace {

/// Lists write 0 for a limit that they do not know.
std::optional<std::int64_t> firstLimit(const json::value& object, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        if (const auto limit = integerAt(object, key); limit > 0)
            return limit;
    }
    return std::nullopt;
}

/// Whether the array at the key holds the word, or nothing if there is no such array.
std::optional<bool> lists(const json::value& object, std::string_view key, std::string_view word) {
    const json::array& items = arrayAt(object, key);
    if (items.empty())
        return std::nullopt;
    return std::ranges::any_of(items,
                               [&](const json::value& item) { return item.is_string() && item.get_string() == word; });
}

/// OpenRouter writes dollars per token as text, and -1 where the price varies.
std::optional<double> perMillionTokens(const json::value& pricing, std::string_view key) {
    bool valid = false;
    const double perToken = toQString(stringAt(pricing, key)).toDouble(&valid);
    return valid && perToken >= 0 && std::isfinite(perToken) ? std::optional(perToken * 1e6) : std::nullopt;
}

} // namespace

std::optional<Price> priceOf(std::optional<double> input, std::optional<double> output, std::optional<double> cached) {
    if (!input || !output || std::min({*input, *output, cached.value_or(0)}) < 0)
        return std::nullopt;
    return Price{.input = *input, .output = *output, .cachedInput = cached};
}

void ModelFacts::fillFrom(const ModelFacts& other) {
    const auto fill = [](auto& fact, const auto& fallback) {
        if (!fact)
            fact = fallback;
    };
    fill(chat, other.chat);
    fill(contextWindow, other.contextWindow);
    if (contextWindow == other.contextWindow)
        fill(maxInput, other.maxInput);
    fill(maxOutput, other.maxOutput);
    fill(tools, other.tools);
    fill(vision, other.vision);
    // Providers' lists give no tiers.
    if (price && other.price && price->input == other.price->input) {
        if (price->tiers.empty())
            price->tiers = other.price->tiers;
        price->serviceTiers.insert(other.price->serviceTiers.begin(), other.price->serviceTiers.end());
    }
    fill(price, other.price);
    fill(released, other.released);
    fill(deprecated, other.deprecated);
}

namespace {

std::optional<Price> cataloguePrice(const json::value& cost) {
    std::optional<Price> price =
        priceOf(numberAt(cost, "input"), numberAt(cost, "output"), numberAt(cost, "cache_read"));
    for (const json::value& entry : arrayAt(cost, "tiers")) {
        if (std::optional<Price> tier = cataloguePrice(entry); price && tier) {
            tier->above = integerAt(member(entry, "tier"), "size").value_or(0);
            price->tiers.push_back(std::move(*tier));
        }
    }
    return price;
}

/// A mode names its tier in the field that asks for it: OpenAI's service_tier, or Anthropic's speed.
std::optional<Price> withServiceTiers(std::optional<Price> price, const json::value& entry) {
    const json::object* modes = member(member(entry, "experimental"), "modes").if_object();
    if (!price || price->output <= 0 || !modes)
        return price;
    for (const auto& mode : *modes) {
        const json::value& body = member(member(mode.value(), "provider"), "body");
        const double output = numberAt(member(mode.value(), "cost"), "output").value_or(0);
        for (const std::string_view tier : {stringAt(body, "service_tier"), stringAt(body, "speed")}) {
            if (!tier.empty() && output > 0)
                price->serviceTiers.emplace(tier, output / price->output);
        }
    }
    return price;
}

} // namespace

ModelFacts catalogueFacts(const json::value& entry) {
    return {.chat = lists(member(entry, "modalities"), "output", "text"),
            .contextWindow = firstLimit(member(entry, "limit"), {"context"}),
            .maxOutput = firstLimit(member(entry, "limit"), {"output"}),
            .tools = boolAt(entry, "tool_call"),
            .vision = lists(member(entry, "modalities"), "input", "image"),
            .price = withServiceTiers(cataloguePrice(member(entry, "cost")), entry),
            .maxInput = firstLimit(member(entry, "limit"), {"input"})};
}

json::object catalogueEntry(const ModelFacts& facts) {
    json::object entry;
    const auto section = [&](std::string_view key) -> json::object& {
        return entry.emplace(key, json::object()).first->value().get_object();
    };
    if (facts.chat)
        section("modalities")["output"].emplace_array().emplace_back(*facts.chat ? "text" : "other");
    if (facts.vision)
        section("modalities")["input"].emplace_array().emplace_back(*facts.vision ? "image" : "text");
    if (facts.contextWindow)
        section("limit")["context"] = *facts.contextWindow;
    if (facts.maxOutput)
        section("limit")["output"] = *facts.maxOutput;
    if (facts.tools)
        entry["tool_call"] = *facts.tools;
    if (facts.price) {
        section("cost") = {{"input", facts.price->input}, {"output", facts.price->output}};
        if (facts.price->cachedInput)
            section("cost")["cache_read"] = *facts.price->cachedInput;
    }
    return entry;
}

ModelFacts listedFacts(const json::value& entry) {
    const json::value& architecture = member(entry, "architecture");
    const json::value& pricing = member(entry, "pricing");
    ModelFacts facts{.chat = lists(architecture, "output_modalities", "text"),
                     .contextWindow = firstLimit(entry, {"context_length", "context_window", "max_context_length",
                                                         "max_model_len", "max_input_tokens"}),
                     .maxOutput = firstLimit(entry, {"max_completion_tokens", "max_output_tokens", "max_tokens"}),
                     .tools = lists(entry, "supported_parameters", "tools"),
                     .vision = lists(architecture, "input_modalities", "image"),
                     .price = priceOf(perMillionTokens(pricing, "prompt"), perMillionTokens(pricing, "completion"),
                                      perMillionTokens(pricing, "input_cache_read"))};
    const json::value& capabilities = member(entry, "capabilities");
    facts.fillFrom({.chat = boolAt(capabilities, "completion_chat"),
                    .contextWindow = firstLimit(member(entry, "meta"), {"n_ctx"}),
                    .maxOutput = firstLimit(member(entry, "top_provider"), {"max_completion_tokens"}),
                    .tools = boolAt(capabilities, "function_calling"),
                    .vision = boolAt(capabilities, "vision")});
    return facts;
}

} // namespace fusion
