#include "core/gateway/endpoint.h"
#include "core/storage/backups.h"
#include "core/storage/private_files.h"
#include "core/storage/storage.h"
#include "core/text/strings.h"
#include "tests/e2e/agent_rig.h"
#include "tests/runner/test_runner.h"
#include "tests/support/system.h"

#include <QTest>

using namespace std::chrono_literals;

namespace fusion {

class RecoveryTest : public QObject {
    Q_OBJECT

private slots:
    void damageCostsNothing_data();
    void damageCostsNothing();
    void noPageIsIndispensable();
    void withNoBackupTheReadableRowsAreKept();
    void aDamagedBackupGivesWayToAnOlderOne();
    void anOlderFormatIsBackedUpAndSalvaged();
    void backupsAreFewPrivateAndFreeOfConversations();
    void aDeletedFolderIsMadeWhole_data();
    void aDeletedFolderIsMadeWhole();
    void aFolderThatCannotBeMadeAgainIsAProblem();
};

#ifndef Q_MOC_RUN
namespace {

constexpr qint64 pageBytes = 4096;

void overwrite(const QString& path, qint64 offset, qint64 bytes, char filler = '\0') {
    QFile file(path);
    QVERIFY(file.open(QIODevice::ReadWrite) && file.seek(offset) && file.write(QByteArray(bytes, filler)) == bytes);
}

/// A gateway with a published agent that has a document and has run once.
class RecoveryRig : public AgentRig {
public:
    RecoveryRig() : agent(published(draftWith(R"({"bindings": {"rag": {}}})"))) {
        ask("POST", agent + "/documents", R"({"filename": "guide.md", "text": "The lighthouse is painted mauve."})");
        run(agent, R"({"topic": "lighthouse"})");
        before_ = holdings();
    }

    QString database() const { return options().dataFolder + "/gateway.db"; }
    std::string problems() const { return joined(gateway->status().problems, "\n"); }

    void awaitBackup() {
        const auto newest = [&] { return backupsOf(database()).empty() ? 0 : backupsOf(database()).front().number; };
        waitUntil([&, earlier = newest()] {
            clock.advance(100ms);
            return newest() > earlier;
        });
    }

    void awaitProblem(std::string_view words) {
        waitUntil([&] {
            clock.advance(100ms);
            return problems().contains(words);
        });
    }

    qint64 offsetOf(const QString& name) const {
        return (Database(database()).integer("SELECT rootpage FROM sqlite_schema WHERE name = ?", name.toStdString()) -
                1) *
               pageBytes;
    }

    /// The agent is as it was, and a run of it gets the passage.
    bool isIntact() {
        return holdings() == before_ && textAt(run(agent, R"({"topic": "lighthouse"})"), "/status") == "succeeded" &&
               provider.lastCall().rawBody.contains("painted mauve");
    }

    std::string agent;

private:
    std::string holdings() {
        return writeJson(
            json::array{ask("GET", "/agents"), ask("GET", agent + "/versions"), ask("GET", agent + "/documents")});
    }

    std::string before_;
};

} // namespace
#endif

void RecoveryTest::damageCostsNothing_data() {
    QTest::addColumn<QString>("damage");
    QTest::addColumn<bool>("running");
    for (const char* damage : {"turns_by_time", "agents", "agent_versions", "ledger", "agent_passage_terms_data",
                               "header", "first page", "everything", "halved", "emptied", "deleted"}) {
        QTest::addRow("%s, at the start", damage) << damage << false;
        QTest::addRow("%s, while running", damage) << damage << true;
    }
}

void RecoveryTest::damageCostsNothing() {
    QFETCH(const QString, damage);
    QFETCH(const bool, running);
    if (damage == "deleted" && running)
        skipOnWindows("Windows does not let an open file be deleted.");
    RecoveryRig rig;
    rig.stop();
    const QString file = rig.database();
    const qint64 offset = rig.offsetOf(damage);
    const qint64 size = QFileInfo(file).size();
    if (running)
        rig.start();
    if (damage == "deleted")
        QVERIFY(QFile::remove(file));
    else if (damage == "halved" || damage == "emptied")
        QVERIFY(QFile::resize(file, damage == "halved" ? size / 2 + 100 : 0));
    else if (offset >= 0)
        overwrite(file, offset, pageBytes);
    else
        overwrite(file, 0, damage == "header" ? 100 : damage == "first page" ? pageBytes : size, '?');
    if (!running)
        rig.start();

    QCOMPARE(rig.chat("single", "Q").wait().status, 200);
    QVERIFY(rig.isIntact());
    rig.awaitBackup();
    rig.stop();
    QCOMPARE(Database(file).text("PRAGMA integrity_check").value_or(""), "ok");
    QCOMPARE(Database(file).integer("SELECT count(*) FROM ledger WHERE input_tokens > 0"), 3);
    rig.start();
    QVERIFY(rig.isIntact());
    QCOMPARE(arrayAt(rig.ask("GET", rig.agent + "/fusion-runs"), "data").size(), 3U);
    QCOMPARE(rig.problems(), "");
}

void RecoveryTest::noPageIsIndispensable() {
    RecoveryRig rig;
    rig.stop();
    const std::string sound = readFile(rig.database()).value();
    const QString backup = backupsOf(rig.database()).front().file;
    const std::string backedUp = readFile(backup).value();
    for (qint64 offset = 0; offset < std::ssize(sound); offset += pageBytes) {
        for (const Backup& later : backupsOf(rig.database()))
            QFile::remove(later.file);
        writeRecordFile(backup, backedUp).value();
        writeRecordFile(rig.database(), sound).value();
        overwrite(rig.database(), offset, pageBytes);
        rig.start();
        QVERIFY2(rig.isIntact(), qPrintable(QString("page %1").arg(offset / pageBytes + 1)));
        rig.stop();
    }
}

void RecoveryTest::withNoBackupTheReadableRowsAreKept() {
    RecoveryRig rig;
    rig.stop();
    QVERIFY(QDir(rig.options().dataFolder + "/backups").removeRecursively());
    Database(rig.database())
        .execute("WITH RECURSIVE n(i) AS (SELECT 2 UNION SELECT i + 1 FROM n WHERE i < 3000) INSERT INTO ledger (id, "
                 "started_at, run_id, role, model, counted) SELECT i, 0, 'call ' || i || '.', '', '', 0 FROM n");
    // Salvage finds its tables by their row ids.
    QCOMPARE(Database(rig.database()).integer("SELECT count(*) FROM pragma_table_list WHERE wr AND type = 'table'"), 0);
    const auto middle = static_cast<qint64>(readFile(rig.database())->find("call 1500."));
    overwrite(rig.database(), rig.offsetOf("agent_passages"), pageBytes);
    overwrite(rig.database(), middle / pageBytes * pageBytes, pageBytes);
    overwrite(rig.database(), 0, 100);
    rig.start();
    QVERIFY(rig.problems().contains("no backup had the rest"));
    QVERIFY(rig.isIntact());
    rig.stop();
    QCOMPARE_GT(Database(rig.database()).integer("SELECT count(*) FROM ledger"), 2850);
}

void RecoveryTest::aDamagedBackupGivesWayToAnOlderOne() {
    RecoveryRig rig;
    rig.awaitBackup();
    rig.chat("single", "Q").wait();
    rig.stop();
    const QString newest = backupsOf(rig.database()).front().file;
    overwrite(newest, pageBytes, QFileInfo(newest).size(), '?');
    QVERIFY(QFile::remove(rig.database()));
    rig.start();
    QVERIFY(rig.isIntact());
    QVERIFY(rig.problems().contains("It was rebuilt"));
}

void RecoveryTest::anOlderFormatIsBackedUpAndSalvaged() {
    for (const bool losesTheHeader : {false, true}) {
        const QTemporaryDir folder;
        const QString file = folder.filePath("gateway.db");
        QVERIFY(QFile::copy(sourceFolder() + "/tests/formats/1/data/gateway.db", file));
        if (!losesTheHeader) {
            QVERIFY(Storage::open(folder.path()));
            QCOMPARE(backupsOf(file).at(0).format, 1);
        }
        overwrite(file, 0, losesTheHeader ? 100 : QFileInfo(file).size(), '?');
        QCOMPARE(Storage::open(folder.path()).value()->lastRepair()->complete, !losesTheHeader);
        QCOMPARE(Database(file).format(), Database::newestFormat());
        QCOMPARE(Database(file).integer("SELECT count(*) FROM settings_versions"), 2);
    }
}

void RecoveryTest::backupsAreFewPrivateAndFreeOfConversations() {
    RecoveryRig rig;
    const QDir folder(rig.options().dataFolder + "/backups");
    rig.chat("fusion-fast", "A private question",
             R"({"tools": [{"type": "function", "function": {"name": "read", "parameters": {}}}]})")
        .wait();
    rig.awaitBackup();
    writeRecordFile(folder.filePath("mine.db"), "Mine").value();
    for (int round = 0; round < 5; ++round) {
        rig.create(draftWith(), std::format(R"({{"name": "Agent {}"}})", round));
        rig.awaitBackup();
    }
    rig.stop();
    QCOMPARE(folder.entryList(QDir::Files).size(), 4);
    QVERIFY(folder.exists("mine.db"));
    const QString newest = backupsOf(rig.database()).front().file;
    QVERIFY(isPrivate(newest));
    QVERIFY(readFile(rig.database())->contains("private question"));
    QVERIFY(!readFile(newest)->contains("private question"));
    QCOMPARE(Database(newest).integer("SELECT count(*) FROM agents"), 6);
}

void RecoveryTest::aDeletedFolderIsMadeWhole_data() {
    QTest::addColumn<bool>("moved");
    QTest::newRow("deleted") << false;
    QTest::newRow("moved to the trash") << true;
}

void RecoveryTest::aDeletedFolderIsMadeWhole() {
    skipOnWindows("Windows does not let an open file be deleted.");
    QFETCH(const bool, moved);
    RecoveryRig rig;
    const QString data = rig.options().dataFolder;
    const std::string secrets = readFile(secretsFile(data)).value();
    rig.awaitBackup();
    QVERIFY(moved ? QDir().rename(data, data + ".trash") : QDir(data).removeRecursively());
    rig.savedRun(rig.chat("single", "Q").wait());
    QVERIFY(rig.isIntact());
    rig.awaitProblem("were written again");
    QCOMPARE(readFile(secretsFile(data)).value(), secrets);
    QCOMPARE(runningEndpoint(data).value().url, rig.gateway->status().url);
    QVERIFY(isPrivate(data));
    QVERIFY(rig.isIntact());
    const std::string added = rig.create(draftWith(), R"({"name": "Added"})");
    rig.stop();
    rig.start();
    QCOMPARE(textAt(rig.ask("GET", added), "/name"), "Added");
    QCOMPARE(arrayAt(rig.ask("GET", "/agents"), "data").size(), 2U);
    QCOMPARE(rig.problems(), "");
}

void RecoveryTest::aFolderThatCannotBeMadeAgainIsAProblem() {
    skipOnWindows("Windows does not let an open file be deleted.");
    RecoveryRig rig;
    rig.awaitBackup();
    const QString data = rig.options().dataFolder;
    QVERIFY(QDir().rename(data, data + ".trash"));
    writeRecordFile(data, "A file is in the way").value();
    rig.awaitProblem("cannot be made again");
    QCOMPARE(rig.chat("single", "Q").wait().status, 200);
    QVERIFY(QFile::remove(data));
    rig.awaitProblem("were written again");
    rig.stop();
    rig.start();
    QVERIFY(rig.isIntact());
}

FUSION_TEST(RecoveryTest)

} // namespace fusion

#include "recovery_test.moc"
