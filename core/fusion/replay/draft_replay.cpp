#include "core/fusion/replay/draft_replay.h"

#include "core/budget/prices.h"
#include "core/fusion/routing/model_names.h"
#include "core/fusion/routing/router.h"
#include "core/fusion/seating/typical_cost.h"
#include "core/runs/run.h"

#include <QtConcurrentMap>

#include <ranges>

namespace fusion {
namespace {

/// A turn's tokens as those of the model that answered, and of one worker.
struct TurnTokens {
    Usage answer;
    Usage worker;
};

TurnTokens tokensOf(const PastTurn& turn) {
    TurnTokens tokens{.worker = {.input = turn.promptTokens, .output = TypicalCost::outputTokens}};
    std::vector<Usage> workers;
    for (const auto& [role, usage] : turn.usage) {
        if (isWorker(role))
            workers.push_back(usage);
        else
            tokens.answer += usage;
    }
    if (workers.empty())
        return tokens;
    std::ranges::sort(workers, {}, &Usage::total);
    tokens.worker = workers[(workers.size() - 1) / 2];
    // In a vote a worker answered.
    if (tokens.answer.total() == 0)
        tokens.answer = workers.back();
    return tokens;
}

bool isByKeyword(const RouteDecision& decision) {
    return isFused(decision.route) && !decision.keyword.empty() && decision.rule != RouteRule::Prefix;
}

/// What the router makes of a turn: today, in the draft, and in the draft without the keyword that called its panel.
struct Routings {
    RouteDecision before;
    RouteDecision after;
    RouteDecision without;
};

Routings routingsOf(const PastTurn& turn, const Settings& current, const Settings& draft) {
    const auto routed = [&](const Settings& settings) {
        const std::string_view followUp = turn.followsAnswer ? turn.question : std::string_view();
        return turn.hasTools ? routeAgentText(turn.question, followUp, settings) : routeText(turn.question, settings);
    };
    Routings routings{.after = routed(draft)};
    const bool routesAlike = current.router == draft.router &&
                             std::ranges::equal(current.panels, draft.panels, {}, &PanelSpec::name, &PanelSpec::name);
    routings.before = routesAlike ? routings.after : routed(current);
    if (isByKeyword(routings.after)) {
        Settings without;
        without.router = draft.router;
        without.panels = draft.panels;
        for (const auto& list : panelKeywordLists)
            std::erase(without.router.*list.second, routings.after.keyword);
        routings.without = routed(without);
    }
    return routings;
}

/// One side of the comparison. The assigner runs once for each kind of turn.
class Replayer {
public:
    Replayer(const std::vector<ModelInfo>& models, const Settings& settings) : models_(models), settings_(settings) {}

    TurnOutcome outcomeOf(const PastTurn& turn, const RouteDecision& routed) {
        const auto [entry, isNew] = names_.try_emplace(turn.requestedModel);
        if (isNew)
            entry->second =
                resolveModelName(turn.requestedModel, models_, settings_).value_or(NamedModel{route::direct});
        const NamedModel& named = entry->second;
        if (named.model)
            return priced({route::direct}, {{{role::single}, *named.model}}, turn);
        const RouteDecision decision = named.route ? RouteDecision{*named.route} : routed;
        // In a coding agent the judge acts, whether or not a panel meets.
        const bool judgeAlone = turn.hasTools && !named.route && decision.route == route::single;
        return priced(decision, seated(judgeAlone ? role::judge : decision.route, turn.hasTools), turn);
    }

private:
    const std::vector<SeatedModel>& seated(const std::string& name, bool hasTools) {
        const auto [entry, isNew] = seatings_.try_emplace({name, hasTools});
        const PanelSpec* panel = settings_.panelNamed(name);
        if (isNew && name != route::direct) {
            entry->second = seatByScore(panel ? panelSeats(*panel, settings_) : std::vector{roleSeat(name, settings_)},
                                        Assigner(models_, settings_, {.tools = hasTools}));
        }
        return entry->second;
    }

    /// As in a typical request, the first two voters agree.
    TurnOutcome priced(const RouteDecision& decision, const std::vector<SeatedModel>& seats,
                       const PastTurn& turn) const {
        TurnOutcome outcome{decision};
        const TurnTokens tokens = tokensOf(turn);
        const bool workersAnswer = !seats.empty() && seats.front().seat.worker && seats.front().seat.answers;
        for (int place = 0; const auto& [seat, model] : seats) {
            outcome.models[seat.name] = model.name;
            if (++place > 2 && workersAnswer)
                continue;
            const bool answers = workersAnswer ? place == 1 : !seat.worker;
            const auto recorded = turn.usage.find(seat.name);
            const bool advised = !workersAnswer && recorded != turn.usage.end();
            const Usage& usage = answers ? tokens.answer : advised ? recorded->second : tokens.worker;
            outcome.dollars += costOf(usage, model.price, settings_.budget.unknownPrice).dollars;
        }
        return outcome;
    }

    const std::vector<ModelInfo>& models_;
    const Settings& settings_;
    std::map<std::string, NamedModel> names_;
    std::map<std::pair<std::string, bool>, std::vector<SeatedModel>> seatings_;
};

} // namespace

DraftReplay replayDraft(const std::vector<PastTurn>& turns, const std::vector<ModelInfo>& models,
                        const Settings& current, const Settings& draft) {
    Replayer before(models, current);
    Replayer after(models, draft);
    DraftReplay replay;
    // This runs in the global pool, whose threads could all be waiting here.
    QThreadPool pool;
    const auto allRoutings = QtConcurrent::blockingMapped<std::vector<Routings>>(
        &pool, turns, [&](const PastTurn& turn) { return routingsOf(turn, current, draft); });
    std::map<std::string, KeywordCost> byKeyword;
    for (const auto& [turn, routings] : std::views::zip(turns, allRoutings)) {
        const ReplayedTurn& replayed =
            replay.turns.emplace_back(turn.id, turn.startedAt, turn.question, before.outcomeOf(turn, routings.before),
                                      after.outcomeOf(turn, routings.after));
        replay.changedTurns += replayed.changes() ? 1 : 0;
        replay.dollarsBefore += replayed.before.dollars;
        replay.dollarsAfter += replayed.after.dollars;
        if (!isByKeyword(replayed.after.decision))
            continue;
        const std::string& keyword = replayed.after.decision.keyword;
        const TurnOutcome outcome = after.outcomeOf(turn, routings.without);
        KeywordCost& cost = byKeyword.try_emplace(keyword, keyword).first->second;
        ++cost.turns;
        cost.freedTurns += isFused(outcome.decision.route) ? 0 : 1;
        cost.saving += replayed.after.dollars - outcome.dollars;
    }
    std::ranges::copy(byKeyword | std::views::values, std::back_inserter(replay.keywords));
    std::ranges::stable_sort(replay.keywords, std::greater(), &KeywordCost::saving);
    return replay;
}

} // namespace fusion
