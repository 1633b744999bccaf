#include "core/runs/run_folder.h"
#include "core/storage/private_files.h"
#include "core/storage/storage.h"
#include "core/text/strings.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_rig.h"

#include <QDirListing>
#include <QTest>
#include <QThreadPool>

using namespace std::chrono_literals;

namespace fusion {

class RetentionTest : public QObject {
    Q_OBJECT

private slots:
    void nothingIsDeletedByLimitsThatTheUserDidNotChoose_data();
    void nothingIsDeletedByLimitsThatTheUserDidNotChoose();
    void aFileThatBreaksHoldsCleanUpBack();
    void anEmptiedFileThatIsFilledAgainIsStillNoChoice();
    void aCommandNeverCleansUp();
    void aLostRunsFolderStaysInTheIndex();
    void theUsersChoiceCleansUp_data();
    void theUsersChoiceCleansUp();
    void aNewUserOnTheDefaultsGetsCleanUp();
    void runsThatPileUpAreCleanedUpTheSameDay();
};

#ifndef Q_MOC_RUN
namespace {

/// A gateway that has saved one run, thirty days ago.
class RetentionRig : public GatewayRig {
public:
    explicit RetentionRig(std::string_view changes = R"({"logging": {"retention_days": 90}})") : GatewayRig(changes) {
        run_ = runFolderPath(gateway->history().root(), savedRun(chat("single", "Old").wait()).id);
        QThreadPool::globalInstance()->waitForDone();
        clock.jump(24h * 30);
    }

    void write(std::string_view text) const { writeRecordFile(options().configFile, text).value(); }

    void restart(const QString& file = "config.yaml", bool transient = false) {
        stop();
        gateway = Gateway::open({folder.filePath(file), options().dataFolder, 0, false, transient}, clock).value();
    }

    void awaitProblem(std::string_view words) {
        waitUntil([&] {
            clock.advance(200ms);
            return problems().contains(words);
        });
    }

    std::string problems() const { return joined(gateway->status().problems, "\n"); }

    /// After a clean-up: whether its folder and its row in the index are both there.
    bool keepsTheRun() {
        QThreadPool::globalInstance()->waitForDone();
        gateway->cleaner().cleanUp();
        QThreadPool::globalInstance()->waitForDone();
        return QFileInfo::exists(run_ + "/final.md") && resultOf(gateway->history().turns({})).size() == 1;
    }

private:
    QString run_;
};

} // namespace
#endif

void RetentionTest::nothingIsDeletedByLimitsThatTheUserDidNotChoose_data() {
    QTest::addColumn<QString>("when");
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("reason");
    for (const char* when : {"at the start", "while running", "after an upgrade", "in another file"}) {
        const auto add = [when](const char* name, const char* text, const char* reason) {
            QTest::addRow("%s %s", name, when) << when << text << reason;
        };
        add("empty", "", "logging.retention_days");
        add("comments", "# Later\nformat: 1\n", "logging.retention_days");
        add("a mistyped key", "logging: {retention_day: 90}", "logging.retention_day may");
        add("a mistyped section", "loging: {retention_days: 90}", "loging may");
        add("not indented", "logging:\nretention_days: 90", "retention_days may");
        add("in another section", "panel: {retention_days: 90}", "panel.retention_days may");
    }
    QTest::newRow("missing") << "missing" << "" << "logging.retention_days: 90";
    QTest::newRow("another file's defaults") << "in another file" << "panel: {max_retries: 1}" << "retention_days: 90";
    QTest::newRow("defaults after an upgrade") << "after an upgrade" << "panel: {max_retries: 1}" << "days: 90";
}

void RetentionTest::nothingIsDeletedByLimitsThatTheUserDidNotChoose() {
    QFETCH(const QString, when);
    QFETCH(const QString, text);
    QFETCH(const QString, reason);
    RetentionRig rig;
    const QString file = when == "in another file" || when == "missing" ? "other.yaml" : "config.yaml";
    if (when == "while running")
        rig.restart();
    else
        rig.stop();
    if (when == "after an upgrade")
        QVERIFY(QFile::remove(rig.options().dataFolder + "/clean_up.json"));
    if (when != "missing")
        writeRecordFile(rig.folder.filePath(file), text.toStdString()).value();
    if (when != "while running")
        rig.restart(file);
    rig.awaitProblem("Clean-up is held back");
    QVERIFY2(rig.problems().contains(reason.toStdString()), rig.problems().c_str());
    QVERIFY(rig.keepsTheRun());
    rig.restart(file);
    QVERIFY(rig.keepsTheRun());
}

void RetentionTest::aFileThatBreaksHoldsCleanUpBack() {
    RetentionRig rig("{}");
    rig.write("logging: {retention_days: 90");
    rig.awaitProblem("Clean-up is held back");
    QVERIFY(rig.keepsTheRun());
}

void RetentionTest::anEmptiedFileThatIsFilledAgainIsStillNoChoice() {
    RetentionRig rig;
    rig.write("");
    rig.restart();
    rig.writeConfiguration("{}");
    rig.restart();
    QVERIFY(rig.keepsTheRun());
    rig.writeConfiguration(R"({"logging": {"retention_days": 7}})");
    rig.restart();
    QVERIFY(!rig.keepsTheRun());
}

void RetentionTest::aCommandNeverCleansUp() {
    RetentionRig rig;
    rig.stop();
    rig.writeConfiguration(R"({"logging": {"retention_days": 1}})");
    for (const char* file : {"config.yaml", "absent.yaml"}) {
        rig.restart(file, true);
        QVERIFY(rig.keepsTheRun());
        QCOMPARE(rig.problems(), "");
    }
}

void RetentionTest::aLostRunsFolderStaysInTheIndex() {
    RetentionRig rig(R"({"logging": {"dir": "notes"}})");
    rig.stop();
    rig.write("");
    rig.restart();
    QVERIFY(rig.keepsTheRun());
    QVERIFY(rig.problems().contains("logging.dir"));
}

void RetentionTest::theUsersChoiceCleansUp_data() {
    QTest::addColumn<QString>("file");
    QTest::addColumn<QString>("text");
    QTest::newRow("a shorter time") << "config.yaml" << "logging: {retention_days: 20}";
    QTest::newRow("the key taken out") << "config.yaml" << "panel: {max_retries: 1}";
    QTest::newRow("another file that says so") << "other.yaml" << "logging: {retention_days: 7}";
    QTest::newRow("a typo elsewhere") << "config.yaml" << "logging: {retention_days: 7}\npanel: {max_retrys: 1}";
}

void RetentionTest::theUsersChoiceCleansUp() {
    QFETCH(const QString, file);
    QFETCH(const QString, text);
    RetentionRig rig;
    rig.stop();
    writeRecordFile(rig.folder.filePath(file), text.toStdString()).value();
    rig.restart(file);
    QVERIFY(!rig.keepsTheRun());
    QVERIFY(!rig.problems().contains("held back"));
}

void RetentionTest::aNewUserOnTheDefaultsGetsCleanUp() {
    const QTemporaryDir home;
    FakeClock clock;
    const GatewayOptions options{home.filePath("absent.yaml"), home.filePath("data"), 0};
    std::unique_ptr<Gateway> gateway = Gateway::open(options, clock).value();
    const std::string id = gateway->ask("Q", "fusion-single", "test");
    gateway.reset();
    const QString run = runFolderPath(options.dataFolder + "/runs", id);
    QVERIFY(QFileInfo::exists(run));
    clock.jump(24h * 30);
    gateway = Gateway::open(options, clock).value();
    waitUntil([&] { return !QFileInfo::exists(run); });
    QVERIFY(gateway->status().problems.empty());
}

void RetentionTest::runsThatPileUpAreCleanedUpTheSameDay() {
    GatewayRig rig(R"({"logging": {"max_size_mb": 1}})");
    const QString root = rig.gateway->history().root();
    for (int runs = 0; runs < 40; ++runs) {
        QThreadPool::globalInstance()->waitForDone();
        rig.clock.jump(1s);
        rig.savedRun(rig.chat("single", std::to_string(runs) + std::string(50'000, '.')).wait());
        QThreadPool::globalInstance()->waitForDone();
        qint64 bytes = 0;
        for (const auto& file : QDirListing(root, QDirListing::IteratorFlag::Recursive))
            bytes += file.isFile() ? file.size() : 0;
        QCOMPARE_LT(bytes, 1'250'000);
    }
    QVERIFY(!QFileInfo::exists(runFolderPath(root, rig.runs.front().id)));
}

FUSION_TEST(RetentionTest)

} // namespace fusion

#include "retention_test.moc"
