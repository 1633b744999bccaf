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

#include <QHttpServerRequest>
#include <QMetaEnum>
#include <QTcpServer>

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

RequestHead headOf(const QHttpServerRequest& request) {
    const char* method =
        QMetaEnum::fromType<QHttpServerRequest::Method>().valueToKey(static_cast<int>(request.method()));
    RequestHead head{.method = QByteArray(method).toUpper().toStdString(),
                     .query = request.url().query(QUrl::FullyEncoded).toStdString()};
    head.setTarget(request.url().path().toStdString());
    const QHttpHeaders& headers = request.headers();
    for (qsizetype index = 0; index < headers.size(); ++index) {
        const QLatin1StringView name = headers.nameAt(index);
        head.addHeader(std::string_view(name.data(), name.size()), headers.valueAt(index));
    }
    return head;
}

QHostAddress addressOf(const std::string& host) {
    return host == "localhost" ? QHostAddress(QHostAddress::LocalHost) : QHostAddress(toQString(host));
}

} // namespace

class Server::Listener : public QTcpServer {
public:
    explicit Listener(Server& server) : QTcpServer(&server), server_(server) {
        constexpr int backlog = 1024;
        setListenBacklogSize(backlog);
        // Qt stops accepting after an error, such as too many open files.
        connect(this, &QTcpServer::acceptError, this, [this] {
            resume_ = server_.backend_.clock.after(std::chrono::seconds(1), [this] { resumeAccepting(); });
        });
    }

protected:
    void incomingConnection(qintptr descriptor) override {
        auto socket = std::make_unique<ClientSocket>(server_.backend_.clock, server_.rules_);
        if (!socket->setSocketDescriptor(descriptor))
            return;
        // Nagle's algorithm would add 40 ms to every stream.
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        const std::pair peer(socket->peerAddress(), socket->peerPort());
        server_.sockets_.insert(peer, socket.get());
        connect(socket.get(), &QObject::destroyed, &server_, [&sockets = server_.sockets_, peer, gone = socket.get()] {
            if (sockets.value(peer) == gone)
                sockets.remove(peer);
        });
        addPendingConnection(socket.release());
    }

private:
    Server& server_;
    Alarm resume_;
};

Server::Server(Backend& backend) : backend_(backend) {
    rules_.maxBodyBytes = [this] { return std::int64_t{backend_.settings->server.maxBodyMb} * 1024 * 1024; };
    rules_.findFault = [this](const RequestHead& head) {
        return findAccessFault(head, backend_.settings->server, backend_.instanceId);
    };
}

Server::~Server() {
    // A reply must go before its connection, and both before the members that they use.
    qDeleteAll(findChildren<HttpResponse*>(Qt::FindDirectChildrenOnly));
    for (ClientSocket* socket : std::exchange(sockets_, {})) {
        socket->disconnect();
        socket->abort();
    }
}

QString listeningUrl(const std::string& host, int port) {
    const QHostAddress address = addressOf(host);
    QUrl url;
    url.setScheme("http");
    url.setHost(address.isEqual(QHostAddress::Any, QHostAddress::ConvertUnspecifiedAddress) ? "127.0.0.1"
                                                                                            : address.toString());
    url.setPort(port);
    return url.toString();
}

Result<QString> Server::listen(const std::string& host, int port) {
    const QHostAddress address = addressOf(host);
    auto listener = std::make_unique<Listener>(*this);
    // Only the address changes, so the port has to be given up first.
    const bool samePort = listener_ && listener_->serverPort() == port;
    const QHostAddress oldAddress = samePort ? listener_->serverAddress() : QHostAddress();
    if (samePort)
        listener_->close();
    if (address.isNull() || !listener->listen(address, static_cast<quint16>(port))) {
        if (samePort)
            listener_->listen(oldAddress, static_cast<quint16>(port));
        const std::string message =
            listener->serverError() == QAbstractSocket::AddressInUseError
                ? Text::tr("Port %1 is in use. Stop the program that has it, or choose another with --port or "
                           "server.port.")
                      .arg(port)
                : Text::tr("Cannot listen on %1, port %2. Set server.host to an IP address of this machine, and "
                           "server.port to a port that you may use.")
                      .arg(host, port);
        return std::unexpected(Error{.kind = ErrorKind::Network, .status = 500, .message = message});
    }
    if (listener_)
        listener_->close();
    listener_ = listener.release();
    bind(listener_);
    return listeningUrl(host, listener_->serverPort());
}

bool Server::handleRequest(const QHttpServerRequest& request, QHttpServerResponder& responder) {
    if (ClientSocket* socket = sockets_.value({request.remoteAddress(), request.remotePort()}))
        route(*new HttpResponse(headOf(request), std::move(responder), *socket, this), QByteArrayView(request.body()));
    return true;
}

/// Never called, because handleRequest() takes every request.
void Server::missingHandler(const QHttpServerRequest&, QHttpServerResponder&) {}

void Server::route(HttpResponse& reply, std::string_view body) {
    const RequestHead& head = reply.head();
    if (head.headers.contains("origin") && isAllowedOrigin(head.header("origin"), backend_.settings->server)) {
        reply.setHeader("access-control-allow-origin", head.header("origin"));
        reply.setHeader("access-control-allow-headers", head.header("access-control-request-headers"));
        reply.setHeader("access-control-allow-methods", "GET, POST, PATCH, DELETE");
        reply.setHeader("access-control-expose-headers", "x-fusion-run-id, x-fusion-route");
        reply.setHeader("vary", "origin");
    }
    const RouteEntry* entry = findRoute(head);
    if (const std::optional<Error> fault = rules_.findFault(head)) {
        reply.fail(*fault);
    } else if (head.method == "OPTIONS") {
        reply.send(200, "{}");
    } else if (head.isForAgents() || head.isPublic()) {
        serveAgentRoute(backend_, reply, body);
    } else if (!entry) {
        reply.fail({ErrorKind::NotFound, 404,
                    Text::tr("There is no route %1. The gateway serves /v1/chat/completions, /v1/messages, "
                             "/v1/responses and /v1/models.")
                        .arg(firstBytes(head.path, 200))});
    } else if (entry->method != (head.method == "HEAD" ? "GET" : head.method)) {
        reply.setHeader("allow", entry->method);
        reply.fail({ErrorKind::InvalidRequest, 405, Text::tr("%1 takes %2 requests.").arg(head.path, entry->method)});
    } else {
        entry->serve(backend_, reply, body);
    }
}

} // namespace fusion
