#include "core/server/client_routes.h"

#include "core/chat/tokens.h"
#include "core/fusion/dispatcher.h"
#include "core/fusion/panel/attachments.h"
#include "core/fusion/routing/model_names.h"
#include "core/fusion/seating/model_wait.h"
#include "core/protocol/responses/compaction.h"
#include "core/server/access_guard.h"
#include "core/server/chat_reply.h"
#include "core/server/http_response.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/time/background.h"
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

std::string keyNameOf(const Backend& backend, const HttpResponse& reply) {
    return clientKeyName(reply.head(), backend.settings->server);
}

/// With the stored items that it refers to.
Result<json::object> resolvedBody(Backend& backend, const HttpResponse& reply, std::string_view body) {
    Result<json::object> parsed = parseRequest(body);
    if (!parsed || reply.head().protocol() != Protocol::Responses)
        return parsed;
    return backend.responses.resolve(*parsed, keyNameOf(backend, reply)).transform([&] { return std::move(*parsed); });
}

/// Takes the step once the request's files have been read, if the client is still there.
void whenRead(HttpResponse& reply, json::object body, std::function<void(Request)> step) {
    Result<Request> request = clientCodec(reply.head().protocol()).readRequest(std::move(body));
    if (!request)
        return reply.fail(request.error());
    request->headers = withoutCredentials(reply.head().headers);
    if (!holdsUnreadFiles(*request))
        return step(std::move(*request));
    whenReady(inBackground(withFilesRead, std::move(*request)), &reply, [&reply, step = std::move(step)](Request read) {
        if (!reply.hasEnded())
            step(std::move(read));
    });
}

void startRun(Backend& backend, HttpResponse& reply, Request request, std::string body,
              const std::function<void(Pipeline&)>& attach) {
    if (const std::optional<Error> fault = findAdmissionFault(backend))
        return reply.fail(*fault);
    backend.dispatcher.submit({.request = std::move(request),
                               .body = std::move(body),
                               .client = clientName(reply.head()),
                               .keyName = keyNameOf(backend, reply)},
                              attach);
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
    Result<json::object> resolved = resolvedBody(backend, reply, body);
    if (!resolved)
        return reply.fail(resolved.error());
    ReplyLabel label{randomHex(24), backend.clock.now()};
    if (reply.head().protocol() == Protocol::Responses)
        label.keep = backend.responses.keeperFor(*resolved, keyNameOf(backend, reply));
    whenRead(reply, std::move(*resolved),
             [&backend, &reply, label = std::move(label), sent = reply.takeBody()](Request request) mutable {
                 const ChatReply::Form form = ChatReply::formFor(request);
                 auto writer = clientCodec(request.origin).replyWriter(request, label);
                 startRun(backend, reply, std::move(request), std::move(sent), [&](Pipeline& pipeline) {
                     new ChatReply(reply, pipeline, std::move(writer), form, backend.clock);
                 });
             });
}

void serveCompaction(Backend& backend, HttpResponse& reply, std::string_view body) {
    Result<json::object> resolved = resolvedBody(backend, reply, body);
    if (!resolved)
        return reply.fail(resolved.error());
    const ReplyLabel label{randomHex(24), backend.clock.now()};
    const auto answer = [&reply, label, kept = itemsToKeep(*resolved, label.id)](const Result<Reply>& summary) {
        const auto compacted =
            summary.and_then([&](const Reply& whole) { return compactedResponse(kept, whole, label); });
        compacted ? reply.send(*compacted) : reply.fail(compacted.error());
    };
    whenRead(reply, std::move(*resolved), [&backend, &reply, answer, sent = reply.takeBody()](Request request) {
        askForSummary(request);
        startRun(backend, reply, std::move(request), sent, [&](Pipeline& pipeline) {
            tieToClient(pipeline, reply);
            QObject::connect(&pipeline, &Pipeline::finished, &reply, answer);
        });
    });
}

void serveTokenCount(Backend& backend, HttpResponse& reply, std::string_view body) {
    Result<json::object> resolved = resolvedBody(backend, reply, body);
    if (!resolved)
        return reply.fail(resolved.error());
    // OpenAI counts without one, and our estimate is the same for all.
    if (json::value& model = (*resolved)["model"]; model.is_null())
        model = "any";
    whenRead(reply, std::move(*resolved), [&reply](const Request& request) {
        json::object count{{"input_tokens", estimateTokens(request)}};
        if (request.origin == Protocol::Responses)
            count["object"] = "response.input_tokens";
        reply.send(count);
    });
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
