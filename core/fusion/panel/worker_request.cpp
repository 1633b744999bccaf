#include "core/fusion/panel/worker_request.h"

#include "core/chat/tokens.h"
#include "core/fusion/panel/transcript.h"
#include "core/protocol/shapes.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

constexpr std::int64_t assumedWindow = 128'000;
// Estimates run low on code, so a fifth of the window stays free.
constexpr double usableShare = 0.8;

/// The images of the newest input. Older ones are only mentioned in the transcript.
std::vector<Part> newestImages(const Request& request) {
    std::vector<Part> images;
    for (const Message& message : newestInput(request.messages)) {
        for (const Part& part : message.parts) {
            const auto* result = part.as<ToolResult>();
            for (const Part& inner : result ? std::span(result->content) : std::span(&part, 1)) {
                if (inner.as<ImagePart>())
                    images.push_back({.content = inner.content});
            }
        }
    }
    return images;
}

std::string rolePrompt(const RoleSpec& spec) {
    const bool builtIn = std::ranges::contains(role::builtIn, spec.name) && !isActingSeat(spec.name);
    return std::string(trimmed(spec.prompt.empty() ? resourceText("prompts/" + (builtIn ? spec.name : "worker") + ".md")
                                                   : spec.prompt));
}

} // namespace

std::string workerInstructions(const SeatSpec& seat, RoundKind round, const Request& view) {
    if (round == RoundKind::Pick)
        return resourceText("prompts/picker_rules.md");
    const bool reviews = round == RoundKind::Review;
    const std::string rules = resourceText(reviews ? "prompts/reviewer_rules.md" : "prompts/worker_rules.md");
    return rolePrompt(seat.role) + "\n\n" +
           replaced(rules, "{role}", seat.role.name.empty() ? "adviser" : seat.role.name) +
           (view.tools.empty() || reviews ? "" : "\n" + resourceText("prompts/worker_in_tool_loop.md"));
}

WorkerRequest workerRequest(const SeatSpec& seat, std::string instructions, const Request& view, const ModelInfo& model,
                            const Settings& settings) {
    const std::int64_t window = model.contextWindow.value_or(assumedWindow);
    const std::int64_t output = std::min<std::int64_t>(settings.panel.maxTokens, window / 4);
    std::vector<Part> images = newestImages(view);
    const std::int64_t room = static_cast<std::int64_t>(static_cast<double>(window - output) * usableShare) -
                              estimateTokens(instructions) - (model.vision == false ? 0 : estimateTokens(images));
    Transcript transcript = transcriptOf(view, room);

    WorkerRequest asked{{.maxTokens = output,
                         .temperature = seat.role.temperature,
                         .reasoningEffort = seat.role.effort,
                         .effortByRole = true,
                         .stream = true,
                         .oneOff = true,
                         .extras = privacyFields(view.extras)},
                        transcript.questionCut};
    if (asked.questionCut) {
        asked.warnings.push_back(
            Text::tr("The question is too long for the context window of %1, which did not see its middle.")
                .arg(model.name));
    }
    if (model.vision == false && !images.empty())
        asked.warnings.push_back(
            Text::tr("%1 takes no images, so it did not see those of the question.").arg(model.name));

    Message question = textMessage(Speaker::User, std::move(transcript.text));
    std::ranges::move(images, std::back_inserter(question.parts));
    asked.request.messages.push_back(textMessage(Speaker::System, std::move(instructions)));
    asked.request.messages.push_back(std::move(question));
    if (const auto via = view.headers.find("x-fusion-via"); via != view.headers.end())
        asked.request.headers.insert(*via);
    return asked;
}

std::int64_t windowForQuestion(const Request& view, std::string_view instructions, const Settings& settings) {
    constexpr std::int64_t rounding = 32;
    const std::int64_t input =
        estimateTokens(instructions) + rounding + estimateTokens(newestImages(view)) + tokensForQuestion(view);
    const auto padded = static_cast<std::int64_t>(static_cast<double>(input) / usableShare);
    // The answer gets a quarter of the window at most, which is a third of the rest.
    return padded + std::min<std::int64_t>(settings.panel.maxTokens, padded / 3 + 1);
}

} // namespace fusion
