#include "core/fusion/panel/worker_request.h"

#include "core/chat/tokens.h"
#include "core/fusion/panel/transcript.h"
#include "core/text/strings.h"

namespace fusion {
namespace {

/// The images of the newest input. Older ones are only mentioned in the transcript.
std::vector<Part> newestImages(const Request& request) {
    std::vector<Part> images;
    for (const Message& message : request.messages) {
        if (message.speaker == Speaker::Assistant)
            images.clear();
        for (const Part& part : message.parts) {
            if (part.as<ImagePart>())
                images.push_back({.content = part.content});
        }
    }
    return images;
}

} // namespace

std::string rolePrompt(Role role, const Settings& settings) {
    const std::string& own = settings.roles.at(role).prompt;
    return std::string(trimmed(own.empty() ? resourceText("prompts/" + std::string(nameOf(role)) + ".md") : own));
}

Request workerRequest(Role role, const Request& original, const ModelInfo& model, const Settings& settings) {
    constexpr std::int64_t assumedWindow = 128'000;
    // Estimates run low on code, so a fifth of the window stays free.
    constexpr double usableShare = 0.8;

    std::string instructions =
        rolePrompt(role, settings) + "\n\n" + replaced(resourceText("prompts/worker_rules.md"), "{role}", nameOf(role));
    if (!original.tools.empty())
        instructions += "\n" + resourceText("prompts/worker_in_tool_loop.md");

    const std::int64_t window = model.contextWindow.value_or(assumedWindow);
    const std::int64_t output = std::min<std::int64_t>(settings.panel.maxTokens, window / 4);
    std::vector<Part> images = newestImages(original);
    const std::int64_t room = static_cast<std::int64_t>(static_cast<double>(window - output) * usableShare) -
                              estimateTokens(instructions) - (model.vision == false ? 0 : estimateTokens(images));

    Message question = textMessage(Speaker::User, transcriptOf(original, room));
    std::ranges::move(images, std::back_inserter(question.parts));
    Request request{.maxTokens = output, .temperature = settings.roles.at(role).temperature, .stream = true};
    request.messages = {textMessage(Speaker::System, std::move(instructions)), std::move(question)};
    if (const auto via = original.headers.find("x-fusion-via"); via != original.headers.end())
        request.headers.insert(*via);
    return request;
}

} // namespace fusion
