#include "core/protocol/openai_shapes.h"

#include "core/protocol/reading/reply_decoder.h"

#include <algorithm>

namespace fusion {
namespace {

constexpr std::string_view dataScheme = "data:";
constexpr std::string_view base64Mark = ";base64,";

std::string_view openAiErrorType(const Error& error) {
    if (error.kind == ErrorKind::NoCredit || error.kind == ErrorKind::LimitReached)
        return "insufficient_quota";
    switch (error.status) {
    case 401: return "authentication_error";
    case 403: return "permission_error";
    case 429: return "rate_limit_error";
    default: return error.status < 500 ? "invalid_request_error" : "server_error";
    }
}

} // namespace

ImagePart imageFromUrl(std::string url) {
    const std::size_t mark = url.starts_with(dataScheme) ? url.find(base64Mark) : std::string::npos;
    if (mark == std::string::npos)
        return {.url = std::move(url)};
    ImagePart image{.mediaType = url.substr(dataScheme.size(), url.find(';') - dataScheme.size())};
    image.base64 = std::move(url.erase(0, mark + base64Mark.size()));
    return image;
}

std::string imageUrl(const ImagePart& image) {
    if (!image.url.empty())
        return image.url;
    return std::string(dataScheme).append(image.mediaType).append(base64Mark).append(image.base64);
}

ToolChoice::Mode readToolMode(Fields& fields) {
    return static_cast<ToolChoice::Mode>(fields.choice("tool_choice", {"auto", "none", "required"}));
}

std::string_view toolModeName(ToolChoice::Mode mode) {
    return mode == ToolChoice::Mode::Auto ? "auto" : mode == ToolChoice::Mode::None ? "none" : "required";
}

OutputFormat::Kind readFormatKind(Fields& format) {
    return static_cast<OutputFormat::Kind>(format.choice("type", {"text", "json_object", "json_schema"}));
}

void readSchemaFormat(Fields& fields, OutputFormat& format) {
    fields.require("schema");
    format.name = fields.text("name");
    format.schema = fields.object("schema");
    format.strict = fields.flag("strict");
}

json::object schemaFormat(OutputFormat format) {
    json::object object{{"name", format.name.empty() ? "output" : format.name}, {"schema", std::move(format.schema)}};
    if (format.strict)
        object["strict"] = *format.strict;
    return object;
}

void addSampling(json::object& body, const Request& request) {
    if (request.temperature)
        body["temperature"] = *request.temperature;
    if (request.topP)
        body["top_p"] = *request.topP;
    if (request.toolChoice.parallel)
        body["parallel_tool_calls"] = *request.toolChoice.parallel;
}

Usage readOpenAiUsage(const json::value& usage, const std::string& input, const std::string& output) {
    const json::value& details = member(usage, input + "_tokens_details");
    Usage read{
        .input = tokensAt(usage, input + "_tokens"),
        .cachedInput = std::max({tokensAt(details, "cached_tokens"), tokensAt(usage, "prompt_cache_hit_tokens"),
                                 tokensAt(usage, "cached_tokens"), tokensAt(usage, "cache_read_input_tokens")}),
        .cacheWrite = std::max(tokensAt(details, "cache_write_tokens"), tokensAt(usage, "cache_creation_input_tokens")),
        .output = tokensAt(usage, output + "_tokens"),
        .reasoning = tokensAt(member(usage, output + "_tokens_details"), "reasoning_tokens"),
        .reportedCost = reportedCostIn(usage),
        .hourCacheWrite = tokensAt(member(usage, "cache_creation"), "ephemeral_1h_input_tokens"),
    };
    // Some relays count the prompt as Anthropic does, without its cached parts.
    if (read.cachedInput + read.cacheWrite > read.input)
        read.input += read.cachedInput + read.cacheWrite;
    // Gemini and Grok count reasoning in the total alone.
    if (read.input > 0)
        read.output = std::max(read.output, tokensAt(usage, "total_tokens") - read.input);
    return read;
}

json::object openAiUsage(const Usage& usage, const std::string& input, const std::string& output) {
    json::object details{{"cached_tokens", usage.cachedInput}};
    if (usage.cacheWrite > 0)
        details["cache_write_tokens"] = usage.cacheWrite;
    json::object object;
    object[input + "_tokens"] = usage.input;
    object[output + "_tokens"] = usage.output;
    object["total_tokens"] = usage.total();
    object[input + "_tokens_details"] = std::move(details);
    object[output + "_tokens_details"] = json::object{{"reasoning_tokens", usage.reasoning}};
    return object;
}

json::object openAiErrorBody(const Error& error) {
    return {{"error", json::object{{"message", error.message},
                                   {"type", openAiErrorType(error)},
                                   {"param", error.field.empty() ? json::value() : json::value(error.field)},
                                   {"code", openAiErrorCode(error)}}}};
}

std::string_view openAiErrorCode(const Error& error) {
    switch (error.kind) {
    case ErrorKind::ContextOverflow: return "context_length_exceeded";
    case ErrorKind::Authentication: return "invalid_api_key";
    case ErrorKind::NoCredit: return "insufficient_quota";
    case ErrorKind::RateLimited: return "rate_limit_exceeded";
    case ErrorKind::NotFound:
        if (error.field == "previous_response_id")
            return "previous_response_not_found";
        return error.field == "model" ? "model_not_found" : "not_found";
    default: return nameOf(error.kind);
    }
}

std::int64_t unixSeconds(WallTime time) {
    return std::chrono::floor<std::chrono::seconds>(time.time_since_epoch()).count();
}

} // namespace fusion
