#pragma once

#include "core/chat/request.h"
#include "core/protocol/sse.h"

#include <QTcpSocket>

#include <source_location>

namespace fusion {

/// The bytes of a request. Host and Content-Length are added unless the headers have them or are chunked.
std::string httpRequest(std::string_view method, std::string_view path, Headers headers, std::string_view body = {});

/// One connection to a server on loopback, and the newest reply on it as far as it has come.
class ClientCall {
public:
    ClientCall(int port, std::string_view bytes);

    /// Forgets the reply so far, and sends more on the same connection.
    void send(std::string_view bytes);
    /// Runs the event loop until the reply is whole or the connection has closed.
    ClientCall& wait(std::source_location caller = std::source_location::current());

    std::string header(std::string_view name) const;
    json::value document() const { return parseJson(body).value_or(nullptr); }
    std::vector<SseEvent> events() const { return SseParser().read(body); }
    /// The text of a Chat Completions reply, streamed or not.
    std::string text() const;
    std::string errorMessage() const;

    int status = 0; ///< Zero until the head has come.
    Headers headers;
    std::string body;
    bool complete = false;
    QTcpSocket socket;

private:
    void read();

    QByteArray unread_;
    bool headOnly_ = false;
};

} // namespace fusion
