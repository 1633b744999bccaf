#include "core/storage/private_files.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"

#include <QTest>

namespace fusion {

class TerminalTest : public QObject {
    Q_OBJECT

private slots:
    void pipedInputAndFilesGoWithTheQuestion();
    void anInputThatCannotBeReadCostsNothing_data();
    void anInputThatCannotBeReadCostsNothing();
    void askGivesJson();
    void keyWorksWithABrokenConfiguration_data();
    void keyWorksWithABrokenConfiguration();
};

#ifndef Q_MOC_RUN
void TerminalTest::pipedInputAndFilesGoWithTheQuestion() {
    const GatewayProcess gateway;
    QVERIFY(writePrivateFile(gateway.home.filePath("production.md"), "```\nproduction\n```"));
    QVERIFY(writePrivateFile(gateway.home.filePath("wide.txt"), std::string("\xFF\xFEo\0k\0", 6)));
    const auto asked = [&](const QString& script) {
        const auto outcome = gateway.shell(script);
        return outcome.status == 0 ? scalarText(gateway.provider.lastCall().body.at_pointer("/messages/0/content"))
                                   : outcome.errors.toStdString();
    };
    QCOMPARE(
        asked("echo +new | \"$0\" ask --model spare --file production.md --file wide.txt What breaks?"),
        "What breaks?\n\n```\n+new\n```\n\n``````production.md\n```\nproduction\n```\n``````\n\n```wide.txt\nok\n```");
    QCOMPARE(asked("printf Why | \"$0\" ask --model spare"), "Why");
    QCOMPARE(asked("\"$0\" ask --model spare - <wide.txt"), "ok");
    QCOMPARE(asked("\"$0\" ask --model spare Alone </dev/null"), "Alone");
    QCOMPARE(asked("\"$0\" ask --model spare Closed <&-"), "Closed");
    QVERIFY(!gateway.shell("\"$0\" ask --file production.md Hi <production.md").errors.contains("fusion-critical"));
}

void TerminalTest::anInputThatCannotBeReadCostsNothing_data() {
    QTest::addColumn<QString>("cause");
    QTest::newRow("\"$0\" ask --file absent.c Hi") << "absent.c cannot be read: " + qt_error_string(ENOENT);
    QTest::newRow("\"$0\" ask --file .config Hi") << ".config cannot be read";
    QTest::newRow("printf 'a\\0\\0\\0\\0b' | \"$0\" ask Hi") << "Standard input is not a PDF";
    QTest::newRow("yes | \"$0\" ask Hi") << "larger than 32 MB";
}

void TerminalTest::anInputThatCannotBeReadCostsNothing() {
    QFETCH(const QString, cause);
    const GatewayProcess gateway;
    const auto outcome = gateway.shell(QTest::currentDataTag());
    QVERIFY2(outcome.status == 2 && outcome.errors.contains(cause), qPrintable(outcome.errors));
    QVERIFY(gateway.provider.calls().empty());
}

void TerminalTest::askGivesJson() {
    const GatewayProcess gateway;
    const json::value reply = parseJson(gateway.shell("\"$0\" ask --json Design a cache").output.toStdString()).value();
    QCOMPARE(reply.at("answer"), "Answer from judge.");
    QCOMPARE(reply.at("route"), "fusion-fast");
    const json::value run =
        parseJson(gateway.shell("\"$0\" runs --json " + toQString(stringAt(reply, "run_id"))).output.toStdString())
            .value();
    QVERIFY(numberAt(reply.at("cost"), "usd") > 0);
    QCOMPARE(reply.at("cost"), run.at("cost"));
}

void TerminalTest::keyWorksWithABrokenConfiguration_data() {
    QTest::addColumn<std::string>("text");
    QTest::addColumn<QString>("key");
    const auto row = [](const char* name, const std::string& text, const char* key) {
        QTest::newRow(name) << text << key;
    };
    row("a bad value beside it", "server: {port: high, api_key: mine}\n", "mine");
    row("bad YAML elsewhere", "server:\n  api_key: 'mine' # why\nproviders: [\n", "mine");
    row("bad YAML before it", "providers:\n\t- name: a\r\nserver: {api_key: mine}\r\n", "mine");
    row("bad YAML beside it", "server:\n  allowed_hosts: [a\n  api_key: mine\n", "mine");
    row("none set", "# server:\nproviders:\n  - api_key: theirs\n   name: [\n", "generated");
    row("only a provider's", "server:\n  port: 1\nproviders:\n  - api_key: theirs\n    name: [\n", "generated");
    row("its own line", "server:\n  api_key: [mine\n", "");
    row("an unset variable", "server:\n  api_key: ${ABSENT}\n", "");
    row("lost indentation", "server:\napi_key: mine\nproviders: [\n", "");
    row("broken JSON", R"({"server": {"api_key": "mine"}, "providers": [)", "");
}

void TerminalTest::keyWorksWithABrokenConfiguration() {
    QFETCH(const std::string, text);
    QFETCH(const QString, key);
    const GatewayProcess gateway(R"({"server": {"api_key": null}})");
    const QString generated = gateway.shell("\"$0\" key").output.trimmed();
    QVERIFY(writePrivateFile(gateway.configFile(), text));
    const auto outcome = gateway.shell("\"$0\" key");
    QCOMPARE(outcome.output.trimmed(), key == "generated" ? generated : key);
    QCOMPARE(outcome.status, key.isEmpty() ? 2 : 0);
    QVERIFY(outcome.errors.contains("config.yaml"));
}
#endif

FUSION_TEST(TerminalTest)

} // namespace fusion

#include "terminal_test.moc"
