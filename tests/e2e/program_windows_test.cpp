#include "core/platform/child_process.h"
#include "core/platform/locations.h"
#include "core/platform/other_process.h"
#include "core/storage/storage.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"
#include "tests/support/stand_in.h"
#include "tests/support/system.h"

#include <QTest>

namespace fusion {

class ProgramOnWindowsTest : public QObject {
    Q_OBJECT

    /// Starts `run`, with a script of npm's kind in the place of the client.
    static void runClient(QProcess& process, const GatewayProcess& gateway, const QString& mode,
                          const QStringList& arguments) {
        writeStandIn(gateway.home.filePath(arguments.first().section('-', 0, 0) + ".cmd"), mode);
        QProcessEnvironment environment = environmentWithHome(gateway.home.path());
        environment.insert("PATH", QDir::toNativeSeparators(gateway.home.path()));
        process.setProcessEnvironment(environment);
        process.start(programPath(), QStringList("run") + arguments);
    }

private slots:
    void runPassesOnArgumentsInputAndStatus() {
        const GatewayProcess gateway;
        QProcess process;
        runClient(process, gateway, "echo", {"claude-code", "--", "a & b", "设计"});
        process.write("typed");
        process.closeWriteChannel();
        waitUntil([&] { return process.state() == QProcess::NotRunning; });
        const QString output = process.readAllStandardOutput();
        QVERIFY2(output.endsWith("<a & b><设计>typed"), qUtf8Printable(output + process.readAllStandardError()));
        QCOMPARE(process.exitCode(), 7);
        const json::value settings = parseJson(output.section("><", 1, 1).toStdString()).value();
        QVERIFY(stringAt(settings, "apiKeyHelper").contains("fusion-gateway.exe"));
        waitUntil([&] { return !Storage::owner(gateway.dataFolder()); });
    }

    void aChildEndsWhenItsParentIsKilled() {
        const GatewayProcess gateway;
        QProcess process;
        runClient(process, gateway, "wait", {"codex"});
        waitUntil([&] { return process.canReadLine(); });
        const qint64 client = process.readLine().trimmed().toLongLong();
        QVERIFY(!processIdentity(client).empty() && Storage::owner(gateway.dataFolder()));
        process.kill();
        waitUntil([&] { return processIdentity(client).empty() && !Storage::owner(gateway.dataFolder()); });
    }

    void controlCStopsTheGatewayInOrder() {
        GatewayProcess gateway;
        gateway.serve();
        QVERIFY(QFile::exists(gateway.dataFolder() + "/endpoint.json"));
        QCOMPARE(gateway.stop(), 0);
        QVERIFY(!QFile::exists(gateway.dataFolder() + "/endpoint.json"));
    }

    void theClientsFoldersAreInTheProfileWhateverHomeSays() {
        const GatewayProcess gateway;
        QProcessEnvironment environment = environmentWithHome(gateway.home.path());
        environment.insert("HOME", gateway.home.filePath("git bash"));
        for (const auto& [client, file] : {std::pair("claude-code", ".claude/settings.json"),
                                           {"codex", ".codex/config.toml"},
                                           {"opencode", ".config/opencode/opencode.json"}}) {
            QProcess process;
            process.setProcessEnvironment(environment);
            process.start(programPath(), {"connect", client, "--port", "8123"});
            waitUntil([&] { return process.state() == QProcess::NotRunning; });
            QVERIFY2(readFile(gateway.home.filePath(file)).value_or("").contains("127.0.0.1:8123"), file);
        }
    }
};

FUSION_TEST(ProgramOnWindowsTest)

} // namespace fusion

#include "program_windows_test.moc"
