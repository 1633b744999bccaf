#include "core/server/server.h"

#include "core/server/access_guard.h"
#include "core/server/admin_routes.h"
#include "core/server/agent_routes.h"
#include "core/server/check_routes.h"
#include "core/server/client_routes.h"
#include "core/server/consult_route.h"
#include "core/server/embedding_route.h"
#include "core/server/http_response.h"
#include "core/server/status_routes.h"
#include "core/server/trial_routes.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/text/version.h"

namespace fusion {
namespace {

void serveHealth(Backend& backend, HttpResponse& reply, std::string_view) {
    reply.send(json::object{{"status", backend.paused ? "paused" : "ok"}, {"version", productVersion()}});
}

void serveOpenApi(Backend&, HttpResponse& reply, std::string_view) {
    reply.send(200, resourceText("openapi.json"));
}

void serveLink(Backend& backend, HttpResponse& reply, std::string_view body) {
    backend.serveLink(reply, body);
}

struct RouteEntry {
    std::string_view method;
    std::string_view pattern;
    void (*serve)(Backend&, HttpResponse&, std::string_view body);
};

constexpr std::array routeTable{
    RouteEntry{"POST", "/chat/completions", serveChat},
    RouteEntry{"POST", "/messages", serveChat},
    RouteEntry{"POST", "/responses", serveChat},
    RouteEntry{"POST", "/messages/count_tokens", serveTokenCount},
    RouteEntry{"POST", "/responses/input_tokens", serveTokenCount},
    RouteEntry{"POST", "/responses/compact", serveCompaction},
    RouteEntry{"POST", "/embeddings", serveEmbeddings},
    RouteEntry{"GET", "/models", serveModels},
    RouteEntry{"GET", "/models/*", serveModel},
    RouteEntry{"GET", "/", serveHealth},
    RouteEntry{"GET", "/health", serveHealth},
    RouteEntry{"GET", "/openapi.json", serveOpenApi},
    RouteEntry{"GET", "/admin/status", serveStatus},
    RouteEntry{"GET", "/admin/link", serveLink},
    RouteEntry{"POST", "/admin/link/calls", serveLink},
    RouteEntry{"GET", "/admin/usage", serveUsage},
    RouteEntry{"GET", "/admin/runs", serveRuns},
    RouteEntry{"GET", "/admin/runs/*", serveRun},
    RouteEntry{"GET", "/admin/models", serveModelFacts},
    RouteEntry{"POST", "/admin/route", serveRoutePreview},
    RouteEntry{"POST", "/admin/check", serveCheck},
    RouteEntry{"POST", "/admin/ask", serveQuestion},
    RouteEntry{"POST", "/admin/consult", serveConsultation},
    RouteEntry{"POST", "/admin/trials", serveTrial},
    RouteEntry{"POST", "/admin/trials/forecast", serveTrialForecast},
};

const RouteEntry* findRoute(const RequestHead& head) {
    const auto found = std::ranges::find_if(routeTable, [&](const RouteEntry& entry) {
        // An admin route is reached only by the very path for which the guard asks the admin key.
        const std::string_view path = entry.pattern.starts_with("/admin") ? head.path : head.apiPath();
        return entry.pattern.ends_with('*') ? path.starts_with(entry.pattern.substr(0, entry.pattern.size() - 1))
                                            : path == entry.pattern;
    });
    return found == routeTable.end() ? nullptr : &*found;
}

} // namespace

std::int64_t Server::maxBodyBytes() const {
    return std::int64_t{backend_.settings->server.maxBodyMb} << 20;
}

std::optional<Error> Server::findFault(const RequestHead& head) const {
    return findAccessFault(head, backend_.settings->server, backend_.instanceId);
}

void Server::serve(HttpResponse& reply) {
    const RequestHead& head = reply.head();
    if (head.headers.contains("origin") && isAllowedOrigin(head.header("origin"), backend_.settings->server)) {
        reply.setHeader("access-control-allow-origin", head.header("origin"));
        reply.setHeader("access-control-allow-headers", head.header("access-control-request-headers"));
        reply.setHeader("access-control-allow-methods", "GET, POST, PATCH, DELETE");
        reply.setHeader("access-control-expose-headers", "x-fusion-run-id, x-fusion-route");
        reply.setHeader("vary", "origin");
    }
    const RouteEntry* entry = findRoute(head);
    if (const std::optional<Error> fault = findFault(head)) {
        reply.fail(*fault);
    } else if (head.method == "OPTIONS") {
        reply.send(200, "{}");
    } else if (head.isForAgents() || head.isPublic()) {
        serveAgentRoute(backend_, reply, reply.body());
    } else if (!entry) {
        reply.fail({ErrorKind::NotFound, 404,
                    Text::tr("There is no route %1. The gateway serves /v1/chat/completions, /v1/messages, "
                             "/v1/responses and /v1/models.")
                        .arg(firstBytes(head.path, 200))});
    } else if (entry->method != (head.method == "HEAD" ? "GET" : head.method)) {
        reply.setHeader("allow", entry->method);
        reply.fail({ErrorKind::InvalidRequest, 405, Text::tr("%1 takes %2 requests.").arg(head.path, entry->method)});
    } else {
        entry->serve(backend_, reply, reply.body());
    }
}

} // namespace fusion
