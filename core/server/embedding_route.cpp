#include "core/server/embedding_route.h"

#include "core/fusion/routing/model_names.h"
#include "core/fusion/turn/projects.h"
#include "core/server/access_guard.h"
#include "core/server/client_routes.h"
#include "core/server/http_response.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/calls/embedding_call.h"
#include "core/upstream/models/model_registry.h"

namespace fusion {
namespace {

Result<json::value> readEmbeddingRequest(std::string_view body) {
    auto request = parseJson(body);
    if (!request || !request->is_object())
        return std::unexpected(invalidRequest(Text::tr("The body must be a JSON object with a model and an input.")));
    if (stringAt(*request, "model").empty())
        return std::unexpected(invalidRequest(Text::tr("Name an embedding model as provider/id."), "model"));
    if (member(*request, "input").is_null())
        return std::unexpected(invalidRequest(Text::tr("The request has no input."), "input"));
    return std::move(*request);
}

/// Vectors of different models cannot be compared, so no panel, and no other model, may stand in.
Result<ModelInfo> embeddingModel(std::string_view name, const Backend& backend) {
    Result<NamedModel> named = resolveModelName(name, *backend.registry.models(), *backend.settings);
    if (named && named->model && backend.settings->provider(named->model->provider))
        return backend.registry.describe(*backend.settings->provider(named->model->provider), named->model->id);
    if (!named && name.contains('/') && backend.settings->provider(name.substr(0, name.find('/'))))
        return std::unexpected(named.error());
    Error error = invalidRequest(
        Text::tr("“%1” is not a provider's model. Name an embedding model as provider/id.").arg(firstBytes(name, 200)),
        "model");
    if (!named)
        std::tie(error.kind, error.status) = std::pair(ErrorKind::NotFound, 404);
    return std::unexpected(std::move(error));
}

void passOn(Backend& backend, HttpResponse& reply, json::value request) {
    const Result<ModelInfo> model = embeddingModel(stringAt(request, "model"), backend);
    if (!model)
        return reply.fail(model.error());
    const std::string keyName = clientKeyName(reply.head(), backend.settings->server);
    const CallPurpose purpose{.role = std::string(embeddingRole),
                              .project = Projects().projectOf({.headers = reply.head().headers}, keyName),
                              .keyName = keyName};
    auto* call = new EmbeddingCall(backend.upstream, *backend.settings->provider(model->provider), *model, purpose,
                                   std::move(request.get_object()), reply.head().header("x-fusion-via"), &reply);
    QObject::connect(call, &EmbeddingCall::finished, &reply, [&reply](const Result<std::string>& body) {
        if (body)
            reply.send(200, *body);
        else
            reply.fail(body.error());
    });
    call->start();
}

} // namespace

void serveEmbeddings(Backend& backend, HttpResponse& reply, std::string_view body) {
    const std::optional<Error> fault = findAdmissionFault(backend);
    Result<json::value> request = fault ? std::unexpected(*fault) : readEmbeddingRequest(body);
    if (!request)
        return reply.fail(request.error());
    whenModelsAreKnown(backend, reply, [&backend, &reply, held = std::make_shared<json::value>(std::move(*request))] {
        passOn(backend, reply, std::move(*held));
    });
}

} // namespace fusion
