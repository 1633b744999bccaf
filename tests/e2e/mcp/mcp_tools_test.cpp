// `fusion-gateway mcp` as a process, with and without a running gateway.
#include "core/storage/private_files.h"
#include "core/storage/storage.h"
#include "tests/e2e/agent_rig.h"
#include "tests/e2e/mcp/mcp_host.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"
#include "tests/support/placeholders.h"

#include <QTest>

namespace fusion {
namespace {

constexpr std::string_view plainQuestion = R"({"question": "Which lock?"})";

/// A host whose calls go to a gateway on the test's own thread.
struct HostRig : GatewayRig {
    using GatewayRig::GatewayRig;

    TestProject project;
    McpHost host{project.path(), folder.path(), {"--data-dir", options().dataFolder}};
};

void awaitCalls(const FakeProvider& provider, std::size_t count) {
    waitUntil([&] { return provider.calls().size() == count; });
}

void answerOpenCalls(const FakeProvider& provider) {
    for (FakeCall* call : provider.calls()) {
        if (!call->ended())
            call->answer("Late advice.");
    }
}

} // namespace

class McpToolsTest : public QObject {
    Q_OBJECT

private slots:
    void consultTakesThreeCallsAndIsARunOfItsProject() {
        HostRig rig;
        const std::string token = dummyToken("ghp_", 36);
        rig.project.write("app.py", QByteArray::fromStdString("retries = 3\ntoken = '" + token + "'\n"));
        rig.provider.hold("critic");
        const int id = rig.host.call("consult", R"({"question": "Which lock?", "files": ["app.py"]})");
        rig.awaitSeat("architect", StageState::Done);
        QCOMPARE(rig.newestRun().status, RunStatus::Running);
        const std::string shown = textAt(rig.callTo("critic").body, "/messages/1/content");
        QVERIFY(outline(shown).starts_with("Which lock?\n\n<file path=\"app.py\">\nretries = 3\ntoken = '@'"));
        rig.callTo("critic").answer("Rotate " + shown.substr(shown.find("REDACTED_"), 21));

        const std::string text = rig.host.text(id);
        QVERIFY2(text.contains("# Architect (fake/architect)\n\nAnswer from architect.\n\n# Implementer"),
                 text.c_str());
        QVERIFY(text.contains("Never copy one") && text.contains("360 tokens, $0.00") && !text.contains(token));
        QCOMPARE(rig.provider.calls().size(), 3U);
        QCOMPARE(rig.gateway->budget().status().hour.used, 3);
        const Run run = rig.newestRun();
        QCOMPARE(run.origin.client, "test-host");
        QCOMPARE(run.origin.question, "Which lock?");
        QCOMPARE(run.origin.project, rig.project.path().toStdString());
        QCOMPARE(run.seats.size(), 3U);
        QVERIFY(text.contains(run.answer) && text.contains(run.id));
        QVERIFY(writeJson(json::value_from(rig.host.heard)).contains("Architect finished after"));
    }

    void reviewGivesEachVerdictAndMasksTheDiff() {
        HostRig rig;
        rig.project.shell("git init -q; echo A=1 >settings; commit; echo DB_PASSWORD=dummy2xyz >>settings; ln -s a b");
        rig.provider.onCall(
            [](FakeCall& call) { call.answer(call.model == "critic" ? "OBJECT\nIt leaks." : "APPROVE"); });
        const std::string text = rig.host.text(rig.host.call("review", R"({"focus": "Adds the database."})"));
        QVERIFY2(text.contains("OBJECT\nIt leaks.") && text.ends_with("these changes:\nb is a link."), text.c_str());
        QVERIFY(outline(rig.provider.lastCall().rawBody).contains("+DB_PASSWORD=@"));
        QCOMPARE(rig.newestRun().seats.at("critic").stance, Stance::Objects);
        QCOMPARE(rig.newestRun().seats.at("architect").stance, Stance::Approves);
    }

    void anyPanelsWorkersAdvise() {
        HostRig rig(R"({"panels": {"duo": {"strategy": "vote", "workers": ["fake/spare", "fake/judge"]}}})");
        const std::string text = rig.host.text(
            rig.host.call("consult", R"({"question": "Is DB_PASSWORD=dummy2xyz safe?", "panel": "duo"})"));
        QVERIFY2(text.contains("Answer from spare.") && text.contains("Answer from judge."), text.c_str());
        QCOMPARE(rig.provider.calls().size(), 2U);
        QVERIFY(!rig.provider.lastCall().rawBody.contains("dummy2xyz"));
    }

    void refusalsSpendNothing_data() {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("expected");
        QTest::newRow("file") << "{}" << R"(, "files": ["gone"])" << "nothing was spent.\ngone does not exist";
        QTest::newRow("panel") << "{}" << R"(, "panel": "single")" << "The choices are fast, critical, review";
        QTest::newRow("budget") << R"({"budget": {"daily_cost_limit": 0.001}})" << "" << "limit";
        QTest::newRow("paused") << "{}" << "" << "The gateway is paused.";
    }

    void refusalsSpendNothing() {
        QFETCH(QString, settings);
        QFETCH(QString, arguments);
        QFETCH(QString, expected);
        HostRig rig(settings.toStdString());
        rig.gateway->setPaused(expected.contains("paused"));
        const std::string text =
            rig.host.text(rig.host.call("consult", R"({"question": "?")" + arguments.toStdString() + '}'));
        QVERIFY2(text.starts_with("ERROR") && text.contains(expected.toStdString()), text.c_str());
        QVERIFY(rig.provider.calls().empty());
    }

    void failedAdvisersAreNamedAndNoJudgeStandsIn() {
        HostRig rig(
            R"({"roles": {"architect": {"model": "fake/architect"}, "implementer": {"model": "fake/implementer"},
                                  "critic": {"model": "fake/critic"}}})");
        rig.provider.onCall(
            [](FakeCall& call) { call.model == "critic" ? call.answer("Alone.") : call.fail(400, "No."); });
        const std::string text = rig.host.text(rig.host.call("consult", plainQuestion));
        QVERIFY2(text.contains("Alone.") && text.contains("Architect failed:") && !text.starts_with("ERROR"),
                 text.c_str());
        rig.provider.onCall([](FakeCall& call) { call.fail(400, "Not today."); });
        const std::string none = rig.host.text(rig.host.call("consult", plainQuestion));
        QVERIFY2(none.starts_with("ERROR") && none.contains("Not today."), none.c_str());
        QVERIFY(rig.provider.callsTo("judge").empty());
    }

    void cancellingOrLeavingStopsEveryCall() {
        HostRig rig;
        rig.provider.hold();
        const int id = rig.host.call("consult", plainQuestion);
        awaitCalls(rig.provider, 3);
        rig.host.call("consult", R"({"question": "And which queue?"})");
        awaitCalls(rig.provider, 6);
        rig.host.cancel(id);
        waitUntil([&] { return rig.runs[0].status == RunStatus::Cancelled; });
        QCOMPARE(rig.runs[1].status, RunStatus::Running);
        QCOMPARE(rig.host.leave(), 0);
        waitUntil([&] { return std::ranges::all_of(rig.provider.calls(), &FakeCall::hungUp); });
        QCOMPARE(rig.runs[1].status, RunStatus::Cancelled);
    }

    void atTheDeadlineWhatIsWrittenIsReturned() {
        GatewayRig rig(R"({"routes": {"fast": {"timeout_s": 110}}})");
        const TestProject project;
        McpHost host(project.path(), rig.folder.path(), {"--data-dir", rig.options().dataFolder, "--deadline", "55"});
        rig.provider.onCall([](FakeCall& call) { call.text("So far"); });
        const int id = host.call("consult", plainQuestion);
        rig.awaitText("critic", "So far");
        rig.clock.advance(std::chrono::seconds(55));
        QVERIFY(host.text(id).contains("So far\n\n[This answer was cut off.]"));
    }

    void withNoGatewayOneAgentsDeathLeavesAnothersCall() {
        GatewayProcess program;
        const TestProject project;
        program.provider.hold();
        McpHost first(project.path(), program.home.path());
        McpHost second(project.path(), program.home.path());
        QVERIFY(!Storage::owner(program.dataFolder()));
        first.call("consult", plainQuestion);
        awaitCalls(program.provider, 3);
        const int id = second.call("consult", R"({"question": "And which queue?"})");
        awaitCalls(program.provider, 6);
        first.process.kill();
        waitUntil([&] { return std::ranges::count(program.provider.calls(), true, &FakeCall::hungUp) == 3; });
        answerOpenCalls(program.provider);
        QVERIFY(second.text(id).contains("Late advice."));
        waitUntil([&] { return !Storage::owner(program.dataFolder()); });

        program.serve();
        QCOMPARE(arrayAt(program.admin("/admin/runs"), "data").size(), 2U);
        program.provider.onCall({});
        QVERIFY(second.text(second.call("consult", plainQuestion)).contains("Answer from critic."));
        QCOMPARE(textAt(program.admin("/admin/status"), "/budget/hour/used"), "9");
    }

    void manyAgentsStartAtOnce() {
        GatewayProcess program;
        const TestProject project;
        std::list<McpHost> hosts;
        for (int count = 0; count < 5; ++count)
            hosts.emplace_back(project.path(), program.home.path());
        for (int round = 0; round < 2; ++round) {
            int id = 0;
            for (McpHost& host : hosts)
                id = host.call("consult", plainQuestion);
            for (McpHost& host : hosts)
                QVERIFY2(host.text(id).contains("Answer from critic."), host.text(id).c_str());
        }
        QCOMPARE(program.provider.calls().size(), 30U);
        waitUntil([&] { return !Storage::owner(program.dataFolder()); });
    }

    void serveWaitsForACallAndItsEndFailsOneClearly() {
        GatewayProcess program;
        const TestProject project;
        program.provider.hold();
        McpHost host(project.path(), program.home.path());
        int id = host.call("consult", plainQuestion);
        awaitCalls(program.provider, 3);
        program.launch();
        waitUntil([&] { return program.server.readAllStandardError().contains("Waiting for"); });
        answerOpenCalls(program.provider);
        QVERIFY(host.text(id).contains("Late advice."));
        waitUntil([&] { return program.server.readAllStandardOutput().contains("Listening"); });

        id = host.call("consult", plainQuestion);
        awaitCalls(program.provider, 6);
        program.server.kill();
        QVERIFY(host.text(id).starts_with("ERROR The gateway stopped during the call."));
        program.stop();
        program.provider.onCall({});
        QVERIFY(host.text(host.call("consult", plainQuestion)).contains("Answer from critic."));
        waitUntil([&] { return !Storage::owner(program.dataFolder()); });
    }

    void aBrokenConfigurationIsToldInTheResultUntilItIsMended() {
        GatewayProcess program;
        const TestProject project;
        const QString file = program.home.filePath("own.yaml");
        McpHost host(project.path(), program.home.path(), {"--config", file});
        QCOMPARE(textAt(host.response(host.send("tools/list", "{}")), "/result/tools/0/name"), "consult");
        QVERIFY(host.text(host.call("consult", plainQuestion)).contains("own.yaml does not exist"));
        writeRecordFile(file, "budget:\n  daily_cost_limit: much\n").value();
        const std::string text = host.text(host.call("consult", plainQuestion));
        QVERIFY2(text.starts_with("ERROR") && text.contains("budget.daily_cost_limit"), text.c_str());
        writeRecordFile(file, rigConfiguration(program.provider)).value();
        QVERIFY(host.text(host.call("consult", plainQuestion)).contains("Answer from critic."));
        waitUntil([&] { return !Storage::owner(program.dataFolder()); });
    }
};

FUSION_TEST(McpToolsTest)

} // namespace fusion

#include "mcp_tools_test.moc"
