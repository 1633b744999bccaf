#include "core/fusion/turn/turn.h"

#include "core/text/strings.h"

#include <ranges>

namespace fusion {
namespace {

/// Reads user messages in order, and keeps the human text that nothing has answered or replaced yet.
class InputReader {
public:
    void read(const Message& message) {
        // What shares a message with a tool's output is the client's, such as the body of a skill.
        bool besideOutput = false;
        for (const Part& part : message.parts) {
            const auto* text = part.as<TextPart>();
            MarkedText marked = text ? readMarks(text->text) : MarkedText();
            const bool ofCommand = text && !isReminder(text->text) && std::exchange(afterCommand_, false);
            if (part.as<ToolResult>() || marked.origin == TextOrigin::ToolOutput ||
                marked.origin == TextOrigin::Summary) {
                summarised_ = summarised_ || marked.origin == TextOrigin::Summary;
                afterCommand_ = false;
                besideOutput = marked.origin != TextOrigin::Summary;
                texts_.clear();
                anyInput_ = false;
            } else if (marked.origin == TextOrigin::Interruption) {
                besideOutput = false;
            } else if (marked.origin == TextOrigin::Command && !besideOutput) {
                afterCommand_ = anyInput_ = true;
                texts_.push_back(std::move(marked.human));
            } else if (marked.origin == TextOrigin::Human && !besideOutput && !ofCommand) {
                anyInput_ = true;
                if (!marked.human.empty())
                    texts_.push_back(std::move(marked.human));
            } else if (ofCommand && isCommandOutput(text->text)) {
                // The client has carried that command out, so it is no part of the question.
                texts_.pop_back();
            }
        }
    }

    std::optional<std::string> humanText() const {
        return anyInput_ ? std::optional(joined(texts_, "\n\n")) : std::nullopt;
    }

    bool summarised() const { return summarised_; }

private:
    std::vector<std::string> texts_;
    bool anyInput_ = false;
    bool afterCommand_ = false;
    bool summarised_ = false;
};

} // namespace

std::optional<std::string> humanTextOf(const Message& message) {
    InputReader reader;
    reader.read(message);
    return reader.humanText();
}

std::vector<RecordedToolResult> newestToolResults(const Request& request) {
    const auto messages = request.messages | std::views::reverse;
    const auto newestInput = std::ranges::find(messages, Speaker::User, &Message::speaker);
    const auto reply = std::ranges::find(newestInput, messages.end(), Speaker::Assistant, &Message::speaker);
    std::vector<RecordedToolResult> results;
    for (const Message& message : std::ranges::subrange(reply.base(), request.messages.end())) {
        for (const Part& part : message.parts) {
            if (const auto* result = part.as<ToolResult>())
                results.push_back({result->callId, textOf(result->content), isFailure(*result)});
        }
    }
    return results;
}

Turn readTurn(const Request& request, RouterScope scope) {
    const std::vector<Message>& messages = request.messages;
    const auto spokenBy = [&](std::size_t index, Speaker speaker) { return messages[index].speaker == speaker; };
    // A last message from the assistant is the start of the reply that the client wants.
    std::size_t end = messages.size();
    while (end > 0 && !spokenBy(end - 1, Speaker::User))
        --end;
    std::size_t start = end;
    while (start > 0 && !spokenBy(start - 1, Speaker::Assistant))
        --start;

    InputReader newest;
    for (std::size_t index = start; index < end; ++index) {
        if (spokenBy(index, Speaker::User))
            newest.read(messages[index]);
    }
    std::optional<std::string> human = newest.humanText();

    Turn turn{.sideJob = findSideJob(request), .ids = readClientIds(request.headers)};
    if (turn.sideJob)
        turn.kind = RequestKind::SideJob;
    else if (!human && end > 0)
        turn.kind = RequestKind::ToolStep;
    turn.humanText = std::move(human).value_or("");
    if (turn.humanText.contains("\n\n") && spokenBy(0, Speaker::System))
        turn.humanText = std::string(withoutSystemEcho(turn.humanText, textOf(messages.front().parts)));
    if (start > 0 || newest.summarised())
        turn.followUp = turn.humanText;
    while (turn.kind == RequestKind::HumanTurn && scope == RouterScope::All && start-- > 0) {
        if (const auto earlier = spokenBy(start, Speaker::User) ? humanTextOf(messages[start]) : std::nullopt)
            turn.humanText.append("\n\n").append(*earlier);
    }
    return turn;
}

} // namespace fusion
