#include "ui/pipeline/seat_columns.h"

#include <ranges>

namespace fusion {
namespace {

/// Most steps of a tool loop never call their reviewers, who would flicker in and out at each one.
bool showsWorkers(const Run& run) {
    const bool mayMeet =
        run.rounds.empty() || (run.status == RunStatus::Running && run.origin.kind == RequestKind::HumanTurn);
    return run.workersMet() || (mayMeet && std::ranges::any_of(run.seats | std::views::keys, isWorker));
}

} // namespace

std::vector<SeatColumn> seatColumns(const Run& run) {
    // Beyond these, a round shares the column of the one before, so that the boxes stay readable.
    constexpr std::size_t mostWorkerColumns = 4;
    std::vector<SeatColumn> columns;
    std::optional<std::size_t> lastWorkers;
    for (const Round& round : run.rounds) {
        if (!round.hasWorkers() || lastWorkers != columns.size() - 1 || columns.size() < mostWorkerColumns)
            columns.emplace_back();
        std::ranges::copy(round.seats, std::back_inserter(columns.back()));
        if (round.hasWorkers())
            lastWorkers = columns.size() - 1;
    }

    std::vector<std::string> idle = run.seatOrder();
    std::erase_if(idle, [&](const std::string& seat) { return roundOf(run, seat).has_value(); });
    for (const std::string& seat : idle) {
        if (!isWorker(seat) || !showsWorkers(run))
            continue;
        if (!lastWorkers) {
            lastWorkers = columns.size();
            columns.emplace_back();
        }
        columns[*lastWorkers].push_back(seat);
    }
    for (const std::string& seat : idle) {
        if (!isWorker(seat))
            columns.push_back({seat});
    }
    std::erase(columns, SeatColumn());
    return columns;
}

std::vector<std::string> paneSeats(const Run& run) {
    std::vector<std::string> seats = run.seatOrder();
    std::erase_if(seats, [&](const std::string& seat) {
        const RoundKind round = roundOf(run, seat).value_or(RoundKind::Answer);
        return round == RoundKind::Answer || (round == RoundKind::Draft && !isDraft(run, seat));
    });
    return seats;
}

std::optional<RoundKind> roundOf(const Run& run, std::string_view seat) {
    for (const Round& round : run.rounds) {
        if (std::ranges::contains(round.seats, seat))
            return round.kind;
    }
    return std::nullopt;
}

bool isDraft(const Run& run, std::string_view seat) {
    return seat == draftSeat || (roundOf(run, seat) == RoundKind::Draft && showsWorkers(run));
}

} // namespace fusion
