#include "core/upstream/models/model_name.h"

#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/models/model_info.h"

#include <QRegularExpression>

#include <cmath>
#include <format>
#include <set>

namespace fusion {
namespace {

using Words = std::vector<std::string>;

/// From resources/model_strength.json
struct NameWords {
    std::vector<std::pair<Words, double>> tiers;
    std::set<std::string> variants;
    std::vector<std::vector<Words>> specialised; ///< An entry matches when all its parts, between spaces, do.
};

NameWords readNameWords() {
    const json::value document = parseJson(resourceText("model_strength.json")).value();
    NameWords known;
    for (const auto& [word, points] : member(document, "tiers").as_object())
        known.tiers.emplace_back(nameTokens(word), points.to_number<double>());
    for (const json::value& word : arrayAt(document, "variant_words"))
        known.variants.emplace(word.as_string());
    for (const json::value& entry : arrayAt(document, "specialised")) {
        std::vector<Words>& parts = known.specialised.emplace_back();
        for (const QString& part : toQString(entry.as_string()).split(u' '))
            parts.push_back(nameTokens(part.toStdString()));
    }
    return known;
}

QString bareName(std::string_view id) {
    return toQString(lowered(id.substr(id.find_last_of("/\\") + 1)));
}

QString withoutOtherNumbers(QString name) {
    static const QRegularExpression otherNumbers(
        R"((?<![\d.])(\d+x)?\d+(\.\d+)?[bkmt](?![a-z]))"           // sizes: 1.5b, 8x7b, 32k
        R"(|(?<![a-z])(i?q|b?f|fp|int)\d\w*)"                      // number formats: q4_k_m, fp8
        R"(|(?<!\d)(\d\d-20\d\d(?!\d)|\d{3,}(-\d\d)*|0\d-\d\d))"); // dates: 08-2024, 2025-08-07, 0613, 05-06
    return name.replace(otherNumbers, " ");
}

std::optional<double> billionsIn(const QString& name) {
    // "a3b" counts only the active parameters, and "1m" is a context window.
    static const QRegularExpression size(R"((?<![\d.a])(?:(\d+)x)?(\d+(?:\.\d+)?(?=[bt])|\d{3}(?=m))([bmt])(?![a-z]))");
    constexpr double usualDefaultTag = 8;
    const QRegularExpressionMatch match = size.match(name);
    if (!match.hasMatch())
        return name.endsWith(":latest") ? std::optional(usualDefaultTag) : std::nullopt;
    const double unit = match.captured(3) == "t" ? 1000 : match.captured(3) == "m" ? 0.001 : 1;
    return std::max(std::max(match.captured(1).toDouble(), 1.) * match.captured(2).toDouble() * unit, 0.01);
}

/// Fitted to the families that the index has in several sizes: halving costs more below 30 billion.
double tierOfSize(double billions) {
    return -2 * std::log2(250 / std::clamp(billions, 30., 250.)) - 4.2 * std::log2(30 / std::min(billions, 30.));
}

/// Four bits are the usual download, and lose little.
double roundingIn(const QString& name) {
    static const QRegularExpression coarse(R"((?<![a-z])i?q([123])(?!\d))");
    const int bits = coarse.match(name).captured(1).toInt();
    return bits > 0 ? -3. * (4 - bits) : 0;
}

} // namespace

std::vector<int> versionIn(std::string_view id) {
    static const QRegularExpression version(R"(\d+([-._]\d+)*)");
    std::vector<int> numbers;
    for (const std::string& number :
         nameTokens(version.match(withoutOtherNumbers(bareName(id))).captured().toStdString()))
        numbers.push_back(toQString(number).toInt());
    return numbers;
}

NameTraits traitsOf(std::string_view id) {
    static const NameWords known = readNameWords();
    const QString name = bareName(id);
    const Words tokens = nameTokens(name.toStdString());
    const auto has = [&](const Words& word) { return !std::ranges::search(tokens, word).empty(); };

    NameTraits traits{.billions = billionsIn(name), .rounding = roundingIn(name)};
    for (const auto& [word, points] : known.tiers) {
        if (has(word))
            traits.tier = std::min(traits.tier, points);
    }
    traits.specialised =
        std::ranges::any_of(known.specialised, [&](const auto& parts) { return std::ranges::all_of(parts, has); });

    const std::string plain = plainModelName(withoutOtherNumbers(name).toStdString());
    for (const std::string& word : nameTokens(plain)) {
        if (!toQString(word).front().isDigit() && !known.variants.contains(word))
            traits.line += word + ' ';
    }
    if (traits.billions) {
        traits.tier = tierOfSize(*traits.billions);
        traits.line += std::format("{}", *traits.billions);
    }
    return traits;
}

} // namespace fusion
