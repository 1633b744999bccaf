#include "core/text/strings.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_rig.h"

#include <QTest>

namespace fusion {

/// What the ledger makes of each way in which a provider reports a call. JSON is written with apostrophes here.
class BookedCostTest : public QObject {
    Q_OBJECT

private slots:
    void itFollowsThePriceList_data() {
        QTest::addColumn<QString>("protocol");
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("reply");
        QTest::addColumn<double>("dollars");
        const auto chat = [](const char* name, const char* model, const QString& usage, const QString& tier,
                             double cost) {
            QTest::newRow(name) << "openai" << model
                                << "{'choices':[{'message':{'content':'A'}}],'service_tier':'" + tier +
                                       "','usage':{'prompt_tokens':100000,'completion_tokens':10000" + usage + "}}"
                                << cost;
        };
        const QString own = ",'cost':0.01,'cost_details':{'upstream_inference_cost':0.2}";
        chat("the user's own key", "gpt-5", own + ",'is_byok':true", "default", 0.21);
        chat("the router's key", "gpt-5", own + ",'is_byok':false", "default", 0.01);
        chat("the fee alone", "gpt-5", ",'cost':0.01,'is_byok':true", "default", 0.225);
        chat("ticks", "gpt-5", ",'cost_in_usd_ticks':3000000000", "default", 0.3);
        chat("asked for priority, served as usual", "gpt-5", "", "default", 0.225);
        chat("priority", "gpt-5", "", "priority", 0.45);
        chat("flex", "gpt-5", "", "flex", 0.1125);
        chat("a listed priority price", "gpt-5.5", "", "priority", 2.0);
        chat("an unlisted one", "gpt-5-nano", "", "priority", 0.018);
        QTest::newRow("flex over Responses")
            << "responses" << "gpt-5"
            << "{'output':[],'service_tier':'flex','usage':{'input_tokens':100000,'output_tokens':10000}}" << 0.1125;
        const auto claude = [](const char* name, const QString& usage, double cost) {
            QTest::newRow(name) << "anthropic" << "claude-opus-4-8"
                                << "{'content':[],'usage':{'output_tokens':10000," + usage + "}}" << cost;
        };
        claude("cache writes",
               "'cache_creation_input_tokens':300000,"
               "'cache_creation':{'ephemeral_1h_input_tokens':100000,'ephemeral_5m_input_tokens':200000}",
               0.25 + 1 + 1.25);
        claude("fast mode", "'input_tokens':100000,'speed':'fast'", 1.5);
        claude("capacity bought in advance", "'input_tokens':100000,'service_tier':'priority'", 0.75);
    }
    void itFollowsThePriceList() {
        QFETCH(QString, protocol);
        QFETCH(QString, model);
        QFETCH(QString, reply);
        GatewayRig rig(std::format(R"({{"provider": {{"protocol": "{}"}}}})", protocol.toStdString()));
        rig.provider.onCall([&](FakeCall& call) { call.respond(200, replaced(reply.toStdString(), "'", "\"")); });
        const ClientCall& call = rig.chat("fake/" + model.toStdString(), "Q", R"({"service_tier": "priority"})").wait();
        QTEST(rig.savedRun(call).cost().dollars, "dollars");
    }

    void aDearerTierIsReserved() {
        GatewayRig rig(
            R"({"budget": {"daily_cost_limit": 1.5}, "provider": {"extra_body": {"service_tier": "priority"}},
                           "models": {"fake/single": {"price": {"input": 0, "output": 1000}}}})");
        rig.provider.hold();
        for (int request = 0; request < 2; ++request)
            rig.chat("fake/single", "Q", R"({"max_tokens": 1000})");
        rig.callTo("single");
        waitUntil([&] { return rig.runs.size() == 2; });
        rig.awaitSeat("single", StageState::Waiting);
        QCOMPARE(rig.provider.calls().size(), 1U);
    }
};

FUSION_TEST(BookedCostTest)

} // namespace fusion

#include "booked_cost_test.moc"
