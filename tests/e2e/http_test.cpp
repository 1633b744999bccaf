#include "core/server/client_socket.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_rig.h"

#include <QHostAddress>
#include <QRegularExpression>
#include <QTest>

namespace fusion {

class HttpTest : public QObject {
    Q_OBJECT

private slots:
    void requestsSentTogetherAreAnsweredInOrder();
    void aClientThatAsksAndNeverReadsIsDropped();
    void aRequestMayBeCutAnywhere();
    void aBodyMayHoldAnyByte();
    void aClientOfHttp10GetsAStreamWithoutChunks();
    void aHeadRequestGetsTheLengthAndNoBody();
    void anOfferOfHttp2IsPassedOver();
    void aTargetMayBeAWholeUrl();
    void malformedHttpIsRefusedWithItsCause_data();
    void malformedHttpIsRefusedWithItsCause();

private:
    static std::string question(std::string_view model, Headers headers = {}, std::string_view fields = "{}") {
        headers.emplace("x-api-key", GatewayRig::clientKey);
        return httpRequest("POST", "/v1/chat/completions", std::move(headers), chatBody(model, "Hi", fields));
    }

    /// All that comes back until the gateway closes the connection.
    static QByteArray replyTo(const GatewayRig& rig, std::string_view bytes) {
        QTcpSocket socket;
        socket.connectToHost(QHostAddress::LocalHost, static_cast<quint16>(rig.port()));
        socket.write(bytes.data(), std::ssize(bytes));
        waitUntil([&] { return socket.state() == QAbstractSocket::UnconnectedState; });
        return socket.readAll();
    }
};

void HttpTest::requestsSentTogetherAreAnsweredInOrder() {
    const GatewayRig rig;
    const QByteArray replies = replyTo(rig, question("single") + "\r\n" + httpRequest("GET", "/health", {}) +
                                                question("spare", {{"connection", "close"}}) + question("judge"));
    QCOMPARE(replies.count("HTTP/1.1 200 OK\r\n"), 3);
    QCOMPARE_GT(replies.indexOf("Answer from single."), 0);
    QCOMPARE_GT(replies.indexOf(R"("status":"ok")"), replies.indexOf("Answer from single."));
    QCOMPARE_GT(replies.indexOf("Answer from spare."), replies.indexOf(R"("status":"ok")"));
    QCOMPARE(rig.runs.size(), 2U);
}

void HttpTest::aClientThatAsksAndNeverReadsIsDropped() {
    QTest::failOnWarning(QRegularExpression("ClientSocket"));
    GatewayRig rig;
    const std::size_t count = 4 * mostUnsentBytes / rig.get("/openapi.json").wait().body.size();
    QTcpSocket socket;
    socket.setReadBufferSize(1);
    socket.connectToHost(QHostAddress::LocalHost, static_cast<quint16>(rig.port()));
    socket.write(QByteArray(httpRequest("GET", "/openapi.json", {})).repeated(static_cast<qsizetype>(count)));
    // A socket that does not read learns of its end only by writing.
    waitUntil([&] {
        socket.write("\r\n");
        socket.flush();
        return socket.state() == QAbstractSocket::UnconnectedState;
    });
    QCOMPARE(rig.get("/health").wait().status, 200);
}

void HttpTest::aBodyMayHoldAnyByte() {
    GatewayRig rig;
    const ClientCall& call = rig.post("/v1/chat/completions", std::string_view("{\0\xff}", 4)).wait();
    QCOMPARE(call.status, 400);
    QVERIFY2(call.errorMessage().contains("JSON"), call.errorMessage().c_str());
}

void HttpTest::aRequestMayBeCutAnywhere() {
    GatewayRig rig;
    const std::string body = chatBody("single", "Hi");
    const std::string chunked =
        httpRequest("POST", "/v1/chat/completions",
                    {{"x-api-key", std::string(GatewayRig::clientKey)}, {"transfer-encoding", "chunked"}},
                    std::format("{:x};note=1\r\n{}\r\n0\r\nx-trailer: 1\r\n\r\n", body.size(), body));
    ClientCall& call = rig.send("");
    for (const std::string& request : {question("single"), chunked}) {
        for (const char byte : request) {
            call.send({&byte, 1});
            waitUntil([&] { return call.socket.bytesToWrite() == 0; });
            QCoreApplication::processEvents();
        }
        QCOMPARE(call.wait().text(), "Answer from single.");
    }
}

void HttpTest::aClientOfHttp10GetsAStreamWithoutChunks() {
    const GatewayRig rig;
    std::string request = question("single", {}, streamed);
    const QByteArray reply = replyTo(rig, request.replace(request.find("HTTP/1.1"), 8, "HTTP/1.0"));
    QVERIFY(!reply.contains("chunked"));
    QVERIFY(reply.contains("\r\n\r\ndata: {"));
    QVERIFY(reply.endsWith("data: [DONE]\n\n"));
}

void HttpTest::aHeadRequestGetsTheLengthAndNoBody() {
    GatewayRig rig;
    const QByteArray reply = replyTo(rig, httpRequest("HEAD", "/health", {{"connection", "close"}}));
    QVERIFY(reply.contains(std::format("content-length: {}\r\n", rig.get("/health").wait().body.size())));
    QVERIFY(reply.endsWith("\r\n\r\n"));
}

void HttpTest::anOfferOfHttp2IsPassedOver() {
    GatewayRig rig;
    const Headers asJavaAsks{{"connection", "Upgrade, HTTP2-Settings"}, {"upgrade", "h2c"}, {"http2-settings", "AAEA"}};
    QCOMPARE(rig.send(question("single", asJavaAsks)).wait().text(), "Answer from single.");
}

void HttpTest::aTargetMayBeAWholeUrl() {
    GatewayRig rig;
    QCOMPARE(rig.get("http://127.0.0.1/v1/models/fake%2Fjudge?beta=true").wait().status, 200);
    const Headers clientKey{{"x-api-key", std::string(GatewayRig::clientKey)}};
    QCOMPARE(rig.send(httpRequest("GET", "http://127.0.0.1/%61dmin/status", clientKey)).wait().status, 401);
}

void HttpTest::malformedHttpIsRefusedWithItsCause_data() {
    QTest::addColumn<std::string>("request");
    QTest::addColumn<std::string>("cause");
    const auto row = [](const char* name, const std::string& request, const std::string& cause) {
        QTest::newRow(name) << request << cause;
    };
    const std::string start =
        "POST /v1/chat/completions HTTP/1.1\r\nhost: 127.0.0.1\r\nx-api-key: " + std::string(GatewayRig::clientKey) +
        "\r\n";
    row("TLS", "\x16\x03\x01\x02", "bad method");
    row("a zero in the head", start + std::string("x-note: a\0b\r\n\r\n", 15), "bad value");
    row("typed by hand", "GET /health HTTP/1.1\nhost: 127.0.0.1\n\n", "CR LF");
    row("HTTP/2", "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", "bad version");
    row("two lengths", start + "content-length: 1\r\ncontent-length: 2\r\n\r\n{}", "Content-Length");
    row("a length and chunks", start + "content-length: 5\r\ntransfer-encoding: chunked\r\n\r\n0\r\n\r\n",
        "Transfer-Encoding");
    row("no way to find the end", start + "transfer-encoding: gzip\r\n\r\n" + question("single"), "Transfer-Encoding");
    row("a chunk without a size", start + "transfer-encoding: chunked\r\n\r\n{}\r\n", "bad chunk");
    row("a header without a colon", start + "nonsense\r\n\r\n", "bad field");
}

void HttpTest::malformedHttpIsRefusedWithItsCause() {
    const QFETCH(std::string, request);
    const QFETCH(std::string, cause);
    GatewayRig rig;
    const ClientCall& call = rig.send(request).wait();
    QCOMPARE(call.status, 400);
    QVERIFY2(call.errorMessage().contains(cause), call.errorMessage().c_str());
    QCOMPARE(call.header("connection"), "close");
    QCOMPARE(rig.chat("spare", "Hi").wait().status, 200);
    QCOMPARE(rig.runs.size(), 1U);
}

FUSION_TEST(HttpTest)

} // namespace fusion

#include "http_test.moc"
