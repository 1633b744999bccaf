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
    ScoreCard(Role role, const Settings& settings) {
        for (const auto& [keyword, weight] : settings.roles.at(role).keywords)
            add(TermKind::Keyword, keyword, weight);
        if (isWorker(role)) {
            for (const std::string& keyword : settings.assigner.cheapKeywords)
                add(TermKind::CheapBonus, keyword, settings.assigner.cheapBonus);
        } else if (role == Role::Judge) {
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

Result<Assignment> Assigner::assign(std::span<const Role> roles) const {
    Colleagues workers;
    Assignment assignment;
    for (const Role role : roles) {
        const std::string& pin = settings_.roles.at(role).model;
        RoleChoice& choice = assignment.emplace_back(RoleChoice{.role = role, .pinned = !pin.empty()});
        if (!choice.pinned)
            continue;
        const std::optional<ModelInfo> model = find(pin);
        if (!model) {
            return std::unexpected(
                noModel(Text::tr("roles.%1.model is “%2”, which no provider lists. Write it as provider/id, or set it "
                                 "to auto.")
                            .arg(nameOf(role), pin)));
        }
        choice.model = model->name;
        if (isWorker(role))
            workers.emplace_back(role, *model);
    }
    const Colleagues nobody;
    for (RoleChoice& choice : assignment) {
        const Colleagues& colleagues = isWorker(choice.role) ? workers : nobody;
        choice.candidates = rank(choice.role, colleagues);
        if (choice.pinned)
            continue;
        if (choice.candidates.empty())
            return std::unexpected(whyNoCandidate());
        const Candidate* unused = bestUnused(choice.candidates, colleagues);
        choice.model = (unused ? *unused : choice.candidates.front()).model;
        if (isWorker(choice.role))
            workers.emplace_back(choice.role, *find(choice.model));
    }
    return assignment;
}

std::optional<ModelInfo> Assigner::fallback(Role role, const std::map<Role, std::string>& seated) const {
    if (!settings_.roles.at(role).model.empty())
        return std::nullopt;
    Colleagues colleagues;
    for (const auto& [other, name] : seated) {
        if (const auto model = find(name); model && isWorker(role) && isWorker(other))
            colleagues.emplace_back(other, *model);
    }
    std::vector<Candidate> candidates = rank(role, colleagues);
    std::erase_if(candidates, [&](const Candidate& candidate) { return candidate.model == seated.at(role); });
    const Candidate* best = bestUnused(candidates, colleagues);
    if (!best)
        best = bestUnused(candidates, {});
    return best ? find(best->model) : std::nullopt;
}

bool Assigner::mayKeep(std::string_view name) const {
    const auto model = std::ranges::find(models_, name, &ModelInfo::name);
    return model != models_.end() && isAllowed(*model) && meetsNeeds(*model);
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

bool Assigner::meetsNeeds(const ModelInfo& model) const {
    return (!needs_.tools || model.tools.value_or(true)) &&
           needs_.tokens <= model.contextWindow.value_or(needs_.tokens);
}

std::vector<Candidate> Assigner::rank(Role role, const Colleagues& colleagues) const {
    const AssignerSettings& weights = settings_.assigner;
    const ScoreCard card(role, settings_);
    std::vector<std::pair<Candidate, const ModelInfo*>> scored;
    scored.reserve(models_.size());
    for (const ModelInfo& model : models_) {
        if (!isAllowed(model) || (!isWorker(role) && !meetsNeeds(model)))
            continue;
        Candidate candidate{.model = model.name, .terms = card.termsFor(model)};
        for (const auto& [other, colleague] : colleagues) {
            if (other == role)
                continue;
            if (colleague.family == model.family)
                candidate.terms.push_back(
                    {TermKind::SameFamily, std::string(nameOf(other)), -weights.sameFamilyPenalty});
            else if (colleague.maker == model.maker)
                candidate.terms.push_back({TermKind::SameMaker, std::string(nameOf(other)), -weights.sameMakerPenalty});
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

const Candidate* Assigner::bestUnused(const std::vector<Candidate>& candidates, const Colleagues& colleagues) const {
    const auto found = std::ranges::find_if(candidates, [&](const Candidate& candidate) {
        const auto model = std::ranges::find(models_, candidate.model, &ModelInfo::name);
        return model->health != Health::Unhealthy && std::ranges::none_of(colleagues, [&](const auto& colleague) {
                   return colleague.second.id == model->id;
               });
    });
    return found == candidates.end() ? nullptr : &*found;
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
    for (const RoleChoice& choice : Assigner(models, settings).assign(allRoles).value_or(Assignment())) {
        names.insert(choice.model);
        for (const Candidate& candidate : choice.candidates | std::views::take(choice.pinned ? 0 : 3))
            names.insert(candidate.model);
    }
    return {names.begin(), names.end()};
}

} // namespace fusion
