#include "core/platform/file_names.h"
#include "core/storage/private_files.h"
#include "core/storage/storage.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"

#include <QDirListing>
#include <QTest>

namespace fusion {

class WrittenNamesTest : public QObject {
    Q_OBJECT

private slots:
    void everyFileHasANameThatWindowsAccepts() {
        GatewayProcess program(
            R"({"roles": {"con": {"prompt": "Object."}}, "panels": {"aux": {"strategy": "advise", "workers": ["con", "critic"]}}})");
        writeRecordFile(program.home.filePath("tasks.jsonl"), R"({"id": "a:b?", "prompt": "Hi", "expected": "Hi"})")
            .value();
        writeRecordFile(
            program.home.filePath("agent.yaml"),
            "name: 'a:b'\ndocuments: [tasks.jsonl]\ndraft: {instructions: Go, outputs: [{key: nul, type: text}]}")
            .value();
        for (const char* command :
             {"ask --model fusion-aux Design a cache", "agent import agent.yaml", "agent run a:b --draft --out out",
              "eval tasks.jsonl --arms fusion-aux --yes", "connect codex --port 8123"}) {
            const GatewayProcess::Outcome outcome = program.shell(QString("\"$0\" ") + command);
            QVERIFY2(outcome.status == 0, qUtf8Printable(command + (": " + outcome.errors)));
        }
        QVERIFY(Storage::open(program.dataFolder()).value()->backUp());

        QString paths;
        using Flag = QDirListing::IteratorFlag;
        for (const auto& entry : QDirListing(program.home.path(), Flag::Recursive | Flag::IncludeHidden)) {
            QCOMPARE(portableFileName(entry.fileName()), entry.fileName());
            paths += entry.filePath() + '\n';
        }
        for (const char* kind : {"/worker.con.md", "/out/_nul.txt", "/files/", "/reports/", "/backups/", "/connect/"})
            QVERIFY2(paths.contains(kind), kind);
    }
};

FUSION_TEST(WrittenNamesTest)

} // namespace fusion

#include "written_names_test.moc"
