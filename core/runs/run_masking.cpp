#include "core/runs/run_masking.h"

#include "core/chat/document_text.h"
#include "core/chat/tokens.h"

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
    for (RecordedToolResult& result : run.toolResults)
        texts.push_back(&result.text);
    for (std::string& warning : run.warnings)
        texts.push_back(&warning);
    return texts;
}

/// Masks the text files that a request holds in base64, and tells whether any had a secret.
bool maskAttachedText(json::value& value, const Redactor& redactor, FoundSecrets& found) {
    bool changed = false;
    if (json::array* items = value.if_array()) {
        for (json::value& item : *items)
            changed = maskAttachedText(item, redactor, found) || changed;
    }
    if (!value.is_object())
        return changed;
    for (auto& entry : value.get_object()) {
        json::string* data = entry.value().if_string();
        if (!data || (entry.key() != "file_data" && (entry.key() != "data" || stringAt(value, "type") != "base64"))) {
            changed = maskAttachedText(entry.value(), redactor, found) || changed;
            continue;
        }
        const std::size_t start = data->find(',') + 1; // After the head of a data URL, if it is one.
        const auto text =
            readPlainText(QByteArray::fromBase64(QByteArray(data->subview(start).data(), data->size() - start)))
                .transform(&DocumentText::whole);
        if (const auto masked = text.transform([&](const std::string& plain) { return redactor.mask(plain, &found); });
            masked != text) {
            data->replace(start, data->size() - start, QByteArray::fromStdString(*masked).toBase64().toStdString());
            changed = true;
        }
    }
    return changed;
}

} // namespace

RunMasking::RunMasking(const Redactor& redactor, std::string requestBody) {
    FoundSecrets found;
    if (QByteArrayView(requestBody).contains("\"base64\"") || QByteArrayView(requestBody).contains("\"file_data\"")) {
        if (auto document = parseJson(requestBody); document && maskAttachedText(*document, redactor, found))
            requestBody = writeJson(*document);
    }
    requestBody_ = redactor.knowing(found).mask(std::move(requestBody), &found);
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
    // Only now, because half a secret is not recognised.
    for (RecordedToolResult& result : run.toolResults)
        result.text = shortened(result.text, keptResultTokens);
    // A final answer is shortened and respelled, so a secret in it may no longer be recognised.
    const auto wasMasked = [](const std::string& text) { return text.contains(placeholderStart); };
    for (auto& [name, seat] : run.seats) {
        if (!seat.finalAnswer.empty() &&
            (wasMasked(seat.text) || std::ranges::any_of(seat.toolCalls, wasMasked, &RecordedToolCall::arguments)))
            seat.finalAnswer.clear();
    }
    return run;
}

} // namespace fusion
