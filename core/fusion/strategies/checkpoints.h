#pragma once

#include "core/fusion/strategies/strategy.h"

// The steps that strategies share, for a panel's second look at what the acting model does.
namespace fusion {

bool holdsEdit(const Reply& reply);

/// Whether tool results have failed often enough in a row to call the turn's checkpoint.
bool failuresNeedAdvice(const Situation& now);

/// The text that puts a held reply before a reader: "worker", "reviewer" or "judge".
std::string aboutDraft(std::string_view reader, const Reply& draft);
/// The task of a tool loop, and then the subject.
std::string withTask(const Situation& now, const std::string& subject);

/// After a round of advisers: the acting model answers with their advice. If too few gave any, its draft goes out,
/// or it answers alone.
Step answerWithAdvice(const Situation& now, std::string occasion = {});
/// After the acting model's last round: its reply, or its draft if it failed to write another.
Step deliverAnswerOrDraft(const Situation& now);

} // namespace fusion
