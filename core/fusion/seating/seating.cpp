#include "core/fusion/seating/seating.h"

#include "core/fusion/seating/seating_cache.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/models/model_registry.h"
#include "core/upstream/models/model_strength.h"

#include <format>
#include <ranges>

namespace fusion {
namespace {

std::optional<std::string> sharedFamilyWarning(const std::vector<SeatedModel>& workers) {
    for (auto first = workers.begin(); first != workers.end(); ++first) {
        const auto alike = [&](const SeatedModel& other) { return other.model.family == first->model.family; };
        if (const auto second = std::find_if(first + 1, workers.end(), alike); second != workers.end()) {
            return Text::tr("%1 and %2 are both of the %3 family, so they may make the same mistakes. Add models "
                            "from another maker.")
                .arg(roleTitle(first->seat.name), roleTitle(second->seat.name), first->model.family);
        }
    }
    return std::nullopt;
}

/// Of the first two, whose agreement ends a vote or a cascade.
std::optional<std::string> sameVoterWarning(const std::vector<SeatedModel>& workers) {
    if (workers.size() < 2 || !workers[0].seat.answers || !isSameModel(workers[0].model, workers[1].model))
        return std::nullopt;
    return Text::tr("%1 answers twice. A model seldom disagrees with itself, so their agreement says little.")
        .arg(workers[0].model.name);
}

/// A vote or a cascade whose automatic seats could not be filled as it needs them.
std::optional<std::string> poorMatchWarning(const Seating& seating) {
    const auto isAutomatic = [](const SeatedModel& worker) { return worker.seat.role.models.empty(); };
    const std::vector<SeatedModel>& workers = seating.workers;
    if (workers.size() < 2 || std::ranges::none_of(workers, isAutomatic))
        return std::nullopt;
    if (isVoter(workers.front().seat)) {
        const ModelInfo& best =
            std::ranges::max_element(workers, {}, [](const SeatedModel& its) { return its.model.strength; })->model;
        const auto isNear = [&](const SeatedModel& other) {
            return !isSameModel(other.model, best) &&
                   (strengthIsAGuess(other.model) || strengthIsAGuess(best) ||
                    other.model.strength.value_or(0) >= best.strength.value_or(0) - nearStrength);
        };
        if (std::ranges::none_of(workers, isNear))
            return Text::tr("No other model is near %1 in strength, so a vote may do worse than it does alone.")
                .arg(best.name);
    } else if (isCascadeWorker(workers.front().seat) && seating.acting) {
        const ModelInfo& judge = seating.acting->model;
        const auto savesNothing = [&](const SeatedModel& worker) {
            return isAutomatic(worker) && !strengthIsAGuess(worker.model) && !isClearlyCheaper(worker.model, judge);
        };
        if (std::ranges::any_of(workers, savesNothing))
            return Text::tr("Too few models are clearly cheaper than %1, so a cascade saves little or nothing.")
                .arg(judge.name);
    }
    return std::nullopt;
}

/// Among equals the prompt cache decides.
bool scoresAsWell(const RoleChoice& choice, const std::string& model) {
    const auto own = std::ranges::find(choice.candidates, model, &Candidate::model);
    const auto best = std::ranges::find(choice.candidates, choice.model, &Candidate::model);
    return !choice.pinned && own != choice.candidates.end() && own->score >= best->score;
}

/// A run keeps the best candidates and the chosen one. Settings → Roles has the whole table.
void shortenTable(RoleChoice& choice) {
    constexpr std::ptrdiff_t mostCandidates = 20;
    std::vector<Candidate>& all = choice.candidates;
    if (std::ssize(all) <= mostCandidates)
        return;
    const auto dropped =
        std::ranges::remove_if(all.begin() + mostCandidates, all.end(),
                               [&](const Candidate& candidate) { return candidate.model != choice.model; });
    choice.unlisted = static_cast<int>(dropped.size());
    all.erase(dropped.begin(), dropped.end());
}

Result<Seating> seatAfresh(const ModelList& models, const RunContext& context, const std::vector<SeatSpec>& seats,
                           const std::optional<std::string>& kept) {
    const Assigner assigner(*models, *context.settings, context.needs);
    const SeatSpec& last = seats.back();
    const bool keeps = kept && !last.worker && assigner.mayKeep(last, *kept);

    // A plain tool step makes no choice, so it needs no score table.
    Result<Assignment> assignment = Assignment{{.role = last.name, .pinned = !last.role.models.empty()}};
    if (!keeps || seats.size() > 1 || context.humanTurn)
        assignment = assigner.assign(seats);
    if (!assignment) {
        if (assignment.error().kind == ErrorKind::Configuration) {
            for (const auto& [provider, error] : context.services.registry.listErrors())
                assignment.error().message += "\n" + provider + ": " + error.message;
        }
        return std::unexpected(assignment.error());
    }
    if (keeps && (!context.humanTurn || context.seated.contains(last.name) || scoresAsWell(assignment->back(), *kept)))
        assignment->back().model = *kept;

    Seating seating{.assignment = std::move(*assignment)};
    for (const auto& [seat, choice] : std::views::zip(seats, seating.assignment)) {
        // The registry may be ahead of the settings that this run keeps.
        const std::optional<ModelInfo> model = assigner.find(choice.model);
        if (!model || !context.settings->provider(model->provider)) {
            return std::unexpected(Error{ErrorKind::Unavailable, 503,
                                         Text::tr("The providers changed during this request. Send it again."), true});
        }
        (seat.worker ? seating.workers.emplace_back() : seating.acting.emplace()) = {seat, *model};
        shortenTable(choice);
    }
    if (auto warning = sameVoterWarning(seating.workers).or_else([&] { return sharedFamilyWarning(seating.workers); }))
        seating.warnings.push_back(std::move(*warning));
    if (auto warning = poorMatchWarning(seating))
        seating.warnings.push_back(std::move(*warning));
    return seating;
}

} // namespace

std::vector<SeatedModel> Seating::all() const {
    std::vector<SeatedModel> seats = workers;
    if (acting)
        seats.push_back(*acting);
    return seats;
}

Result<Seating> seatModels(const RunContext& context, const std::vector<SeatSpec>& seats,
                           const std::optional<std::string>& kept) {
    const ModelList models = context.services.registry.models();
    const auto seat = [&] { return seatAfresh(models, context, seats, kept); };
    if (context.trial)
        return seat();
    std::string question =
        std::format("{} {} {}", context.humanTurn, context.seated.contains(seats.back().name), kept.value_or(""));
    for (const SeatSpec& each : seats) {
        std::format_to(std::back_inserter(question), "\n{} {} {} {} {} {}", each.name, each.role.name,
                       std::to_underlying(each.bonus), each.worker, each.answers, joined(each.role.models, " "));
        for (const WeightedKeyword& keyword : each.role.keywords)
            question.append(keyword.keyword).append(std::to_string(keyword.weight));
    }
    Result<Seating> seating = context.services.seatings.find(models, context, question, seat);
    // Seats that score alike may still differ in their prompts.
    for (std::size_t place = 0; seating && place < seats.size(); ++place) {
        if (seats[place].worker)
            seating->workers[place].seat = seats[place];
        else if (std::optional<SeatedModel>& acting = seating->acting)
            acting->seat = seats[place];
    }
    return seating;
}

Seating seatDirectly(ModelInfo model) {
    Seating seating{.assignment = {{.role = role::single, .model = model.name, .pinned = true}}};
    SeatSpec seat{.name = role::single, .role = {.models = {model.name}}};
    seating.acting = {std::move(seat), std::move(model)};
    return seating;
}

} // namespace fusion
