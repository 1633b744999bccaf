#pragma once

#include "tests/support/gateway_rig.h"

namespace fusion {

/// Changes to rigConfiguration() by which every model costs $100 a million input tokens, and this much for output.
inline std::string dearModels(std::string_view budget, double outputPrice = 0) {
    json::object models;
    for (const std::string& model : roleModels())
        models["fake/" + model] = {{"price", {{"input", 100}, {"output", outputPrice}}}};
    return writeJson(json::object{{"budget", parseJson(budget).value()}, {"models", std::move(models)}});
}

constexpr std::string_view fiveADay = R"({"daily_cost_limit": 5})";

/// At that price it is a $1 call.
inline std::string dollarQuestion(int number = 0) {
    return std::format("{:x<40000}", number);
}

inline void answerForADollar(FakeCall& call) {
    call.text("A").finish(StopReason::EndTurn, {.input = 10'000, .output = 1});
}

} // namespace fusion
