#include "core/fusion/seating/assigner.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace fusion {
namespace {

/// A role's keywords and its bonus, split into tokens once for all models.
class ScoreCard {
public:
    ScoreCard(const SeatSpec& seat, const Settings& settings) {
        for (const auto& [keyword, weight] : seat.role.keywords)
            add(TermKind::Keyword, keyword, weight);
        if (seat.bonus == Bonus::Cheap) {
            for (const std::string& keyword : settings.assigner.cheapKeywords)
                add(TermKind::CheapBonus, keyword, settings.assigner.cheapBonus);
        } else if (seat.bonus == Bonus::Flagship) {
            for (const std::string& keyword : settings.assigner.flagshipKeywords)
                add(TermKind::FlagshipBonus, keyword, settings.assigner.flagshipBonus);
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

Error noModel(std::string message) {
    return {.kind = ErrorKind::Configuration, .status = 503, .message = std::move(message)};
}

} // namespace

Assigner::Assigner(const std::vector<ModelInfo>& models, const Settings& settings, Needs needs)
    : models_(models), settings_(settings), needs_(needs) {}

Result<Assignment> Assigner::assign(std::span<const SeatSpec> seats) const {
    Colleagues workers;
    Assignment assignment;
    for (const SeatSpec& seat : seats) {
        RoleChoice& choice =
            assignment.emplace_back(RoleChoice{.role = seat.name, .pinned = !seat.role.models.empty()});
        if (!choice.pinned)
            continue;
        const std::vector<ModelInfo> pins = pinsOf(seat);
        if (pins.empty()) {
            return std::unexpected(
                noModel(Text::tr("roles.%1.model is “%2”, which no provider lists. Write it as provider/id, or set it "
                                 "to auto.")
                            .arg(seat.name, joined(seat.role.models, ", "))));
        }
        choice.model = pins.front().name;
        if (seat.worker)
            workers.emplace_back(seat.name, pins.front());
    }

    const Colleagues nobody;
    for (const auto& [seat, choice] : std::views::zip(seats, assignment)) {
        const Colleagues& colleagues = seat.worker ? workers : nobody;
        choice.candidates = rank(seat, colleagues);
        if (choice.pinned)
            continue;
        if (choice.candidates.empty())
            return std::unexpected(whyNoCandidate());
        const Candidate* best = bestFor(seat, choice.candidates, colleagues);
        choice.model = (best ? *best : choice.candidates.front()).model;
        if (seat.worker)
            workers.emplace_back(seat.name, *find(choice.model));
    }
    return assignment;
}

/// In the user's order, but for those that are failing or cannot take the request, which come last.
std::vector<ModelInfo> Assigner::pinsOf(const SeatSpec& seat) const {
    std::vector<ModelInfo> pins;
    for (const std::string& name : seat.role.models) {
        if (std::optional<ModelInfo> model = find(name))
            pins.push_back(std::move(*model));
    }
    std::ranges::stable_partition(
        pins, [&](const ModelInfo& model) { return model.health != Health::Unhealthy && meetsNeeds(model, seat); });
    return pins;
}

std::optional<ModelInfo> Assigner::fallback(const SeatSpec& seat, const std::vector<std::string>& failed,
                                            const std::map<std::string, std::string>& workers) const {
    for (const ModelInfo& pin : pinsOf(seat)) {
        if (!std::ranges::contains(failed, pin.name))
            return pin;
    }
    if (!seat.role.models.empty() || failed.size() > 1)
        return std::nullopt;

    Colleagues colleagues;
    for (const auto& [other, name] : workers) {
        if (const auto model = find(name); model && seat.worker)
            colleagues.emplace_back(other, *model);
    }
    std::vector<Candidate> candidates = rank(seat, colleagues);
    std::erase_if(candidates,
                  [&](const Candidate& candidate) { return std::ranges::contains(failed, candidate.model); });
    const Candidate* best = bestFor(seat, candidates, colleagues);
    // A model that votes twice would only agree with itself.
    if (!best && !seat.answers)
        best = bestFor(seat, candidates, {});
    return best ? find(best->model) : std::nullopt;
}

bool Assigner::mayKeep(const SeatSpec& seat, std::string_view name) const {
    if (!seat.role.models.empty())
        return std::ranges::contains(pinsOf(seat), name, &ModelInfo::name);
    const auto model = std::ranges::find(models_, name, &ModelInfo::name);
    return model != models_.end() && isAllowed(*model) && meetsNeeds(*model, seat);
}

std::optional<ModelInfo> Assigner::find(std::string_view name) const {
    if (const auto listed = std::ranges::find(models_, name, &ModelInfo::name); listed != models_.end())
        return *listed;
    const std::size_t slash = name.find('/');
    if (slash != std::string_view::npos && slash + 1 < name.size()) {
        if (const ProviderSettings* provider = settings_.provider(name.substr(0, slash)))
            return describeModel(*provider, name.substr(slash + 1), settings_);
    }
    const ModelInfo* found = nullptr;
    for (const ModelInfo& model : models_) {
        if (model.id == name && (!found || !found->enabled || found->health == Health::Unhealthy))
            found = &model;
    }
    return found ? std::optional(*found) : std::nullopt;
}

bool Assigner::isAllowed(const ModelInfo& model) const {
    const auto matches = [&](const std::string& pattern) {
        return matchesPattern(pattern, model.name) || matchesPattern(pattern, model.id);
    };
    return model.chat && model.enabled && std::ranges::any_of(settings_.assigner.include, matches) &&
           std::ranges::none_of(settings_.assigner.exclude, matches);
}

bool Assigner::meetsNeeds(const ModelInfo& model, const SeatSpec& seat) const {
    const std::int64_t tokens = seat.answers ? needs_.tokens : needs_.adviserTokens;
    return (!seat.answers || !needs_.tools || model.tools.value_or(true)) &&
           tokens <= model.contextWindow.value_or(tokens);
}

std::vector<Candidate> Assigner::rank(const SeatSpec& seat, const Colleagues& colleagues) const {
    const AssignerSettings& weights = settings_.assigner;
    const ScoreCard card(seat, settings_);
    std::vector<std::pair<Candidate, const ModelInfo*>> scored;
    scored.reserve(models_.size());
    for (const ModelInfo& model : models_) {
        if (!isAllowed(model) || (seat.answers && !meetsNeeds(model, seat)))
            continue;
        Candidate candidate{.model = model.name, .terms = card.termsFor(model)};
        for (const auto& [other, colleague] : colleagues) {
            if (other == seat.name)
                continue;
            if (colleague.family == model.family)
                candidate.terms.push_back({TermKind::SameFamily, other, -weights.sameFamilyPenalty});
            else if (colleague.maker == model.maker)
                candidate.terms.push_back({TermKind::SameMaker, other, -weights.sameMakerPenalty});
        }
        if (model.health == Health::Unhealthy)
            candidate.terms.push_back({TermKind::Unhealthy, {}, -weights.unhealthyPenalty});
        for (const ScoreTerm& term : candidate.terms)
            candidate.score += term.points;
        scored.emplace_back(std::move(candidate), &model);
    }
    std::ranges::sort(scored, [](const auto& left, const auto& right) {
        return std::tie(right.first.score, right.second->version, left.second->id, left.second->name) <
               std::tie(left.first.score, left.second->version, right.second->id, right.second->name);
    });
    std::vector<Candidate> candidates;
    candidates.reserve(scored.size());
    for (auto& [candidate, model] : scored)
        candidates.push_back(std::move(candidate));
    return candidates;
}

/// The best healthy one that no colleague has. Seeing the question whole counts for more than being unused.
const Candidate* Assigner::bestFor(const SeatSpec& seat, const std::vector<Candidate>& candidates,
                                   const Colleagues& colleagues) const {
    const Candidate* usedButFits = nullptr;
    const Candidate* tooSmall = nullptr;
    for (const Candidate& candidate : candidates) {
        const ModelInfo& model = *std::ranges::find(models_, candidate.model, &ModelInfo::name);
        const bool used =
            std::ranges::any_of(colleagues, [&](const auto& other) { return other.second.id == model.id; });
        const bool fits = meetsNeeds(model, seat);
        if (model.health == Health::Unhealthy)
            continue;
        if (fits && !used)
            return &candidate;
        if (fits && !usedButFits)
            usedButFits = &candidate;
        if (!fits && !used && !tooSmall)
            tooSmall = &candidate;
    }
    return tooSmall && usedButFits ? usedButFits : tooSmall;
}

Error Assigner::whyNoCandidate() const {
    if (settings_.providers.empty()) {
        return noModel(Text::tr("No provider is configured. Add one in the window or under providers in config.yaml, "
                                "run make local in a clone for models on this machine, or start with --demo."));
    }
    if (models_.empty())
        return noModel(
            Text::tr("No provider lists a model. Run fusion-gateway check, or name its models in the settings."));
    bool anyAllowed = false;
    std::int64_t largestWindow = 0;
    for (const ModelInfo& model : models_) {
        if (!isAllowed(model))
            continue;
        anyAllowed = true;
        if (!needs_.tools || model.tools.value_or(true))
            largestWindow = std::max(largestWindow, model.contextWindow.value_or(0));
    }
    if (largestWindow > 0)
        return contextOverflow(needs_.tokens, largestWindow);
    if (anyAllowed)
        return invalidRequest(Text::tr("The request has tools, and none of the available models can call tools."),
                              "tools");
    return noModel(Text::tr("No chat model may be used. Enable one, or check assigner.include and assigner.exclude."));
}

std::vector<std::string> likelyModels(const std::vector<ModelInfo>& models, const Settings& settings) {
    std::set<std::string> names;
    for (const RoleChoice& choice : Assigner(models, settings).assign(builtInSeats(settings)).value_or(Assignment())) {
        names.insert(choice.model);
        for (const Candidate& candidate : choice.candidates | std::views::take(choice.pinned ? 0 : 3))
            names.insert(candidate.model);
    }
    return {names.begin(), names.end()};
}

} // namespace fusion
