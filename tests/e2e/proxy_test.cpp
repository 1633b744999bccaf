#include "core/gateway/endpoint.h"
#include "core/text/strings.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_rig.h"

#include <QTest>

namespace fusion {

using namespace std::chrono_literals;

class ProxyTest : public QObject {
    Q_OBJECT

private slots:
    void passesARealModelThrough();
    void streamsAsTheProviderWrites();
    void normalisesAStreamAndAPlainReply();
    void routesByTheNewestHumanText();
    void takesThePathsThatClientsUse();
    void listsVirtualAndRealModels();
    void refusesMalformedRequestsByField();
    void withNoProviderNamesTheCures();
    void waitsForAListThatHasNeverLoaded();
    void holdsTheStatusThenKeepsAlive();
    void servesManyRequestsOnOneConnection();
    void pausesAndOverridesTheRoute();
    void appliesAnEditedFileAndKeepsTheLastGoodOne();
    void theDemoRunsTheRealPipelineAndSpendsNothing();
    void nothingClaimsTheDemoOnceRealModelsAnswer();
};

void ProxyTest::passesARealModelThrough() {
    GatewayRig rig;
    const ClientCall& call = rig.chat("fake/spare", "Design the architecture", R"({"seed": 7})").wait();
    QCOMPARE(call.status, 200);
    QCOMPARE(call.text(), "Answer from spare.");
    QCOMPARE(call.header("x-fusion-route"), "direct");
    QCOMPARE(integerAt(member(call.document(), "usage"), "total_tokens"), 120);
    QCOMPARE(rig.provider.calls().size(), 1U);
    QCOMPARE(integerAt(rig.provider.lastCall().body, "seed"), 7);
    QCOMPARE(rig.provider.lastCall().header("authorization"), "Bearer " + std::string(FakeProvider::key));
}

void ProxyTest::streamsAsTheProviderWrites() {
    GatewayRig rig;
    rig.provider.hold();
    ClientCall& call = rig.chat("fusion-single", "Hello", streamed);
    rig.callTo("single").text("你");
    waitUntil([&] { return call.text() == "你"; });
    QCOMPARE(call.header("content-type"), "text/event-stream");
    QCOMPARE(call.header("x-fusion-route"), "fusion-single");
    rig.callTo("single").answer("好");
    QCOMPARE(call.wait().text(), "你好");
    QCOMPARE(std::ranges::count(call.events(), "[DONE]", &SseEvent::data), 1);
}

void ProxyTest::normalisesAStreamAndAPlainReply() {
    GatewayRig rig;
    rig.provider.onCall("single", [](FakeCall& call) {
        call.respond(200, R"({"choices": [{"message": {"content": "whole"}, "finish_reason": "stop"}]})");
    });
    rig.provider.onCall("spare", [](FakeCall& call) {
        call.raw("data: {\"choices\": [{\"delta\": {\"content\": \"piece\"}, \"finish_reason\": \"stop\"}]}\n\n").end();
    });
    const ClientCall& stream = rig.chat("single", "Hi", streamed).wait();
    QCOMPARE(stream.text(), "whole");
    QCOMPARE(stream.events().back().data, "[DONE]");
    const ClientCall& plain = rig.chat("spare", "Hi").wait();
    QCOMPARE(plain.text(), "piece");
    QCOMPARE(stringAt(plain.document(), "object"), "chat.completion");
}

void ProxyTest::routesByTheNewestHumanText() {
    GatewayRig rig;
    const auto routeOf = [&](std::string_view text, std::string_view fields = "{}") {
        return rig.chat("fusion-auto", text, fields).wait().header("x-fusion-route");
    };
    QCOMPARE(routeOf("设计一个 Yocto 系统的 OTA 更新方案"), "fusion-fast");
    QCOMPARE(routeOf("Explain our production setup"), "fusion-critical");
    QCOMPARE(routeOf("", R"({"messages": [{"role": "system", "content": "implement the architecture"},
                                          {"role": "user", "content": "hi"}]})"),
             "fusion-single");
    QCOMPARE(rig.provider.calls().size(), 4U + 4U + 1U);
}

void ProxyTest::takesThePathsThatClientsUse() {
    GatewayRig rig;
    for (const char* path : {"/chat/completions", "/v1/v1/chat/completions", "/v1/chat/completions/?beta=true"})
        QCOMPARE(rig.post(path, chatBody("single", "Hi")).wait().text(), "Answer from single.");
    QCOMPARE(rig.send(httpRequest("HEAD", "/", {})).wait().status, 200);
    QCOMPARE(stringAt(rig.send(httpRequest("GET", "/health", {})).wait().document(), "status"), "ok");
    QCOMPARE(rig.get("/v1/chat/completions").wait().status, 405);
    QCOMPARE(rig.post("/v1/moderations", "{}").wait().status, 404);
    QCOMPARE(rig.get("/v1/responses", {{"upgrade", "websocket"}, {"connection", "Upgrade"}}).wait().status, 426);
    QCOMPARE_GT(
        integerAt(rig.post("/v1/messages/count_tokens", chatBody("x", std::string(4000, 'a'))).wait().document(),
                  "input_tokens")
            .value_or(0),
        999);
}

void ProxyTest::listsVirtualAndRealModels() {
    GatewayRig rig;
    const json::value list = rig.get("/v1/models").wait().document();
    std::set<std::string> ids;
    for (const json::value& model : arrayAt(list, "data"))
        ids.emplace(stringAt(model, "id"));
    QCOMPARE(ids.size(), 13U);
    QVERIFY(ids.contains("fusion-auto") && ids.contains("fusion-critical") && ids.contains("fake/judge"));
    QCOMPARE(stringAt(rig.get("/v1/models/fake/judge").wait().document(), "id"), "fake/judge");
    QCOMPARE(rig.get("/v1/models/fake%2Fjudge").wait().status, 200);
    QCOMPARE(rig.get("/v1/models/absent").wait().status, 404);
    const ClientCall& unknown = rig.chat("absent", "Hi").wait();
    QCOMPARE(unknown.status, 404);
    QVERIFY(unknown.errorMessage().contains("fusion-auto"));
}

void ProxyTest::refusesMalformedRequestsByField() {
    GatewayRig rig;
    const std::vector<std::pair<std::string, std::string>> faults{
        {"", "JSON"},
        {"{\"model\": \"\xff", "JSON"},
        {"[]", "object"},
        {std::string(100'000, '['), "256"},
        {R"({"model": "fusion-auto"})", "messages"},
        {chatBody("fusion-auto", "Hi", R"({"model": 5})"), "model"},
        {chatBody("fusion-auto", "Hi", R"({"messages": []})"), "messages"},
        {chatBody("fusion-auto", "Hi", R"({"messages": [{"role": "robot", "content": "x"}]})"), "messages[0].role"},
        {chatBody("fusion-auto", "Hi", R"({"max_tokens": "many"})"), "max_tokens"},
        {chatBody("fusion-auto", "Hi", R"({"n": 2})"), "n"}};
    for (const auto& [body, cause] : faults) {
        const ClientCall& call = rig.post("/v1/chat/completions", body).wait();
        QCOMPARE(call.status, 400);
        QCOMPARE(stringAt(member(call.document(), "error"), "type"), "invalid_request_error");
        QVERIFY2(call.errorMessage().contains(cause), call.body.c_str());
    }
    rig.send("\x16\x03\x01 not HTTP at all\r\n\r\n").wait();
    QVERIFY(rig.provider.calls().empty());
    QCOMPARE(rig.chat("fusion-auto", "Hi").wait().status, 200);
}

void ProxyTest::withNoProviderNamesTheCures() {
    GatewayRig rig(R"({"providers": []})");
    const ClientCall& call = rig.chat("fusion-auto", "Hi").wait();
    QCOMPARE(call.status, 503);
    QVERIFY(call.errorMessage().contains("--demo") && call.errorMessage().contains("providers"));
}

void ProxyTest::waitsForAListThatHasNeverLoaded() {
    GatewayRig rig(R"({"providers": []})");
    rig.provider.onList([](FakeCall&) {});
    rig.stop();
    rig.writeConfiguration("{}");
    rig.gateway = Gateway::open(rig.options(), rig.clock).value();
    ClientCall& call = rig.chat("fusion-single", "Hi");
    waitUntil([&] { return rig.gateway->status().liveRuns == 1 && !rig.provider.listCalls().empty(); });
    rig.provider.listCalls().front()->respond(200, R"({"data": [{"id": "late"}]})");
    QCOMPARE(call.wait().text(), "Answer from late.");
}

void ProxyTest::holdsTheStatusThenKeepsAlive() {
    GatewayRig rig;
    rig.provider.onCall([](FakeCall& call) { call.fail(400, "Too odd"); });
    QCOMPARE(rig.chat("fake/single", "Hi", streamed).wait().status, 400);

    rig.provider.hold();
    ClientCall& call = rig.chat("fake/single", "Hi", streamed);
    FakeCall& upstream = rig.callTo("single", 2);
    rig.clock.advance(44s);
    rig.get("/health").wait();
    QCOMPARE(call.status, 0);
    rig.clock.advance(1s);
    waitUntil([&] { return call.events().size() == 2; });
    rig.clock.advance(20s);
    waitUntil([&] { return call.events().size() == 4; });
    upstream.fail(400, "Too odd");
    QCOMPARE(call.wait().status, 200);
    QVERIFY2(call.errorMessage().contains("fake/single") && call.errorMessage().contains("Too odd"), call.body.c_str());
}

void ProxyTest::servesManyRequestsOnOneConnection() {
    GatewayRig rig;
    ClientCall& call = rig.get("/health").wait();
    for (int round = 0; round < 12; ++round) {
        const std::string body = chatBody("single", std::string(round * 30'000, 'x'), round % 2 ? streamed : "{}");
        call.send(httpRequest("POST", "/v1/chat/completions", {{"x-api-key", std::string(rig.clientKey)}}, body));
        QCOMPARE(call.wait().text(), "Answer from single.");
    }
    QCOMPARE_LE(rig.provider.connectionCount(), 2);
}

void ProxyTest::pausesAndOverridesTheRoute() {
    GatewayRig rig;
    rig.gateway->setPaused(true);
    QVERIFY(rig.chat("fusion-auto", "Hi").wait().errorMessage().contains("paused"));
    rig.gateway->setPaused(false);
    rig.gateway->dispatcher().setRouteOverride(route::critical);
    QCOMPARE(rig.chat("fusion-auto", "Hi").wait().header("x-fusion-route"), "fusion-critical");
    QCOMPARE(rig.chat("fusion-single", "Hi").wait().header("x-fusion-route"), "fusion-single");
}

void ProxyTest::appliesAnEditedFileAndKeepsTheLastGoodOne() {
    GatewayRig rig;
    const auto edit = [&](std::string_view changes, const std::function<bool()>& noticed) {
        rig.writeConfiguration(changes);
        waitUntil([&] {
            rig.clock.advance(10ms);
            return noticed();
        });
    };
    const std::int64_t first = rig.gateway->settings()->version;
    edit(R"({"roles": {"single": {"model": "spare"}}})", [&] { return rig.gateway->settings()->version != first; });
    QCOMPARE(rig.chat("fusion-single", "Hi").wait().text(), "Answer from spare.");
    QCOMPARE(rig.newestRun().origin.settingsVersion, first + 1);

    edit(R"({"panel": {"max_retries": "few"}})", [&] { return !rig.gateway->status().problems.empty(); });
    QVERIFY(rig.gateway->status().problems.front().contains("panel.max_retries"));
    QCOMPARE(rig.chat("fusion-single", "Hi").wait().text(), "Answer from spare.");

    const std::string taken = std::format(R"({{"server": {{"port": {}, "api_key": "none"}}}})", rig.provider.port());
    edit(taken, [&] { return joined(rig.gateway->status().problems, "").contains("is in use"); });
    QCOMPARE(rig.send(httpRequest("GET", "/v1/models", {})).wait().status, 401);
}

void ProxyTest::theDemoRunsTheRealPipelineAndSpendsNothing() {
    GatewayRig rig(R"({"roles": {"judge": {"model": "fake/judge"}}})");
    rig.gateway->startDemo();
    QVERIFY(runningEndpoint(rig.options().dataFolder).value().demo);
    waitUntil([&] { return !rig.gateway->registry().loading(); });
    const ClientCall& call = rig.chat("fusion-auto", "设计一个 OTA 方案");
    waitUntil([&] {
        rig.clock.advance(25ms);
        return call.complete;
    });
    QVERIFY2(call.text().starts_with("### 最终方案") && call.text().contains("演示回答"), call.body.c_str());
    const Run run = rig.newestRun();
    QVERIFY(run.analysis.contains("盲点") && run.warnings.empty());
    QVERIFY(run.seat(role::judge)->model.ends_with("-scripted"));
    QCOMPARE(run.cost(), Cost());
    QVERIFY(rig.provider.calls().empty());
}

void ProxyTest::nothingClaimsTheDemoOnceRealModelsAnswer() {
    GatewayRig rig;
    SettingsStore& store = rig.gateway->settingsStore();
    // The second of these takes the name of the demo's own provider.
    for (const std::string name : {"other", "demo"}) {
        rig.gateway->startDemo();
        QCOMPARE(rig.gateway->settings()->assigner.include, std::vector<std::string>{"demo/*"});
        json::array providers = arrayAt(store.draft().document, "providers");
        providers.push_back({{"name", name}, {"base_url", rig.provider.baseUrl()}});
        QVERIFY(resultOf(store.change({"providers"}, providers)));
        QVERIFY(!rig.gateway->status().demo && !runningEndpoint(rig.options().dataFolder).value().demo);
        QCOMPARE(rig.gateway->settings()->providers.size(), providers.size());
        QCOMPARE(rig.gateway->settings()->assigner.include, std::vector<std::string>{"*"});
    }
}

FUSION_TEST(ProxyTest)

} // namespace fusion

#include "proxy_test.moc"
