#include "tests/e2e/agent_client.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {

class SeatingTest : public QObject {
    Q_OBJECT

private slots:
    void theNextHumanTurnGoesBackToTheBetterModel() {
        GatewayRig rig(R"({"panel": {"max_retries": 0}})");
        AgentClient agent(rig, Protocol::Chat);
        agent.request.model = "fusion-auto";
        rig.provider.onCall("judge", [](FakeCall& call) { call.fail(500, "Broken"); });
        rig.provider.onCall("spare", [](FakeCall& call) { call.toolCall("read", "{}").finish(); });
        const Reply reply = agent.say("Go on");

        rig.provider.onCall("judge", {});
        rig.provider.onCall("spare", {});
        QCOMPARE(rig.chat("fake/judge", "Are you back?").wait().status, 200);
        agent.request.messages.push_back(
            {Speaker::User, {{ToolResult{reply.parts.back().as<ToolCall>()->id, {Part{TextPart{"Code"}}}}}}});
        QCOMPARE(textOf(agent.send()->parts), "Answer from spare.");
        QCOMPARE(textOf(agent.say("And now").parts), "Answer from judge.");
    }

    void aVoteWarnsWhenOneModelIsFarAhead_data() {
        QTest::addColumn<int>("second");
        QTest::addColumn<bool>("warns");
        QTest::newRow("near") << 157 << false;
        QTest::newRow("far") << 140 << true;
    }
    void aVoteWarnsWhenOneModelIsFarAhead() {
        QFETCH(const int, second);
        QFETCH(const bool, warns);
        GatewayRig rig(
            R"({"assigner": {"include": ["*/judge", "*/spare"]}, "models": {"fake/judge": {"strength": 160},)"
            R"( "fake/spare": {"strength": )" +
            std::to_string(second) + "}}}");
        const Run run = rig.savedRun(rig.chat("fusion-vote", "How many?").wait());
        QCOMPARE(std::ranges::any_of(run.warnings,
                                     [](const std::string& warning) { return warning.contains("near fake/judge"); }),
                 warns);
    }

    void seatsFollowEachRequestsSizeAndTheSettings() {
        GatewayRig rig(R"({"models": {"fake/single": {"context_window": 8000}}})");
        const auto modelFor = [&](std::size_t letters) {
            rig.chat("fusion-single", std::string(letters, 'x')).wait();
            return rig.provider.lastCall().model;
        };
        QCOMPARE(modelFor(10), "single");
        QCOMPARE(modelFor(40'000), "spare");
        QCOMPARE(modelFor(20), "single");
        rig.writeConfiguration(R"({"models": {"fake/single": {"enabled": false}}})");
        waitUntil([&] {
            rig.clock.advance(std::chrono::milliseconds(100));
            return rig.gateway->settings()->version == 2;
        });
        QCOMPARE(modelFor(10), "spare");
    }

    void aRunKeepsTheBestOfManyCandidatesAndItsOwn() {
        json::array models;
        for (int number = 100; number < 200; ++number)
            models.emplace_back("m" + std::to_string(number) + "x");
        GatewayRig rig(writeJson(json::object{{"provider", {{"models", models}}},
                                              {"models", {{"fake/m150x", {{"strength", 1}}}}},
                                              {"roles", {{"single", {{"model", "fake/m150x"}}}}}}));
        const RoleChoice choice = rig.savedRun(rig.chat("fusion-single", "Q").wait()).assignment.at(0);
        QCOMPARE(choice.candidates.size(), 21U);
        QCOMPARE(choice.candidates.back().model, "fake/m150x");
        QCOMPARE(choice.unlisted, 79);
    }

    void aLongQuestionGoesToAModelThatHoldsIt_data() {
        QTest::addColumn<QString>("changes");
        QTest::addColumn<bool>("whole");
        const QString small = R"("fake/critic": {"context_window": 8000})";
        QTest::newRow("another model can") << R"({"models": {)" + small + "}}" << true;
        QTest::newRow("only a colleague's can")
            << R"({"assigner": {"exclude": ["*/s*", "*/judge"]}, "roles": {"judge": {"model": "fake/judge"}}, "models": {)" +
                   small + "}}"
            << true;
        QTest::newRow("the seat is pinned")
            << R"({"roles": {"critic": {"model": "fake/critic"}}, "models": {)" + small + "}}" << false;
        QTest::newRow("none can")
            << R"({"assigner": {"include": ["*/critic"]}, "roles": {"judge": {"model": "fake/judge"}}, "models": {)" +
                   small + "}}"
            << false;
    }
    void aLongQuestionGoesToAModelThatHoldsIt() {
        QFETCH(const QString, changes);
        QFETCH(const bool, whole);
        GatewayRig rig(changes.toStdString());
        const std::string filler(40'000, 'x');
        const Run run = rig.savedRun(rig.chat("fusion-fast", filler + " MIDDLE " + filler).wait());
        QCOMPARE(std::ranges::all_of(rig.provider.calls(),
                                     [](const FakeCall* call) { return call->rawBody.contains("MIDDLE"); }),
                 whole);
        QCOMPARE(std::ranges::any_of(run.warnings,
                                     [](const std::string& warning) { return warning.contains("context window"); }),
                 !whole);
    }
};

FUSION_TEST(SeatingTest)

} // namespace fusion

#include "seating_test.moc"
