#include "core/fusion/strategies/strategy.h"

#include "core/text/text.h"

namespace fusion {

Step& Step::degrade(std::string why) {
    notes.emplace_back(event::Degraded{});
    notes.emplace_back(event::Warned{std::move(why)});
    return *this;
}

Step nextStep(const Situation& now) {
#define FUSION_STRATEGY_FUNCTION(name, ...) &strategies::name,
    static constexpr std::array functions{FUSION_STRATEGIES(FUSION_STRATEGY_FUNCTION)};
#undef FUSION_STRATEGY_FUNCTION
    return functions.at(std::ranges::find(strategySpecs, now.panel.strategy) - strategySpecs.begin())(now);
}

Deliver outcomeOf(const RoundResult& round) {
    if (!round.answers.empty())
        return {round.answers.front()};
    return {std::unexpected(round.error.value_or(Error{.message = Text::tr("The model wrote no answer.")}))};
}

} // namespace fusion
