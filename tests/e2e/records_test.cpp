#include "core/runs/run_folder.h"
#include "core/storage/private_files.h"
#include "core/storage/storage.h"
#include "core/text/strings.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_rig.h"
#include "tests/support/system.h"

#include <QSignalSpy>
#include <QTest>

namespace fusion {
namespace {

using namespace std::chrono_literals;

QString folderOf(const GatewayRig& rig, const Run& run) {
    return runFolderPath(rig.options().dataFolder + "/runs", run.id);
}

void awaitIndexOf(GatewayRig& rig, std::size_t turns) {
    waitUntil([&] {
        rig.clock.advance(100ms);
        return resultOf(rig.gateway->history().turns({})).size() == turns;
    });
}

std::string problemsOf(const GatewayRig& rig) {
    return joined(rig.gateway->status().problems, "\n");
}

} // namespace

class RecordsTest : public QObject {
    Q_OBJECT

private slots:
    void aFusedRunKeepsAllItsFiles();
    void aSavedRunIsWhatTheEventsAddedUpTo();
    void loggingCanBeOff();
    void oldDaysGoDaily();
    void runAgainUsesTodaysSettings();
    void drainingLetsRunsFinishForAFewSeconds();
    void anUnwritableFolderCostsTheRecordOnly();
    void aDamagedDatabaseIsSetAsideAndTheIndexRebuilt_data();
    void aDamagedDatabaseIsSetAsideAndTheIndexRebuilt();
    void aNewerFormatIsRefusedAndLeftUntouched();
};

void RecordsTest::aFusedRunKeepsAllItsFiles() {
    GatewayRig rig;
    rig.provider.onCall("judge", [](FakeCall& call) { call.answer("## 内部分析\n甲\n## 对外答案\n乙"); });
    const Run run = rig.savedRun(rig.chat("fusion-auto", "设计一个方案").wait());
    const QDir folder(folderOf(rig, run));
    const auto contentOf = [&](const char* name) { return readFile(folder.filePath(name)).value(); };
    QCOMPARE(folder.entryList(QDir::Files).join(' '),
             "final.md judge.md metadata.json request.json worker.architect.md worker.critic.md worker.implementer.md");
    QCOMPARE(contentOf("final.md"), "乙");
    QCOMPARE(contentOf("judge.md"), "## 内部分析\n甲\n## 对外答案\n乙");
    QCOMPARE(contentOf("worker.critic.md"), "Answer from critic.");
    QCOMPARE(contentOf("request.json"), chatBody("fusion-auto", "设计一个方案"));

    const json::value metadata = parseJson(contentOf("metadata.json")).value();
    QCOMPARE(metadata.at("format"), 2);
    QCOMPARE(metadata.at("status"), "succeeded");
    QCOMPARE(metadata.at("route"), "fusion-fast");
    QVERIFY(stringAt(metadata, "route_reason").contains("设计"));
    QCOMPARE(metadata.at_pointer("/models/critic"), "fake/critic");
    QCOMPARE(metadata.at_pointer("/scores/0/candidates/0/score"), 50);
    QCOMPARE(metadata.at_pointer("/seats/judge/attempts/0/outcome"), "succeeded");
    QCOMPARE(metadata.at("settings_version"), 1);
    QCOMPARE_GT(numberAt(metadata, "convergence").value(), 0.12);
    for (const QString& path : {folder.path(), folder.filePath("final.md"), rig.options().dataFolder,
                                rig.options().dataFolder + "/gateway.db"})
        QVERIFY(isPrivate(path));
}

void RecordsTest::aSavedRunIsWhatTheEventsAddedUpTo() {
    GatewayRig rig;
    rig.provider.onCall("critic", [](FakeCall& call) { call.fail(404, "Gone"); });
    for (const char* model : {"fusion-critical", "fusion-single", "fake/critic", "absent"}) {
        const Run saved = rig.savedRun(rig.chat(model, "Q").wait());
        QVERIFY2(saved == rig.newestRun(), model);
    }
}

void RecordsTest::loggingCanBeOff() {
    GatewayRig rig(R"({"logging": {"enabled": false}})");
    QCOMPARE(rig.chat("fusion-fast", "A private question").wait().status, 200);
    rig.stop();
    QVERIFY(!QFileInfo::exists(folderOf(rig, rig.newestRun())));
    QVERIFY(!readFile(rig.options().dataFolder + "/gateway.db")->contains("private question"));
}

void RecordsTest::oldDaysGoDaily() {
    GatewayRig rig;
    const Run old = rig.savedRun(rig.chat("single", "Old").wait());
    rig.clock.jump(24h * 7);
    const Run recent = rig.savedRun(rig.chat("single", "Recent").wait());
    rig.clock.advance(24h);
    awaitIndexOf(rig, 1);
    QVERIFY(!QFileInfo::exists(folderOf(rig, old)) && QFileInfo::exists(folderOf(rig, recent)));
}

void RecordsTest::runAgainUsesTodaysSettings() {
    GatewayRig rig;
    const Run first = rig.savedRun(rig.post("/v1/messages", chatBody("fusion-single", "Q")).wait());
    QVERIFY(resultOf(rig.gateway->settingsStore().change({"roles", "single", "model"}, "spare")));
    const std::string id = resultOf(rig.gateway->runAgain(first.id)).value();
    waitUntil([&] { return rig.newestRun().id == id && rig.newestRun().status == RunStatus::Succeeded; });
    QCOMPARE(rig.newestRun().answer, "Answer from spare.");
    QCOMPARE(resultOf(rig.gateway->runAgain("absent")).error().status, 404);
}

void RecordsTest::drainingLetsRunsFinishForAFewSeconds() {
    GatewayRig rig;
    rig.provider.hold();
    ClientCall& quick = rig.chat("single", "Q");
    ClientCall& slow = rig.chat("spare", "Q");
    rig.callTo("spare");
    rig.callTo("single");
    const QSignalSpy drained(rig.gateway.get(), &Gateway::drained);
    rig.gateway->drain();
    QCOMPARE(rig.chat("single", "Q").wait().status, 503);
    rig.callTo("single").answer("In time");
    QCOMPARE(quick.wait().text(), "In time");
    QVERIFY(drained.empty());
    rig.clock.advance(5s);
    QCOMPARE(rig.savedRun(slow.wait()).status, RunStatus::Interrupted);
    QCOMPARE(drained.size(), 1);
}

void RecordsTest::anUnwritableFolderCostsTheRecordOnly() {
    GatewayRig rig;
    writeRecordFile(rig.options().dataFolder + "/runs", "A file is in the way").value();
    QCOMPARE(rig.chat("fusion-fast", "Q").wait().text(), "Answer from judge.");
    waitUntil([&] { return problemsOf(rig).contains("Records are not being saved"); });
}

void RecordsTest::aDamagedDatabaseIsSetAsideAndTheIndexRebuilt_data() {
    QTest::addColumn<int>("soundBytes");
    QTest::newRow("from the first byte") << 0;
    QTest::newRow("after the schema") << 4096;
    QTest::newRow("in the index of runs") << 5 * 4096;
}

void RecordsTest::aDamagedDatabaseIsSetAsideAndTheIndexRebuilt() {
    QFETCH(const int, soundBytes);
    GatewayRig rig;
    rig.chat("fusion-fast", "First").wait();
    rig.chat("single", "Second").wait();
    rig.stop();
    const QDir data(rig.options().dataFolder);
    std::string bytes = readFile(data.filePath("gateway.db")).value();
    std::fill(bytes.begin() + soundBytes, bytes.end(), '?');
    writeRecordFile(data.filePath("gateway.db"), bytes).value();

    rig.start();
    awaitIndexOf(rig, 2);
    waitUntil([&] { return problemsOf(rig).contains("set aside"); });
    const QStringList aside = data.entryList({"gateway.db.damaged-*[0-9]"});
    QCOMPARE(aside.size(), 1);
    QVERIFY(readFile(data.filePath(aside.front()))->ends_with(bytes.substr(bytes.size() - 100)));
    QCOMPARE(rig.chat("fusion-fast", "Third").wait().status, 200);
}

void RecordsTest::aNewerFormatIsRefusedAndLeftUntouched() {
    GatewayRig rig;
    const Run run = rig.savedRun(rig.chat("single", "Q").wait());
    writeRecordFile(folderOf(rig, run) + "/metadata.json", R"({"format": 99})").value();
    QVERIFY(rig.get("/admin/runs/" + run.id).wait().errorMessage().contains("format 99"));
    rig.stop();

    Storage::open(rig.options().dataFolder).value()->post([](Database& database) {
        database.execute("PRAGMA user_version = 99");
    });
    const std::string before = readFile(rig.options().dataFolder + "/gateway.db").value();
    QVERIFY(Gateway::open(rig.options(), rig.clock).error().message.contains("format 99"));
    QVERIFY(readFile(rig.options().dataFolder + "/gateway.db") == before);
}

FUSION_TEST(RecordsTest)

} // namespace fusion

#include "records_test.moc"
