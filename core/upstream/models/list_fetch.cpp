#include "core/upstream/models/list_fetch.h"

#include "core/protocol/provider_codec.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/calls/provider_access.h"
#include "core/upstream/http/proxy.h"

namespace fusion {
namespace {

constexpr int mostPages = 100;
constexpr std::chrono::seconds pageTimeLimit(20);

/// Gemini lists "models/gemini-x" for "gemini-x". Anywhere else such a prefix is part of the id.
std::string callableId(const ProviderSettings& provider, std::string_view id) {
    constexpr std::string_view prefix = "models/";
    const bool isGemini = provider.preset == "gemini" || provider.baseUrl.contains("generativelanguage.googleapis.com");
    return std::string(trimmed(isGemini && id.starts_with(prefix) ? id.substr(prefix.size()) : id));
}

const json::array* entriesOf(const json::value& page) {
    for (const json::value* place : {&page, &member(page, "data"), &member(page, "models")}) {
        if (place->is_array())
            return &place->get_array();
    }
    // With no model installed, Ollama's "data" is null.
    static const json::array none;
    return stringAt(page, "object") == "list" ? &none : nullptr;
}

std::string_view entryId(const json::value& entry) {
    if (entry.is_string())
        return entry.get_string();
    return stringAt(entry, "id").empty() ? stringAt(entry, "name") : stringAt(entry, "id");
}

} // namespace

std::vector<ListedModel> givenModels(const ProviderSettings& provider) {
    std::vector<ListedModel> models;
    for (const std::string& id : provider.models) {
        if (ListedModel model{callableId(provider, id)}; !std::ranges::contains(models, model))
            models.push_back(std::move(model));
    }
    return models;
}

ListFetch::ListFetch(Upstream& upstream, ProviderSettings provider, Done done)
    : upstream_(upstream), provider_(std::move(provider)),
      keys_(upstream, provider_, provider_.protocol, provider_.name), done_(std::move(done)),
      url_(shownUrl(endpointUrl(provider_, "/models"))) {
    fetchPage();
}

void ListFetch::fetchPage() {
    std::string path = "/models";
    if (!afterId_.empty()) {
        const std::string cursor = QUrl::toPercentEncoding(toQString(afterId_)).toStdString();
        // Anthropic calls the cursor after_id, and OpenAI after. A relay may have copied either.
        path += "?after_id=" + cursor + (provider_.protocol == Protocol::Messages ? "" : "&after=" + cursor);
    }
    ++pages_;
    download_ = std::make_unique<Download>(upstream_.transport(),
                                           providerRequest(provider_, provider_.protocol, path,
                                                           {{"x-fusion-via", upstream_.instanceId()}}, keys_.current()),
                                           pageTimeLimit, [this](const Result<HttpReply>& reply) { readPage(reply); });
}

void ListFetch::readPage(const Result<HttpReply>& reply) {
    if (!reply)
        return fail(reply.error());
    const json::value page = parseJson(reply->body).value_or(nullptr);
    const json::array* entries = entriesOf(page);
    if (reply->status / 100 != 2 || !entries) {
        Error error = refusal(*reply);
        const bool ofKey = isFaultOfKey(error) && error.kind != ErrorKind::NotFound;
        return ofKey && keys_.moveOn(error) ? fetchPage() : fail(std::move(error));
    }
    keys_.recordSuccess();
    const std::size_t before = models_.size();
    for (const json::value& entry : *entries) {
        if (std::string id = callableId(provider_, entryId(entry)); !id.empty() && seen_.insert(id).second)
            models_.push_back({std::move(id), listedFacts(entry)});
    }
    if (boolAt(page, "has_more").value_or(false) && models_.size() > before && pages_ < mostPages) {
        afterId_ = stringAt(page, "last_id").empty() ? models_.back().id : stringAt(page, "last_id");
        return fetchPage();
    }
    if (models_.empty())
        return fail({.kind = ErrorKind::NotFound,
                     .message = Text::tr("%1 lists no models. Install one there, or type its id in the provider's "
                                         "settings.")
                                    .arg(url_)});
    std::exchange(done_, {})(std::move(models_));
}

Error ListFetch::refusal(const HttpReply& reply) const {
    const std::string body = upstream_.redactorFor(provider_).mask(reply.body);
    const bool saysWhy = reply.status / 100 == 2 ? !member(parseJson(body).value_or(nullptr), "error").is_null()
                                                 : reply.status != 404 && reply.status != 405;
    if (saysWhy)
        return classifyFailure({reply.status, reply.headers, body, upstream_.clock().now()}, {},
                               {.protocol = provider_.protocol, .name = provider_.name, .url = url_});
    return {.kind = ErrorKind::NotFound,
            .message = Text::tr("%1 is not an API's list of models (HTTP %2). Check the base URL, or type the model "
                                "ids in the provider's settings.")
                           .arg(url_, reply.status)};
}

void ListFetch::fail(Error error) {
    error.message = upstream_.redactorFor(provider_).mask(std::move(error.message));
    std::exchange(done_, {})(std::unexpected(std::move(error)));
}

} // namespace fusion
