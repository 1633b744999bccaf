#include "core/protocol/fitting/steps.h"

#include <algorithm>

namespace fusion {
namespace {

void makeUserText(Message& system) {
    for (Part& part : system.parts) {
        if (auto* text = part.as<TextPart>())
            text->text = placeholder("system_message", text->text);
    }
    system.speaker = Speaker::User;
    system.extras = {};
}

bool saysNothing(const Message& message) {
    return std::ranges::all_of(message.parts, [](const Part& part) { return part.as<ReasoningPart>() != nullptr; });
}

} // namespace

void addInstruction(std::vector<Message>& messages, std::string text) {
    const auto afterSystem =
        std::ranges::find_if(messages, [](const Message& message) { return message.speaker != Speaker::System; });
    messages.insert(afterSystem, textMessage(Speaker::System, std::move(text)));
}

void fitSpeakers(FittedRequest& request, const Target& target) {
    // Messages has no mode for JSON without a schema.
    if (target.protocol == Protocol::Messages && request.format.kind == OutputFormat::Kind::JsonObject)
        addInstruction(request.messages, placeholder("json_only"));

    const bool noSystem = request.dialect.needs(Adjustment::NoSystemRole);
    const bool merges = noSystem || request.dialect.needs(Adjustment::MergeMessages);
    std::vector<Message> fitted;
    fitted.reserve(request.messages.size());
    for (Message& message : request.messages) {
        if (saysNothing(message))
            continue;
        const bool leading = fitted.empty() || fitted.back().speaker == Speaker::System;
        if (message.speaker == Speaker::System && (!leading || noSystem))
            makeUserText(message);
        if (!fitted.empty() && fitted.back().speaker == message.speaker && (leading || merges))
            std::ranges::move(message.parts, std::back_inserter(fitted.back().parts));
        else
            fitted.push_back(std::move(message));
    }
    // Only Chat takes a system prompt with nothing after it.
    if (fitted.size() == 1 && fitted[0].speaker == Speaker::System && target.protocol != Protocol::Chat)
        makeUserText(fitted[0]);
    request.messages = std::move(fitted);
}

} // namespace fusion
