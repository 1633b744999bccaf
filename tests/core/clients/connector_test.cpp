#include "core/clients/connector.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "tests/core/clients/home.h"
#include "tests/runner/test_runner.h"
#include "tests/support/system.h"

#include <QTemporaryDir>
#include <QTest>

namespace fusion {

class ConnectorTest : public QObject {
    Q_OBJECT

private slots:
    void undoGivesTheFileBack_data();
    void undoGivesTheFileBack();
    void undoKeepsACommentAddedLater_data() { undoGivesTheFileBack_data(); }
    void undoKeepsACommentAddedLater();
    void whatWasCreatedGoesAway();
    void previewMasksSecretsAndWritesNothing();
    void applyingTwiceKeepsTheFirstOriginalsAndEditsBetween();
    void undoLeavesAKeyThatWasEdited();
    void refusesAFileByName_data();
    void refusesAFileByName();
    void filesArePrivateUntilUndone();
    void aRecordThatCannotBeReadChangesNothing();
    void followsALinkAndTheClientsOwnVariable();
    void aFailedWriteLeavesNoRecord();
    void warnsOfKeysThatOutrankOurs();
    void warnsOfCommentsThatTheClientCannotRead();
    void warnsOfAProxyThatWouldCaptureLoopback();
    void limitsFollowTheActingModel();
    void everySnippetNamesTheGateway();
};

#ifndef Q_MOC_RUN
void ConnectorTest::undoGivesTheFileBack_data() {
    QTest::addColumn<CodingClient>("client");
    QTest::addColumn<std::string>("original");
    const auto row = [](const char* name, CodingClient client, const std::string& original) {
        QTest::newRow(name) << client << original;
    };
    row("another relay", CodingClient::ClaudeCode,
        "{\n    \"env\": {\n        \"ANTHROPIC_MODEL\": \"gl\\u006d\",\n        \"A\": \"1\"\n    },\n"
        "    \"n\": 1.50\n}\n");
    row("one line", CodingClient::ClaudeCode, "{\"theme\":\"dark\",\"env\":{}}\n");
    row("from Windows", CodingClient::Opencode,
        "\uFEFF{\r\n\t// 我的\r\n\t\"model\": \"a/b\", /* old */\r\n\t\"provider\": {\r\n\t\t\"a\": "
        "{},\r\n\t},\r\n}\r\n");
    row("own schema", CodingClient::Opencode, "{\n  \"$schema\": \"./schema.json\"\n}\n");
    row("tables", CodingClient::Codex,
        "# Mine\r\nmodel = 'gpt-5' # best\r\n\r\n[model_providers.other]\r\nname = \"其他\"\r\n\r\n[[hooks]]\r\n"
        "when = 2020-01-01\r\nlimit = inf\r\n");
    row("only tables", CodingClient::Codex, "[projects.\"/a b\"]\ntrust_level = \"trusted\"\n");
    row("inline", CodingClient::Codex, "model_providers = { other = { name = 'x' } }\n");
    row("set up by hand", CodingClient::Codex, "[model_providers]\nfusion.name = 'x'\n");
}

void ConnectorTest::undoGivesTheFileBack() {
    QFETCH(CodingClient, client);
    QFETCH(std::string, original);
    const Home home(client, original);
    QVERIFY(home.connect());

    const ClientSetup setup(client);
    const json::value settings = setup.format().read(home.text()).value();
    for (const WantedKey& key : setup.rules().wanted({.connection = gateway, .own = settings}))
        QVERIFY(entryAt(settings, key.path) && *entryAt(settings, key.path) == key.value);
    QCOMPARE(replaced(home.text(), "\r\n", "").contains('\n'), !original.contains('\r'));
    QVERIFY(home.connect()->changes.empty());

    QVERIFY(home.undo()->warnings.empty());
    QCOMPARE(home.text(), original);
    QVERIFY(!home.undo()->undoable);
}

void ConnectorTest::undoKeepsACommentAddedLater() {
    QFETCH(CodingClient, client);
    QFETCH(std::string, original);
    const Home home(client, original);
    const std::string comment = (client == CodingClient::Codex ? "# later" : "// later") + lineBreakOf(original);
    QVERIFY(home.connect());
    home.put(home.text() + comment);
    QVERIFY(home.undo());
    QCOMPARE(home.text(), original + comment);
}

void ConnectorTest::whatWasCreatedGoesAway() {
    for (const CodingClient client : codingClients) {
        for (const char* addedLater : {"", "\n"}) {
            const Home home(client);
            QVERIFY(home.connect());
            home.put(home.text() + addedLater);
            QVERIFY(home.connect({.url = "http://127.0.0.1:1"}));
            QVERIFY(home.undo());
            QVERIFY(isEmptyFolder(home.folder));
        }
    }
}

void ConnectorTest::previewMasksSecretsAndWritesNothing() {
    const std::string original =
        R"({"env":{"ANTHROPIC_BASE_URL":"https://me:pass@relay.example","ANTHROPIC_AUTH_TOKEN":"short"}})";
    const Home home(CodingClient::ClaudeCode, original);
    const auto report = home.connector().connect(gateway, ConnectMode::Preview);
    QCOMPARE(report->file, home.folder.filePath(".claude/settings.json"));
    QCOMPARE(report->changes[0],
             KeyChange("env.ANTHROPIC_BASE_URL", R"("https://••••••••@relay.example")", R"("http://127.0.0.1:8787")"));
    QCOMPARE(report->changes[1], KeyChange("env.ANTHROPIC_AUTH_TOKEN", R"("••••••••")", R"("••••••••wxyz")"));
    QCOMPARE(report->changes[2], KeyChange("env.ANTHROPIC_MODEL", std::nullopt, R"("fusion-auto")"));
    QCOMPARE(home.text(), original);
    QVERIFY(home.record().isEmpty());

    QVERIFY(home.connect());
    QCOMPARE(home.connector().undo(ConnectMode::Preview)->changes.size(), report->changes.size());
    QVERIFY(home.text().contains(gateway.key));
}

void ConnectorTest::applyingTwiceKeepsTheFirstOriginalsAndEditsBetween() {
    const Home home(CodingClient::Codex, "model = 'first'\n");
    QVERIFY(home.connect());
    home.put("approval_policy = 'never'\n" + home.text());
    QCOMPARE(home.connect({.url = "http://127.0.0.1:9000", .key = "other"})->changes.size(), 2U);
    QVERIFY(home.undo());
    QCOMPARE(home.text(), "approval_policy = 'never'\nmodel = 'first'\n");
}

void ConnectorTest::undoLeavesAKeyThatWasEdited() {
    const Home home(CodingClient::ClaudeCode);
    QVERIFY(home.connect());
    home.put(replaced(home.text(), "fusion-auto", "opus"));
    QCOMPARE(joined(home.undo()->warnings, "|"),
             "env.ANTHROPIC_MODEL was edited after connecting, so it keeps its value.");
    QCOMPARE(home.text(), "{\n  \"env\": {\n    \"ANTHROPIC_MODEL\": \"opus\"\n  }\n}\n");
}

void ConnectorTest::refusesAFileByName_data() {
    QTest::addColumn<CodingClient>("client");
    QTest::addColumn<std::string>("text");
    QTest::addColumn<std::string>("cause");
    const auto row = [](CodingClient client, const std::string& text, const std::string& cause) {
        QTest::newRow(cause.c_str()) << client << text << cause;
    };
    row(CodingClient::ClaudeCode, "{\n\"a\" 1}", "line 2");
    row(CodingClient::ClaudeCode, R"({"env": []})", "because env in it");
    row(CodingClient::Codex, "\n\nmodel = gpt\n", "line 3");
    row(CodingClient::Codex, "[model]\nname = 'x'\n", "because model in it");
    row(CodingClient::Opencode, R"({"provider": {"fusion": null}})", "because provider.fusion in it");
}

void ConnectorTest::refusesAFileByName() {
    QFETCH(CodingClient, client);
    QFETCH(std::string, text);
    QFETCH(std::string, cause);
    const Home home(client, text);
    const std::string message = home.connect().error().message;
    QVERIFY2(message.starts_with(home.file().toStdString()) && message.contains(cause), message.c_str());
    QCOMPARE(home.text(), text);
    QVERIFY(home.record().isEmpty());
}

void ConnectorTest::filesArePrivateUntilUndone() {
    skipOnWindows("Files have no mode.");
    const Home home(CodingClient::Opencode, "{}");
    const QFile::Permissions shared = QFile::permissions(home.file()) | QFile::ReadGroup | QFile::ReadOther;
    QVERIFY(QFile::setPermissions(home.file(), shared));
    QVERIFY(home.connect());
    QVERIFY(home.connect({.url = "http://127.0.0.1:1", .key = gateway.key}));
    for (const QString& file : {home.file(), home.record()})
        QVERIFY(isPrivate(file));
    QVERIFY(!readFile(home.record())->contains(gateway.key));
    QVERIFY(home.undo());
    QCOMPARE(QFile::permissions(home.file()), shared);
}

void ConnectorTest::aRecordThatCannotBeReadChangesNothing() {
    const Home home(CodingClient::Codex);
    QVERIFY(home.connect());
    const std::string connected = home.text();
    QVERIFY(writePrivateFile(home.record(), replaced(*readFile(home.record()), R"("format": 1)", R"("format": 2)")));
    QVERIFY(home.undo().error().message.contains("newer"));
    QVERIFY(writePrivateFile(home.record(), R"({"format": 1})"));
    QVERIFY(home.undo().error().message.contains("damaged"));
    QCOMPARE(home.text(), connected);
}

void ConnectorTest::followsALinkAndTheClientsOwnVariable() {
    skipOnWindows("It needs a symbolic link.");
    Home home(CodingClient::Opencode);
    home.environment.insert("XDG_CONFIG_HOME", home.folder.path());
    const QString target = home.folder.filePath("dotfile");
    const QString link = home.folder.filePath("opencode/opencode.jsonc");
    QVERIFY(writePrivateFile(target, "{}") && makePrivateFolder(QFileInfo(link).path()) && QFile::link(target, link));
    QCOMPARE(home.connect()->file, link);
    QVERIFY(readFile(target)->contains("fusion-auto"));
    QVERIFY(home.undo());
    QVERIFY(QFileInfo(link).isSymLink());
    QCOMPARE(*readFile(target), "{}");

    home.environment.clear();
    QVERIFY(home.connect().error().message.starts_with("HOME is not set"));
}

void ConnectorTest::aFailedWriteLeavesNoRecord() {
    const Home home(CodingClient::Codex);
    QVERIFY(writePrivateFile(home.folder.filePath(".codex"), "a file where the folder belongs"));
    QVERIFY(home.connect().error().message.contains(".codex"));
    QVERIFY(home.record().isEmpty());
}

void ConnectorTest::warnsOfKeysThatOutrankOurs() {
    QCOMPARE(joined(Home(CodingClient::ClaudeCode, R"({"availableModels": ["a"]})").connect()->warnings, "|"),
             "availableModels is also set, and can keep Claude Code from using the gateway.");
    QVERIFY(Home(CodingClient::ClaudeCode, R"({"availableModels": ["fusion-auto"]})").connect()->warnings.empty());
}

void ConnectorTest::warnsOfCommentsThatTheClientCannotRead() {
    QVERIFY(joined(Home(CodingClient::ClaudeCode, "{} // mine").connect()->warnings, "|").contains("comments"));
    QVERIFY(Home(CodingClient::ClaudeCode, "\uFEFF{}").connect()->warnings.empty());
    QVERIFY(Home(CodingClient::Opencode, "{} // mine").connect()->warnings.empty());
}

void ConnectorTest::warnsOfAProxyThatWouldCaptureLoopback() {
    Home home(CodingClient::ClaudeCode, R"({"env": {"HTTPS_PROXY": "http://proxy.example"}})");
    const auto warnings = [&] { return joined(home.connect()->warnings, "|"); };
    QVERIFY(warnings().starts_with("HTTPS_PROXY is set"));
    home.environment.insert("http_proxy", "http://me:pass@proxy.example");
    home.environment.insert("NO_PROXY", "localhost");
    QVERIFY(warnings().starts_with("http_proxy is set") && !warnings().contains("pass"));
    for (const char* exempt : {"localhost, 127.0.0.1", "127.0.0.1:8787", "*"}) {
        home.environment.insert("NO_PROXY", exempt);
        QCOMPARE(warnings(), "");
    }
}

void ConnectorTest::limitsFollowTheActingModel() {
    QCOMPARE(filledIn("{context} {output} {key}", {}), "128000 32000 none");
    QCOMPARE(filledIn("{context} {output}", {.contextWindow = 200'000, .maxOutput = 8192}), "200000 8192");
    QCOMPARE(filledIn("{context} {output}", {.contextWindow = 16'384}), "16384 4096");
}

void ConnectorTest::everySnippetNamesTheGateway() {
    QVERIFY(!snippets().empty());
    for (const Snippet& snippet : snippets()) {
        const std::string text = filledIn(snippet.text, gateway);
        QVERIFY2(text.contains(gateway.url) && text.contains(gateway.key) && text.contains("fusion-auto"),
                 snippet.title.c_str());
    }
}
#endif

FUSION_TEST(ConnectorTest)

} // namespace fusion

#include "connector_test.moc"
