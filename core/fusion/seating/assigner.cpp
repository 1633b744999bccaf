#include "core/fusion/seating/assigner.h"

#include "core/fusion/seating/voter_order.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/models/model_strength.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace fusion {
namespace {

double strengthOf(const ModelInfo& model) {
    return model.strength.value_or(0);
}

bool isHealthy(const ModelInfo* model) {
    return model->health != Health::Unhealthy;
}

bool isSeated(const ModelInfo& model, const Colleagues& colleagues) {
    return std::ranges::any_of(colleagues, [&](const auto& other) { return isSameModel(other.second, model); });
}

std::vector<Candidate> tableOf(std::vector<Scored> ranking) {
    std::vector<Candidate> table;
    table.reserve(ranking.size());
    for (Scored& entry : ranking)
        table.push_back(std::move(entry.candidate));
    return table;
}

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

    // The acting model goes first, since the workers are measured against it.
    const std::vector<Entrant> field = fieldOf(models_, settings_);
    const Colleagues nobody;
    std::optional<ModelInfo> judge;
    for (const bool seatingWorkers : {false, true}) {
        for (const auto& [seat, choice] : std::views::zip(seats, assignment)) {
            if (seat.worker != seatingWorkers)
                continue;
            const Colleagues& colleagues = seat.worker ? workers : nobody;
            std::vector<Scored> ranking =
                scoreModels(contenders(field, seat, colleagues, judge), seat, colleagues, settings_.assigner);
            if (!choice.pinned) {
                if (ranking.empty())
                    return std::unexpected(whyNoCandidate());
                const ModelInfo* best = bestFor(seat, ranking, colleagues, judge);
                const ModelInfo& chosen = best ? *best : *ranking.front().model;
                choice.model = chosen.name;
                if (seat.worker)
                    workers.emplace_back(seat.name, chosen);
            }
            if (!seat.worker && !judge)
                judge = find(choice.model);
            choice.candidates = tableOf(std::move(ranking));
        }
    }
    if (const auto order = betterVoterOrder(seats, workers)) {
        Colleagues earlier;
        for (const auto& [seat, choice, model] : std::views::zip(seats, assignment, *order)) {
            if (!model.empty()) {
                choice.model = model;
                choice.candidates =
                    tableOf(scoreModels(contenders(field, seat, earlier, judge), seat, earlier, settings_.assigner));
            }
            if (seat.worker)
                earlier.emplace_back(seat.name, find(choice.model).value());
        }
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
    std::optional<ModelInfo> judge;
    if (isCascadeWorker(seat)) {
        if (const auto acting = assign(std::array{roleSeat(role::judge, settings_)}))
            judge = find(acting->front().model);
    }
    std::vector<Entrant> field = fieldOf(models_, settings_);
    // One failure is no reason to pay for a model that only a pin would seat.
    const bool hasOrdinary = std::ranges::any_of(field, [](const Entrant& its) { return its.reserve < Reserve::Dear; });
    std::erase_if(field, [&](const Entrant& its) {
        return std::ranges::contains(failed, its.model->name) || (hasOrdinary && its.reserve >= Reserve::Dear);
    });
    const std::vector<Scored> ranking =
        scoreModels(contenders(field, seat, colleagues, judge), seat, colleagues, settings_.assigner);
    const ModelInfo* best = bestFor(seat, ranking, colleagues, judge);
    // A model that votes twice would only agree with itself.
    if (best && seat.answers && isSeated(*best, colleagues))
        return std::nullopt;
    return best ? std::optional(*best) : std::nullopt;
}

bool Assigner::mayKeep(const SeatSpec& seat, std::string_view name) const {
    if (!seat.role.models.empty())
        return std::ranges::contains(pinsOf(seat), name, &ModelInfo::name);
    const auto model = std::ranges::find(models_, name, &ModelInfo::name);
    return model != models_.end() && isAllowed(*model, settings_) && meetsNeeds(*model, seat);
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

bool Assigner::meetsNeeds(const ModelInfo& model, const SeatSpec& seat) const {
    const std::int64_t tokens = seat.answers ? needs_.tokens : needs_.adviserTokens;
    return (!seat.answers || !needs_.tools || model.tools.value_or(true)) &&
           tokens <= model.contextWindow.value_or(tokens);
}

std::vector<const ModelInfo*> Assigner::contenders(const std::vector<Entrant>& field, const SeatSpec& seat,
                                                   const Colleagues& colleagues,
                                                   const std::optional<ModelInfo>& judge) const {
    std::map<Reserve, std::vector<const ModelInfo*>> groups;
    for (const auto& [model, reserve] : field) {
        if (!seat.answers || meetsNeeds(*model, seat))
            groups[reserve].push_back(model);
    }
    if (groups.empty())
        return {};
    std::vector<const ModelInfo*> models = groups.begin()->second;
    // An outdated model that works is better than none. A dear one would make an outage costly.
    for (const Reserve standIn : {Reserve::Alias, Reserve::Outdated}) {
        if (groups.begin()->first < standIn && std::ranges::none_of(models, isHealthy))
            std::ranges::copy(groups[standIn], std::back_inserter(models));
    }

    const auto keepIfAny = [&](const auto& suits) {
        if (std::ranges::any_of(models, [&](const ModelInfo* model) { return isHealthy(model) && suits(model); }))
            std::erase_if(models, std::not_fn(suits));
    };
    if (seat.answers && needs_.vision)
        keepIfAny([](const ModelInfo* model) { return model->vision.value_or(true); });
    if (isCascadeWorker(seat) && judge) {
        keepIfAny([&](const ModelInfo* model) { return !isSameModel(*model, *judge); });
        keepIfAny([&](const ModelInfo* model) {
            return !model->price || !judge->price || 2 * blendedPrice(*model->price) <= blendedPrice(*judge->price);
        });
        // A model seldom disagrees with itself, so one that saves less is the better check.
        keepIfAny(
            [&](const ModelInfo* model) { return isClearlyCheaper(*model, *judge) && !isSeated(*model, colleagues); });
    }
    return models;
}

/// The best healthy one with the least drawback. Seeing the question whole counts for more than being unused.
const ModelInfo* Assigner::bestFor(const SeatSpec& seat, const std::vector<Scored>& ranking,
                                   const Colleagues& colleagues, const std::optional<ModelInfo>& judge) const {
    constexpr double noisyAdviser = 15;
    enum Drawback { None, FarVoter, Seated, Noisy, TooSmall, SeatedAndTooSmall };
    double strongestColleague = 0;
    for (const auto& [name, colleague] : colleagues)
        strongestColleague = std::max(strongestColleague, strengthOf(colleague));

    const auto fallsBehind = [&](const Scored& entry, double strength, double margin) {
        return settings_.assigner.strengthWeight > 0 && !entry.favoured &&
               strengthOf(*entry.model) < strength - margin && !strengthIsAGuess(*entry.model);
    };

    const ModelInfo* best = nullptr;
    Drawback least = None;
    for (const Scored& entry : ranking) {
        if (!isHealthy(entry.model))
            continue;
        const bool seated = isSeated(*entry.model, colleagues);
        Drawback drawback = seated ? Seated : None;
        if (!meetsNeeds(*entry.model, seat))
            drawback = seated ? SeatedAndTooSmall : TooSmall;
        else if (!seat.answers && judge && fallsBehind(entry, strengthOf(*judge), noisyAdviser))
            drawback = Noisy;
        else if (!seated && isVoter(seat) && fallsBehind(entry, strongestColleague, nearStrength))
            drawback = FarVoter;
        if (drawback == None)
            return entry.model;
        if (!best || drawback < least)
            std::tie(best, least) = std::pair(entry.model, drawback);
    }
    return best;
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
        if (!isAllowed(model, settings_))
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
    if (const auto only = std::ranges::find_if(models_, &ModelInfo::specialised); only != models_.end())
        return noModel(
            Text::tr(
                "No general chat model may be used. A specialised one, such as %1, needs a pin in roles.ROLE.model.")
                .arg(only->name));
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
