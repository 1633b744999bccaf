#include "ui/run_list/turn_feed.h"

#include "core/gateway/gateway_link.h"
#include "ui/run_list/run_feed.h"

namespace fusion {

TurnFeed::TurnFeed(GatewayLink& link, QObject* parent) : QObject(parent), link_(link) {
    const RunFeed& feed = RunFeed::of(link);
    const auto takeLiveRuns = [this, &feed] {
        for (const auto& run : feed.runs())
            take(*run);
    };
    takeLiveRuns();
    connect(&feed, &RunFeed::changed, this, [this](const Run& run, const RunEvent& event) {
        if (!onlyAddsText(event))
            take(run);
    });
    connect(&link, &GatewayLink::historyChanged, this, [this, takeLiveRuns] {
        turns_.clear();
        takeLiveRuns();
    });
}

TurnFeed::Turn& TurnFeed::use(const std::string& turnId) {
    constexpr std::size_t turnsKept = 50;
    if (const auto found = std::ranges::find(turns_, turnId, &Turn::id); found != turns_.end())
        turns_.splice(turns_.begin(), turns_, found);
    else
        turns_.push_front({turnId});
    if (turns_.size() > turnsKept)
        turns_.pop_back();
    return turns_.front();
}

void TurnFeed::want(const std::string& turnId) {
    if (use(turnId).whole)
        return;
    link_.turns({.turnId = turnId}).then(this, [this, turnId](const std::vector<TurnSummary>& found) {
        link_.steps(turnId).then(this, [this, turnId, found](std::vector<RunSummary> saved) {
            if (!found.empty())
                saved.insert(saved.begin(), found.front().first);
            takeSaved(turnId, std::move(saved));
        });
    });
}

void TurnFeed::take(const Run& run) {
    const std::string turnId = run.origin.turnId;
    Turn& turn = use(turnId);
    const auto known = std::ranges::find(turn.runs, run.id, &RunSummary::id);
    if (known != turn.runs.end()) {
        *known = summarise(run);
    } else {
        turn.runs.push_back(summarise(run));
        // Only a first run that is still going can have no later steps on disk.
        turn.whole = turn.whole || (run.id == turnId && run.status == RunStatus::Running);
        want(turnId);
    }
    if (turn.whole)
        emit changed(turnId);
}

void TurnFeed::takeSaved(const std::string& turnId, std::vector<RunSummary> saved) {
    Turn& turn = use(turnId);
    if (turn.whole)
        return;
    for (RunSummary& live : turn.runs) {
        if (const auto same = std::ranges::find(saved, live.id, &RunSummary::id); same != saved.end())
            *same = std::move(live);
        else
            saved.push_back(std::move(live));
    }
    turn.runs = std::move(saved);
    turn.whole = !turn.runs.empty();
    if (turn.whole)
        emit changed(turnId);
    else
        emit missing(turnId);
}

const std::vector<RunSummary>* TurnFeed::runsOf(const std::string& turnId) const {
    const auto found = std::ranges::find(turns_, turnId, &Turn::id);
    return found != turns_.end() && found->whole ? &found->runs : nullptr;
}

std::vector<TurnSummary> TurnFeed::turns() const {
    std::vector<TurnSummary> all;
    for (const Turn& turn : turns_) {
        if (turn.whole)
            all.push_back(summariseTurn(turn.runs));
    }
    std::ranges::sort(all, {}, [](const TurnSummary& turn) { return turn.first.startedAt; });
    return all;
}

} // namespace fusion
