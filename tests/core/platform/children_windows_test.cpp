#include "core/platform/child_process.h"
#include "core/platform/other_process.h"
#include "tests/runner/test_runner.h"
#include "tests/support/stand_in.h"
#include "tests/support/waiting.h"

#include <QScopeGuard>
#include <QTemporaryDir>
#include <QTest>

namespace fusion {

class ChildrenTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_{QDir::tempPath() + "/工具 & more XXXXXX"};

private slots:
    void initTestCase() {
        writeStandIn(folder_.filePath("npx.cmd"), "echo");
        writeStandIn(folder_.filePath("waiting.cmd"), "wait");
        qputenv("PATH", QDir::toNativeSeparators(folder_.path()).toUtf8() + ';' + qgetenv("PATH"));
    }

    void anArgumentOfAScriptStaysText_data() {
        QTest::addColumn<QString>("word");
        for (const char* word : {"plain", "", "two words", "中文", "a&echo b", "a|b", "<a>b", "(a)^b", "%PATH%", "100%",
                                 "!PATH!", R"(" & echo b & ")", R"({"a": "b \"c\" & d"})", R"(C:\a b\)", R"(a\\"b)"})
            QTest::addRow("<%s>", word) << word;
    }
    void anArgumentOfAScriptStaysText() {
        QFETCH(const QString, word);
        QProcess process;
        startInOwnGroup(process);
        QVERIFY(startProgram(process, "npx", {word, "last"}));
        process.closeWriteChannel();
        QVERIFY(process.waitForFinished());
        QCOMPARE(QString::fromUtf8(process.readAllStandardOutput()), '<' + word + "><last>");
        QCOMPARE(process.exitCode(), 7);
    }

    void aLineBreakCannotGoToAScript() {
        QProcess process;
        QVERIFY(!startProgram(process, "npx", {"a\necho b"}));
        QCOMPARE(process.state(), QProcess::NotRunning);
    }

    void aBareNameIsNotLookedForInTheCurrentFolder() {
        const QTemporaryDir project;
        writeStandIn(project.filePath("planted.cmd"), "echo");
        const auto back = qScopeGuard([before = QDir::currentPath()] { QDir::setCurrent(before); });
        QDir::setCurrent(project.path());
        QProcess process;
        QVERIFY(!startProgram(process, "planted", {}));
        QVERIFY(startProgram(process, "./planted", {}));
        process.closeWriteChannel();
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 7);
    }

    void whatAScriptStartedEndsWithItsGroup() {
        QProcess process;
        startInOwnGroup(process);
        QVERIFY(startProgram(process, "waiting", {}));
        waitUntil([&] { return process.canReadLine(); });
        const qint64 grandchild = process.readLine().trimmed().toLongLong();
        QVERIFY(grandchild != process.processId() && !processIdentity(grandchild).empty());
        endProcessGroup(process.processId(), GroupEnding::Forced);
        waitUntil([&] { return processIdentity(grandchild).empty() && process.state() == QProcess::NotRunning; });
    }

    void aShellCommandHasItsFolderAndNoKey() {
        qputenv("OPENAI_API_KEY", "sk-dummy");
        QProcess process;
        process.setProcessEnvironment(environmentWithin("C:/some where"));
        startInShell(process, "set && exit 3");
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 3);
        const QByteArray variables = process.readAllStandardOutput();
        QVERIFY(variables.contains("USERPROFILE=C:\\some where") && !variables.contains("sk-dummy"));
    }
};

FUSION_TEST(ChildrenTest)

} // namespace fusion

#include "children_windows_test.moc"
