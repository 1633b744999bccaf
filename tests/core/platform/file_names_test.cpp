#include "core/platform/file_names.h"
#include "tests/runner/test_runner.h"

#include <QDirListing>
#include <QTest>

namespace fusion {

class FileNamesTest : public QObject {
    Q_OBJECT

private slots:
    void onlyWhatWindowsRefusesIsChanged_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("portable");
        for (const char* name : {"报告 1.md", ".env", "console.txt", "worker.con.md", "com10"})
            QTest::newRow(name) << name << name;
        QTest::newRow("a time") << "12:30.md" << "12_30.md";
        QTest::newRow("signs") << "a<b>c\"d/e\\f|g?h*i\nj" << "a_b_c_d_e_f_g_h_i_j";
        QTest::newRow("a device") << "con.txt" << "_con.txt";
        QTest::newRow("a device in capitals") << "LPT1" << "_LPT1";
        QTest::newRow("a device and a space") << "nul .tar.gz" << "_nul .tar.gz";
        QTest::newRow("a last dot") << "notes." << "notes_";
        QTest::newRow("a last space") << "notes " << "notes_";
        QTest::newRow("the folder above") << ".." << "._";
        QTest::newRow("nothing") << "" << "_";
    }
    void onlyWhatWindowsRefusesIsChanged() {
        QFETCH(const QString, name);
        QTEST(portableFileName(name), "portable");
    }

    void theExamplesThatArePackagedHavePortableNames() {
        int count = 0;
        for (const auto& entry : QDirListing(sourceFolder() + "/examples", QDirListing::IteratorFlag::Recursive)) {
            QCOMPARE(portableFileName(entry.fileName()), entry.fileName());
            ++count;
        }
        QVERIFY(count > 0);
    }
};

FUSION_TEST(FileNamesTest)

} // namespace fusion

#include "file_names_test.moc"
