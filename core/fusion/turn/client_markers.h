#pragma once

#include "core/chat/request.h"

// How coding clients mark what no person wrote. Clients change these marks, so they are data:
// resources/client_markers.json.
namespace fusion {

enum class TextOrigin {
    Human,
    Injected,     ///< Project instructions, reminders and the like.
    ToolOutput,   ///< A tool's result, from a client that sends those as text.
    Interruption, ///< The person stopped the agent. What follows is theirs.
    Summary,      ///< It replaces the history after a compaction.
    Command,      ///< A slash command. The next block is the prompt that the client made of it.
};

struct MarkedText {
    TextOrigin origin = TextOrigin::Human;
    std::string human; ///< What the person wrote of it.

    bool isPersonal() const { return origin == TextOrigin::Human || origin == TextOrigin::Command; }
};

/// Reads one text block of a user's message.
MarkedText readMarks(std::string_view text);

/// Whether the block is one that a client may put between a slash command and its prompt.
bool isReminder(std::string_view text);
/// Whether the block holds the output of a command that the client carried out itself. Such a command has no prompt.
bool isCommandOutput(std::string_view text);

/// Without the closing paragraphs that only repeat the end of the system prompt, as aider's format reminder does.
std::string_view withoutSystemEcho(std::string_view text, std::string_view systemPrompt);

/// Without the reminders and the like that a client has put into it, and trimmed.
std::string withoutInjectedText(std::string_view text);

/// A block of the system prompt, without a first line that changes on every request and says nothing to a model.
std::string_view lastingSystemText(std::string_view text);

/// Whether this is what a client leaves of an old tool result to save room.
bool isClearedResult(std::string_view text);

/// The ids that a client gives in its headers. Each may be empty.
struct ClientIds {
    std::string conversation;
    std::string turn;
};

ClientIds readClientIds(const Headers& headers);

/// Whether the client is one that an overflow error does not make compact.
bool compactsOnlyByUsage(const Headers& headers);

/// Whether the request has a tool that edits files.
bool comesFromCodingAgent(const Request& request);
/// Of a client's own text, the part that comes from the user's project: its instructions, or an attached file.
std::string_view projectTextIn(std::string_view text);

/// Whether the call would change the user's files.
bool isEdit(const ToolCall& call);

/// Only the Messages protocol has a flag for a tool's failure. Other clients say it in the result's first words.
bool isFailure(const ToolResult& result);

} // namespace fusion
