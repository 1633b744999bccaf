#include "core/config/file/document.h"
#include "core/platform/login_entry.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"
#include "tests/support/system.h"

#include <QTest>

namespace fusion {

class ConnectCommandTest : public QObject {
    Q_OBJECT

private slots:
    void previewsConnectsAndUndoesWithNoGatewayRunning();
    void takesTheAddressOfTheRunningGateway();
    void refusesWhatItCannotDo();
    void theToolNeedsNoGatewayAndNamesOnlyUnusualPaths();
    void saysWhenThereIsNoProviderYet();
    void offersTheStatusLineAndTheLoginEntry();
    void checkFindsAClientWhoseGatewayIsDown();
    void aRecordOfAnEarlierReleaseStillUndoes();
};

void ConnectCommandTest::previewsConnectsAndUndoesWithNoGatewayRunning() {
    const GatewayProcess gateway(
        R"({"server": {"host": "0.0.0.0", "port": 8123}, "models": {"fake/judge": {"context_window": 65000}}})");
    const QString file = gateway.home.filePath(".codex/config.toml");
    const QString preview = gateway.shell("\"$0\" connect codex --dry-run").output;
    QVERIFY2(preview.contains("http://127.0.0.1:8123/v1") && preview.contains("65000"), qPrintable(preview));
    QVERIFY(!preview.contains(QString::fromUtf8(GatewayRig::clientKey)) && !QFile::exists(file));

    QVERIFY(gateway.shell("\"$0\" connect codex").output.contains("Start the gateway, and then codex"));
    QVERIFY(readFile(file)->contains(GatewayRig::clientKey));
    QVERIFY(gateway.shell("\"$0\" connect codex").output.contains("needs no change"));

    QVERIFY(writePrivateFile(gateway.configFile(), "broken: ["));
    QCOMPARE(gateway.shell("\"$0\" connect codex --undo").status, 0);
    QVERIFY(!QFile::exists(gateway.home.filePath(".codex")));
    QVERIFY(gateway.provider.callsTo("judge").empty());
}

void ConnectCommandTest::takesTheAddressOfTheRunningGateway() {
    // Only the gateway's own terminal has the provider's key.
    GatewayProcess gateway(R"({"provider": {"api_key": "${RELAY_KEY}"}})");
    gateway.serve("export RELAY_KEY=dummy");
    QCOMPARE(gateway.shell("\"$0\" key").output.trimmed().toStdString(), GatewayRig::clientKey);
    QVERIFY(gateway.shell("\"$0\" connect opencode").output.contains(QString("127.0.0.1:%1/v1").arg(gateway.port)));
    QVERIFY(gateway.shell("\"$0\" connect opencode --port 8123").output.contains("127.0.0.1:8123/v1"));
}

void ConnectCommandTest::refusesWhatItCannotDo() {
    const GatewayProcess gateway;
    const auto unknown = gateway.shell("\"$0\" connect claude");
    QVERIFY(unknown.status == 2 && unknown.errors.contains("claude-code"));
    QCOMPARE(gateway.shell("\"$0\" connect codex --port 0").status, 2);

    const auto broken =
        gateway.shell("mkdir ~/.claude; echo '{' >~/.claude/settings.json; \"$0\" connect claude-code --port 8123");
    QVERIFY(broken.status == 1 && broken.errors.contains("settings.json does not parse"));
    QCOMPARE(*readFile(gateway.home.filePath(".claude/settings.json")), "{\n");
}

void ConnectCommandTest::theToolNeedsNoGatewayAndNamesOnlyUnusualPaths() {
    const GatewayProcess gateway;
    const auto arguments = [&](const QString& script, const QString& file) {
        const QString errors = gateway.shell(script).errors;
        const json::value settings = parseJson(readFile(gateway.home.filePath(file)).value_or("")).value_or(nullptr);
        return errors + toQString(writeJson(valueAt(settings, {"mcpServers", "fusion", "args"})));
    };
    QVERIFY(writePrivateFile(gateway.configFile(), "broken: ["));
    QCOMPARE(arguments("\"$0\" connect claude-code --tool", ".claude.json"), R"(["mcp"])");
    QCOMPARE(
        arguments("mkdir p; cd p; : >../c; \"$0\" connect claude-code --tool --project --config ../c --data-dir ../d",
                  "p/.mcp.json"),
        QString(R"(["mcp","--config","%1/c","--data-dir","%1/d"])").arg(gateway.home.path()));
    QCOMPARE(arguments("\"$0\" connect claude-code --undo", ".claude.json"), "null");
    QVERIFY(QFile::exists(gateway.home.filePath("p/.mcp.json")) && !QFile::exists(gateway.home.filePath(".claude")));
}

void ConnectCommandTest::saysWhenThereIsNoProviderYet() {
    const GatewayProcess gateway;
    QVERIFY(!gateway.shell("\"$0\" connect codex --tool").output.contains("add a provider"));
    QVERIFY(QFile::remove(gateway.configFile()));
    QVERIFY(gateway.shell("\"$0\" connect codex --tool").output.contains("add a provider"));
}

void ConnectCommandTest::offersTheStatusLineAndTheLoginEntry() {
    skipOnWindows("The login entry is no file.");
    const GatewayProcess gateway(R"({"server": {"port": 8123}})");
    const QString settings = gateway.home.filePath(".claude/settings.json");
    const QString entry = gateway.home.filePath(QDir::home().relativeFilePath(loginEntryPlace()));
    const auto connectWith = [&](const char* flags) {
        return gateway.shell(QString("\"$0\" connect claude-code ") + flags);
    };
    const QString offers = connectWith("").output;
    QVERIFY(offers.contains("add --status-line") && offers.contains("add --at-login"));
    QVERIFY(connectWith("--status-line --at-login --dry-run").output.contains("status --line"));
    QVERIFY(!readFile(settings)->contains("statusLine") && !QFile::exists(entry));

    QCOMPARE(connectWith("--status-line --at-login").status, 0);
    QVERIFY(readFile(settings)->contains("fusion-gateway status --line") && readFile(entry)->contains("--tray"));
    QVERIFY(!connectWith("").output.contains("add --"));
    QCOMPARE(connectWith("--at-login --undo").status, 0);
    QVERIFY(!QFile::exists(entry) && readFile(settings)->contains("fusion-auto"));
    QCOMPARE(connectWith("--undo").status, 0);
    QVERIFY(!QFile::exists(gateway.home.filePath(".claude")));

    const std::string own = R"({"statusLine": {"type": "command", "command": "date"}})";
    QVERIFY(makePrivateFolder(QFileInfo(settings).path()) && writePrivateFile(settings, own));
    QVERIFY(connectWith("--status-line").errors.contains("statusLine of its own"));
    QCOMPARE(*readFile(settings), own);
    QVERIFY(!connectWith("").output.contains("--status-line"));
}

void ConnectCommandTest::checkFindsAClientWhoseGatewayIsDown() {
    GatewayProcess gateway;
    gateway.serve();
    QCOMPARE(gateway.shell("\"$0\" connect opencode >/dev/null; \"$0\" check").errors, "");
    gateway.stop();
    QVERIFY(gateway.shell("\"$0\" check --json").output.contains("but the gateway is not running"));
}

void ConnectCommandTest::aRecordOfAnEarlierReleaseStillUndoes() {
    for (const bool connectsAgain : {false, true}) {
        const GatewayProcess gateway(R"({"server": {"port": 8787}})");
        const QString sample = sourceFolder() + "/tests/formats/connect-1/";
        const QString folder = gateway.home.filePath(".codex");
        const QString records = gateway.dataFolder() + "/connect/";
        QVERIFY(makePrivateFolder(folder) && makePrivateFolder(records));
        QVERIFY(QFile::copy(sample + "config.toml", folder + "/config.toml"));
        QVERIFY(writePrivateFile(
            records + "codex-" + toQString(sha256Of(folder.toStdString())).left(12) + ".json",
            replaced(*readFile(sample + "record.json"), "/home/user", gateway.home.path().toStdString())));
        if (connectsAgain)
            QVERIFY(gateway.shell("\"$0\" connect codex").output.contains("review_model"));
        QCOMPARE(gateway.shell("\"$0\" check").errors.contains("approve its commands"), !connectsAgain);
        QCOMPARE(gateway.shell("\"$0\" connect codex --undo").status, 0);
        QCOMPARE(*readFile(folder + "/config.toml"),
                 "# mine\nmodel = 'gpt-5'\nreview_model = 'gpt-5-codex'\napprovals_reviewer = 'auto_review'\n");
    }
}

FUSION_TEST(ConnectCommandTest)

} // namespace fusion

#include "connect_command_test.moc"
