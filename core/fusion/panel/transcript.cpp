#include "core/fusion/panel/transcript.h"

#include "core/chat/tokens.h"
#include "core/fusion/turn/client_markers.h"
#include "core/text/strings.h"

#include <ranges>

namespace fusion {
namespace {

constexpr std::int64_t tokensPerResult = 1500;
constexpr std::int64_t tokensPerCall = 500;

struct SortedConversation {
    std::vector<std::string> clientInstructions;
    std::vector<std::string> projectInstructions;
    std::vector<std::string> history;
    std::vector<std::string> newest;
};

std::string transcriptEntry(const Part& part, Speaker speaker, std::int64_t resultTokens) {
    if (const auto* text = part.as<TextPart>()) {
        constexpr std::array labels{"[system]\n", "[user]\n", "[assistant]\n"};
        return labels.at(static_cast<std::size_t>(speaker)) + text->text;
    }
    if (const auto* call = part.as<ToolCall>())
        return "[assistant calls " + call->name + "]\n" + shortened(call->arguments, tokensPerCall);
    if (const auto* result = part.as<ToolResult>()) {
        return (result->failed ? "[tool failed]\n" : "[tool result]\n") +
               shortened(textOf(result->content), resultTokens) +
               (holds<ImagePart>(result->content) ? "\n[image]" : "");
    }
    return part.as<ImagePart>() ? "[image]" : "";
}

/// A checkpoint is there to show the workers what the agent has read, so its results share most of the room.
std::int64_t tokensForEachResult(const std::vector<Message>& messages, std::int64_t room) {
    std::vector<std::int64_t> sizes;
    bool midTurn = false;
    for (const Message& message : messages) {
        midTurn = midTurn && message.speaker != Speaker::Assistant;
        for (const Part& part : message.parts) {
            if (const auto* result = part.as<ToolResult>()) {
                sizes.push_back(estimateTokens(result->content));
                midTurn = true;
            }
        }
    }
    return midTurn ? std::max(tokensPerResult, fairShare(std::move(sizes), room / 2)) : tokensPerResult;
}

constexpr std::int64_t mostLeastContext = 1000;

/// With `enough`, the history stops once it has that many tokens.
SortedConversation sortConversation(const std::vector<Message>& messages, std::int64_t resultTokens,
                                    std::optional<std::int64_t> enough = {}) {
    const auto byAssistant = [](const Message& message) { return message.speaker == Speaker::Assistant; };
    const auto firstReply = std::ranges::find_if(messages, byAssistant);
    const auto afterLastReply = messages.begin() + (newestInput(messages).data() - messages.data());

    SortedConversation sorted;
    for (auto message = messages.begin(); message != messages.end(); ++message) {
        for (const Part& part : message->parts) {
            const auto* text = part.as<TextPart>();
            const bool isNewest = message >= afterLastReply && message->speaker == Speaker::User;
            if (text && message->speaker == Speaker::System && message < firstReply) {
                if (const std::string_view lasting = lastingSystemText(text->text); !lasting.empty())
                    sorted.clientInstructions.emplace_back(lasting);
            } else if (text && message < firstReply && !readMarks(text->text).isPersonal()) {
                sorted.projectInstructions.push_back(text->text);
            } else if (text && isNewest) {
                sorted.newest.push_back(text->text);
            } else if (enough.value_or(1) > 0 && (!isNewest || !part.as<ImagePart>())) {
                std::string entry = transcriptEntry(part, message->speaker, resultTokens);
                if (enough)
                    *enough -= estimateTokens(entry);
                if (!entry.empty())
                    sorted.history.push_back(std::move(entry));
            }
        }
    }
    return sorted;
}

std::string newestHistory(std::vector<std::string> entries, std::int64_t tokens) {
    constexpr std::int64_t smallestUsefulPart = 100;
    std::vector<std::string> kept;
    for (std::string& entry : entries | std::views::reverse) {
        std::int64_t size = estimateTokens(entry);
        if (tokens < std::min(size, smallestUsefulPart)) {
            kept.emplace_back("[… older messages left out …]");
            break;
        }
        if (size > tokens) {
            entry = shortened(entry, tokens);
            size = estimateTokens(entry);
        }
        kept.push_back(std::move(entry));
        tokens -= size + 1;
    }
    std::ranges::reverse(kept);
    return joined(kept, "\n\n");
}

void addTaggedBlock(std::string& transcript, std::string_view tag, std::string_view text) {
    if (text.empty())
        return;
    transcript.append(transcript.empty() ? "<" : "\n\n<").append(tag).append(">\n");
    transcript.append(text).append("\n</").append(tag).append(">");
}

/// What the rest keeps beside the longest question, since a question makes little sense with none of it.
std::int64_t leastContext(const SortedConversation& sorted) {
    std::int64_t tokens = 0;
    for (const auto* texts : {&sorted.clientInstructions, &sorted.projectInstructions, &sorted.history}) {
        for (const std::string& text : *texts)
            tokens += tokens < mostLeastContext ? estimateTokens(text) : 0;
    }
    return std::min(tokens, mostLeastContext);
}

} // namespace

std::span<const Message> newestInput(const std::vector<Message>& messages) {
    std::span<const Message> input(messages);
    if (!input.empty() && input.back().speaker == Speaker::Assistant)
        input = input.first(input.size() - 1);
    const auto lastReply = std::ranges::find(input | std::views::reverse, Speaker::Assistant, &Message::speaker);
    return {lastReply.base(), input.end()};
}

std::int64_t tokensForQuestion(const Request& request) {
    const SortedConversation sorted = sortConversation(request.messages, tokensPerResult, mostLeastContext);
    return estimateTokens(joined(sorted.newest, "\n\n")) + leastContext(sorted);
}

Transcript transcriptOf(const Request& request, std::int64_t tokens) {
    constexpr std::int64_t leastRoom = 200;
    SortedConversation sorted = sortConversation(request.messages, tokensForEachResult(request.messages, tokens));
    const std::string wholeProject = joined(sorted.projectInstructions, "\n\n");
    const std::string wholeClient = joined(sorted.clientInstructions, "\n\n");
    const std::int64_t context = estimateTokens(wholeProject) + estimateTokens(wholeClient);
    std::int64_t left = std::max(tokens, leastRoom);
    const auto take = [&](const std::string& text, std::int64_t most) {
        std::string taken = shortened(text, most);
        left -= estimateTokens(taken);
        return taken;
    };

    const bool hasHistory = !sorted.history.empty();
    const std::string question = joined(sorted.newest, "\n\n");
    const std::int64_t questionRoom = left - std::min(leastContext(sorted), left / 4);
    const bool cut = estimateTokens(question) > questionRoom;
    std::string newest = take(question, questionRoom);
    if (context == 0 && !hasHistory)
        return {std::move(newest), cut};
    const std::string project = take(wholeProject, left / 2);
    const std::string client = take(wholeClient, hasHistory ? left / 2 : left);
    const std::string history = newestHistory(std::move(sorted.history), left);
    constexpr std::size_t roomForTags = 200;
    Transcript transcript{.questionCut = cut};
    transcript.text.reserve(client.size() + project.size() + history.size() + newest.size() + roomForTags);
    addTaggedBlock(transcript.text, "client_instructions", client);
    addTaggedBlock(transcript.text, "project_instructions", project);
    addTaggedBlock(transcript.text, "conversation", history);
    addTaggedBlock(transcript.text, "latest_request", newest);
    return transcript;
}

} // namespace fusion
