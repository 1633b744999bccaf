#include "core/chat/tokens.h"

#include "core/text/strings.h"

#include <cstring>
#include <numeric>
#include <ranges>

namespace fusion {
namespace {

constexpr std::int64_t tokensPerImage = 1200;
constexpr std::int64_t tokensPerMessage = 4;

template <typename Bytes>
std::size_t bytesWithin(const Bytes& bytes, std::int64_t tokens) {
    std::size_t count = 0;
    std::int64_t left = tokens * quartersPerToken;
    for (const char byte : bytes) {
        left -= quarterTokens(byte);
        if (left < 0)
            break;
        ++count;
    }
    return count;
}

std::int64_t tokensInStrings(const json::value& value, bool withEncoded);

std::int64_t tokensInStrings(const json::object& members, bool withEncoded) {
    std::int64_t tokens = 0;
    for (const auto& entry : members)
        tokens += tokensInStrings(entry.value(), withEncoded);
    return tokens;
}

std::int64_t tokensInStrings(const json::value& value, bool withEncoded) {
    if (const json::string* text = value.if_string())
        return withEncoded || !isEncodedData(*text) ? estimateTokens(*text) : 0;
    if (const json::object* members = value.if_object())
        return tokensInStrings(*members, withEncoded);
    std::int64_t tokens = 0;
    if (const json::array* items = value.if_array()) {
        for (const json::value& item : *items)
            tokens += tokensInStrings(item, withEncoded);
    }
    return tokens;
}

std::int64_t tokensInOpaque(const Part& part) {
    const std::optional<FileText>& file = part.as<OpaquePart>()->file;
    return tokensInStrings(part.extras.fields, false) +
           (file ? estimateTokens(file->text) + file->pictures * tokensPerImage : 0);
}

std::int64_t attachmentTokensIn(const std::vector<Part>& parts) {
    // A file that is given by a link or an id shows no size, and one page of a PDF can take this much.
    constexpr std::int64_t leastTokensPerFile = 3000;
    std::int64_t tokens = 0;
    for (const Part& part : parts) {
        if (const auto* result = part.as<ToolResult>())
            tokens += attachmentTokensIn(result->content);
        if (!part.as<OpaquePart>())
            continue;
        const std::int64_t written = tokensInStrings(part.extras.fields, true);
        const bool isFile = std::ranges::any_of(std::array{"file", "file_id", "file_url", "file_data", "source"},
                                                [&](const char* key) { return part.extras.fields.contains(key); });
        const std::int64_t counted = tokensInOpaque(part);
        tokens += std::max({written, isFile ? leastTokensPerFile : 0, counted}) - counted;
    }
    return tokens;
}

} // namespace

bool isEncodedData(std::string_view text) {
    constexpr std::size_t sample = 256;
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=-_";
    const std::string_view start = text.substr(0, sample);
    return (start.starts_with("data:") && start.contains(";base64,")) ||
           (start.size() == sample && start.find_first_not_of(alphabet) == std::string_view::npos);
}

std::int64_t attachmentTokens(const Request& request) {
    std::int64_t tokens = 0;
    for (const Message& message : request.messages)
        tokens += attachmentTokensIn(message.parts);
    return tokens;
}

std::int64_t estimateTokens(std::string_view text) {
    // The inner loops have a fixed length so that the compiler vectorises them.
    constexpr std::size_t block = 64;
    std::int64_t quarters = 0;
    for (; text.size() >= block; text.remove_prefix(block)) {
        std::array<std::uint64_t, block / 8> words;
        std::memcpy(words.data(), text.data(), block);
        if ((std::reduce(words.begin(), words.end(), std::uint64_t{0}, std::bit_or()) & 0x8080808080808080) == 0) {
            quarters += block; // All ASCII.
            continue;
        }
        std::uint16_t inBlock = 0;
        for (std::size_t index = 0; index < block; ++index)
            inBlock += quarterTokens(text[index]);
        quarters += inBlock;
    }
    for (const char byte : text)
        quarters += quarterTokens(byte);
    return (quarters + quartersPerToken - 1) / quartersPerToken;
}

std::int64_t estimateTokens(const std::vector<Part>& parts) {
    std::int64_t tokens = 0;
    for (const Part& part : parts) {
        if (const auto* text = part.as<TextPart>())
            tokens += estimateTokens(text->text);
        else if (const auto* reasoning = part.as<ReasoningPart>())
            tokens += estimateTokens(reasoning->text);
        else if (const auto* call = part.as<ToolCall>())
            tokens += estimateTokens(call->name) + estimateTokens(call->arguments);
        else if (const auto* result = part.as<ToolResult>())
            tokens += estimateTokens(result->content);
        else if (part.as<ImagePart>())
            tokens += tokensPerImage;
        else
            tokens += tokensInOpaque(part);
    }
    return tokens;
}

std::int64_t estimateTokens(const Request& request) {
    std::int64_t tokens = 0;
    for (const Message& message : request.messages)
        tokens += tokensPerMessage + estimateTokens(message.parts);
    for (const Tool& tool : request.tools)
        tokens += estimateTokens(tool.name) + estimateTokens(tool.description) + estimateTokens(writeJson(tool.schema));
    return tokens;
}

std::string_view firstTokens(std::string_view text, std::int64_t tokens) {
    return firstBytes(text, bytesWithin(text, tokens));
}

std::string_view lastTokens(std::string_view text, std::int64_t tokens) {
    return lastBytes(text, bytesWithin(text | std::views::reverse, tokens));
}

std::string shortened(std::string_view text, std::int64_t tokens) {
    if (estimateTokens(text) <= tokens)
        return std::string(text);
    constexpr std::string_view omission = "\n[… shortened …]\n";
    const std::int64_t room = std::max<std::int64_t>(tokens - estimateTokens(omission), 0);
    return std::string(firstTokens(text, room - room / 3)).append(omission).append(lastTokens(text, room / 3));
}

std::int64_t fairShare(std::vector<std::int64_t> sizes, std::int64_t room) {
    std::ranges::sort(sizes);
    for (std::int64_t remaining = std::ssize(sizes); const std::int64_t size : sizes) {
        if (size > room / remaining)
            return room / remaining;
        room -= size;
        --remaining;
    }
    return std::numeric_limits<int>::max();
}

} // namespace fusion
