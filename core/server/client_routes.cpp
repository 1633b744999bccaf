#include "core/server/client_routes.h"

#include "core/chat/tokens.h"
#include "core/fusion/dispatcher.h"
#include "core/fusion/routing/model_names.h"
#include "core/fusion/seating/model_wait.h"
#include "core/server/chat_reply.h"
#include "core/server/http_response.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/models/model_registry.h"

namespace fusion {
namespace {

/// "claude-cli/2.1.0 (external)" gives "claude-cli".
std::string clientName(const RequestHead& head) {
    constexpr std::size_t longestName = 40;
    const std::string_view agent = head.header("user-agent");
    return toQString(firstBytes(agent.substr(0, agent.find_first_of("/ ")), longestName)).toStdString();
}

Headers withoutCredentials(Headers headers) {
    for (const char* name : {"authorization", "x-api-key", "api-key", "proxy-authorization", "cookie"})
        headers.erase(name);
    return headers;
}

/// With the fields of both OpenAI's and Anthropic's form, so that one list serves every client.
json::value modelEntry(std::string_view id, std::string_view owner) {
    return {{"id", id},          {"object", "model"}, {"created", 0},
            {"owned_by", owner}, {"type", "model"},   {"created_at", "1970-01-01T00:00:00Z"},
            {"display_name", id}};
}

} // namespace

std::optional<Error> findAdmissionFault(const Backend& backend, int waitingRuns) {
    constexpr int mostLiveRuns = 512;
    if (backend.draining)
        return Error{ErrorKind::Unavailable, 503, Text::tr("The gateway is shutting down."), true};
    if (backend.paused)
        return Error{ErrorKind::Unavailable, 503,
                     Text::tr("The gateway is paused. Resume it in its window or tray menu.")};
    if (std::max(backend.dispatcher.liveRuns(), waitingRuns) < mostLiveRuns)
        return std::nullopt;
    return Error{.kind = ErrorKind::RateLimited,
                 .status = 429,
                 .message =
                     Text::tr("The gateway is already working on %1 requests. Try again shortly.").arg(mostLiveRuns),
                 .retryable = true,
                 .retryAfter = std::chrono::seconds(1)};
}

void whenModelsAreKnown(Backend& backend, HttpResponse& reply, const std::function<void()>& step) {
    whenModelsAreKnown(backend.registry, backend.clock, reply, step);
}

void serveChat(Backend& backend, HttpResponse& reply, std::string_view body) {
    const ClientCodec& codec = clientCodec(reply.head().protocol());
    const std::optional<Error> fault = findAdmissionFault(backend);
    Result<Request> request = fault ? std::unexpected(*fault) : codec.decodeRequest(body);
    if (!request) {
        reply.fail(request.error());
        return;
    }
    request->headers = withoutCredentials(reply.head().headers);
    const ChatReply::Form form = ChatReply::formFor(*request);
    auto writer = codec.replyWriter(*request, {randomHex(24), backend.clock.now()});
    backend.dispatcher.submit(
        {std::move(*request), std::string(body), clientName(reply.head())},
        [&](Pipeline& pipeline) { new ChatReply(reply, pipeline, std::move(writer), form, backend.clock); });
}

void serveTokenCount(Backend&, HttpResponse& reply, std::string_view body) {
    if (const Result<Request> request = clientCodec(Protocol::Messages).decodeRequest(body))
        reply.send(json::object{{"input_tokens", estimateTokens(*request)}});
    else
        reply.fail(request.error());
}

void serveModels(Backend& backend, HttpResponse& reply, std::string_view) {
    whenModelsAreKnown(backend, reply, [&backend, &reply] {
        json::array data;
        for (const std::string& name : virtualModels(*backend.settings))
            data.push_back(modelEntry(name, "fusion-gateway"));
        if (reply.head().protocol() == Protocol::Messages) {
            for (const std::string& name : virtualModels(*backend.settings))
                data.push_back(modelEntry(std::string(pickerPrefix).append(name), "fusion-gateway"));
        }
        for (const ModelList models = backend.registry.models(); const ModelInfo& model : *models) {
            if (model.chat && model.enabled)
                data.push_back(modelEntry(model.name, model.provider));
        }
        reply.send(json::object{{"object", "list"},
                                {"has_more", false},
                                {"first_id", data.front().at("id")},
                                {"last_id", data.back().at("id")},
                                {"data", data}});
    });
}

void serveModel(Backend& backend, HttpResponse& reply, std::string_view) {
    whenModelsAreKnown(backend, reply, [&backend, &reply] {
        const std::string_view id = reply.head().apiPath().substr(std::string_view("/models/").size());
        if (const auto named = resolveModelName(id, *backend.registry.models(), *backend.settings))
            reply.send(modelEntry(id, named->model ? std::string_view(named->model->provider) : "fusion-gateway"));
        else
            reply.fail(named.error());
    });
}

} // namespace fusion
