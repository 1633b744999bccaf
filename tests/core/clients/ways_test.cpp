#include "core/clients/client_check.h"
#include "core/clients/launch.h"
#include "core/platform/locations.h"
#include "core/platform/process.h"
#include "core/platform/system.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "tests/core/clients/home.h"
#include "tests/runner/test_runner.h"

namespace fusion {

class WaysTest : public QObject {
    Q_OBJECT

private slots:
    void theToolLeavesTheModelAlone_data();
    void theToolLeavesTheModelAlone();
    void codexIsToldWhichVariablesTheToolNeeds();
    void anEntryOfTheUsersOwnIsNotReplaced();
    void twoWaysInOneFileUndoInEitherOrder();
    void aProjectsFileNeverHoldsTheKey();
    void aProjectThatCannotBeSetUpIsRefused();
    void everyModelThatIsStillNamedIsServed_data();
    void everyModelThatIsStillNamedIsServed();
    void opencodeLearnsEachPanelAndThatItSees();
    void codexUsersLearnWhereTheirThreadsGo();
    void aModelApprovesOnlyWhenAsked();
    void aLaunchOutranksTheUsersSettingsAndHidesTheKey();
    void checkFindsClientsThatCannotReachTheGateway();
};

#ifndef Q_MOC_RUN
namespace {

Connection gatewayOf(const Home& home) {
    Connection connection = gateway;
    connection.paths = {home.data.filePath("config.yaml"), home.data.path()};
    return connection;
}

} // namespace

void WaysTest::theToolLeavesTheModelAlone_data() {
    QTest::addColumn<CodingClient>("client");
    QTest::addColumn<QString>("file");
    QTest::addColumn<std::string>("original");
    QTest::addColumn<std::string>("timeout");
    QTest::addColumn<int>("tenMinutes");
    QTest::newRow("claude-code") << CodingClient::ClaudeCode << ".claude.json"
                                 << std::string(R"({"model": "mine", "mcpServers": {"other": {"args": []}}})")
                                 << std::string("/mcpServers/fusion/timeout") << 600'000;
    QTest::newRow("codex") << CodingClient::Codex << ".codex/config.toml"
                           << std::string("model = 'mine'\n\n[mcp_servers.other]\nargs = [\n  'a',\n]\n")
                           << std::string("/mcp_servers/fusion/tool_timeout_sec") << 600;
    QTest::newRow("opencode") << CodingClient::Opencode << ".config/opencode/opencode.json"
                              << std::string("{\n  \"model\": \"mine\" // best\n}\n")
                              << std::string("/mcp/fusion/timeout") << 600'000;
}

void WaysTest::theToolLeavesTheModelAlone() {
    QFETCH(const CodingClient, client);
    QFETCH(const QString, file);
    QFETCH(const std::string, original);
    QFETCH(const std::string, timeout);
    QFETCH(const int, tenMinutes);
    const Home home(client);
    const QString path = home.folder.filePath(file);
    QVERIFY(makePrivateFolder(QFileInfo(path).path()) && writePrivateFile(path, original));
    const Connector tool = home.connector(Way::Tool);
    const Connection odd{.paths = {{}, "/数据 \"a\"\\{key}"}};
    QCOMPARE(tool.connect(odd, ConnectMode::Write)->file, path);

    const json::value settings = home.settingsIn(path);
    QCOMPARE(settings.at("model"), "mine");
    QCOMPARE(settings.at_pointer(timeout), tenMinutes);
    QVERIFY(writeJson(settings).contains(R"("mcp","--data-dir","/数据 \"a\"\\{key}"])"));
    QVERIFY(writeJson(settings).contains(programPath().toStdString()));
    QVERIFY(tool.connect(odd, ConnectMode::Preview)->changes.empty());

    // The client saves its own state in the same file.
    QVERIFY(writePrivateFile(path, *readFile(path) + "\n"));
    QVERIFY(tool.undo(ConnectMode::Write)->warnings.empty());
    QCOMPARE(*readFile(path), original + "\n");
}

void WaysTest::codexIsToldWhichVariablesTheToolNeeds() {
    const Home home(CodingClient::Codex);
    const Connection connection = gatewayOf(home);
    QVERIFY(writePrivateFile(connection.paths.configFile, "# ${UNUSED}\na: ${RELAY_KEY}\nb: ${keychain:x}\n"));
    QVERIFY(home.connector(Way::Tool).connect(connection, ConnectMode::Write));
    QVERIFY(home.text().contains("\"RELAY_KEY\"") && home.text().contains("XDG_DATA_HOME"));
    QVERIFY(!home.text().contains("UNUSED") && !home.text().contains("keychain"));
    QVERIFY(home.text().contains("\"--config\",\"" + connection.paths.configFile.toStdString()));
}

void WaysTest::anEntryOfTheUsersOwnIsNotReplaced() {
    const Home codex(CodingClient::Codex, "[mcp_servers.fusion]\nurl = 'http://127.0.0.1:1'\n");
    QVERIFY(
        codex.connector(Way::Tool).connect(gateway, ConnectMode::Write).error().message.contains("mcp_servers.fusion"));
    const Home claude(CodingClient::ClaudeCode, R"({"statusLine": {"type": "command", "command": "date"}})");
    const QTemporaryDir project;
    for (const QString& folder : {QString(), project.path()})
        QVERIFY(!claude.connector(Way::StatusLine, folder).connect(gateway, ConnectMode::Write));
    QVERIFY(isEmptyFolder(project) && codex.record().isEmpty() && claude.record().isEmpty());
}

void WaysTest::twoWaysInOneFileUndoInEitherOrder() {
    const std::array orders{std::array{Way::Model, Way::Tool}, std::array{Way::Tool, Way::Model}};
    for (const FileContent& original : {FileContent(), FileContent("model = 'mine'\n")}) {
        for (const auto& connecting : orders) {
            for (const auto& undoing : orders) {
                const Home home(CodingClient::Codex, original);
                QFile::setPermissions(home.file(), QFile::permissions(home.file()) | QFile::ReadOther);
                for (const Way way : connecting)
                    QVERIFY(home.connector(way).connect(gateway, ConnectMode::Write));
                QVERIFY(home.connector(undoing[0]).undo(ConnectMode::Write));
                QVERIFY(home.connector(undoing[1]).connect(gateway, ConnectMode::Preview)->changes.empty());
                QCOMPARE(home.text().contains(gateway.key), undoing[1] == Way::Model);
                QVERIFY(onWindows || undoing[1] == Way::Tool ||
                        !QFile::permissions(home.file()).testFlag(QFile::ReadOther));
                QVERIFY(home.connector(undoing[1]).undo(ConnectMode::Write));
                QVERIFY(original ? home.text() == *original : isEmptyFolder(home.folder));
            }
        }
    }
}

void WaysTest::aProjectsFileNeverHoldsTheKey() {
    for (const CodingClient client : codingClients) {
        for (const Way way : {Way::Model, Way::Tool}) {
            if (client == CodingClient::Codex && way == Way::Model)
                continue;
            const Home home(client);
            const QTemporaryDir project;
            const Connector connector = home.connector(way, project.path());
            const auto report = connector.connect(gatewayOf(home), ConnectMode::Write);
            QVERIFY(report->file.startsWith(project.path()) && isEmptyFolder(home.folder));
            QVERIFY(!readFile(report->file)->contains(gateway.key));
            QCOMPARE(Connector::allOnRecord(connector.setup(), home.environment, home.data.path()).at(0).project(),
                     project.path());
            QVERIFY(!home.connector(way).isOnRecord());
            QVERIFY(connector.undo(ConnectMode::Write) && isEmptyFolder(project));
        }
    }

    const Home home(CodingClient::Opencode);
    const QTemporaryDir project;
    Connection connection = gatewayOf(home);
    for (const char* key : {"first", "second"}) {
        connection.key = key;
        QVERIFY(!home.connector(Way::Model, project.path()).connect(connection, ConnectMode::Write)->changes.empty());
        QCOMPARE(*readFile(clientKeyFile(home.data.path())), key);
    }
}

void WaysTest::aProjectThatCannotBeSetUpIsRefused() {
    const Home home(CodingClient::Codex);
    const QTemporaryDir project;
    const auto refusal = [&](Way way, const QString& folder) {
        return home.connector(way, folder).connect(gateway, ConnectMode::Write).error().message;
    };
    QVERIFY(refusal(Way::Model, project.path()).contains("fusion-gateway run codex"));
    QVERIFY(refusal(Way::Tool, home.folder.path()).contains("all of your projects"));
    QVERIFY(isEmptyFolder(project) && isEmptyFolder(home.folder));
}

void WaysTest::everyModelThatIsStillNamedIsServed_data() {
    QTest::addColumn<CodingClient>("client");
    QTest::addColumn<std::string>("original");
    QTest::addColumn<std::string>("kept");
    const auto row = [](const char* name, CodingClient client, const std::string& original, const std::string& kept) {
        QTest::newRow(name) << client << original << kept;
    };
    row("left by another tool", CodingClient::ClaudeCode,
        R"({"env": {"ANTHROPIC_DEFAULT_SONNET_MODEL": "acme-2", "ANTHROPIC_DEFAULT_OPUS_MODEL": "acme-2[1m]",
            "CLAUDE_CODE_SUBAGENT_MODEL": "acme-2", "ANTHROPIC_SMALL_FAST_MODEL": "acme-2",
            "ANTHROPIC_DEFAULT_FABLE_MODEL": "relay/real"}})",
        "relay/real");
    row("outside env", CodingClient::ClaudeCode,
        R"({"model": "acme-2", "fallbackModel": ["acme-2", "opus[1m]"], "modelOverrides": {"claude-4.1": "acme-2"}})",
        "opus[1m]");
    row("an alias", CodingClient::ClaudeCode, R"({"model": "claude-opus-5", "advisorModel": "acme-2"})",
        "claude-opus-5");
    row("codex", CodingClient::Codex,
        "review_model = 'acme-2'\n[memories]\nextract_model = 'acme-2'\n[agents]\ndefault_subagent_model = 'acme-2'\n"
        "[profiles.\"a.b\"]\nmodel = 'acme-2'\n[profiles.away]\nmodel_provider = 'other'\nmodel = 'theirs'\n",
        "theirs");
}

void WaysTest::everyModelThatIsStillNamedIsServed() {
    QFETCH(const CodingClient, client);
    QFETCH(const std::string, original);
    QFETCH(const std::string, kept);
    const Home home(client, original);
    QVERIFY(home.connect()->warnings.empty());
    QVERIFY2(!home.text().contains("acme-2") && home.text().contains(kept), home.text().c_str());
    QVERIFY(home.connect()->changes.empty());

    Connection wider = gateway;
    wider.servedNames.emplace_back("acme-2");
    QVERIFY(home.connect(wider) && home.text().contains("acme-2"));
    QVERIFY(home.connect());
    home.put(home.text() + "\n");
    QVERIFY(home.undo());
    QCOMPARE(home.text(), original + "\n");
}

void WaysTest::opencodeLearnsEachPanelAndThatItSees() {
    const Home home(CodingClient::Opencode, R"({"enabled_providers": ["a"]})");
    QVERIFY(home.connect()->warnings.empty());
    const json::value settings = home.settingsIn(home.file());
    QCOMPARE(writeJson(settings.at("enabled_providers")), R"(["a","fusion"])");
    for (const std::string& name : gateway.virtualModels) {
        const json::value& model = settings.at_pointer("/provider/fusion/models/" + name);
        QCOMPARE(writeJson(model.at("limit")), R"({"context":128000,"output":32000})");
        QVERIFY(writeJson(model.at_pointer("/modalities/input")).starts_with(R"(["text","image")"));
    }

    Connection fewer = gateway;
    fewer.virtualModels.pop_back();
    QVERIFY(home.connect(fewer) && !home.text().contains("fusion-audit"));
}

void WaysTest::codexUsersLearnWhereTheirThreadsGo() {
    QVERIFY(joined(Home(CodingClient::Codex).connect()->notes, "")
                .ends_with("codex -c model_provider=openai -c model=MODEL resume"));
    const Home home(CodingClient::Codex, "model_provider = 'my relay'\nmodel = 'm'\n");
    const std::string quoted = onWindows ? R"("my relay")" : "'my relay'";
    QVERIFY(joined(home.connect()->notes, "").ends_with("codex -c model_provider=" + quoted + " -c model=m resume"));
    QVERIFY(home.connect({.url = "http://127.0.0.1:1"})->notes.empty());
    QVERIFY(joined(home.undo()->notes, "").ends_with("fusion-gateway run codex -- resume"));
    QVERIFY(home.connector(Way::Tool).connect(gateway, ConnectMode::Write)->notes.empty());
}

void WaysTest::aModelApprovesOnlyWhenAsked() {
    const Home claude(CodingClient::ClaudeCode);
    const Home codex(CodingClient::Codex, "approvals_reviewer = 'auto_review'\n");
    QVERIFY(claude.connect() && codex.connect());
    QCOMPARE(claude.settingsIn(claude.file()).at("disableAutoMode"), "disable");
    QCOMPARE(codex.settingsIn(codex.file()).at("approvals_reviewer"), "user");

    for (const Home* home : {&claude, &codex}) {
        QCOMPARE(home->connector().approver(), Approver::Person);
        QCOMPARE(home->connector().connect(gateway, ConnectMode::Write, Approver::GatewayModel)->changes.size(), 1U);
        QCOMPARE(home->connector().approver(), Approver::GatewayModel);
    }
    QVERIFY(!claude.text().contains("disableAutoMode") && codex.text().contains("'auto_review'"));
}

void WaysTest::aLaunchOutranksTheUsersSettingsAndHidesTheKey() {
    const QTemporaryDir project;
    const auto launchIn = [&](const Home& home, const QStringList& arguments = {"-p", "hi"}) {
        return planLaunch(ClientSetup(home.client), gateway, Approver::Person, home.environment, project.path(),
                          arguments);
    };
    for (const CodingClient client : codingClients) {
        Home home(client);
        home.environment.insert("https_proxy", "http://proxy.example");
        home.environment.insert("NO_PROXY", "intranet");
        const Launch launch = launchIn(home).value();
        QVERIFY(launch.arguments.join(' ').endsWith("-p hi") &&
                !launch.arguments.join(' ').contains(toQString(gateway.key)));
        QCOMPARE(launch.variables["no_proxy"], "intranet,127.0.0.1");
        QVERIFY(isEmptyFolder(home.folder) && isEmptyFolder(project));
    }

    Home claude(CodingClient::ClaudeCode, R"({"env": {"CLAUDE_CODE_SUBAGENT_MODEL": "acme-2"}})");
    claude.environment.insert("CLAUDE_CODE_USE_BEDROCK", "1");
    const json::value settings = parseJson(launchIn(claude)->arguments[1].toStdString()).value();
    QCOMPARE(settings.at_pointer("/env/CLAUDE_CODE_SUBAGENT_MODEL"), "fusion-auto");
    QCOMPARE(settings.at_pointer("/env/CLAUDE_CODE_USE_BEDROCK"), "0");
    QCOMPARE(settings.at("disableAutoMode"), "disable");
    QVERIFY(launchIn(claude, {"--settings=x"}).error().message.contains("only one --settings"));

    Home opencode(CodingClient::Opencode);
    opencode.environment.insert("OPENCODE_CONFIG_CONTENT", R"({"share": "disabled", "model": "a/b"})");
    QVERIFY(launchIn(opencode)->variables["OPENCODE_CONFIG_CONTENT"].startsWith(
        R"({"share":"disabled","model":"fusion/fusion-auto")"));
}

void WaysTest::checkFindsClientsThatCannotReachTheGateway() {
    const Home home(CodingClient::ClaudeCode);
    const QTemporaryDir project;
    const auto problems = [&](const std::optional<QString>& url) {
        return joined(clientProblems(home.environment, gatewayOf(home).paths, url), "\n");
    };
    QVERIFY(home.connector(Way::Tool).connect(gateway, ConnectMode::Write));
    QCOMPARE(problems({}), "");
    QVERIFY(home.connect() && home.connector(Way::Model, project.path()).connect(gateway, ConnectMode::Write));
    QCOMPARE(problems("http://127.0.0.1:8787"), "");
    QVERIFY(
        problems({}).starts_with("Claude Code is connected to http://127.0.0.1:8787, but the gateway is not running"));
    QVERIFY(problems({}).contains("Claude Code in " + project.path().toStdString()));
    QVERIFY(problems("http://127.0.0.1:9").contains("the gateway listens at http://127.0.0.1:9"));

    home.put(replaced(home.text(), "8787", "1234"));
    QVERIFY(problems({}).starts_with("Claude Code in "));
}
#endif

FUSION_TEST(WaysTest)

} // namespace fusion

#include "ways_test.moc"
