#include "core/upstream/models/model_strength.h"

#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/models/model_name.h"

#include <QRegularExpression>

#include <cmath>
#include <numeric>
#include <ranges>

namespace fusion {
namespace {

/// The strength of a series' flagship at each version.
using Ladder = std::map<double, double>;

struct Index {
    std::map<std::string, double> snapshots;                 ///< By spelling: these figures hold for one release only.
    std::map<std::pair<std::string, double>, double> models; ///< By line and version.
    std::map<std::string, Ladder> ladders;
};

/// OpenAI's o3 and DeepSeek's R1 are numbered apart from the rest of their families.
std::string seriesOf(std::string_view id) {
    static const QRegularExpression ownNumbers(R"((?<![a-z\d])([or])\d(?![\db]))");
    return std::string(knownFamilyOf(id)) + ownNumbers.match(toQString(modelSpelling(id))).captured(1).toStdString();
}

/// Zero for none. Azure's 35 is 3.5, Grok's 4.20 came before 4.3, and 5.10 comes after 5.9.
double numberOf(const std::vector<int>& version) {
    if (version.empty())
        return 0;
    if (version.front() > 20)
        return version.front() / 10.;
    const int minor = version.size() > 1 ? version[1] : 0;
    return version.front() + (minor < 10 ? minor / 10. : minor == 20 ? 0.2 : 0.9 + minor / 1000.);
}

Index readIndex() {
    static const QRegularExpression snapshot(R"(-\d{4}$)");
    const json::value document = parseJson(resourceText("model_strength.json")).value();
    Index index;
    std::map<std::string, std::map<double, std::vector<double>>> levels;
    for (const auto& [id, figure] : member(document, "index").as_object()) {
        const auto strength = figure.to_number<double>();
        const NameTraits traits = traitsOf(id);
        const double version = numberOf(versionIn(id));
        if (toQString(id).contains(snapshot))
            index.snapshots[modelSpelling(id)] = strength;
        else
            index.models[{traits.line, version}] = strength;
        if ((version > 0 || traits.billions) && !traits.specialised && !knownFamilyOf(id).empty())
            levels[seriesOf(id)][version].push_back(strength - traits.tier);
    }
    for (const auto& [series, versions] : levels) {
        for (double level = 0; const auto& [version, figures] : versions) {
            level = std::max(level, std::reduce(figures.begin(), figures.end()) / static_cast<double>(figures.size()));
            index.ladders[series][version] = level;
        }
    }
    return index;
}

/// Past the last known version the gain flattens, so that no number in a name outweighs everything else.
double levelAt(const Ladder& ladder, double version) {
    const auto above = ladder.lower_bound(version);
    if (above == ladder.begin())
        return above->second - 5 * (above->first - version);
    const auto [known, level] = *std::prev(above);
    const double ahead = version - known;
    return above == ladder.end() ? level + 10 * ahead / (1 + ahead)
                                 : std::lerp(level, above->second, ahead / (above->first - known));
}

/// The best models of the index gained about a point a month, and passed 150 in August 2025.
double frontierAt(std::chrono::sys_days day) {
    using namespace std::chrono;
    const duration<double, months::period> since = day - sys_days(2025y / August / 1);
    return std::min(150 + 1.1 * since.count(), 168.);
}

double flagshipLevel(const ModelInfo& model, const NameTraits& traits, const Index& index) {
    constexpr double stranger = 135;
    constexpr double strangersLag = 16;
    const auto found = index.ladders.find(seriesOf(model.id));
    if (found == index.ladders.end())
        return model.released ? frontierAt(*model.released) - strangersLag : stranger;
    const Ladder& ladder = found->second;
    if (!model.version.empty())
        return levelAt(ladder, numberOf(model.version));
    // Open weights with no version are the first of their name. An alias follows the newest, which should go first.
    const double level = traits.billions ? ladder.begin()->second : ladder.rbegin()->second - 2;
    return model.released ? std::min(level, frontierAt(*model.released)) : level;
}

/// A tier word that is new to us still shows in the price: flagships cost more than a dollar.
double tierOfPrice(const std::optional<Price>& price) {
    const double dollars = price ? blendedPrice(*price) : 0;
    return dollars > 0 ? 2.5 * std::log2(std::clamp(dollars, 0.05, 1.)) : 0;
}

} // namespace

void rateModel(ModelInfo& model, const std::optional<Price>& listPrice) {
    static const Index index = readIndex();
    const NameTraits traits = traitsOf(model.id);
    model.line = traits.line;
    model.specialised = traits.specialised;
    model.tier = traits.tier;

    const auto snapshot = index.snapshots.find(modelSpelling(model.id));
    const auto listed = index.models.find({traits.line, numberOf(model.version)});
    double strength = 0;
    if (snapshot != index.snapshots.end() || listed != index.models.end()) {
        strength = snapshot != index.snapshots.end() ? snapshot->second : listed->second;
        model.strengthSource = ModelInfo::StrengthSource::Table;
    } else {
        const bool namesItsTier = traits.tier < 0 || traits.billions || knownFamilyOf(model.id).empty();
        strength = flagshipLevel(model, traits, index) + (namesItsTier ? traits.tier : tierOfPrice(listPrice));
    }
    model.strength = std::round((strength + traits.rounding) * 10) / 10;
}

bool strengthIsAGuess(const ModelInfo& model) {
    return model.strengthSource == ModelInfo::StrengthSource::Name && knownFamilyOf(model.id).empty();
}

bool isSameModel(const ModelInfo& left, const ModelInfo& right) {
    if (left.id == right.id)
        return true;
    // A stranger's numbers may be anything, so only its date is overlooked.
    if (left.line == right.line && knownFamilyOf(left.id).empty())
        return plainModelName(left.id) == plainModelName(right.id);
    if (left.line == right.line)
        return left.version.empty() || right.version.empty() || numberOf(left.version) == numberOf(right.version);
    // A version's bare name stands for its flagship, as gpt-5.6 does for gpt-5.6-sol.
    return left.family == right.family && !left.version.empty() && left.version == right.version &&
           left.tier == right.tier && left.price == right.price && left.released == right.released && !left.local &&
           (left.line.starts_with(right.line) || right.line.starts_with(left.line));
}

} // namespace fusion
