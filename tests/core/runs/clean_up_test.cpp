#include "core/runs/clean_up.h"
#include "core/runs/run_folder.h"
#include "core/storage/private_files.h"
#include "tests/runner/test_runner.h"
#include "tests/support/system.h"

#include <QTemporaryDir>
#include <QTest>

#include <filesystem>
#include <fstream>

namespace fusion {
namespace {

std::string plantRun(const QTemporaryDir& root, int day, int hour = 12) {
    const std::string id = std::format("203006{:02}-{:02}0000-000-0123abcd", day, hour);
    makePrivateFolder(runFolderPath(root.path(), id)).value();
    writeRecordFile(runFolderPath(root.path(), id) + "/final.md", std::string(1000, 'x')).value();
    writeRecordFile(runFolderPath(root.path(), id) + "/metadata.json",
                    std::format(R"({{"format": 1, "id": "{}", "status": "succeeded"}})", id))
        .value();
    return id;
}

std::vector<std::string> cleanUpFromJune8(const QTemporaryDir& root, std::int64_t maxBytes = 1'000'000) {
    return cleanUpRuns(root.path(), Retention{QDate(2030, 6, 8), maxBytes}, false).value().ids;
}

} // namespace

class CleanUpTest : public QObject {
    Q_OBJECT

private slots:
    void deletesTheDaysBeforeTheFirstKept() {
        const QTemporaryDir root;
        plantRun(root, 7);
        const std::vector kept{plantRun(root, 8), plantRun(root, 15)};
        QCOMPARE(cleanUpFromJune8(root), kept);
        QCOMPARE(QDir(root.path()).entryList(QDir::Dirs | QDir::NoDotAndDotDot),
                 QStringList({"2030-06-08", "2030-06-15"}));
    }

    void deletesTheOldestRunsUntilTheRestFit() {
        const QTemporaryDir root;
        const std::vector ids{plantRun(root, 10), plantRun(root, 11, 9), plantRun(root, 11, 10), plantRun(root, 12)};
        QCOMPARE(cleanUpFromJune8(root, 2500), std::vector({ids[2], ids[3]}));
        QVERIFY(!QFileInfo::exists(runFolderPath(root.path(), ids[1])));
    }

    void touchesOnlyDatesAndFollowsNoLink() {
        skipOnWindows("It needs a symbolic link.");
        const QTemporaryDir root;
        const QTemporaryDir elsewhere;
        writeRecordFile(elsewhere.filePath("precious"), "keep").value();
        const QStringList odd{"notes", "2001-13-45", "2001-01-01 copy", "2001-1-1", "2030-06-09/mine"};
        for (const QString& name : odd)
            QVERIFY(QDir(root.path()).mkpath(name));
        QVERIFY(QFile::link(elsewhere.path(), root.filePath("2001-01-02")));
        const QString old = runFolderPath(root.path(), plantRun(root, 1));
        QVERIFY(QFile::link(elsewhere.path(), old + "/link"));
        std::ofstream(old.toStdString() + "/not utf-8 \xff") << "x";

        QVERIFY(cleanUpFromJune8(root, 0).empty());
        QCOMPARE(readFile(old + "/link/precious").value(), "keep");
        QVERIFY(!QFileInfo::exists(old + "/final.md"));
        QCOMPARE(readFile(root.filePath("2001-01-02/precious")).value(), "keep");
        for (const QString& name : odd)
            QVERIFY(QFileInfo::exists(root.filePath(name)));
    }

    void leavesWhatWeDidNotWrite_data() {
        QTest::addColumn<QString>("path");
        const QString namedAsARun = "2030-06-01/20300601-130000-000-0123abcd/";
        QTest::newRow("in a folder named as a date") << "2020-01-05/todo.txt";
        QTest::newRow("beside a run") << "2030-06-01/todo.txt";
        QTest::newRow("in a run") << "2030-06-01/20300601-120000-000-0123abcd/notes.md";
        QTest::newRow("below a run") << "2030-06-01/20300601-120000-000-0123abcd/mine/final.md";
        QTest::newRow("in a folder named as a run") << namedAsARun + "final.md";
        QTest::newRow("metadata of another kind") << namedAsARun + "metadata.json";
    }

    void leavesWhatWeDidNotWrite() {
        QFETCH(const QString, path);
        for (const int day : {8, 1}) { // By age, and by size.
            const QTemporaryDir root;
            const QString run = runFolderPath(root.path(), plantRun(root, 1));
            makePrivateFolder(QFileInfo(root.filePath(path)).path()).value();
            writeRecordFile(root.filePath(path), R"({"id": "mine"})").value();
            QVERIFY(
                cleanUpRuns(root.path(), Retention{QDate(2030, 6, day), day == 1 ? 0 : 1'000'000}, false)->ids.empty());
            QVERIFY(QFileInfo::exists(root.filePath(path)));
            QVERIFY(!QFileInfo::exists(run + "/final.md") && !QFileInfo::exists(run + "/metadata.json"));
        }
    }

    void noIdLeadsOutOfTheRunsFolder() {
        QCOMPARE(runFolderPath("/r", "20300615-120000-123-9f2c41d0"), "/r/2030-06-15/20300615-120000-123-9f2c41d0");
        for (const char* id : {"", "..", "/etc", "20300615-120000-123-9f2c41d0/../..",
                               "../20300615-120000-123-9f2c41d0", "20300615-120000-123-9f2c41d0\n"})
            QCOMPARE(runFolderPath("/r", id), "");
    }
};

FUSION_TEST(CleanUpTest)

} // namespace fusion

#include "clean_up_test.moc"
