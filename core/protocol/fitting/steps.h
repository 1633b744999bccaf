#pragma once

#include "core/protocol/fitting/fitting.h"

// The steps of fitRequest(), in their order. What each does to a message depends only on the messages before it,
// so a history that grows keeps its start, and the provider's prompt cache keeps hitting.
namespace fusion {

/// Of the tools that a provider defines and the target lacks, turns into functions those that the client runs, and
/// leaves out the others.
Result<void> fitDefinedTools(FittedRequest& request, const Target& target);

/// Turns into plain functions the tools that the target cannot take.
Result<void> fitTools(FittedRequest& request, const Target& target);

/// Replays reasoning and signatures to their issuer alone, and fills in those that the target insists on.
void fitReasoning(FittedRequest& request, const Target& target);

/// Gives files and the content of other protocols a form that the target takes, or refuses them.
Result<void> fitContent(FittedRequest& request, const Target& target);

/// Puts each call's result directly after it, and gives both an id that the target takes.
void pairToolCalls(FittedRequest& request, const Target& target);

/// Makes one leading system message, and drops or merges the messages that the target would refuse.
void fitSpeakers(FittedRequest& request, const Target& target);

/// Of another protocol's extras keeps those that the target has too, and carries over or adds cache marks.
Result<void> fitExtras(FittedRequest& request, const Target& target);

inline bool isClaude(const Target& target) {
    return target.family == "claude";
}

inline bool takesCacheMarks(const Target& target, const Dialect& dialect) {
    return isClaude(target) && target.protocol != Protocol::Responses && !dialect.needs(Adjustment::NoCacheMarks);
}

/// Adds to the end of the system prompt.
void addInstruction(std::vector<Message>& messages, std::string text);

inline Part textPart(std::string text) {
    return {.content = TextPart{std::move(text)}};
}

} // namespace fusion
