#include "core/fusion/seating/score_card.h"

#include "core/upstream/models/model_strength.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace fusion {
namespace {

/// No built-in keyword weighs this much.
constexpr int raisedWeight = 50;

/// A role's keywords and its bonus, split into tokens once for all models.
class KeywordCard {
public:
    KeywordCard(const SeatSpec& seat, const AssignerSettings& weights) {
        for (const auto& [keyword, weight] : seat.role.keywords)
            add(TermKind::Keyword, keyword, weight);
        if (seat.bonus == Bonus::Cheap) {
            for (const std::string& keyword : weights.cheapKeywords)
                add(TermKind::CheapBonus, keyword, weights.cheapBonus);
        } else if (seat.bonus == Bonus::Flagship) {
            for (const std::string& keyword : weights.flagshipKeywords)
                add(TermKind::FlagshipBonus, keyword, weights.flagshipBonus);
        }
    }

    std::vector<ScoreTerm> termsFor(const ModelInfo& model) const {
        std::vector<ScoreTerm> terms;
        for (const auto& [tokens, term] : lines_) {
            if (std::ranges::search(model.tokens, tokens).empty())
                continue;
            terms.push_back(term);
            if (term.kind != TermKind::Keyword)
                break; // The bonus comes last, and counts once.
        }
        return terms;
    }

private:
    void add(TermKind kind, const std::string& keyword, int points) {
        lines_.emplace_back(nameTokens(keyword), ScoreTerm{kind, keyword, points});
    }

    std::vector<std::pair<std::vector<std::string>, ScoreTerm>> lines_;
};

/// The strongest, the newest and the cheapest of some models, beside which each of them loses points.
class Yardstick {
public:
    void add(const ModelInfo& model) {
        strongest_ = std::max(strongest_, model.strength.value_or(0));
        newest_ = std::max(newest_, model.released.value_or(newest_));
        if (model.price)
            prices_.insert(std::ranges::upper_bound(prices_, blendedPrice(*model.price)), blendedPrice(*model.price));
    }

    void addTerms(std::vector<ScoreTerm>& terms, const ModelInfo& model, const SeatSpec& seat,
                  const AssignerSettings& weights) const {
        const auto lose = [&](TermKind kind, double points, const auto& subject) {
            if (const auto lost = static_cast<int>(std::lround(points)); lost > 0)
                terms.push_back({kind, subject(), -lost});
        };
        // These seats are there to save money.
        const bool thrifty = isCascadeWorker(seat) || seat.name == role::single;
        const double strength = model.strength.value_or(strongest_);
        lose(TermKind::Strength, (strongest_ - strength) * weights.strengthWeight * (thrifty ? 0.5 : 1),
             [&] { return std::format("{:.1f}", strength); });
        if (model.released) {
            const std::chrono::duration<double, std::chrono::months::period> age = newest_ - *model.released;
            lose(TermKind::Age, age.count() * weights.agePenalty,
                 [&] { return std::format("{:%Y-%m}", *model.released); });
        }
        if (prices_.empty())
            return;
        const double negligible = std::max(isCascadeWorker(seat) ? 0.25 : 1., prices_.front());
        const double price = model.price ? blendedPrice(*model.price) : prices_[(prices_.size() - 1) / 2];
        lose(TermKind::Price, std::log2(std::max(price / negligible, 1.)) * weights.pricePenalty * (thrifty ? 3 : 1),
             [&] { return model.price ? std::format("${:g}/${:g}", model.price->input, model.price->output) : "?"; });
    }

private:
    double strongest_ = 0;
    std::chrono::sys_days newest_{};
    std::vector<double> prices_; ///< In order.
};

} // namespace

std::vector<Scored> scoreModels(const std::vector<const ModelInfo*>& models, const SeatSpec& seat,
                                const Colleagues& colleagues, const AssignerSettings& weights) {
    const KeywordCard card(seat, weights);
    // Models that the user favours are measured only against each other, so that the keyword decides.
    Yardstick all;
    std::map<std::string, Yardstick> byKeyword;
    std::vector<const Yardstick*> yardsticks;
    std::vector<Scored> scored;
    scored.reserve(models.size());
    for (const ModelInfo* model : models) {
        Scored& entry = scored.emplace_back(Candidate{.model = model->name, .terms = card.termsFor(*model)}, model);
        const std::vector<ScoreTerm>& terms = entry.candidate.terms;
        const auto heaviest = std::ranges::max_element(terms, {}, &ScoreTerm::points);
        entry.favoured = heaviest != terms.end() && heaviest->points >= raisedWeight;
        all.add(*model);
        if (entry.favoured)
            byKeyword[heaviest->subject].add(*model);
        yardsticks.push_back(entry.favoured ? &byKeyword[heaviest->subject] : &all);
    }
    for (std::size_t place = 0; auto& [candidate, model, favoured] : scored) {
        for (const auto& [other, colleague] : colleagues) {
            if (other == seat.name)
                continue;
            if (colleague.family == model->family)
                candidate.terms.push_back({TermKind::SameFamily, other, -weights.sameFamilyPenalty});
            else if (colleague.maker == model->maker)
                candidate.terms.push_back({TermKind::SameMaker, other, -weights.sameMakerPenalty});
        }
        yardsticks[place++]->addTerms(candidate.terms, *model, seat, weights);
        if (model->health == Health::Unhealthy)
            candidate.terms.push_back({TermKind::Unhealthy, {}, -weights.unhealthyPenalty});
        for (const ScoreTerm& term : candidate.terms)
            candidate.score += term.points;
    }
    std::ranges::sort(scored, [](const Scored& left, const Scored& right) {
        return std::tie(right.candidate.score, right.model->version, left.model->id, left.model->name) <
               std::tie(left.candidate.score, left.model->version, right.model->id, right.model->name);
    });
    return scored;
}

} // namespace fusion
