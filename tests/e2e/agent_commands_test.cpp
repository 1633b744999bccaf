#include "core/storage/private_files.h"
#include "tests/e2e/agent_rig.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"

#include <QStringEncoder>
#include <QTest>

namespace fusion {

class AgentCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void theDiffReviewRunsFromAPipeWithNoGatewayRunning();
    void theOtherExamplesRunOnTheGatewayThatIsRunning();
    void anExportImportsAsItWasAndDocumentsFollowTheFile();
    void foldersAndPatternsAreIndexedByPathAndOnlyOnce();
    void runsAreListedAndDeletedAndSoIsTheAgent();
    void mistakesAreNamedAndSetTheExitStatus();
};

#ifndef Q_MOC_RUN
namespace {

QString importAndPublish(const QString& file, const QString& name) {
    return QString(R"("$0" agent import '%1/examples/agents/%2' >&2 && "$0" agent publish '%3' >&2 && )")
        .arg(sourceFolder(), file, name);
}

} // namespace

void AgentCommandsTest::theDiffReviewRunsFromAPipeWithNoGatewayRunning() {
    GatewayProcess program;
    const std::string review = R"({"verdict":"approve","summary":"Fine.","findings":[]})";
    program.provider.onCall("judge", [&](FakeCall& call) { call.answer(review); });
    const auto outcome = program.shell(importAndPublish("diff-review.yaml", "Diff review") +
                                       R"(echo +lock | "$0" agent run "Diff review" diff=@- focus=@@home)");
    QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
    QCOMPARE(writeJson(parseJson(outcome.output.toStdString()).value()), review);
    QCOMPARE(program.provider.calls().size(), 4U);
    QVERIFY(program.provider.lastCall().rawBody.contains("+lock") &&
            program.provider.lastCall().rawBody.contains("\\n@home"));
}

void AgentCommandsTest::theOtherExamplesRunOnTheGatewayThatIsRunning() {
    GatewayProcess program;
    program.serve();
    QCOMPARE(program
                 .shell(importAndPublish("handbook-questions.yaml", "Handbook questions") +
                        R"("$0" agent run "Handbook questions" question=什么时候回滚)")
                 .output,
             "Answer from single.\n");
    QVERIFY(program.provider.lastCall().rawBody.contains("releases.zh.md, line 11"));

    const std::string facts = R"({"number":"INV-2041","due_date":null,"currency":"EUR","total":252.5})";
    program.provider.onCall([&](FakeCall& call) { call.answer(facts); });
    const auto outcome = program.shell(importAndPublish("invoice-extraction.yaml", "Invoice extraction") +
                                       R"("$0" agent run "Invoice extraction" --out out invoice=@')" + sourceFolder() +
                                       "/examples/agents/invoice.pdf' && cat out/facts.json");
    QCOMPARE(writeJson(parseJson(outcome.output.toStdString()).value()), facts);
    QVERIFY(program.provider.lastCall().rawBody.contains("EUR 252.50"));
    QVERIFY(
        program.shell(R"("$0" agent list)").output.contains(QRegularExpression("Invoice extraction +1 +admin_only")));
}

void AgentCommandsTest::anExportImportsAsItWasAndDocumentsFollowTheFile() {
    GatewayProcess program;
    program.serve();
    const auto write = [&](const char* name, const QString& text) {
        const QByteArray bytes = QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(text);
        writeRecordFile(program.home.filePath(name), bytes.toStdString()).value();
    };
    const QString head = "name: 助手\r\ndraft:\r\n  instructions: Greet.\r\n  outputs: [{key: card, type: file}]\r\n";
    const auto documents = [&] {
        const json::value list =
            program.admin("/agents/" + textAt(program.admin("/agents"), "/data/0/id") + "/documents");
        return textAt(list, "/data/0/filename") + ' ' + textAt(list, "/data/1/filename");
    };
    write("a.md", "One");
    write("b.md", "Two");
    write("agent.yaml", head + "documents: [a.md, b.md]\r\n");
    QCOMPARE(program
                 .shell(R"("$0" agent import agent.yaml && "$0" agent export 助手 >one.json &&
                              "$0" agent import one.json && "$0" agent export 助手 | cmp - one.json)")
                 .status,
             0);
    QCOMPARE(documents(), "a.md b.md");
    write("agent.yaml", head + "documents: [b.md]\r\n");
    QVERIFY(program.shell(R"("$0" agent import agent.yaml)").errors.contains("Removing a.md"));
    QCOMPARE(documents(), "b.md absent");
    QCOMPARE(arrayAt(program.admin("/agents"), "data").size(), 1U);
    QCOMPARE(program.shell(R"("$0" agent run 助手 --draft)").output, "Answer from single.");
}

void AgentCommandsTest::foldersAndPatternsAreIndexedByPathAndOnlyOnce() {
    GatewayProcess program;
    program.serve();
    const auto import = [&](const QString& preparation, const QString& documents) {
        return program.shell(preparation + R"( && echo 'name: A
documents: [)" + documents + R"(]
draft: {instructions: Zebra, outputs: [{key: a, type: text}], bindings: {rag: {}}}' >a.yaml && "$0" agent import a.yaml)");
    };
    const auto names = [&] {
        QStringList found;
        for (const json::value list = program.admin("/agents/A/documents");
             const json::value& each : arrayAt(list, "data"))
            found << QString::fromStdString(textAt(each, "/filename"));
        return found.join(' ');
    };
    const QString entries = R"(en, "zh/**/*.md", en/a.md, "[1].txt")";
    auto outcome =
        import(R"(mkdir -p en/.git en/old zh/x && for f in en/a.md en/old/b.txt en/.git/c 'en/~$d.docx' zh/a.md \
        zh/x/e.MD zh/f.txt '[1].txt'; do echo "Zebra $f" >"$f"; done && head -c 9 /dev/zero >en/logo.bin && : >en/empty.md &&
        ln -s .. en/loop)",
               entries);
    QVERIFY2(outcome.output.contains("5 indexed, 0 unchanged, 0 removed"), qPrintable(outcome.output + outcome.errors));
    QVERIFY(outcome.errors.contains("Skipped en/logo.bin: is not a PDF") &&
            outcome.errors.contains("Skipped en/empty.md"));
    QCOMPARE(names(), "[1].txt en/a.md en/old/b.txt zh/a.md zh/x/e.MD");
    program.shell(R"("$0" agent run A --draft)");
    QVERIFY(program.provider.lastCall().rawBody.contains("en/a.md, line 1") &&
            program.provider.lastCall().rawBody.contains("zh/a.md, line 1"));

    QVERIFY(
        import("echo More >>zh/a.md && rm en/old/b.txt", entries).output.contains("1 indexed, 3 unchanged, 1 removed"));
    for (const auto& [documents, cause] :
         {std::pair("en/logo.bin", "en/logo.bin: is not a PDF"), {"en/*.pdf", "“en/*.pdf” names no file"}}) {
        outcome = import("true", documents);
        QVERIFY2(outcome.status == 2 && outcome.errors.contains(cause), qPrintable(outcome.errors));
    }
    QCOMPARE(names(), "[1].txt en/a.md zh/a.md zh/x/e.MD");
}

void AgentCommandsTest::runsAreListedAndDeletedAndSoIsTheAgent() {
    GatewayProcess program;
    program.serve();
    program.provider.onCall(
        [](FakeCall& call) { call.answer(R"({"verdict":"approve","summary":"None.","findings":[]})"); });
    const auto agent = [&](const QString& words) { return program.shell(R"("$0" agent )" + words); };
    const QString emptyDiff = R"(: | "$0" agent run "Diff review" diff=@-)";
    QCOMPARE(program.shell(importAndPublish("diff-review.yaml", "Diff review") + emptyDiff + " && " + emptyDiff).status,
             0);
    QCOMPARE(agent("runs 'Diff review'").output.count("succeeded"), 2);
    const json::value list = parseJson(agent("runs 'Diff review' --all --json").output.toStdString()).value();
    const QString run = QString::fromStdString(textAt(list, "/data/0/id"));
    const QString id = QString::fromStdString(textAt(list, "/data/0/agent_id"));
    QVERIFY(agent("runs 'Diff review' " + run).output.contains("governance_context"));
    QCOMPARE(agent("runs 'Diff review' --delete").status, 2);
    QCOMPARE(agent("runs 'Diff review' --delete-before soon").status, 2);
    QCOMPARE(agent("runs 'Diff review' --delete " + run).output, "Deleted 1 run.\n");
    QVERIFY(agent("delete 'Diff review'").output.contains("agent runs " + id));
    QCOMPARE(agent("delete 'Diff review'").status, 2);
    QCOMPARE(agent("runs --delete-before 2020-01-01 " + id).output, "Deleted 0 runs.\n");
    QCOMPARE(agent("runs --delete-before 2200-01-01 " + id).output, "Deleted 1 run.\n");
}

void AgentCommandsTest::mistakesAreNamedAndSetTheExitStatus() {
    GatewayProcess program;
    program.serve();
    program.provider.onCall([](FakeCall& call) { call.answer("No JSON"); });
    program.shell(importAndPublish("diff-review.yaml", "Diff review") +
                  "printf 'name: A\\ndraft: {outputs: []}' >bad.yaml");
    for (const auto& [arguments, status, words] :
         {std::tuple("", 2, "import, export"),
          {"import absent.yaml", 2, "Cannot read"},
          {"import bad.yaml", 2, "outputs: must hold"},
          {"run Absent", 2, "no agent “Absent”"},
          {"run 'Diff review' diff", 2, "KEY=VALUE"},
          {"run 'Diff review' diff=@absent", 2, "Cannot read absent"},
          {"run 'Diff review' dif=a", 2, "diff: is required.\ndif: is not an input"},
          {"run 'Diff review' diff=bad.yaml", 1, "To give that file, write diff=@bad.yaml"},
          {"run 'Diff review' diff=a", 1, "even after one repair"}}) {
        const auto outcome = program.shell(QString(R"("$0" agent )") + arguments);
        QVERIFY2(outcome.status == status && outcome.errors.contains(words) && outcome.output.isEmpty(),
                 qPrintable(arguments + outcome.errors));
    }
}
#endif

FUSION_TEST(AgentCommandsTest)

} // namespace fusion

#include "agent_commands_test.moc"
