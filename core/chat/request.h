#pragma once

#include "core/chat/message.h"

#include <map>
#include <optional>

namespace fusion {

struct Tool {
    enum class Kind {
        Function,
        Custom,     ///< Takes raw text instead of JSON.
        ServerSide, ///< Defined by the provider, such as web search or a shell. Its definition is in the extras.
    };

    Kind kind = Kind::Function;
    std::string name;
    std::string toolNamespace;
    std::string description;
    json::value schema;
    Extras extras;
    bool foundBySearch = false; ///< A result in the history defines it, where its own protocol leaves it.

    bool operator==(const Tool&) const = default;
};

struct ToolChoice {
    enum class Mode { Auto, None, Required, Named };

    Mode mode = Mode::Auto;
    std::string name;
    std::optional<bool> parallel;

    bool operator==(const ToolChoice&) const = default;
};

struct OutputFormat {
    enum class Kind { Text, JsonObject, JsonSchema };

    Kind kind = Kind::Text;
    std::string name;
    json::value schema;
    std::optional<bool> strict;

    bool operator==(const OutputFormat&) const = default;
};

/// HTTP headers by their lower-case names.
using Headers = std::map<std::string, std::string, std::less<>>;

/// What a client asks of a model, in no protocol's terms.
struct Request {
    Protocol origin = Protocol::Chat;
    std::string model;
    std::vector<Message> messages; ///< The system prompt is its leading system messages.
    std::vector<Tool> tools;
    ToolChoice toolChoice;
    OutputFormat format;
    std::optional<std::int64_t> maxTokens;
    std::optional<double> temperature;
    std::optional<double> topP;
    std::vector<std::string> stop;
    std::string reasoningEffort; ///< Such as "low" or "high"; empty if the client named none.
    bool effortByRole = false;   ///< The settings chose it, so it is in no protocol's terms.
    bool stream = false;
    bool oneOff = false; ///< No later request will start with its messages, as with a worker's transcript.
    Headers headers;     ///< The client's, without its credentials.
    Extras extras;

    bool operator==(const Request&) const = default;
};

} // namespace fusion
