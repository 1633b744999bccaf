// Stored runs: their lists, their deletion, and agents' names in routes.
#include "core/agents/agent_pool.h"
#include "core/time/calendar.h"
#include "tests/e2e/agent_rig.h"
#include "tests/runner/test_runner.h"

#include <QSemaphore>
#include <QTest>

using namespace std::chrono_literals;

namespace fusion {

class AgentRunsTest : public QObject {
    Q_OBJECT

private slots:
    void aListHoldsSummariesAndOneRunIsWhole();
    void oldRunsAreDeletedWithTheirFiles();
    void routesTakeANameThatOnlyOneAgentHas();
    void theProxyAnswersWhileEveryAgentThreadIsBusy();
};

#ifndef Q_MOC_RUN
void AgentRunsTest::aListHoldsSummariesAndOneRunIsWhole() {
    AgentRig rig;
    const std::string agent = rig.published(draftWith());
    for (const std::size_t size : {2'000, 100'000}) {
        const std::string topic = "锁" + std::string(size, 'a');
        const json::value run = rig.run(agent, R"({"topic": ")" + topic + "\"}");
        QVERIFY(textAt(run, "/input_item_list/0/value") == topic && rig.provider.lastCall().rawBody.contains(topic));
        QVERIFY(rig.ask("GET", agent + "/fusion-runs/" + textAt(run, "/id")) == run);
        const json::value list = rig.ask("GET", agent + "/fusion-runs");
        QCOMPARE_LT(writeJson(list).size(), 2000U);
        QCOMPARE(textAt(list, "/data/0/output_item_list/0/value"), "Answer from single.");
        QVERIFY(rig.admin("GET", textAt(list, "/data/0/input_item_list/0/download_url")).wait().body == topic);
    }
}

void AgentRunsTest::oldRunsAreDeletedWithTheirFiles() {
    AgentRig rig;
    const std::string draft = draftWith(R"({"inputs": [{"key": "topic", "type": "file"}]})");
    const std::string agent = rig.published(draft, R"({"public_access_mode": "public_anonymous"})");
    const std::string other = rig.published(draft);
    const std::string runs = agent + "/fusion-runs";
    const auto files = [&] { return QDir(rig.options().dataFolder + "/files").entryList(QDir::Files).size(); };
    for (int number = 0; number < 20; ++number)
        rig.run(agent, std::format(R"({{"topic": "{}"}})", number));
    const json::value shared = rig.run(other, R"({"topic": "0"})");
    rig.provider.hold();
    const std::string live = runs + '/' + textAt(rig.ask("POST", runs + "?wait=false"), "/id");
    const std::string before = runs + "?before=" + isoTime(rig.clock.now() + 1ms);

    QCOMPARE(rig.admin("DELETE", live).wait().status, 409);
    QCOMPARE(rig.admin("DELETE", runs).wait().status, 422);
    QCOMPARE(rig.admin("DELETE", "/public" + before).wait().status, 405);
    QCOMPARE(rig.admin("DELETE", runs + '/' + textAt(shared, "/id")).wait().status, 404);
    QCOMPARE(textAt(rig.ask("DELETE", runs + "?before=" + isoTime(rig.clock.now())), "/deleted_runs"), "0");
    QCOMPARE(textAt(rig.ask("DELETE", before), "/deleted_runs"), "20");
    QTRY_COMPARE(files(), 1);
    QCOMPARE(rig.admin("GET", textAt(shared, "/input_item_list/0/download_url")).wait().body, "0");
    rig.ask("POST", live + "/cancel");
    rig.ask("DELETE", live);
    QCOMPARE(textAt(rig.ask("GET", runs), "/data"), "[]");
}

void AgentRunsTest::routesTakeANameThatOnlyOneAgentHas() {
    AgentRig rig;
    const std::string name = "/agents/%E5%8A%A9%E6%89%8B%20A";
    const auto publicly = [&] {
        return rig.send(httpRequest("GET", "/public" + name + "/fusion-runtime", {})).wait().body;
    };
    const std::string whileAbsent = publicly();
    const std::string closed = rig.published(draftWith(), R"({"name": "助手 A"})");
    QCOMPARE("/agents/" + textAt(rig.run(name), "/agent_id"), closed);
    QCOMPARE(publicly(), whileAbsent);

    const std::string open =
        rig.published(draftWith(), R"({"name": "助手 A", "public_access_mode": "public_anonymous"})");
    QCOMPARE(rig.admin("DELETE", name).wait().status, 409);
    QVERIFY(publicly().contains(open.substr(8)));
    rig.ask("DELETE", closed);
    QCOMPARE("/agents/" + textAt(rig.ask("GET", name), "/id"), open);
}

void AgentRunsTest::theProxyAnswersWhileEveryAgentThreadIsBusy() {
    AgentRig rig;
    const std::string agent = rig.published(draftWith());
    const auto gate = std::make_shared<QSemaphore>();
    for (int thread = 0; thread < agentPool().maxThreadCount(); ++thread)
        agentPool().start([gate] { gate->acquire(); });
    ClientCall& run = rig.startRun(agent);
    const int status = rig.chat("fusion-fast", "Design a lock.").wait().status;
    const bool runWaited = !run.complete;
    gate->release(agentPool().maxThreadCount());
    QVERIFY(status == 200 && runWaited);
    QCOMPARE(run.wait().status, 201);
}
#endif

FUSION_TEST(AgentRunsTest)

} // namespace fusion

#include "agent_runs_test.moc"
