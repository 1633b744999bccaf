#pragma once

#include "core/chat/protocol.h"
#include "core/text/json.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace fusion {

/// Fields of a wire object that the neutral types do not model. A codec writes them out again only
/// if they came from its own protocol.
struct Extras {
    Protocol protocol = Protocol::Chat;
    json::object fields;

    bool operator==(const Extras& other) const {
        return fields == other.fields && (fields.empty() || protocol == other.protocol);
    }
};

struct Part;

struct TextPart {
    std::string text;

    bool operator==(const TextPart&) const = default;
};

/// Either `url`, or `mediaType` with `base64`.
struct ImagePart {
    std::string url;
    std::string mediaType;
    std::string base64;

    bool operator==(const ImagePart&) const = default;
};

/// A model's thinking. Signatures and encrypted forms travel in the part's extras.
struct ReasoningPart {
    std::string text;
    /// The model that wrote it, as provider/id, and the only one that may get it back. Empty in a
    /// client's history, where nobody knows.
    std::string issuer;

    bool operator==(const ReasoningPart&) const = default;
};

struct ToolCall {
    std::string id; ///< As the client knows it: unique in its conversation.
    std::string name;
    std::string toolNamespace;
    std::string arguments; ///< JSON text, or raw text for a custom tool.
    bool custom = false;
    std::string issuer;     ///< The model that made the call, as provider/id, where known.
    std::string upstreamId; ///< The id that the issuer gave it, where that differs.
    bool ownItem = false;   ///< Responses has an item type for calls of this tool, such as `shell_call`.

    bool operator==(const ToolCall&) const = default;
};

struct ToolResult {
    std::string callId;
    std::vector<Part> content;
    bool failed = false;

    bool operator==(const ToolResult&) const;
};

/// What the gateway could read of an attached file.
struct FileText {
    std::string text;
    std::string fault;         ///< A sentence about the file, if some of it has no text.
    std::int64_t pictures = 0; ///< Its pages without text, or 1 if it is an image.

    bool operator==(const FileText&) const = default;
};

/// A file, or a kind of content that only one protocol has. All of it is in the part's extras.
struct OpaquePart {
    std::optional<FileText> file;
    bool isItem = false; ///< In Responses it stands beside the messages, not inside one.

    bool operator==(const OpaquePart&) const = default;
};

struct Part {
    std::variant<TextPart, ImagePart, ReasoningPart, ToolCall, ToolResult, OpaquePart> content;
    Extras extras;

    template <typename Kind>
    const Kind* as() const {
        return std::get_if<Kind>(&content);
    }
    template <typename Kind>
    Kind* as() {
        return std::get_if<Kind>(&content);
    }

    bool operator==(const Part&) const = default;
};

inline bool ToolResult::operator==(const ToolResult&) const = default;

enum class Speaker { System, User, Assistant };

/// Tool results are parts of a user's message. All that a model wrote in one reply is one message.
struct Message {
    Speaker speaker = Speaker::User;
    std::vector<Part> parts;
    Extras extras;

    bool operator==(const Message&) const = default;
};

Message textMessage(Speaker speaker, std::string text);

/// The text parts, with the separator between them.
std::string textOf(const std::vector<Part>& parts, std::string_view separator = "\n\n");

/// Whether only a model with vision can take all of them.
bool showsPictures(const std::vector<Part>& parts);

template <typename Kind>
bool holds(const std::vector<Part>& parts) {
    return std::ranges::any_of(parts, [](const Part& part) { return part.as<Kind>() != nullptr; });
}

} // namespace fusion
