#include "tests/support/client_call.h"

#include "core/server/request_head.h"
#include "tests/support/waiting.h"

#include <QHostAddress>

namespace fusion {

std::string httpRequest(std::string_view method, std::string_view path, Headers headers, std::string_view body) {
    headers.try_emplace("host", "127.0.0.1");
    if (!headers.contains("transfer-encoding"))
        headers.try_emplace("content-length", std::to_string(body.size()));
    std::string bytes = std::format("{} {} HTTP/1.1\r\n", method, path);
    for (const auto& [name, value] : headers)
        bytes += std::format("{}: {}\r\n", name, value);
    return bytes.append("\r\n").append(body);
}

ClientCall::ClientCall(int port, std::string_view bytes) {
    QObject::connect(&socket, &QTcpSocket::readyRead, &socket, [this] { read(); });
    socket.connectToHost(QHostAddress::LocalHost, static_cast<quint16>(port));
    send(bytes);
}

void ClientCall::send(std::string_view bytes) {
    status = 0;
    complete = false;
    headOnly_ = bytes.starts_with("HEAD ");
    body.clear();
    socket.write(bytes.data(), std::ssize(bytes));
}

ClientCall& ClientCall::wait(std::source_location caller) {
    waitUntil([this] { return complete || socket.state() == QAbstractSocket::UnconnectedState; }, caller);
    return *this;
}

void ClientCall::read() {
    unread_ += socket.readAll();
    if (status == 0) {
        const qsizetype end = unread_.indexOf("\r\n\r\n");
        if (end < 0)
            return;
        status = unread_.mid(std::string_view("HTTP/1.1 ").size(), 3).toInt();
        RequestHead head;
        for (const QByteArray& line : unread_.first(end).split('\n').mid(1))
            head.addHeader(line.first(line.indexOf(':')).toStdString(),
                           line.sliced(line.indexOf(':') + 1).toStdString());
        headers = std::move(head.headers);
        unread_.remove(0, end + 4);
    }
    if (headers.contains("content-length")) {
        body += std::exchange(unread_, {}).toStdString();
        complete = headOnly_ || std::to_string(body.size()) == header("content-length");
    }
    for (qsizetype end = 0; (end = unread_.indexOf("\r\n")) >= 0;) {
        const qsizetype size = unread_.first(end).toInt(nullptr, 16);
        if (unread_.size() < end + size + 4)
            return;
        body += QByteArrayView(unread_).sliced(end + 2, size);
        unread_.remove(0, end + size + 4);
        complete = size == 0;
    }
}

std::string ClientCall::header(std::string_view name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::string() : found->second;
}

std::string ClientCall::text() const {
    std::string text;
    const auto add = [&](const json::value& reply, std::string_view key) {
        for (const json::value& choice : arrayAt(reply, "choices"))
            text += stringAt(member(choice, key), "content");
    };
    add(document(), "message");
    for (const SseEvent& event : events())
        add(parseJson(event.data).value_or(nullptr), "delta");
    return text;
}

std::string ClientCall::errorMessage() const {
    std::string message(stringAt(member(document(), "error"), "message"));
    for (const SseEvent& event : events())
        message += stringAt(member(parseJson(event.data).value_or(nullptr), "error"), "message");
    return message;
}

} // namespace fusion
