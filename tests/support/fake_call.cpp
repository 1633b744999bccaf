#include "tests/support/fake_call.h"

#include "tests/support/fake_chat_writer.h"
#include "tests/support/system.h"

namespace fusion {

FakeCall::FakeCall(QTcpSocket& socket) : socket_(&socket) {
    connect(&socket, &QTcpSocket::disconnected, this, [this] { hungUp = !ended_; });
}

std::unique_ptr<FakeCall> FakeCall::take(QByteArray& bytes, QTcpSocket& socket) {
    const qsizetype headSize = bytes.indexOf("\r\n\r\n");
    if (headSize < 0)
        return nullptr;
    std::unique_ptr<FakeCall> call(new FakeCall(socket));
    QByteArrayList lines = bytes.first(headSize).split('\n');
    const QByteArrayList requestLine = lines.takeFirst().split(' ');
    call->method = requestLine.value(0).toStdString();
    call->path = requestLine.value(1).toStdString();
    for (const QByteArray& line : lines) {
        const qsizetype colon = line.indexOf(':');
        call->headers[line.left(colon).toLower().toStdString()] = line.mid(colon + 1).trimmed().toStdString();
    }
    const qsizetype bodySize = QByteArray::fromStdString(call->header("content-length")).toLongLong();
    if (bytes.size() < headSize + 4 + bodySize)
        return nullptr;
    call->rawBody = bytes.sliced(headSize + 4, bodySize).toStdString();
    call->body = parseJson(call->rawBody).value_or(nullptr);
    call->model = stringAt(call->body, "model");
    bytes.remove(0, headSize + 4 + bodySize);
    return call;
}

std::string FakeCall::header(std::string_view name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::string() : found->second;
}

ReplyWriter& FakeCall::writer() {
    if (!writer_) {
        if (path.ends_with("/messages") || path.ends_with("/responses")) {
            const ClientCodec& codec =
                clientCodec(path.ends_with("/messages") ? Protocol::Messages : Protocol::Responses);
            writer_ = codec.replyWriter(codec.decodeRequest(rawBody).value(), {.id = "fake"});
        } else {
            writer_ = std::make_unique<FakeChatWriter>(model);
        }
        if (streams())
            raw(writer_->begin());
    }
    return *writer_;
}

template <typename Kind>
FakeCall& FakeCall::add(Delta::Kind kind, std::string_view piece) {
    if (reply_.parts.empty() || !reply_.parts.back().as<Kind>())
        reply_.parts.push_back({.content = Kind{}});
    reply_.parts.back().as<Kind>()->text += piece;
    return streams() ? raw(writer().write({kind, std::string(piece)})) : *this;
}

FakeCall& FakeCall::text(std::string_view piece) {
    return add<TextPart>(Delta::Kind::Text, piece);
}

FakeCall& FakeCall::reasoning(std::string_view piece) {
    return add<ReasoningPart>(Delta::Kind::Reasoning, piece);
}

FakeCall& FakeCall::toolCall(std::string name, std::string arguments, std::string id) {
    reply_.parts.push_back({.content = ToolCall{.id = id.empty() ? std::format("call_{}", toolCalls_) : std::move(id),
                                                .name = std::move(name),
                                                .arguments = std::move(arguments)}});
    ++toolCalls_;
    return *this;
}

void FakeCall::finish(StopReason reason, const Usage& usage) {
    reply_.stopReason = reason == StopReason::EndTurn && toolCalls_ > 0 ? StopReason::ToolCalls : reason;
    reply_.usage = usage;
    if (streams())
        raw(writer().finish(reply_)).end();
    else
        respond(200, writer().whole(reply_));
}

void FakeCall::fail(int status, std::string_view message, const Headers& replyHeaders) {
    respond(status, writeJson(json::object{{"error", json::object{{"message", message}}}}), replyHeaders);
}

void FakeCall::respond(int status, std::string_view replyBody, const Headers& replyHeaders) {
    Headers labelled = replyHeaders;
    labelled.emplace("content-type", "application/json");
    begin(status, labelled).raw(replyBody).end();
}

FakeCall& FakeCall::begin(int status, Headers replyHeaders) {
    if (std::exchange(begun_, true))
        return *this;
    replyHeaders.emplace("content-type", "text/event-stream");
    std::string head = std::format("HTTP/1.1 {} Scripted\r\ntransfer-encoding: chunked\r\n", status);
    for (const auto& [name, value] : replyHeaders)
        head += std::format("{}: {}\r\n", name, value);
    send(head + "\r\n");
    return *this;
}

FakeCall& FakeCall::raw(std::string_view bytes) {
    begin();
    if (!bytes.empty())
        send(std::format("{:x}\r\n{}\r\n", bytes.size(), bytes));
    return *this;
}

void FakeCall::end() {
    begin().send("0\r\n\r\n");
    ended_ = !hungUp;
}

void FakeCall::reset() {
    if (!socket_ || ended_)
        return;
    ended_ = true;
    socket_->flush();
    resetOnClose(socket_->socketDescriptor());
    socket_->abort();
}

void FakeCall::send(std::string_view bytes) {
    if (socket_ && !ended_ && socket_->state() == QAbstractSocket::ConnectedState)
        socket_->write(bytes.data(), static_cast<qint64>(bytes.size()));
}

} // namespace fusion
