#include "core/platform/system.h"
#include "core/storage/private_files.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"
#include "tests/support/system.h"

#include <QTest>

namespace fusion {

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void serveAnnouncesItselfAndEndsOnSigterm();
    void theFirstRequestReadsNoCertificates();
    void withNoDisplayItServesAndSaysSo();
    void askUsesItsOwnGatewayOrTheRunningOne();
    void severalCommandsShareAFolder();
    void routeCallsNoModel();
    void checkTestsEachProvider();
    void checkFindsNamesThatLeadToNoModel();
    void commandsGoOnWhileTheRunningFileIsBroken();
    void anUnknownModelIsBadUsage();
    void aMissingDatabaseDriverIsNamed();
    void keysAreGeneratedOnce();
    void badUsageEndsWithStatus2_data();
    void badUsageEndsWithStatus2();
    void aTakenPortOrFolderSaysWhatToDo();
    void aKilledGatewayShowsItsRunAsInterrupted();
    void aFullDiskCostsTheRecordOnly();
};

void CommandLineTest::serveAnnouncesItselfAndEndsOnSigterm() {
    GatewayProcess gateway;
    gateway.serve();
    QVERIFY(gateway.announcement.contains(gateway.configFile()) &&
            gateway.announcement.contains(gateway.dataFolder() + "/runs"));
    QVERIFY(!gateway.announcement.contains(QString::fromUtf8(GatewayRig::clientKey)));
    // The pasted command runs against a curl that prints its arguments.
    const QString pasted = gateway.announcement.mid(gateway.announcement.indexOf("curl"));
    const QStringList words =
        gateway.shell("curl() { printf '%s\\n' \"$@\"; }\n" + pasted).output.split('\n', Qt::SkipEmptyParts);
    QVERIFY(words.contains("Authorization: Bearer " + QString::fromUtf8(GatewayRig::clientKey)));
    QVERIFY(words.contains(QString("http://127.0.0.1:%1/v1/chat/completions").arg(gateway.port)));

    gateway.provider.hold("judge");
    ClientCall call(gateway.port, GatewayProcess::post("/v1/chat/completions", words.back().toStdString()));
    waitUntil([&] { return !gateway.provider.callsTo("judge").empty(); });
    askToStop(gateway.server);
    const std::string probe = GatewayProcess::post("/v1/chat/completions", chatBody("absent", "Q"));
    waitUntil([&] { return ClientCall(gateway.port, probe).wait().status == 503; });
    gateway.provider.lastCall("judge").answer("Just in time");
    QCOMPARE(call.wait().text(), "Just in time");
    waitUntil([&] { return gateway.server.state() == QProcess::NotRunning; });
    QCOMPARE(gateway.stop(), 0);
    QCOMPARE(gateway.server.readAllStandardError(), "");
}

void CommandLineTest::theFirstRequestReadsNoCertificates() {
    if (onMacOs || onWindows)
        QSKIP("It needs /proc.");
    GatewayProcess gateway;
    gateway.serve();
    const auto bytesRead = [&] {
        const std::string figures = readFile(QString("/proc/%1/io").arg(gateway.server.processId())).value();
        return std::stoll(figures.substr(figures.find(' ')));
    };
    const auto before = bytesRead();
    QCOMPARE(ClientCall(gateway.port, GatewayProcess::post("/v1/responses", "")).wait().status, 400);
    // A system's authorities come to more than 200 KB.
    QCOMPARE_LT(bytesRead() - before, 150'000);
}

void CommandLineTest::withNoDisplayItServesAndSaysSo() {
    const GatewayProcess gateway;
    const auto outcome = gateway.shell(
        "mkfifo out; SSH_CONNECTION=far \"$0\" >out & read line <out; kill $!; wait $!; echo \"$? $line\"");
    QVERIFY(outcome.output.startsWith("0 Listening on http://127.0.0.1:"));
    QVERIFY(outcome.errors.contains("no display"));
}

void CommandLineTest::askUsesItsOwnGatewayOrTheRunningOne() {
    GatewayProcess gateway;
    const auto alone = gateway.shell("\"$0\" ask 设计 一个方案");
    QCOMPARE(alone.status, 0);
    QCOMPARE(alone.output, "Answer from judge.\n");
    QVERIFY(alone.errors.contains("fusion-fast") && alone.errors.contains("Critic: fake/critic"));

    gateway.serve();
    QCOMPARE(gateway.shell("echo piped | \"$0\" ask --model spare -").output, "Answer from spare.\n");
    QCOMPARE(gateway.admin("/admin/status").at_pointer("/budget/hour/used"), 5);
    const auto failed = gateway.shell("\"$0\" ask --model absent Hi");
    QVERIFY(failed.status == 2 && failed.output.isEmpty() && failed.errors.contains("absent"));
    QVERIFY(gateway.shell("\"$0\" ask --demo Hi").errors.contains("without --demo"));

    const json::value runs = parseJson(gateway.shell("\"$0\" runs --json").output.toStdString()).value();
    QCOMPARE(runs.at_pointer("/data/2/title"), "设计 一个方案");
    const QString id = QString::fromUtf8(stringAt(runs.at_pointer("/data/2"), "id"));
    QVERIFY(gateway.shell("\"$0\" runs").output.contains(id + "  succeeded  fusion-fast"));
    QVERIFY(gateway.shell("\"$0\" runs " + id).output.endsWith("Answer from judge.\n"));
    QCOMPARE(gateway.shell("\"$0\" runs absent").status, 1);
}

void CommandLineTest::severalCommandsShareAFolder() {
    const GatewayProcess gateway;
    const auto outcome = gateway.shell("for n in 1 2 3 4 5 6; do \"$0\" ask hi & done; wait");
    QVERIFY2(outcome.output.count("Answer from single.") == 6, qPrintable(outcome.errors));
}

void CommandLineTest::routeCallsNoModel() {
    const GatewayProcess gateway(R"({"health": {"probe": "all"}})");
    const QString plan = gateway.shell("\"$0\" route Explain our production setup").output;
    QVERIFY(plan.contains("$0.075 for a typical request to fusion-single (at an assumed price)"));
    QVERIFY(plan.contains("for a typical request to fusion-critical"));
    QVERIFY(plan.contains("reads 10000 tokens and writes 1000"));
    QVERIFY(plan.contains("fusion-critical") && plan.contains("“production”") && plan.contains("fake/implementer"));
    QCOMPARE(parseJson(gateway.shell("\"$0\" route --json hi").output.toStdString())->at_pointer("/models/single"),
             "fake/single");
    QVERIFY(gateway.shell("\"$0\" models").output.contains("fake/spare"));
    QCOMPARE(arrayAt(parseJson(gateway.shell("\"$0\" models --json").output.toStdString()).value(), "data").size(), 6U);
    QVERIFY(gateway.provider.calls().empty());
}

void CommandLineTest::checkFindsNamesThatLeadToNoModel() {
    GatewayProcess gateway(R"({"roles": {"single": {"model": ["spare", "sprae"]}, "judge": {"model": "other/judge"}},
                               "aliases": {"a": "fusion-vote", "b": "fake/unlisted", "c": "critic", "d*": "dull"}})");
    for (const bool running : {false, true}) {
        if (running)
            gateway.serve();
        const auto checked = gateway.shell("\"$0\" check");
        QCOMPARE(checked.status, 2);
        QVERIFY(checked.output.contains("works") && !checked.output.contains("is valid"));
        QCOMPARE(checked.errors.count("which no provider lists"), 3);
        for (const char* fault :
             {"roles.single.model names “sprae”", "roles.judge.model names “other/judge”", "aliases.d* names “dull”"})
            QVERIFY2(checked.errors.contains(fault), qPrintable(checked.errors));
    }
}

void CommandLineTest::commandsGoOnWhileTheRunningFileIsBroken() {
    GatewayProcess gateway;
    gateway.serve();
    writeRecordFile(gateway.configFile(), std::format("server:\n  admin_key: {}\nrouter: [\n", GatewayRig::adminKey))
        .value();
    QCOMPARE(gateway.shell("\"$0\" status --line").output, "fusion · $0 today\n");
    QCOMPARE(gateway.shell("\"$0\" ask --model fake/spare Q").output, "Answer from spare.\n");
    QCOMPARE(gateway.shell("\"$0\" usage --days 0").status, 2);

    writeRecordFile(gateway.configFile(), "router: [\n").value();
    const auto keyLost = gateway.shell("\"$0\" runs");
    QCOMPARE(keyLost.status, 2);
    QVERIFY2(keyLost.errors.contains("config.yaml"), qPrintable(keyLost.errors));
}

void CommandLineTest::anUnknownModelIsBadUsage() {
    GatewayProcess gateway;
    for (const char* command : {"\"$0\" ask --model zz Q", "\"$0\" route --model zz Q"}) {
        const auto refused = gateway.shell(command);
        QCOMPARE(refused.status, 2);
        QVERIFY2(refused.errors.contains("There is no model “zz”"), qPrintable(refused.errors));
    }
}

void CommandLineTest::aMissingDatabaseDriverIsNamed() {
    skipOnWindows("The program does not run away from its libraries.");
    GatewayProcess gateway;
    const auto failed = gateway.shell(
        R"(cp "$0" "$HOME/alone" && printf '[Paths]\nPlugins=none\n' >"$HOME/qt.conf" && "$HOME/alone" ask Q)");
    QCOMPARE(failed.status, 1);
    QVERIFY2(failed.errors.contains("SQLite driver is missing"), qPrintable(failed.errors));
}

void CommandLineTest::checkTestsEachProvider() {
    GatewayProcess gateway(R"({"routre": {}})");
    const auto works = gateway.shell("\"$0\" check");
    QVERIFY(works.status == 0 && works.output.contains("fake  works  6 models") && works.errors.contains("router"));
    gateway.provider.onCall([](FakeCall& call) { call.fail(401, "Unknown key"); });
    const auto fails = gateway.shell("\"$0\" check --json");
    QCOMPARE(fails.status, 1);
    QCOMPARE(parseJson(fails.output.toStdString())->at_pointer("/providers/0/ok"), false);
    writeRecordFile(gateway.configFile(), "server:\n  port: high\n").value();
    const auto invalid = gateway.shell("\"$0\" check");
    QCOMPARE(invalid.status, 2);
    QVERIFY2(invalid.errors.contains("config.yaml") && invalid.errors.contains("server.port"),
             qPrintable(invalid.errors));
}

void CommandLineTest::keysAreGeneratedOnce() {
    GatewayProcess gateway(R"({"server": {"api_key": null, "admin_key": null}})");
    const std::string key = gateway.shell("\"$0\" key").output.trimmed().toStdString();
    const std::string adminKey = gateway.shell("\"$0\" key --admin").output.trimmed().toStdString();
    QVERIFY(key.size() >= 32 && key != adminKey);
    gateway.serve();
    QCOMPARE(ClientCall(gateway.port, httpRequest("GET", "/v1/models", {{"x-api-key", key}})).wait().status, 200);
    QCOMPARE(ClientCall(gateway.port, httpRequest("GET", "/admin/runs", {{"x-api-key", adminKey}})).wait().status, 200);
}

void CommandLineTest::badUsageEndsWithStatus2_data() {
    QTest::addColumn<QString>("cause");
    QTest::newRow("serv") << "no command “serv”";
    QTest::newRow("serve --prot 1") << "prot";
    QTest::newRow("serve --port 70000") << "0 to 65535";
    QTest::newRow("serve --json") << "--json";
    QTest::newRow("serve --config absent.yaml") << "config.example.yaml";
    QTest::newRow("serve --data-dir ''") << "--data-dir";
    QTest::newRow("ask") << "TEXT";
    QTest::newRow("ask ' '") << "empty";
}

void CommandLineTest::badUsageEndsWithStatus2() {
    QFETCH(const QString, cause);
    const auto outcome = GatewayProcess().shell(QString("\"$0\" ") + QTest::currentDataTag());
    QCOMPARE(outcome.status, 2);
    QVERIFY2(outcome.errors.contains(cause), qPrintable(outcome.errors));
}

void CommandLineTest::aTakenPortOrFolderSaysWhatToDo() {
    GatewayProcess gateway;
    gateway.serve();
    const auto folder = gateway.shell("\"$0\" serve");
    QVERIFY(folder.status == 1 && folder.errors.contains(QString("process %1").arg(gateway.server.processId())));
    const auto port = gateway.shell(QString("\"$0\" serve --data-dir other --port %1").arg(gateway.port));
    QVERIFY(port.status == 1 && port.errors.contains("--port"));
    QCOMPARE(gateway.shell("\"$0\" ask hi").status, 0);
}

void CommandLineTest::aKilledGatewayShowsItsRunAsInterrupted() {
    GatewayProcess gateway;
    gateway.provider.hold("judge");
    gateway.serve();
    const ClientCall call(gateway.port, GatewayProcess::post("/v1/chat/completions", chatBody("fusion-fast", "Q")));
    waitUntil([&] { return !gateway.provider.callsTo("judge").empty(); });
    QCOMPARE(gateway.admin("/admin/runs").at_pointer("/data/0/status"), "running");
    gateway.server.kill();
    gateway.stop();
    QVERIFY(gateway.shell("\"$0\" runs").output.contains("interrupted  fusion-fast"));
    QCOMPARE(gateway.shell("cat .local/share/*/runs/*/*/worker.critic.md").output, "Answer from critic.");
    gateway.serve();
    QCOMPARE(gateway.admin("/admin/status").at_pointer("/budget/hour/used"), 4);
}

void CommandLineTest::aFullDiskCostsTheRecordOnly() {
    GatewayProcess gateway;
    QCOMPARE(gateway.shell("\"$0\" ask hi").status, 0);
    gateway.serve("ulimit -f 0");
    const std::string body =
        chatBody("fusion-fast", "Q", R"({"tools": [{"type": "function", "function": {"name": "f"}}]})");
    gateway.provider.onCall("judge", [](FakeCall& call) { call.toolCall("f", "{}").answer("Calling"); });
    QCOMPARE(ClientCall(gateway.port, GatewayProcess::post("/v1/chat/completions", body)).wait().text(), "Calling");
    QCOMPARE(gateway.admin("/admin/status").at_pointer("/budget/hour/used"), 5);
    QCOMPARE(gateway.stop(), 0);
    QVERIFY(gateway.server.readAllStandardError().contains("Records are not being saved"));
    QVERIFY(gateway.shell("\"$0\" runs").output.contains("succeeded"));
}

FUSION_TEST(CommandLineTest)

} // namespace fusion

#include "command_line_test.moc"
