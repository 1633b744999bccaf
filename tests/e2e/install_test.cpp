#include "core/platform/system.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"

#include <QRegularExpression>
#include <QTest>

namespace fusion {
namespace {

/// What bash offers at the end of a line of arguments.
QStringList completionsOf(const GatewayProcess& gateway, const QString& line) {
    const QString script = R"(source "$1"; IFS=/ read -r -a COMP_WORDS <<<"x/$2/"; COMP_WORDS[0]=$0
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _fusion_gateway; echo "${COMPREPLY[@]}")";
    const auto outcome = gateway.shell(QString(R"(bash -c '%1' "$0" '%2/packaging/completion.bash' '%3')")
                                           .arg(script, sourceFolder(), QString(line).replace(' ', '/')));
    return (outcome.output + outcome.errors).simplified().split(' ', Qt::SkipEmptyParts);
}

} // namespace

class InstallTest : public QObject {
    Q_OBJECT

private slots:
    void completionOffersWhatMayFollow_data();
    void completionOffersWhatMayFollow();
    void completionKnowsEveryCommandOptionAndClient();
    void uninstallRemovesOnlyWhatInstallAdded();
    void aPrefixThatCannotBeUsedIsRefused();

private:
    GatewayProcess gateway_;
    QString install_ = "'" + sourceFolder() + "/packaging/install' ";
};

void InstallTest::completionOffersWhatMayFollow_data() {
    QTest::addColumn<QString>("line");
    QTest::addColumn<QStringList>("offered");
    QTest::newRow("a command") << "se" << QStringList{"serve"};
    QTest::newRow("after an option's value") << "--port 0 se" << QStringList{"serve"};
    QTest::newRow("own and shared options") << "connect --d" << QStringList{"--data-dir", "--demo", "--dry-run"};
    QTest::newRow("another command's option") << "key --j" << QStringList{};
    QTest::newRow("the window's option") << "--tr" << QStringList{"--tray"};
    QTest::newRow("a file is left to the shell") << "--config se" << QStringList{};
    QTest::newRow("a second client") << "connect codex c" << QStringList{};
}

void InstallTest::completionOffersWhatMayFollow() {
    QFETCH(const QString, line);
    QTEST(completionsOf(gateway_, line), "offered");
}

void InstallTest::completionKnowsEveryCommandOptionAndClient() {
    const QString help = gateway_.shell("\"$0\" --help").output;
    const QRegularExpression commandLine("^  ([a-z]+)\\b(.*?)(  |$)", QRegularExpression::MultilineOption);
    QSet<QString> commands;
    for (const QRegularExpressionMatch& usage : commandLine.globalMatch(help)) {
        commands.insert(usage.captured(1));
        const QString words = QRegularExpression("[a-z ]*[a-z]").match(usage.captured()).captured().trimmed();
        const QStringList options = completionsOf(gateway_, words + " -");
        for (const QRegularExpressionMatch& option : QRegularExpression("--[a-z-]+").globalMatch(usage.captured(2)))
            QVERIFY2(options.contains(option.captured()), qPrintable(usage.captured()));
    }
    QCOMPARE_GE(commands.size(), 8);
    const QStringList offered = completionsOf(gateway_, "");
    QCOMPARE(QSet(offered.begin(), offered.end()), commands);

    QStringList clients = QDir(":/clients").entryList().replaceInStrings(".json", "");
    clients.removeOne("snippets");
    QCOMPARE(completionsOf(gateway_, "connect "), clients);
}

void InstallTest::uninstallRemovesOnlyWhatInstallAdded() {
    if (onMacOs)
        QSKIP("This is how Linux installs.");
    // The program is wrapped, since one that was built against the SDK needs the files beside it.
    const auto added = gateway_.shell(R"(printf '#!/bin/sh\nexec "%s" "$@"\n' "$0" | tee program-desktop >program
        mkdir -p 'my tools/bin' && touch 'my tools/bin/other' && )" +
                                      install_ + "add '~/my tools' program");
    QVERIFY2(added.status == 0, qPrintable(added.errors));
    const QString command = '"' + gateway_.home.filePath("my tools/bin/fusion-gateway") + '"';
    QCOMPARE(gateway_.shell("cd 'my tools/share' && grep -h ^Exec applications/* systemd/user/*").output,
             "Exec=" + command + "\nExecStart=" + command + " serve\n");
    QVERIFY(QFileInfo(gateway_.home.filePath("my tools/bin/fusion-gateway-desktop")).isExecutable());
    QCOMPARE(gateway_.shell("grep -rl @VERSION@ 'my tools'").output, "");

    const QString mine = "my tools/share/doc/fusion-gateway/examples/mine.yaml";
    QCOMPARE(gateway_.shell("touch '" + mine + "' && " + install_ + "add '~/my tools' program").status, 0);
    QCOMPARE(gateway_.shell(install_ + "remove 'my tools'").status, 0);
    QCOMPARE(gateway_.shell("find 'my tools' ! -type d | sort").output, "my tools/bin/other\n" + mine + '\n');
    QCOMPARE(gateway_.shell("ls 'my tools/share/doc/fusion-gateway/examples'").output, "mine.yaml\n");
    QVERIFY(gateway_.shell(install_ + "remove 'my tools'").errors.contains("is not installed"));
}

void InstallTest::aPrefixThatCannotBeUsedIsRefused() {
    if (onMacOs)
        QSKIP("This is how Linux installs.");
    QVERIFY(gateway_.shell(install_ + "add '' \"$0\"").errors.contains("PREFIX is empty"));
    QVERIFY(gateway_.shell(install_ + "add '100%' \"$0\"").errors.contains("Choose a PREFIX without"));
    QVERIFY(gateway_.shell("touch file; " + install_ + "add file/below \"$0\"").errors.contains("Cannot write to"));
}

FUSION_TEST(InstallTest)

} // namespace fusion

#include "install_test.moc"
