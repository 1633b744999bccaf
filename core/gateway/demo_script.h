#pragma once

#include "core/chat/request.h"
#include "core/runs/run.h"

// What the demo's models say. The texts are in resources/demo.
namespace fusion {

/// The question that the scripted models answer on this route, in the user's language.
std::string demoQuestion(std::string_view route = route::fast);

struct DemoScript {
    std::string text;
    Milliseconds thinkingTime{};
};

/// A voter gets the same request as a lone model, so the script goes by the seat that waits for the reply,
/// in one of the runs in flight.
DemoScript demoScript(const Request& request, const std::map<std::string, Run>& liveRuns);

} // namespace fusion
