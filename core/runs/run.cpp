#include "core/runs/run.h"

namespace fusion {
namespace {

/// Adds one event to a run.
struct Fold {
    Run& run;
    Milliseconds at;

    void operator()(const event::Started& started) const { run.origin = started.origin; }
    void operator()(const event::ToolsReturned& returned) const { run.toolResults = returned.results; }

    void operator()(const event::Routed& routed) const {
        run.decision = routed.decision;
        run.route = routed.route;
        run.downgradeReason = routed.downgradeReason;
    }

    void operator()(const event::Assigned& assigned) const {
        for (const RoleChoice& choice : assigned.assignment) {
            std::erase_if(run.assignment, [&](const RoleChoice& earlier) { return earlier.role == choice.role; });
            run.assignment.push_back(choice);
            run.seats[choice.role].model = choice.model;
        }
    }

    void operator()(const event::RoundStarted& started) const {
        for (Round& earlier : run.rounds) {
            for (std::string& name : earlier.seats) {
                if (!std::ranges::contains(started.round.seats, name))
                    continue;
                Seat& again = run.seats[name];
                run.seats[draftSeat] = std::exchange(again, {.model = again.model});
                name = draftSeat;
            }
        }
        run.rounds.push_back(started.round);
    }

    void operator()(const event::SeatCalled& called) const { run.seats[called.seat].toolCalls = called.calls; }

    void operator()(const event::Weighed& weighed) const {
        run.seats[weighed.seat].stance = weighed.stance;
        run.seats[weighed.seat].finalAnswer = weighed.finalAnswer;
    }

    void operator()(const event::Decided& decided) const {
        if (decided.seat != run.actingSeat())
            run.answer.clear();
        run.decidedSeat = decided.seat;
        run.agreement = decided.agreement;
    }

    void operator()(const event::SeatTaken& taken) const {
        Seat& seat = run.seats[taken.seat];
        seat = {.model = taken.model,
                .prompt = taken.prompt,
                .attempts = std::move(seat.attempts),
                .usage = seat.usage,
                .cost = seat.cost,
                .startedAt = seat.startedAt};
        if (!isWorker(taken.seat)) {
            run.analysis.clear();
            run.answer.clear();
        }
    }

    void operator()(const event::SeatChanged& changed) const {
        Seat& seat = run.seats[changed.seat];
        seat.state = changed.state;
        if (changed.state == StageState::Running)
            seat.startedAt = seat.startedAt.value_or(at);
    }

    void operator()(const event::SeatWrote& wrote) const {
        Seat& seat = run.seats[wrote.seat];
        seat.firstTokenAt = seat.firstTokenAt.value_or(at);
        (wrote.reasoning ? seat.reasoning : seat.text) += wrote.text;
    }

    void operator()(const event::AttemptEnded& ended) const {
        Seat& seat = run.seats[ended.seat];
        seat.attempts.push_back(ended.attempt);
        seat.usage += ended.attempt.usage;
        seat.cost += ended.cost;
    }

    void operator()(const event::SeatEnded& ended) const {
        Seat& seat = run.seats[ended.seat];
        seat.state = ended.state;
        seat.cutOff = ended.cutOff;
        seat.error = ended.error;
        seat.endedAt = at;
    }

    void operator()(const event::Compared& compared) const {
        run.overlap = compared.overlap;
        run.judgeMode = compared.mode;
    }

    void operator()(const event::Degraded&) const { run.degraded = true; }
    void operator()(const event::AnalysisWrote& wrote) const { run.analysis += wrote.text; }
    void operator()(const event::AnswerWrote& wrote) const {
        if (wrote.replaces)
            run.answer.clear();
        run.answer += wrote.text;
    }
    void operator()(const event::ToolCalled& called) const { run.toolCalls.push_back(called.call); }
    void operator()(const event::Warned& warned) const { run.warnings.push_back(warned.message); }

    void operator()(const event::Ended& ended) const {
        run.status = ended.status;
        run.error = ended.error;
        for (auto& [name, seat] : run.seats) {
            if (seat.endedAt || seat.state == StageState::Skipped)
                continue;
            seat.state = seat.startedAt ? StageState::Cancelled : StageState::Skipped;
            if (seat.startedAt)
                seat.endedAt = at;
        }
    }
};

} // namespace

void Run::apply(const RunEvent& event) {
    if (id.empty())
        id = event.runId;
    duration = event.at;
    std::visit(Fold{*this, event.at}, event.what);
}

const Seat* Run::seat(std::string_view name) const {
    const auto found = seats.find(name);
    return found == seats.end() ? nullptr : &found->second;
}

std::string Run::actingSeat() const {
    if (!decidedSeat.empty())
        return decidedSeat;
    return seats.contains(role::single) ? role::single : role::judge;
}

std::vector<std::string> Run::seatOrder() const {
    std::vector<std::string> names;
    for (const Round& round : rounds)
        names.insert(names.end(), round.seats.begin(), round.seats.end());
    for (const RoleChoice& choice : assignment) {
        if (!std::ranges::contains(names, choice.role))
            names.push_back(choice.role);
    }
    std::erase_if(names, [this](const std::string& name) { return !seats.contains(name); });
    return names;
}

bool Run::hasRound(RoundKind kind) const {
    return std::ranges::contains(rounds, kind, &Round::kind);
}

bool Run::workersMet() const {
    return std::ranges::any_of(rounds, &Round::hasWorkers);
}

Usage Run::usage() const {
    Usage total;
    for (const auto& [name, taken] : seats)
        total += taken.usage;
    return total;
}

Cost Run::cost() const {
    Cost total;
    for (const auto& [name, taken] : seats)
        total += taken.cost;
    return total;
}

} // namespace fusion
