#include "tests/e2e/agent_client.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {

class RoutingTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view defaultRouter = R"({"router": {"complex_with_tools": null}})";

private slots:
    void aCodingAgentsHardTurnsAreReviewed() {
        GatewayRig rig(defaultRouter);
        AgentClient agent(rig, Protocol::Messages);
        for (const auto& [text, route] :
             {std::pair{"The total is wrong on the last page of the monthly report", route::single},
              {"Wrong. Try again", route::review},
              {"Refactor the report", route::review},
              {"commit the refactor and push", route::single}}) {
            const std::size_t reviews = rig.provider.callsTo("critic").size();
            agent.say(text);
            QCOMPARE(agent.lastCall->header("x-fusion-route"), route);
            QCOMPARE(rig.provider.callsTo("critic").size() - reviews,
                     std::string_view(route) == route::review ? 1U : 0U);
        }
    }

    void repeatedFailuresCallThePanel_data() {
        QTest::addColumn<QString>("changes");
        QTest::addColumn<QString>("model");
        QTest::addColumn<int>("panels");
        QTest::newRow("by default") << "{}" << "fusion-auto" << 1;
        QTest::newRow("one model by name") << "{}" << "fusion-single" << 0;
        QTest::newRow("critical only") << "{\"panel\": {\"checkpoints\": {\"after_failures\": \"critical\"}}}"
                                       << "fusion-auto" << 0;
        QTest::newRow("models of its own")
            << "{\"panels\": {\"own\": {\"strategy\": \"solo\", \"judge\": \"fake/judge\"}}}" << "fusion-own" << 0;
    }
    void repeatedFailuresCallThePanel() {
        QFETCH(const QString, changes);
        QFETCH(const QString, model);
        GatewayRig rig(changes.toStdString());
        for (const char* acting : {"judge", "single"})
            rig.provider.onCall(acting, [](FakeCall& call) { call.toolCall("read", "{}").finish(); });
        AgentClient agent(rig, Protocol::Messages);
        agent.request.model = model.toStdString();
        Reply reply = agent.say("run the tests");
        for (int step = 0; step < 3; ++step) {
            const std::string id = reply.parts.back().as<ToolCall>()->id;
            agent.request.messages.push_back({Speaker::User, {{ToolResult{id, {Part{TextPart{"No"}}}, true}}}});
            reply = agent.send().value();
        }
        QTEST(static_cast<int>(rig.provider.callsTo("critic").size()), "panels");
    }

    void aSideJobKeepsItsTier_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<bool>("classifier");
        QTest::addColumn<QString>("answer");
        QTest::newRow("haiku") << "fusion-single" << false << "Answer from single.";
        QTest::newRow("sonnet") << "claude-sonnet-5" << false << "Answer from single.";
        QTest::newRow("classifier") << "claude-sonnet-5" << true << "Answer from single.";
        QTest::newRow("approval") << "codex-auto-review" << false << "Answer from single.";
        QTest::newRow("opus") << "claude-opus-5" << false << "Answer from judge.";
        QTest::newRow("inherited") << "fusion-auto" << false << "Answer from judge.";
    }
    void aSideJobKeepsItsTier() {
        QFETCH(const QString, model);
        QFETCH(const bool, classifier);
        GatewayRig rig;
        AgentClient agent(rig, Protocol::Messages);
        agent.headers["x-claude-code-session-id"] = "session";
        QCOMPARE(textOf(agent.say("hello").parts), "Answer from judge.");

        AgentClient job(rig, Protocol::Messages);
        job.headers = agent.headers;
        job.request.model = model.toStdString();
        if (classifier) {
            job.request.tools.clear();
            job.request.maxTokens = 64;
        } else {
            job.headers["x-claude-code-agent-id"] = "a1";
        }
        QTEST(QString::fromStdString(textOf(job.say("Check the production setup").parts)), "answer");
        QCOMPARE(rig.provider.calls().size(), 2U);
        QCOMPARE(textOf(agent.say("go on").parts), "Answer from judge.");
    }

    void thePreviewKnowsCodingAgents() {
        GatewayRig rig(defaultRouter);
        const auto routeOf = [&](const json::object& body) {
            return std::string(stringAt(rig.post("/admin/route", writeJson(body)).wait().document(), "route"));
        };
        QCOMPARE(routeOf({{"text", "Refactor it"}, {"tools", false}}), route::fast);
        QCOMPARE(routeOf({{"text", "Refactor it"}, {"tools", true}}), route::review);
        QCOMPARE(routeOf({{"text", "still fails"}, {"tools", true}}), route::single);
        QCOMPARE(routeOf({{"text", "still fails"}, {"follow_up", true}}), route::review);
    }
};

FUSION_TEST(RoutingTest)

} // namespace fusion

#include "routing_test.moc"
