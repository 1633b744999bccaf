#include "core/gateway/endpoint.h"
#include "core/storage/private_files.h"
#include "core/storage/storage.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"

#include <QTest>

namespace fusion {

class RunCommandTest : public QObject {
    Q_OBJECT

    /// A script in the place of Codex, for the shell commands that follow.
    static QString withClient(const GatewayProcess& gateway, const std::string& script) {
        const QString file = gateway.home.filePath("codex");
        writePrivateFile(file, "#!/bin/sh\n" + script).value();
        QFile::setPermissions(file, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        return "export PATH=\"$HOME:/usr/bin:/bin\"; ";
    }

private slots:
    void startsAGatewayForAsLongAsTheClientLives() {
        const GatewayProcess gateway;
        const QString start = withClient(gateway, "printf '<%s>' \"$@\" \"$FUSION_API_KEY\" \"$(cat)\"\n"
                                                  "cat .local/share/fusion-gateway/endpoint.json >seen; exit 7");
        const auto outcome = gateway.shell(start + "echo typed | \"$0\" run codex -- --help 'a b' ''");
        QCOMPARE(outcome.status, 7);
        QVERIFY2(outcome.output.endsWith(
                     QString("<--help><a b><><%1><typed>").arg(QString::fromUtf8(GatewayRig::clientKey))),
                 qPrintable(outcome.output + outcome.errors));
        const json::value endpoint = parseJson(*readFile(gateway.home.filePath("seen"))).value();
        QVERIFY(outcome.output.contains(QString::fromUtf8(stringAt(endpoint, "url")) + "/v1"));
        QVERIFY(outcome.errors.contains("Started the gateway") && outcome.errors.contains("threads"));
        waitUntil([&] { return !Storage::owner(gateway.dataFolder()); });
        QVERIFY(!QFile::exists(gateway.home.filePath(".codex")));
    }

    void theGatewayOutlastsTheClientThatStartedIt() {
        const GatewayProcess gateway;
        const QString start = withClient(gateway, "for fifo; do :; done; echo >$fifo.up; read line <$fifo\n"
                                                  "cat .local/share/fusion-gateway/endpoint.json");
        // A pipe for each: one that the first client had not yet closed would give the next reader its end.
        const auto outcome = gateway.shell(start + "mkfifo a a.up b b.up\n"
                                                   "\"$0\" run codex a & first=$!; read line <a.up\n"
                                                   "\"$0\" run codex b & read line <b.up\n"
                                                   "echo >a; wait $first; \"$0\" ask hi; echo >b; wait");
        const QStringList seen = outcome.output.split("Answer from single.\n");
        QVERIFY2(seen.size() == 2 && seen[0].contains("url") && seen[0] == seen[1],
                 qPrintable(outcome.output + outcome.errors));
        QCOMPARE(outcome.errors.count("Started the gateway"), 1);
        waitUntil([&] { return !Storage::owner(gateway.dataFolder()); });
    }

    void usesTheRunningGatewayAndPassesSignalsOn() {
        GatewayProcess gateway;
        gateway.serve();
        const QString start =
            withClient(gateway, "trap 'echo \"$*\"; exit 42' TERM; sh -c 'kill -PIPE $$; echo ignored'\n"
                                "echo >up; while :; do :; done");
        const auto outcome = gateway.shell(start + "mkfifo up; \"$0\" run codex & read line <up; kill $!; wait $!");
        QCOMPARE(outcome.status, 42);
        QVERIFY(outcome.output.contains(QString("127.0.0.1:%1/v1").arg(gateway.port)));
        QVERIFY(!outcome.output.contains("ignored"));
        QVERIFY(runningEndpoint(gateway.dataFolder()));
    }

    void saysWhyItCannotStart() {
        const GatewayProcess gateway;
        const auto missing = gateway.shell("PATH=$HOME \"$0\" run codex");
        QVERIFY(missing.status == 127 && missing.errors.contains("codex is not on the PATH"));

        const QString preview = gateway.shell("\"$0\" run codex --dry-run --port 8123").output;
        QVERIFY2(preview.contains("127.0.0.1:8123/v1") && !preview.contains(QString::fromUtf8(GatewayRig::clientKey)),
                 qPrintable(preview));

        QVERIFY(writePrivateFile(gateway.configFile(), "server:\n  port: high\n"));
        const auto broken = gateway.shell(withClient(gateway, "echo started") + "\"$0\" run codex");
        QVERIFY2(broken.status == 1 && broken.output.isEmpty() && broken.errors.contains("server.port"),
                 qPrintable(broken.errors));
    }
};

FUSION_TEST(RunCommandTest)

} // namespace fusion

#include "run_command_test.moc"
