#include "core/fusion/judge/placeholder_restorer.h"

#include "core/text/text.h"

namespace fusion {
namespace {

bool couldStartPlaceholder(std::string_view text) {
    return text.size() <= placeholderStart.size()
               ? placeholderStart.starts_with(text)
               : text.starts_with(placeholderStart) &&
                     text.find_first_not_of("0123456789abcdef", placeholderStart.size()) == std::string_view::npos;
}

void searchStrings(const Redactor& redactor, const json::value& value, FoundSecrets& secrets) {
    if (const json::string* text = value.if_string()) {
        secrets.merge(redactor.secretsIn(*text));
    } else if (const json::array* items = value.if_array()) {
        for (const json::value& item : *items)
            searchStrings(redactor, item, secrets);
    } else if (const json::object* members = value.if_object()) {
        for (const auto& entry : *members)
            searchStrings(redactor, entry.value(), secrets);
    }
}

/// Where JSON only wraps a text, the secret is as that text spells it. The first spelling found is the one kept.
void searchText(const Redactor& redactor, std::string_view text, FoundSecrets& secrets) {
    if (const auto wrapped = parseJson(text))
        searchStrings(redactor, *wrapped, secrets);
    secrets.merge(redactor.secretsIn(text));
}

void searchParts(const Redactor& redactor, const std::vector<Part>& parts, FoundSecrets& secrets) {
    for (const Part& part : parts) {
        if (const auto* text = part.as<TextPart>())
            searchText(redactor, text->text, secrets);
        else if (const auto* call = part.as<ToolCall>())
            searchText(redactor, call->arguments, secrets);
        else if (const auto* result = part.as<ToolResult>())
            searchParts(redactor, result->content, secrets);
        else if (part.as<OpaquePart>())
            searchStrings(redactor, json::value(part.extras.fields), secrets);
        if (const auto* opaque = part.as<OpaquePart>(); opaque && opaque->file)
            searchText(redactor, opaque->file->text, secrets);
    }
}

} // namespace

PlaceholderRestorer::PlaceholderRestorer(Redactor redactor, std::shared_ptr<const Request> request)
    : redactor_(std::move(redactor)), request_(std::move(request)) {}

std::string PlaceholderRestorer::read(std::string_view piece) {
    std::string text = std::exchange(held_, {}).append(piece);
    const std::size_t tail = text.size() - std::min(text.size(), placeholderSize - 1);
    for (std::size_t at = tail; (at = text.find(placeholderStart.front(), at)) != std::string::npos; ++at) {
        if (couldStartPlaceholder(std::string_view(text).substr(at))) {
            held_ = text.substr(at);
            text.resize(at);
        }
    }
    return restoredText(std::move(text));
}

std::string PlaceholderRestorer::finish() {
    return std::exchange(held_, {});
}

Result<Reply> PlaceholderRestorer::restore(Reply reply) {
    for (Part& part : reply.parts) {
        if (auto* text = part.as<TextPart>())
            text->text = restoredText(std::move(text->text));
        auto* call = part.as<ToolCall>();
        if (!call || !call->arguments.contains(placeholderStart))
            continue;
        const Search& search = searched();
        for (const std::string_view placeholder : placeholdersIn(call->arguments)) {
            const auto holdsIt = [placeholder](std::string_view output) { return output.contains(placeholder); };
            if (search.secrets.contains(placeholder) || std::ranges::any_of(search.toolOutput, holdsIt))
                continue;
            return std::unexpected(invalidRequest(
                Text::tr("The model's call of %1 was held back: it holds the placeholder %2, whose secret is not in "
                         "this conversation. Ask the model to read the file again.")
                    .arg(call->name, placeholder)));
        }
        call->arguments = withSecretsRestored(std::move(call->arguments),
                                              call->custom ? search.secrets : escapedForJson(search.secrets));
    }
    return reply;
}

const PlaceholderRestorer::Search& PlaceholderRestorer::searched() {
    if (search_)
        return *search_;
    Search& search = search_.emplace();
    for (const Message& message : request_->messages) {
        searchParts(redactor_, message.parts, search.secrets);
        for (const Part& part : message.parts) {
            const auto* result = part.as<ToolResult>();
            for (const Part& content : result ? std::span(result->content) : std::span<const Part>()) {
                if (const auto* text = content.as<TextPart>())
                    search.toolOutput.emplace_back(text->text);
            }
        }
    }
    return search;
}

std::string PlaceholderRestorer::restoredText(std::string text) {
    if (!text.contains(placeholderStart))
        return text;
    const FoundSecrets& secrets = searched().secrets;
    const bool isJson = request_->format.kind != OutputFormat::Kind::Text;
    return withSecretsRestored(std::move(text), isJson ? escapedForJson(secrets) : secrets);
}

} // namespace fusion
