#include "core/fusion/seating/typical_cost.h"

#include "core/budget/prices.h"
#include "core/fusion/seating/assigner.h"
#include "core/text/text.h"

#include <ranges>

namespace fusion {

std::vector<SeatedModel> seatByScore(const std::vector<SeatSpec>& seats, const Assigner& assigner) {
    const Assignment assignment = assigner.assign(seats).value_or(Assignment());
    std::vector<SeatedModel> seated;
    for (const auto& [seat, choice] : std::views::zip(seats, assignment))
        seated.push_back({seat, assigner.find(choice.model).value()});
    return seated;
}

TypicalCost typicalCost(const std::vector<SeatedModel>& seated, const Settings& settings) {
    const auto advisers = std::ranges::count_if(seated, [](const SeatedModel& its) { return !its.seat.answers; });
    const bool workersAnswer = !seated.empty() && seated.front().seat.worker && seated.front().seat.answers;
    TypicalCost total;
    for (int place = 0; const auto& [seat, model] : seated) {
        const Usage usage{.input = TypicalCost::inputTokens + (seat.worker ? 0 : advisers * TypicalCost::outputTokens),
                          .output = TypicalCost::outputTokens};
        const double dollars = costOf(usage, model.price, settings.budget.unknownPrice).dollars;
        const bool onlyIfTheyDiffer = seat.worker ? isVoter(seat) && ++place > 2 : workersAnswer;
        total.usual += onlyIfTheyDiffer ? 0 : dollars;
        total.most += dollars;
        total.assumed = total.assumed || !model.price;
    }
    return total;
}

std::optional<TypicalCost> typicalCost(const std::vector<SeatSpec>& seats, const std::vector<ModelInfo>& models,
                                       const Settings& settings) {
    const std::vector<SeatedModel> seated = seatByScore(seats, Assigner(models, settings));
    return seated.empty() ? std::nullopt : std::optional(typicalCost(seated, settings));
}

std::string typicalAssumption() {
    return Text::tr("Typical means that each model reads %1 tokens and writes %2, with nothing cached.")
        .arg(TypicalCost::inputTokens, TypicalCost::outputTokens);
}

} // namespace fusion
