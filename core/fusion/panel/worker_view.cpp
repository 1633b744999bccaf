#include "core/fusion/panel/worker_view.h"

#include "core/config/secrets/redactor.h"
#include "core/fusion/panel/attachments.h"
#include "core/fusion/turn/client_markers.h"

namespace fusion {
namespace {

/// A file in a tool's result comes to stand after the result, where it is not shortened as results are.
std::vector<Part> withAttachmentsRead(std::vector<Part> parts, std::vector<std::string>& warnings) {
    std::vector<Part> read;
    const auto addAttachment = [&](const Part& attachment) {
        ReadAttachment file = readAttachment(attachment);
        std::ranges::move(file.parts, std::back_inserter(read));
        if (!file.warning.empty() && !std::ranges::contains(warnings, file.warning))
            warnings.push_back(std::move(file.warning));
    };
    for (Part& part : parts) {
        std::vector<Part> attachments;
        if (auto* result = part.as<ToolResult>()) {
            std::ranges::copy_if(result->content, std::back_inserter(attachments), isAttachment);
            std::erase_if(result->content, isAttachment);
        }
        if (isAttachment(part))
            addAttachment(part);
        else
            read.push_back(std::move(part));
        std::ranges::for_each(attachments, addAttachment);
    }
    return read;
}

void collectTexts(std::vector<Part>& parts, std::vector<std::string*>& texts) {
    for (Part& part : parts) {
        if (auto* text = part.as<TextPart>())
            texts.push_back(&text->text);
        else if (auto* call = part.as<ToolCall>())
            texts.push_back(&call->arguments);
        else if (auto* result = part.as<ToolResult>())
            collectTexts(result->content, texts);
    }
}

} // namespace

void dropClientBoilerplate(Request& request) {
    if (!comesFromCodingAgent(request))
        return;
    for (Message& message : request.messages) {
        for (Part& part : message.parts) {
            auto* text = message.speaker == Speaker::Assistant ? nullptr : part.as<TextPart>();
            if (text && (message.speaker == Speaker::System || readMarks(text->text).origin == TextOrigin::Injected))
                text->text = std::string(projectTextIn(text->text));
        }
        std::erase_if(message.parts,
                      [](const Part& part) { return part.as<TextPart>() && part.as<TextPart>()->text.empty(); });
    }
}

WorkerView workerViewOf(Request request, const SettingsVersion& settings) {
    WorkerView view{withFilesRead(std::move(request))};
    std::vector<std::string*> texts;
    for (Message& message : view.request.messages) {
        std::erase_if(message.parts, [](const Part& part) { return part.as<ReasoningPart>() != nullptr; });
        if (message.speaker != Speaker::Assistant)
            message.parts = withAttachmentsRead(std::move(message.parts), view.warnings);
        collectTexts(message.parts, texts);
    }
    Redactor::of(settings).maskTogether(texts);
    return view;
}

} // namespace fusion
