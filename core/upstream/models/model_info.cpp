#include "core/upstream/models/model_info.h"

#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/models/model_name.h"
#include "core/upstream/models/model_strength.h"
#include "core/upstream/models/model_table.h"

#include <QRegularExpression>

namespace fusion {
namespace {

using Tokens = std::vector<std::string>;

struct FamilyWord {
    Tokens word;
    std::string family;
    std::string maker;
};

/// resources/model_facts.json
struct BuiltInFacts {
    std::vector<FamilyWord> families;
    std::vector<Tokens> notChat;
    std::vector<std::string> toolRefusals;
    std::map<std::string, std::vector<std::string>> catalogueProviders;
};

BuiltInFacts readBuiltInFacts() {
    const json::value document = parseJson(resourceText("model_facts.json")).value();
    BuiltInFacts facts;
    for (const json::value& row : arrayAt(document, "families")) {
        for (const json::value& word : arrayAt(row, "words"))
            facts.families.push_back({nameTokens(word.as_string()), std::string(stringAt(row, "family")),
                                      std::string(stringAt(row, "maker"))});
    }
    for (const json::value& word : arrayAt(document, "not_chat"))
        facts.notChat.push_back(nameTokens(word.as_string()));
    for (const json::value& pattern : arrayAt(document, "refuses_tools"))
        facts.toolRefusals.emplace_back(pattern.as_string());
    for (const auto& [preset, names] : member(document, "catalogue_providers").as_object())
        facts.catalogueProviders[std::string(preset)] = json::value_to<std::vector<std::string>>(names);
    return facts;
}

const BuiltInFacts& builtInFacts() {
    static const BuiltInFacts facts = readBuiltInFacts();
    return facts;
}

std::string_view withoutPrefix(std::string_view id) {
    return id.substr(id.find_last_of("/\\") + 1);
}

/// The earliest family word decides, since a distilled model names its maker before its base.
const FamilyWord* familyOf(const Tokens& tokens) {
    for (auto start = tokens.begin(); start != tokens.end(); ++start) {
        for (const FamilyWord& row : builtInFacts().families) {
            if (std::mismatch(row.word.begin(), row.word.end(), start, tokens.end()).first == row.word.end())
                return &row;
        }
    }
    return nullptr;
}

bool namedAsChatModel(const Tokens& tokens) {
    return std::ranges::all_of(builtInFacts().notChat,
                               [&](const Tokens& word) { return std::ranges::search(tokens, word).empty(); });
}

std::optional<Price> priceAt(const ProviderSettings& provider, std::optional<Price> price) {
    if (provider.local)
        return Price{};
    const auto scale = [&](Price& rate) {
        rate.input *= provider.priceMultiplier;
        rate.output *= provider.priceMultiplier;
        if (rate.cachedInput)
            *rate.cachedInput *= provider.priceMultiplier;
    };
    if (price) {
        scale(*price);
        std::ranges::for_each(price->tiers, scale);
    }
    return price;
}

} // namespace

std::vector<std::string> nameTokens(std::string_view name) {
    enum class Kind { Separator, Letter, Digit, Ideograph };
    const auto kindOf = [](QChar character) {
        if (character.isDigit())
            return Kind::Digit;
        if (!character.isLetter())
            return Kind::Separator;
        return character.script() == QChar::Script_Han ? Kind::Ideograph : Kind::Letter;
    };
    const QString text = toQString(name).toLower();
    Tokens tokens;
    for (qsizetype start = 0, end = 0; start < text.size(); start = end) {
        const Kind kind = kindOf(text[start]);
        while (end < text.size() && kindOf(text[end]) == kind)
            ++end;
        if (kind != Kind::Separator)
            tokens.push_back(text.sliced(start, end - start).toStdString());
    }
    return tokens;
}

std::string modelSpelling(std::string_view id) {
    std::string spelling = lowered(withoutPrefix(id));
    // Bedrock's form, as in us.anthropic.claude-opus-4-5-20251101-v1:0.
    if (const std::size_t maker = spelling.find("anthropic."); maker != std::string::npos)
        spelling.erase(0, spelling.find('.', maker) + 1);
    std::ranges::replace(spelling, '.', '-');
    return spelling;
}

std::string plainModelName(std::string_view id) {
    static const QRegularExpression release(R"([-@](latest|20\d\d-?\d\d-?\d\d(-v\d:\d)?)$)");
    return toQString(modelSpelling(id)).remove(release).toStdString();
}

std::string_view knownMakerOf(std::string_view id) {
    const FamilyWord* known = familyOf(nameTokens(withoutPrefix(id)));
    return known ? known->maker : std::string_view();
}

std::string_view knownFamilyOf(std::string_view id) {
    const FamilyWord* known = familyOf(nameTokens(withoutPrefix(id)));
    return known ? std::string_view(known->family) : std::string_view();
}

std::span<const std::string> catalogueProvidersOf(const std::string& preset) {
    const auto found = builtInFacts().catalogueProviders.find(preset);
    return found == builtInFacts().catalogueProviders.end() ? std::span<const std::string>() : found->second;
}

bool saysToolsAreUnsupported(std::string_view message) {
    return std::ranges::any_of(builtInFacts().toolRefusals,
                               [&](const std::string& pattern) { return matchesPattern(pattern, message); });
}

ModelInfo describeModel(const ProviderSettings& provider, std::string_view id, const Settings& settings,
                        ModelFacts facts) {
    ModelInfo model{.provider = provider.name, .id = std::string(id), .name = provider.name + '/' + std::string(id)};
    const auto overridden = settings.models.find(model.name);
    const ModelOverride own = overridden == settings.models.end() ? ModelOverride{} : overridden->second;
    facts.fillFrom(ModelTable::builtIn().facts(provider, id));

    model.protocol = own.protocol.value_or(provider.protocol);
    model.tokens = nameTokens(withoutPrefix(id));
    model.version = versionIn(id);
    const FamilyWord* known = familyOf(model.tokens);
    const std::string& firstWord = model.tokens.empty() ? model.name : model.tokens.front();
    model.family = own.family.value_or(known ? known->family : firstWord);
    model.maker = own.maker.value_or(known ? known->maker : model.family);
    // Catalogues give "text" as the output of embedding models, so the name can overrule them.
    model.chat = facts.chat.value_or(true) && namedAsChatModel(model.tokens);
    model.enabled = own.enabled.value_or(true);
    model.local = provider.local;
    if (facts.maxInput && facts.maxInput < facts.contextWindow)
        facts.contextWindow = facts.maxInput;
    model.contextWindow = own.contextWindow ? own.contextWindow : facts.contextWindow;
    model.maxOutput = own.maxOutput ? own.maxOutput : facts.maxOutput;
    model.tools = own.tools ? own.tools : facts.tools;
    model.vision = own.vision ? own.vision : facts.vision;
    model.price = priceAt(provider, own.price ? own.price : facts.price);
    model.released = facts.released;
    model.deprecated = facts.deprecated.value_or(false);
    rateModel(model, facts.price);
    if (own.strength) {
        model.strength = own.strength;
        model.strengthSource = ModelInfo::StrengthSource::Measured;
    }
    return model;
}

} // namespace fusion
