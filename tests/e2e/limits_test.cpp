#include "core/platform/process.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_rig.h"

#include <QTest>

namespace fusion {

using namespace std::chrono_literals;

class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void aLargeBodyIsRefusedBeforeItIsSent();
    void aChunkedBodyIsCountedAsItComes();
    void aStrangerIsRefusedBeforeItsBody();
    void aLargeHeadGets431();
    void aSlowRequestGets408AndDelaysNobody();
    void aClientThatWaitsForLeaveToSendGetsIt();
    void requestsInFlightAreLimited();
    void aClientThatStopsReadingIsCancelled();

private:
    static Headers chunked() {
        return {{"x-api-key", std::string(GatewayRig::clientKey)}, {"transfer-encoding", "chunked"}};
    }
    static std::string chunk(std::string_view bytes) { return std::format("{:x}\r\n{}\r\n", bytes.size(), bytes); }
};

void LimitsTest::aLargeBodyIsRefusedBeforeItIsSent() {
    GatewayRig rig;
    const ClientCall& call = rig.post("/v1/messages", "", {{"content-length", "33554433"}}).wait();
    QCOMPARE(call.status, 413);
    QVERIFY(call.errorMessage().contains("32 MB"));
    QCOMPARE(stringAt(call.document(), "type"), "error");
    for (const char* length : {"-1", "12x", "99999999999999999999999"})
        QCOMPARE(rig.post("/v1/messages", "", {{"content-length", length}}).wait().status, 400);
    QCOMPARE(rig.post("/v1/messages", QByteArray(40'000'000, 'x').toStdString()).wait().status, 413);
}

void LimitsTest::aChunkedBodyIsCountedAsItComes() {
    GatewayRig rig(R"({"server": {"max_body_mb": 1}})");
    const std::string body = chatBody("single", std::string(900'000, 'x'));
    const std::string whole = chunk(body.substr(0, 10)) + chunk(body.substr(10)) + chunk("");
    QCOMPARE(rig.send(httpRequest("POST", "/v1/chat/completions", chunked(), whole)).wait().status, 200);
    QCOMPARE(rig.send(httpRequest("POST", "/v1/chat/completions", chunked(), chunk(body) + chunk(body))).wait().status,
             413);
    QCOMPARE(
        rig.send(httpRequest("POST", "/v1/chat/completions", chunked(), "7fffffff\r\n" + body + body)).wait().status,
        413);
}

void LimitsTest::aStrangerIsRefusedBeforeItsBody() {
    GatewayRig rig;
    QCOMPARE(rig.send(httpRequest("POST", "/v1/messages", {{"content-length", "30000000"}})).wait().status, 401);
    QCOMPARE(rig.send(httpRequest("POST", "/v1/messages", {{"transfer-encoding", "chunked"}})).wait().status, 401);
    for (const char* method : {"GET", "POST", "OPTIONS"})
        QCOMPARE(rig.send(httpRequest(method, "/health", {{"content-length", "30000000"}})).wait().status, 413);
}

void LimitsTest::aLargeHeadGets431() {
    GatewayRig rig;
    QCOMPARE(rig.get("/v1/models", {{"x-padding", std::string(60'000, 'x')}}).wait().status, 200);
    QCOMPARE(rig.get("/v1/models", {{"x-padding", std::string(70'000, 'x')}}).wait().status, 431);
    QCOMPARE(rig.send("GET /" + std::string(5'000'000, 'x')).wait().status, 431);
}

void LimitsTest::aSlowRequestGets408AndDelaysNobody() {
    GatewayRig rig;
    ClientCall& head = rig.send("POST /v1/messages HTTP/1.1\r\nhost: 127.");
    ClientCall& body = rig.post("/v1/messages", "{", {{"content-length", "100"}});
    ClientCall& silent = rig.send("");
    QCOMPARE(rig.chat("single", "Hi").wait().status, 200);
    rig.clock.advance(29s);
    head.send("0");
    rig.get("/health").wait();
    rig.clock.advance(1s);
    QCOMPARE(head.wait().status, 408);
    QCOMPARE(body.wait().status, 408);
    QCOMPARE(silent.wait().socket.state(), QAbstractSocket::UnconnectedState);
}

void LimitsTest::aClientThatWaitsForLeaveToSendGetsIt() {
    GatewayRig rig;
    const std::string body = chatBody("single", "Hi");
    ClientCall& call = rig.post("/v1/chat/completions", "",
                                {{"content-length", std::to_string(body.size())}, {"expect", "100-continue"}});
    waitUntil([&] { return call.status == 100; });
    call.send(body);
    QCOMPARE(call.wait().text(), "Answer from single.");
}

void LimitsTest::requestsInFlightAreLimited() {
    prepareProcess(); // For the number of sockets.
    GatewayRig rig(R"({"logging": {"enabled": false}})");
    rig.provider.hold();
    ClientCall& first = rig.chat("single", "Hi");
    FakeCall& firstUpstream = rig.callTo("single");
    for (int count = 1; count < 512; ++count)
        rig.chat("single", "Hi");
    rig.callTo("single", 512);
    const ClientCall& refused = rig.chat("single", "Hi").wait();
    QCOMPARE(refused.status, 429);
    QCOMPARE(refused.header("retry-after"), "1");
    firstUpstream.answer("A");
    first.wait();
    rig.provider.onCall({});
    QCOMPARE(rig.chat("single", "Hi").wait().status, 200);
}

void LimitsTest::aClientThatStopsReadingIsCancelled() {
    GatewayRig rig(R"({"logging": {"enabled": false}})");
    rig.provider.hold("single");
    ClientCall& stalled = rig.chat("single", "Hi", streamed);
    stalled.socket.setReadBufferSize(1);
    stalled.socket.disconnect();
    FakeCall& upstream = rig.callTo("single");
    const std::string megabyte(1'000'000, 'x');
    std::size_t sent = 0;
    while (rig.runs.front().status == RunStatus::Running) {
        upstream.text(megabyte);
        sent += megabyte.size();
        waitUntil([&] { return rig.runs.front().answer.size() == sent || upstream.hungUp; });
        QCOMPARE(rig.chat("spare", "Hi").wait().status, 200);
    }
    QCOMPARE(rig.runs.front().status, RunStatus::Cancelled);
    QVERIFY(rig.runs.front().error->message.contains("stopped reading"));
    QVERIFY(sent > 16'000'000 && sent < 40'000'000);
}

FUSION_TEST(LimitsTest)

} // namespace fusion

#include "limits_test.moc"
