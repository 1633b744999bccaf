#include "core/runs/run_folder.h"
#include "core/text/strings.h"
#include "tests/e2e/agent_client.h"
#include "tests/runner/test_runner.h"

#include <QDir>
#include <QTest>

namespace fusion {
namespace {

constexpr std::string_view ownPanels = R"({
    "aliases": {"my-*": "fusion-audit"},
    "roles": {"security": {"prompt": "Look for ways in.", "model": ["fake/spare", "fake/single"], "effort": "high"}},
    "panels": {
        "audit": {"strategy": "advise", "workers": ["security", "critic"], "judge": "judge"},
        "audit-1": {"strategy": "advise", "workers": ["security"], "judge": "fake/architect"},
        "eight": {"strategy": "advise", "workers": ["architect", "implementer", "critic", "critic", "security", "auto",
                                                    "fake/spare", "fake/spare"]},
        "guard": {"strategy": "solo", "judge": "security"}}})";

} // namespace

class OwnPanelsTest : public QObject {
    Q_OBJECT

private slots:
    void aPanelIsAModelInEveryProtocol() {
        for (const Protocol protocol : {Protocol::Chat, Protocol::Messages, Protocol::Responses}) {
            GatewayRig rig(ownPanels);
            AgentClient agent(rig, protocol);
            agent.request.model = "fusion-audit";
            QCOMPARE(textOf(agent.say("Check the login").parts), "Answer from judge.");
            QCOMPARE(agent.lastCall->header("x-fusion-route"), "fusion-audit");
            QCOMPARE(rig.provider.calls().size(), 3U);
            QVERIFY(rig.provider.lastCall("spare").rawBody.contains("Look for ways in."));
            QCOMPARE(stringAt(rig.provider.lastCall("spare").body, "reasoning_effort"), "high");
            QVERIFY(rig.provider.lastCall("judge").rawBody.contains(R"(role=\"security\")"));
            QVERIFY(rig.get("/v1/models").wait().body.contains("\"fusion-audit\""));
        }
    }

    void aPrefixOrAnAliasNamesIt() {
        GatewayRig rig(ownPanels);
        QCOMPARE(rig.chat("my-model", "Hi").wait().header("x-fusion-route"), "fusion-audit");
        QCOMPARE(rig.chat("claude-fusion-audit", "Hi").wait().header("x-fusion-route"), "fusion-audit");
        QCOMPARE(rig.chat("fusion-auto", "fusion:audit Hi").wait().header("x-fusion-route"), "fusion-audit");
        QCOMPARE(rig.chat("fusion-auto", "fusion:audit-1 Hi").wait().header("x-fusion-route"), "fusion-audit-1");
        QCOMPARE(rig.chat("fusion-auto", "fusion:vote Hi").wait().header("x-fusion-route"), "fusion-vote");
    }

    void oneWorkerOrEightAdvise() {
        GatewayRig rig(ownPanels);
        const ClientCall& one = rig.chat("fusion-audit-1", "Hi").wait();
        QCOMPARE(one.text(), "Answer from architect.");
        QVERIFY(!rig.savedRun(one).degraded);

        const Run run = rig.savedRun(rig.chat("fusion-eight", "Hi").wait());
        QCOMPARE(rig.provider.calls().size(), 2U + 9U);
        QCOMPARE(run.rounds.front().seats, (std::vector<std::string>{"architect", "implementer", "critic", "worker-4",
                                                                     "security", "worker-6", "worker-7", "worker-8"}));
        QCOMPARE(run.seat("worker-8")->text, "Answer from spare.");
        QCOMPARE(QDir(runFolderPath(rig.gateway->status().runsFolder, run.id)).entryList({"worker.*.md"}).size(), 8);
    }

    void aRoleFallsBackAlongItsList() {
        GatewayRig rig(ownPanels);
        rig.provider.onCall("spare", [](FakeCall& call) { call.fail(404, "Gone"); });
        QCOMPARE(rig.chat("fusion-guard", "Hi").wait().text(), "Answer from single.");
        QVERIFY(rig.provider.lastCall().rawBody.contains("Look for ways in."));
        rig.provider.onCall("single", [](FakeCall& call) { call.fail(404, "Gone"); });
        QCOMPARE_NE(rig.chat("fusion-guard", "Hi").wait().status, 200);
        QCOMPARE(rig.provider.callsTo("spare").size() + rig.provider.callsTo("single").size(),
                 rig.provider.calls().size());
    }

    void itsOwnJudgeTakesTheToolSteps() {
        GatewayRig rig(ownPanels);
        AgentClient agent(rig, Protocol::Chat);
        agent.request.model = "fusion-auto";
        rig.provider.onCall("architect", [](FakeCall& call) { call.toolCall("read", "{}").finish(); });
        const Reply reply = agent.say("fusion:audit-1 Check the login");
        rig.provider.onCall("architect", {});
        agent.request.messages.push_back(
            {Speaker::User, {{ToolResult{reply.parts.back().as<ToolCall>()->id, {Part{TextPart{"Code"}}}}}}});
        QCOMPARE(textOf(agent.send()->parts), "Answer from architect.");
        QCOMPARE(rig.provider.calls().size(), 3U);
    }

    void aWrongDefinitionLeavesTheLastGoodOneRunning() {
        GatewayRig rig(ownPanels);
        QCOMPARE(rig.gateway->status().problems, std::vector<std::string>());
        rig.writeConfiguration(R"({"panels": {"audit": {"strategy": "advise", "workers": ["security"]}}})");
        waitUntil([&] {
            rig.clock.advance(std::chrono::seconds(1));
            return !rig.gateway->status().problems.empty();
        });
        const std::string problems = joined(rig.gateway->status().problems, "\n");
        QVERIFY2(problems.contains("panels.audit.workers names “security”"), problems.c_str());
        QCOMPARE(rig.chat("fusion-audit", "Hi").wait().header("x-fusion-route"), "fusion-audit");
    }
};

FUSION_TEST(OwnPanelsTest)

} // namespace fusion

#include "own_panels_test.moc"
