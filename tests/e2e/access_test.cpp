#include "core/storage/private_files.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_rig.h"

#include <QDirIterator>
#include <QTest>

namespace fusion {

class AccessTest : public QObject {
    Q_OBJECT

private slots:
    void everyRouteIsGuarded_data();
    void everyRouteIsGuarded();
    void noSpellingOfAPathSkipsTheAdminKey();
    void allowedHostsAndOriginsGetIn();
    void noKeyIsForLoopbackOnly();
    void aProviderThatPointsBackCannotLoop();
    void noKeyIsSentOnOrWrittenDown();
    void usersTextStaysText();
};

void AccessTest::everyRouteIsGuarded_data() {
    QTest::addColumn<QByteArray>("method");
    QTest::addColumn<QByteArray>("path");
    for (const QByteArray route : {"POST /v1/chat/completions",
                                   "POST /v1/messages",
                                   "POST /v1/messages/count_tokens",
                                   "POST /v1/responses",
                                   "POST /chat/completions",
                                   "GET /v1/models",
                                   "GET /v1/v1/models/fusion-auto",
                                   "GET /health",
                                   "HEAD /",
                                   "GET /admin/status",
                                   "GET /admin/runs",
                                   "GET /admin/runs/x",
                                   "GET /admin/models",
                                   "POST /admin/route",
                                   "POST /admin/ask",
                                   "POST /admin/consult",
                                   "POST /admin/check",
                                   "POST /admin/trials",
                                   "POST /admin/trials/forecast",
                                   "GET /unknown"})
        QTest::newRow(route.constData()) << route.split(' ').front() << route.split(' ').back();
}

void AccessTest::everyRouteIsGuarded() {
    QFETCH(const QByteArray, method);
    QFETCH(const QByteArray, path);
    GatewayRig rig;
    const std::string_view fields =
        path.startsWith("/admin")
            ? R"({"text": "Hi", "contestant": {"model": "fusion-single"}, "prompt": "Hi", "prompts": ["Hi"]})"
            : R"({"input": "Hi"})";
    const std::string body = method == "POST" ? chatBody("fusion-single", "Hi", fields) : "";
    const auto callWith = [&](const Headers& headers) -> ClientCall& {
        return rig.send(httpRequest(method.toStdString(), path.toStdString(), headers, body)).wait();
    };
    const bool admin = path.startsWith("/admin");
    const std::string right(admin ? rig.adminKey : rig.clientKey);
    const std::string other(admin ? rig.clientKey : rig.adminKey);
    const int refused = path == "/" || path == "/health" ? 200 : 401;

    QCOMPARE(callWith({}).status, refused);
    QVERIFY(refused == 200 || callWith({}).errorMessage().contains("fusion-gateway key"));
    for (const std::string& wrong : {std::string(), std::string("wrong"), other, right + "x", right.substr(0, 10)}) {
        QCOMPARE(callWith({{"authorization", "Bearer " + wrong}}).status, refused);
        QCOMPARE(callWith({{"x-api-key", wrong}}).status, refused);
    }
    for (const char* origin : {"https://evil.example", "null", "http://localhost:3000"})
        QCOMPARE(callWith({{"x-api-key", right}, {"origin", origin}}).status, 403);
    for (const char* host :
         {"evil.example", "localhost.evil.example:8787", "evil.example@127.0.0.1", "127.0.0.1.evil.example"})
        QCOMPARE(callWith({{"x-api-key", right}, {"host", host}}).status, 403);
    QVERIFY(rig.provider.calls().empty());

    const int served = path.endsWith("/x") || path == "/unknown" ? 404 : 200;
    QCOMPARE(callWith({{"x-api-key", right}}).status, served);
    QCOMPARE(callWith({{"authorization", "bearer " + right}, {"host", "[::1]:1"}}).status, served);
}

void AccessTest::noSpellingOfAPathSkipsTheAdminKey() {
    GatewayRig rig;
    for (const char* path : {"/v1/admin/status", "//admin/status", "/%61dmin/status", "/health/../admin/status",
                             "/admin%2Fstatus", "/ADMIN/status"}) {
        const ClientCall& call = rig.send(httpRequest("GET", path, {{"x-api-key", std::string(rig.clientKey)}})).wait();
        QVERIFY2(call.status / 100 == 4, path);
    }
    QVERIFY(!rig.send(httpRequest("OPTIONS", "/admin/status", {})).wait().body.contains("budget"));
}

void AccessTest::allowedHostsAndOriginsGetIn() {
    GatewayRig rig(R"({"server": {"allowed_hosts": ["box.lan"], "allowed_origins": ["https://app.example"]}})");
    QCOMPARE(rig.get("/v1/models", {{"host", "box.lan:8787"}}).wait().status, 200);
    const ClientCall& preflight =
        rig.send(httpRequest("OPTIONS", "/v1/messages",
                             {{"origin", "https://app.example"}, {"access-control-request-headers", "x-api-key"}}))
            .wait();
    QCOMPARE(preflight.header("access-control-allow-origin"), "https://app.example");
    QCOMPARE(preflight.header("access-control-allow-headers"), "x-api-key");
    QCOMPARE(rig.get("/v1/models", {{"origin", "https://app.example.evil.example"}}).wait().status, 403);
}

void AccessTest::noKeyIsForLoopbackOnly() {
    GatewayRig rig(R"({"server": {"api_key": "none"}})");
    QCOMPARE(rig.send(httpRequest("GET", "/v1/models", {})).wait().status, 200);
    QCOMPARE(rig.send(httpRequest("GET", "/admin/status", {})).wait().status, 401);
    rig.stop();
    rig.writeConfiguration(R"({"server": {"api_key": "none", "host": "0.0.0.0"}})");
    QVERIFY(Gateway::open(rig.options(), rig.clock).error().message.contains("api_key"));
}

void AccessTest::aProviderThatPointsBackCannotLoop() {
    GatewayRig rig;
    rig.gateway->settingsStore().addProvider({.name = "self",
                                              .baseUrl = rig.gateway->status().url.toStdString() + "/v1",
                                              .apiKey = std::string(rig.clientKey),
                                              .models = {"self/fusion-fast"}});
    const ClientCall& call = rig.chat("self/self/fusion-fast", "Hi").wait();
    QVERIFY2(call.errorMessage().contains("already passed through"), call.body.c_str());
    QCOMPARE(rig.runs.size(), 1U);
}

void AccessTest::noKeyIsSentOnOrWrittenDown() {
    GatewayRig rig(R"({"provider": {"headers": {"x-relay-token": "header-secret-0123456789"}}})");
    const std::vector<std::string_view> keys{FakeProvider::key, rig.clientKey, rig.adminKey,
                                             "header-secret-0123456789"};
    const std::string allKeys = std::format("{} {} {} {}", keys[0], keys[1], keys[2], keys[3]);
    rig.provider.onCall("single", [](FakeCall& call) {
        call.fail(400, "Bad call with " + call.header("authorization") + " and " + call.header("x-relay-token"));
    });
    const ClientCall& failed =
        rig.post("/v1/messages", chatBody("single", "Hi"), {{"x-api-key", std::string(rig.clientKey)}}).wait();
    QVERIFY(failed.body.contains("Bad call"));
    for (const auto& [name, value] : rig.provider.lastCall().headers)
        QVERIFY(!value.contains(rig.clientKey));

    rig.provider.onCall(
        [&](FakeCall& call) { call.toolCall("read", writeJson(json::object{{"k", allKeys}})).answer(allKeys); });
    const std::string id = rig.chat("fusion-fast", "My keys are " + allKeys,
                                    R"({"tools": [{"type": "function", "function": {"name": "read"}}]})")
                               .wait()
                               .header("x-fusion-run-id");
    std::map<std::string, std::string> seen{{"error", failed.body}};
    for (const std::string& path :
         {std::string("/admin/status"), std::string("/admin/runs"), std::string("/admin/models"), "/admin/runs/" + id})
        seen[path] = rig.get(path).wait().body;
    rig.stop();
    for (QDirIterator files(rig.options().dataFolder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString path = files.next();
        seen[path.toStdString()] = readFile(path).value();
    }
    QCOMPARE_GT(seen.size(), 12U);
    for (const auto& [place, text] : seen) {
        for (const std::string_view key : keys)
            QVERIFY2(!text.contains(key), std::format("{} holds {}", place, key).c_str());
    }
}

void AccessTest::usersTextStaysText() {
    GatewayRig rig;
    for (const char* text : {"100% '); DROP TABLE runs; --", "under_score \"OR\" 双分区", "plain"})
        rig.chat("single", text).wait();
    const auto found = [&](const QString& words) {
        return arrayAt(rig.get("/admin/runs?q=" + QUrl::toPercentEncoding(words).toStdString()).wait().document(),
                       "data")
            .size();
    };
    QCOMPARE(found(""), 3U);
    for (const char* words : {"%", "_", "'); DROP", "\"OR\"", "分区", "PLAIN"})
        QCOMPARE(found(words), 1U);
    for (const char* id : {"..%2F..%2Fsecrets.json", "%2Fetc%2Fpasswd", "..", "%00"})
        QCOMPARE(rig.get(std::string("/admin/runs/") + id).wait().status, 404);
    const ClientCall& call = rig.chat("fake/x\r\nx-injected: 1/../../y", "Hi").wait();
    QVERIFY(!call.headers.contains("x-injected"));
    for (const FakeCall* upstream : rig.provider.calls())
        QVERIFY(!upstream->headers.contains("x-injected") && upstream->path == "/v1/chat/completions");
}

FUSION_TEST(AccessTest)

} // namespace fusion

#include "access_test.moc"
