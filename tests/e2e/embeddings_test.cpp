#include "tests/runner/test_runner.h"
#include "tests/support/gateway_rig.h"

#include <QTest>

namespace fusion {

class EmbeddingsTest : public QObject {
    Q_OBJECT

    /// A call of 10,000 tokens costs $1.
    static constexpr std::string_view settings = R"({
        "provider": {"api_key": ["dummy-key-1", "dummy-key-2"], "extra_body": {"user": "us"}},
        "models": {"fake/embed": {"price": {"input": 100, "output": 0}}}, "budget": {"daily_cost_limit": 2}})";
    static constexpr std::string_view vectors =
        R"({"data": [{"embedding": [0.10000000149]}], "usage": {"prompt_tokens": 10000, "total_tokens": 10000}})";

    static ClientCall& embed(GatewayRig& rig) {
        return rig.post("/v1/embeddings", writeJson(json::object{{"model", "fake/embed"},
                                                                 {"input", json::array(1, json::string(40'000, 'x'))},
                                                                 {"dimensions", 8}}));
    }

    static double spent(GatewayRig& rig) {
        return numberAt(rig.get("/admin/status").wait().document().at("budget"), "day_cost_usd").value();
    }

private slots:
    void itIsPassedOnBookedAndCapped() {
        GatewayRig rig(settings);
        rig.provider.onCall([](FakeCall& call) {
            if (call.header("authorization").ends_with('1'))
                call.fail(402, "Empty");
            else
                call.respond(200, vectors);
        });
        QCOMPARE(embed(rig).wait().body, vectors);
        const FakeCall& sent = rig.provider.lastCall("embed");
        QCOMPARE(sent.path, "/v1/embeddings");
        QCOMPARE(integerAt(sent.body, "dimensions"), 8);
        QCOMPARE(stringAt(sent.body, "user"), "us");
        QCOMPARE(spent(rig), 1.0);

        std::vector<ClientCall*> burst(6);
        std::ranges::generate(burst, [&] { return &embed(rig); });
        QCOMPARE(std::ranges::count_if(burst, [](ClientCall* call) { return call->wait().status == 429; }), 5);
        QCOMPARE(spent(rig), 2.0);
    }

    void aClientKeysOwnLimitHolds() {
        GatewayRig rig(R"({"server": {"keys": {"ci": {"key": "dummy-ci-key-0123456789", "daily_cost_limit": 1}}},
                           "models": {"fake/embed": {"price": {"input": 100, "output": 0}}}})");
        rig.provider.onCall([](FakeCall& call) { call.respond(200, vectors); });
        const Headers ci{{"authorization", "Bearer dummy-ci-key-0123456789"}};
        for (const int status : {200, 429})
            QCOMPARE(rig.post("/v1/embeddings", R"({"model": "fake/embed", "input": [1, 2]})", ci).wait().status,
                     status);
        QCOMPARE(embed(rig).wait().status, 200);
    }

    void aCallThatIsCutOffCountsItsInput() {
        GatewayRig rig(settings);
        rig.provider.hold();
        ClientCall& call = embed(rig);
        const FakeCall& sent = rig.callTo("embed");
        call.socket.abort();
        QTRY_VERIFY(sent.hungUp);
        QCOMPARE_GE(spent(rig), 0.9);
    }

    void aProvidersErrorIsPassedOnWithoutTheKey() {
        GatewayRig rig(settings);
        rig.provider.onCall([](FakeCall& call) { call.fail(400, "Too long for " + call.header("authorization")); });
        const ClientCall& call = embed(rig).wait();
        QCOMPARE(call.status, 400);
        QVERIFY(call.errorMessage().contains("Too long") && !call.body.contains("dummy-key"));
        QCOMPARE(spent(rig), 0.0);
    }

    void badInputIsNamed_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        QTest::newRow("[") << 400 << "JSON object";
        QTest::newRow(R"({"input": "a"})") << 400 << "provider/id";
        QTest::newRow(R"({"model": "fake/embed"})") << 400 << "no input";
        QTest::newRow(R"({"model": "fusion-auto", "input": "a"})") << 400 << "provider/id";
        QTest::newRow(R"({"model": "nobody", "input": "a"})") << 404 << "provider/id";
    }
    void badInputIsNamed() {
        QFETCH(QString, cause);
        GatewayRig rig;
        const ClientCall& call = rig.post("/v1/embeddings", QTest::currentDataTag()).wait();
        QTEST(call.status, "status");
        QVERIFY2(call.errorMessage().contains(cause.toStdString()), call.body.c_str());
        QVERIFY(rig.provider.calls().empty());
    }
};

FUSION_TEST(EmbeddingsTest)

} // namespace fusion

#include "embeddings_test.moc"
