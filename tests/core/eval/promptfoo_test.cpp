#include "core/eval/graders.h"
#include "core/eval/task_file.h"
#include "core/storage/private_files.h"
#include "tests/runner/test_runner.h"

#include <QFileInfo>
#include <QTemporaryDir>
#include <QTest>

namespace fusion {

class PromptfooTest : public QObject {
    Q_OBJECT

    /// The first file is the one that is evaluated.
    static Result<TaskSet> suiteOf(const std::vector<std::pair<QString, std::string>>& files,
                                   const TaskOptions& options = {}) {
        const QTemporaryDir folder;
        for (const auto& [name, content] : files) {
            const QString path = folder.filePath("suite/" + name);
            makePrivateFolder(QFileInfo(path).path()).and_then([&] { return writeRecordFile(path, content); }).value();
        }
        return loadTasks(folder.filePath("suite/" + files.front().first), options);
    }

    static std::string messageOf(const Result<TaskSet>& set) { return set ? "" : set.error().message; }

private slots:
    void eachFormatGivesTheSameTask_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("content");
        const QByteArray test =
            R"({"description": "fr", "vars": {"city": "Capital of France?"}, "assert": [)"
            R"({"type": "icontains", "value": "paris"}, {"type": "not-contains-any", "value": ["Lyon", "Nice"]}]})";
        QTest::newRow("JSON") << "t.json" << "[\n" + test + "\n]";
        QTest::newRow("JSON Lines") << "t.jsonl" << test + "\n";
        QTest::newRow("a configuration in JSON")
            << "t.json" << R"({"prompts": ["{{ city }}"], "tests": [)" + test + "]}";
        QTest::newRow("YAML")
            << "t.yaml"
            << QByteArray(
                   "- description: fr\n  vars: {city: 'Capital of France?'}\n  assert:\n"
                   "    - {type: icontains, value: paris}\n    - {type: not-contains-any, value: [Lyon, Nice]}\n");
        QTest::newRow("CSV") << "t.csv"
                             << QByteArray(
                                    "city,__description,__expected1,__expected2,__expected3,__metadata:topic\n"
                                    "Capital of France?,fr,icontains: paris,\"not-contains-any:Lyon, Nice\",,maps\n");
    }
    void eachFormatGivesTheSameTask() {
        QFETCH(const QString, name);
        QFETCH(const QByteArray, content);
        const auto set = suiteOf({{name, content.toStdString()}});
        QCOMPARE(messageOf(set), "");
        const Task expected{.id = "fr",
                            .prompt = "Capital of France?",
                            .grader = Grader::Assertions,
                            .expected = "icontains: paris\nnot-contains-any: Lyon, Nice",
                            .assertions = {{"icontains", false, {"paris"}}, {"contains-any", true, {"Lyon", "Nice"}}}};
        QCOMPARE(set->tasks, std::vector{expected});
    }

    void aConfigurationJoinsItsPromptsTestsAndDefaults() {
        const auto set = suiteOf(
            {{"promptfooconfig.yaml", R"(
providers: [openai:gpt-4o]
prompts: [file://prompts/two.txt, {id: file://chat.json, label: chat}]
assertionTemplates: {polite: {type: llm-rubric, value: 'Is polite {{language}}'}}
defaultTest: {vars: {language: French}, assert: [{type: not-contains, value: '{{ text }}'}]}
tests:
  - file://cases/*.csv
  - vars: {text: file://text.txt, language: [Dutch, Thai]}
    assert: [{$ref: '#/assertionTemplates/polite'}]
)"},
             {"prompts/two.txt", "Say {{text}} in {{language}}\n---\n{# Loud #}{{ text | upper }}\n"},
             {"chat.json",
              R"([{"role": "system", "content": "Use {{language}}"}, {"role": "user", "content": "{{text}}"}])"},
             {"cases/a.csv", "text,__suffix\nHello,now\n"},
             {"text.txt", "\"Bye\" {{twice}}\n"}});
        QCOMPARE(messageOf(set), "");
        const std::vector<Task>& tasks = set->tasks;
        QCOMPARE(tasks.size(), 9);
        QCOMPARE(tasks[0].prompt, "Say Hello in French now");
        QCOMPARE(tasks[0].expected, "not-contains: Hello");
        QCOMPARE(tasks[1].prompt, "HELLO now");
        QCOMPARE(std::tie(tasks[8].system, tasks[8].prompt),
                 std::tuple(std::string("Use Thai"), std::string("\"Bye\" {{twice}}")));
        QCOMPARE(tasks[8].grader, Grader::Rubric);
        QCOMPARE(tasks[8].expected, "Is polite Thai");
        QCOMPARE(tasks[8].assertions.size(), 1);
    }

    void aTableWithoutAssertionsIsGradedByItsAnswers() {
        const auto set = suiteOf(
            {{"c.yaml", "prompts: ['Sum: {{sum}}']\ntests: file://t.csv"}, {"t.csv", "sum,expectedAnswer\n2+2,4"}});
        QCOMPARE(messageOf(set), "");
        QCOMPARE(set->tasks.at(0).prompt, "Sum: 2+2");
        QCOMPARE(set->tasks.at(0).grader, Grader::Number);
    }

    void assertionsKeepTheirMeaning_data() {
        QTest::addColumn<QString>("assertion");
        QTest::addColumn<QString>("right");
        QTest::addColumn<QString>("wrong");
        const auto row = [](const char* assertion, const char* right, const char* wrong) {
            QTest::newRow(assertion) << assertion << right << wrong;
        };
        row("{type: equals, value: 4}", "4\n", "Answer: 4");
        row("{type: equals, value: {a: 1}}", R"({ "a":1 })", R"({"a": 2})");
        row("{type: contains, value: Paris}", "In Paris.", "In paris.");
        row("{type: icontains-all, value: [a, b]}", "B A", "A");
        row("{type: contains-any, value: [a, b]}", "b", "B");
        row("{type: starts-with, value: Yes}", "Yes, it is", "It is. Yes");
        row("{type: not-regex, value: '^b'}", "a\nb", "b");
        row("{type: is-json}", "[1]", "Here: [1]");
        row("{type: contains-json, value: {required: [a]}}", R"(Here: {"a": 1})", R"(Here: {"b": 1})");
        row("{type: assert-set, assert: [{type: contains, value: a}, {type: cost, weight: 0}]}", "a", "b");
        row("'note: see above'", "note: see above", "see above");
        row("python", "python", "Python");
    }
    void assertionsKeepTheirMeaning() {
        QFETCH(const QString, assertion);
        QFETCH(const QString, right);
        QFETCH(const QString, wrong);
        const auto set = suiteOf({{"t.yml", "- vars: {q: Hi}\n  assert: [" + assertion.toStdString() + "]"}});
        QCOMPARE(messageOf(set), "");
        QCOMPARE(gradeText(set->tasks.at(0), right.toStdString()).correct, true);
        QCOMPARE(gradeText(set->tasks.at(0), wrong.toStdString()).correct, false);
    }

    void whatIsUnsupportedIsNamedAndCanBeSkipped_data() {
        QTest::addColumn<QString>("test");
        QTest::addColumn<QString>("named");
        const auto row = [](const char* test, const char* named) { QTest::newRow(named) << test << named; };
        row("{vars: {q: a}, assert: [{type: javascript, value: 'true'}]}", "“javascript”");
        row("{vars: {q: a}, assert: ['similar(0.8): Hello']}", "“similar”");
        row("{vars: {q: a}, assert: [{type: equals, value: a, transform: x}]}", "“transform”");
        row("{vars: {q: a}, threshold: 0.5, assert: [a]}", "“threshold”");
        row("{vars: {q: a}, assert: ['{% if q %}a{% endif %}']}", "“{% if q %}”");
        row("{vars: {q: 'file://chart.png'}, assert: [a]}", "chart.png");
        row("{vars: {q: 'file://../private.txt'}, assert: [a]}", "outside the folder");
        row("{vars: {q: a}}", "no assertion");
        row("file://generate.py:tests", "generate.py");
    }
    void whatIsUnsupportedIsNamedAndCanBeSkipped() {
        QFETCH(const QString, test);
        QFETCH(const QString, named);
        const std::vector<std::pair<QString, std::string>> files{
            {"c.yaml", "prompts: ['{{q}}']\ntests:\n- {vars: {q: Fine}, assert: [a]}\n- " + test.toStdString()},
            {"../private.txt", "Mine"}};
        const std::string message = messageOf(suiteOf(files));
        QVERIFY2(message.contains("item 2: ") && message.contains(named.toStdString()) &&
                     message.contains("--skip-unsupported"),
                 message.c_str());
        const TaskSet rest = suiteOf(files, {.skipUnsupported = true}).value();
        QCOMPARE(rest.tasks.size(), 1);
        QVERIFY(rest.notes.at(0).contains(named.toStdString()));
    }

    void aPromptIsNeverGuessedFromPartOfTheVariables() {
        const std::vector<std::pair<QString, std::string>> files{
            {"t.csv", "language,input,__expected\nFrench,Hello,Bonjour"}};
        QVERIFY(messageOf(suiteOf(files)).contains("variables language, input"));
        const auto joined = suiteOf(files, {.columns = {{Column::Prompt, "language"}, {Column::Prompt, "input"}}});
        QCOMPARE(joined.value().tasks.at(0).prompt, "French\n\nHello");
        QVERIFY(messageOf(suiteOf({{"c.yaml", "prompts: ['{{typo}}']\ntests: [{vars: {q: a}, assert: [a]}]"}}))
                    .contains("no variable “typo”"));
    }
};

FUSION_TEST(PromptfooTest)

} // namespace fusion

#include "promptfoo_test.moc"
