#pragma once

#include <array>
#include <string_view>

namespace fusion {

/// What the workers of a strategy do, which decides how they are seated and what they are shown.
enum class WorkerJob {
    None,
    Advise,       ///< They read a masked transcript, each in a role. The client never sees their text.
    AnswerWell,   ///< They get the client's own request, and automatic seats go to strong models.
    AnswerCheaply ///< The same, with cheap models.
};

/// A strategy NAME is the function `strategies::NAME`, in core/fusion/strategies/NAME.cpp.
// clang-format off
//       name     its workers    fewest workers, needs a judge
#define FUSION_STRATEGIES(ROW)            \
    ROW(solo,    None,          0, true)  \
    ROW(advise,  Advise,        1, true)  \
    ROW(review,  Advise,        1, true)  \
    ROW(vote,    AnswerWell,    1, false) \
    ROW(cascade, AnswerCheaply, 2, true)
// clang-format on

struct StrategySpec {
    std::string_view name;
    WorkerJob workerJob = WorkerJob::None;
    std::size_t fewestWorkers = 0;
    bool needsJudge = true;

    constexpr bool workersAnswer() const { return workerJob > WorkerJob::Advise; }
    bool operator==(const StrategySpec&) const = default;
};

#define FUSION_STRATEGY_SPEC(name, job, fewest, judge) StrategySpec{#name, WorkerJob::job, fewest, judge},
inline constexpr std::array strategySpecs{FUSION_STRATEGIES(FUSION_STRATEGY_SPEC)};
#undef FUSION_STRATEGY_SPEC

} // namespace fusion
