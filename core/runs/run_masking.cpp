#include "core/runs/run_masking.h"

namespace fusion {
namespace {

/// Each text of a run that a client, a model or a provider wrote, except the question.
std::vector<std::string*> foreignTextsOf(Run& run) {
    std::vector<std::string*> texts{&run.origin.requestedModel, &run.analysis, &run.answer};
    const auto addError = [&](std::optional<Error>& error) {
        if (error)
            texts.insert(texts.end(), {&error->message, &error->log});
    };
    addError(run.error);
    for (auto& [role, seat] : run.seats) {
        texts.insert(texts.end(), {&seat.prompt, &seat.text, &seat.reasoning, &seat.finalAnswer});
        for (RecordedToolCall& call : seat.toolCalls)
            texts.push_back(&call.arguments);
        addError(seat.error);
        for (Attempt& attempt : seat.attempts)
            addError(attempt.error);
    }
    for (RecordedToolCall& call : run.toolCalls)
        texts.push_back(&call.arguments);
    for (std::string& warning : run.warnings)
        texts.push_back(&warning);
    return texts;
}

} // namespace

RunMasking::RunMasking(const Redactor& redactor, std::string requestBody) {
    FoundSecrets found;
    requestBody_ = redactor.mask(std::move(requestBody), &found);
    redactor_ = redactor.knowing(found);
}

Run RunMasking::masked(Run run) {
    if (!question_) {
        FoundSecrets found;
        question_ = redactor_.mask(std::move(run.origin.question), &found);
        redactor_ = redactor_.knowing(found);
    }
    run.origin.question = *question_;
    redactor_.maskTogether(foreignTextsOf(run));
    return run;
}

} // namespace fusion
