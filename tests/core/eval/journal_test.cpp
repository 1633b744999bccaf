#include "core/eval/journal.h"
#include "core/storage/private_files.h"
#include "tests/runner/test_runner.h"

#include <QTemporaryDir>
#include <QTest>

namespace fusion {

class JournalTest : public QObject {
    Q_OBJECT

private slots:
    void aValueComesBackWholeOrNotAtAll() {
        const QTemporaryDir folder;
        const QString file = folder.filePath("journal.jsonl");
        const auto open = [&](const std::string& hashKey) {
            const Redactor redactor(Settings{.server = {.adminKey = hashKey}});
            const FoundSecrets ofTasks = redactor.secretsIn("DB_PASSWORD='dum\"my2xyz'");
            return Journal::open(file, redactor.knowing(ofTasks), ofTasks).value();
        };
        Journal journal = open("one-key-0123");
        QVERIFY(journal.put("plain", "Yes") && journal.put("repeated", "It is dum\"my2xyz") &&
                journal.put("invented", "DB_PASSWORD=dummy3abc"));
        QCOMPARE(journal.entries().size(), 3U);
        QVERIFY(!readFile(file).value().contains("dum"));
        using Entries = std::map<std::string, json::value>;
        QVERIFY(open("one-key-0123").entries() == (Entries{{"plain", "Yes"}, {"repeated", "It is dum\"my2xyz"}}));
        QVERIFY(open("another-key-0123").entries() == (Entries{{"plain", "Yes"}}));
    }
};

FUSION_TEST(JournalTest)

} // namespace fusion

#include "journal_test.moc"
