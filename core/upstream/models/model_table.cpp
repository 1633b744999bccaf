#include "core/upstream/models/model_table.h"

#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/models/model_info.h"

#include <QDate>
#include <QRegularExpression>

#include <ranges>

namespace fusion {
namespace {

/// The catalogue gives some dates as a month alone.
std::optional<std::chrono::sys_days> dayOf(std::string_view text) {
    const QDate day = QDate::fromString((toQString(text) + "-01").left(10), Qt::ISODate);
    if (!day.isValid())
        return std::nullopt;
    return std::chrono::sys_days(std::chrono::days(QDate(1970, 1, 1).daysTo(day)));
}

ModelFacts factsInRow(const json::array& row) {
    const auto figure = [&](std::size_t column) {
        return row.at(column).is_number() ? std::optional(row[column].to_number<double>()) : std::nullopt;
    };
    const auto limit = [&](std::size_t column) {
        const auto tokens = static_cast<std::int64_t>(figure(column).value_or(0));
        return tokens > 0 ? std::optional(tokens) : std::nullopt;
    };
    std::optional<Price> price = priceOf(figure(0), figure(1), figure(2));
    for (std::size_t column = 7; price && column + 3 < row.size(); column += 4) {
        if (std::optional<Price> tier = priceOf(figure(column + 1), figure(column + 2), figure(column + 3))) {
            tier->above = limit(column).value_or(0);
            price->tiers.push_back(std::move(*tier));
        }
    }
    if (const json::object* tiers = member(row.back(), "service tiers").if_object(); price && tiers) {
        for (const auto& [tier, factor] : *tiers)
            price->serviceTiers.emplace(tier, factor.to_number<double>());
    }
    const std::string_view flags = row.at(6).as_string();
    return {.chat = flags.contains('c'),
            .contextWindow = limit(3),
            .maxOutput = limit(4),
            .tools = flags.contains('t'),
            .vision = flags.contains('v'),
            .price = price,
            .released = row[5].is_string() ? dayOf(row[5].get_string()) : std::nullopt,
            .deprecated = flags.contains('d'),
            .maxInput = integerAt(row.back(), "input limit")};
}

/// A call reads several times as much as it writes. Zero for no price.
double dearness(const ModelFacts& facts) {
    return facts.price ? 3 * facts.price->input + facts.price->output : 0;
}

} // namespace

const ModelTable& ModelTable::builtIn() {
    static const ModelTable table = readBuiltIn();
    return table;
}

ModelTable ModelTable::readBuiltIn() {
    const json::value document = parseJson(resourceText("model_table.json")).value();
    ModelTable table;
    table.date_ = dayOf(stringAt(document, "date")).value_or(std::chrono::sys_days());
    for (const auto& [provider, models] : member(document, "providers").as_object()) {
        for (const auto& [id, row] : models.as_object())
            table.offers_.emplace(plainModelName(id),
                                  Offer{std::string(provider), {}, std::string(id), factsInRow(row.as_array())});
    }
    return table;
}

ModelTable ModelTable::fromCatalogue(const json::value& providers, WallTime date) {
    ModelTable table;
    table.date_ = date;
    if (!providers.is_object())
        return table;
    for (const auto& [name, provider] : providers.get_object()) {
        const json::object* models = member(provider, "models").if_object();
        if (!models)
            continue;
        for (const auto& [id, entry] : *models) {
            ModelFacts facts = catalogueFacts(entry);
            facts.released = dayOf(stringAt(entry, "release_date"));
            facts.deprecated = stringAt(entry, "status") == "deprecated";
            table.offers_.emplace(plainModelName(id), Offer{std::string(name), std::string(stringAt(provider, "api")),
                                                            std::string(id), facts});
        }
    }
    return table;
}

int ModelTable::pricedCount() const {
    return static_cast<int>(
        std::ranges::count_if(offers_, [](const auto& entry) { return dearness(entry.second.facts) > 0; }));
}

void ModelTable::fillFrom(const ModelTable& older) {
    for (const auto& [name, old] : older.offers_) {
        const auto [first, last] = offers_.equal_range(name);
        const auto same = std::find_if(first, last, [&](const auto& entry) {
            return entry.second.provider == old.provider && entry.second.id == old.id;
        });
        if (same == last) {
            offers_.emplace(name, old);
            continue;
        }
        // A wrong zero would let the model's calls past every cost limit.
        if (dearness(same->second.facts) == 0 && old.facts.price)
            same->second.facts.price = old.facts.price;
        same->second.facts.fillFrom(old.facts);
    }
}

ModelFacts ModelTable::facts(const ProviderSettings& provider, std::string_view id) const {
    static const QRegularExpression snapshot(R"(-(preview|exp|\d{4}|00\d|\d\d-\d\d|\d\d-20\d\d)$)");
    if (offers_.empty())
        return {};
    std::string name = plainModelName(id);
    ModelFacts facts = factsUnder(name, provider, id);
    // An unlisted snapshot costs about what its model does, though its limits may be quite different.
    while (!facts.price) {
        const QRegularExpressionMatch suffix = snapshot.match(toQString(name));
        if (!suffix.hasMatch())
            break;
        name.resize(name.size() - static_cast<std::size_t>(suffix.capturedLength()));
        facts.price = factsUnder(name, provider, id).price;
    }
    // A local server runs a model with the context that it was started with, and for as long as its owner likes.
    if (provider.local) {
        facts.contextWindow = facts.maxInput = facts.maxOutput = std::nullopt;
        facts.deprecated.reset();
    }
    return facts;
}

ModelFacts ModelTable::factsUnder(const std::string& name, const ProviderSettings& provider,
                                  std::string_view id) const {
    const auto [first, last] = offers_.equal_range(name);
    if (first == last)
        return {};
    const std::span<const std::string> own = catalogueProvidersOf(provider.preset);
    const std::string_view maker = knownMakerOf(id);
    const std::string spelling = modelSpelling(id);

    std::vector<std::pair<std::tuple<std::ptrdiff_t, bool, bool, bool, bool, double>, ModelFacts>> ranked;
    for (const Offer& offer : std::ranges::subrange(first, last) | std::views::values) {
        // A preset's first provider is the one for its region.
        const std::ptrdiff_t ownness = !offer.api.empty() && provider.baseUrl.starts_with(offer.api)
                                           ? std::ssize(own) + 1
                                           : own.end() - std::ranges::find(own, offer.provider);
        // A provider's own routers, such as openrouter/auto, say nothing of a stranger's "auto".
        if (ownness == 0 && offer.id != id && offer.id.starts_with(offer.provider + '/'))
            continue;
        ModelFacts facts = offer.facts;
        // Or another provider's lower limit would fill the gap.
        facts.maxInput = facts.maxInput ? facts.maxInput : facts.contextWindow;
        // Another provider's subscription plan does not make the model free here, nor does its dropping it retire it.
        if (ownness == 0 && dearness(facts) == 0)
            facts.price.reset();
        if (ownness == 0 && offer.provider != maker)
            facts.deprecated.reset();
        const std::string offered = modelSpelling(offer.id);
        ranked.emplace_back(std::tuple(ownness, offer.provider == maker, ownness > 0 && offer.id == id,
                                       offered == spelling, offered == name, dearness(facts)),
                            facts);
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
    ModelFacts facts;
    for (const ModelFacts& offered : ranked | std::views::values)
        facts.fillFrom(offered);
    return facts;
}

} // namespace fusion
