#include "core/eval/graders.h"
#include "core/eval/task_file.h"
#include "core/eval/tasks/task_columns.h"
#include "tests/runner/test_runner.h"

#include <QProcess>
#include <QTest>

#include <set>

namespace fusion {

class DataSetsTest : public QObject {
    Q_OBJECT

    static Result<TaskSet> read(const std::string& bytes, const TaskOptions& options = {}, const QString& name = "t") {
        return parseTaskFile(bytes, name, options).and_then([&](const TaskFile& file) {
            return tasksIn(file, options);
        });
    }

private slots:
    void usualFormsNeedNoOption_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("prompt");
        QTest::addColumn<Grader>("grader");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* file, const char* prompt, Grader grader,
                            const char* expected) { QTest::newRow(name) << file << prompt << grader << expected; };
        using enum Grader;
        row("GSM8K", R"({"question": "Eggs?", "answer": "9 * 2 = <<9*2=18>>18\n#### 18"})", "Eggs?", Number, "18");
        row("GSM8K's commas", R"({"question": "Q", "answer": "So.\n#### -1,234,000"})", "Q", Number, "-1234000");
        row("GSM8K between semicolons", "question;answer\nQ;\"So.\n#### 1,250\"", "Q", Number, "1250");
        row("a boxed solution", R"({"problem": "Q", "solution": "It is $\\boxed{x^{2}+1}$."})", "Q", Answer, "x^{2}+1");
        row("a table", "Title\nQuestion,Ground Truth,Notes\nQ,Paris,easy", "Q", Answer, "Paris");
        row("Chinese names", "问题,答案\n首都？,北京", "首都？", Answer, "北京");
        row("in a fence", "```csv\nquestion,answer\nQ,Paris\n```\n", "Q", Answer, "Paris");
        row("an assertion", "question,expected\nQ,contains: Paris", "Q", Assertions, "contains: Paris");
        row("a code", "input,target\nQ,007", "Q", Answer, "007");
        row("a decimal comma", "input;target\nQ;3,14", "Q", Number, "3.14");
        row("an instruction", R"([{"instruction": "Add.", "input": "1, 2", "output": 3}])", "Add.\n\n1, 2", Number,
            "3");
        row("a wrapped list", R"({"v": 1, "data": [{"context": "C", "question": "Q", "answer": "A"}]})", "C\n\nQ",
            Answer, "A");
        row("choices", R"({"question": "Q", "choices": ["1", "0"], "answer": 1})", "Q\n\nA) 1\nB) 0", Answer, "B");
        row("lettered columns", "question,A,B,answer\nQ,x,y,y", "Q\n\nA) x\nB) y", Answer, "B");
        row("messages", R"({"input": [{"role": "user", "content": "Q"}], "ideal": ["Yes"]})", "Q", Answer, "Yes");
        row("our own form", "prompt,context,grader,expected\nQ,a note,exact,A", "Q", Exact, "A");
        row("HumanEval",
            R"j({"task_id": "H/0", "prompt": "def f():\n", "entry_point": "f", "canonical_solution": "  1", "test": "T"})j",
            "def f():", PythonTests, "T");
    }
    void usualFormsNeedNoOption() {
        QFETCH(const QString, file);
        const auto set = read(file.toStdString());
        QVERIFY2(set, set ? "" : set.error().message.c_str());
        QTEST(QString::fromStdString(set->tasks.at(0).prompt), "prompt");
        QTEST(set->tasks.at(0).grader, "grader");
        QTEST(QString::fromStdString(set->tasks.at(0).expected), "expected");
        QCOMPARE(set->tasks.at(0).system.empty(), file.contains("grader") || file.contains("contains:"));
    }

    void optionsCoverTheRest() {
        const std::string file = "Story,Ask,Key,answer\nOnce.,Who?,Ann,unused";
        QVERIFY(read(file).error().message.contains(
            "The columns are Story, Ask, Key, answer. Name one with --column prompt="));
        TaskOptions options{parseColumnChoices({"prompt=story", "Prompt = Ask", "expected=Key"}).value(),
                            Grader::Contains};
        QCOMPARE(read(file, options).value().tasks,
                 (std::vector<Task>{{"1", "Once.\n\nWho?", "", Grader::Contains, "Ann"}}));
        options.columns.emplace_back(Column::System, "Rules");
        QVERIFY(read(file, options).error().message.contains("no column “Rules”"));
        QVERIFY(!parseColumnChoices({"question"}) && !parseColumnChoices({"ask=question"}));
    }

    void whatCannotBeGradedIsNamed_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("message");
        QTest::newRow("an essay")
            << "question,answer\nWhy?,Because the light of the sun is scattered more when it is blue." << "too long";
        QTest::newRow("alternatives") << R"({"question": "Q", "answer": ["a", "b"]})" << "is a list";
        QTest::newRow("no such choice") << R"({"question": "Q", "choices": ["a"], "answer": 1})" << "of a choice";
        QTest::newRow("a conversation") << R"({"input": [{"role": "assistant", "content": "A"}], "ideal": "a"})"
                                        << "A conversation";
        QTest::newRow("a workbook") << QString::fromLatin1("PK\3\4\0\0", 6) << "is not text";
        QTest::newRow("broken JSON") << "[{}," << "not valid JSON";
    }
    void whatCannotBeGradedIsNamed() {
        QFETCH(const QString, file);
        QFETCH(const QString, message);
        const auto set = read(file.toStdString());
        QVERIFY(!set);
        QVERIFY2(set.error().message.contains(message.toStdString()), set.error().message.c_str());
    }

    void aSampleFollowsFromItsSeedAndGrowsWithTheLimit() {
        const auto sample = [](bool reversed, const TaskOptions& options) {
            std::string file = "question,answer\n";
            for (int row = 0; row < 100; ++row)
                file += std::format("Q{},1\n", reversed ? 99 - row : row);
            std::set<std::string> prompts;
            const TaskSet set = read(file, options).value();
            for (const Task& task : set.tasks)
                prompts.insert(task.prompt);
            return prompts;
        };
        const auto ten = sample(false, {.limit = 10});
        QCOMPARE(ten.size(), 10);
        QCOMPARE(sample(true, {.limit = 10}), ten);
        QCOMPARE_NE(sample(false, {.limit = 10, .seed = 1}), ten);
        QVERIFY(std::ranges::includes(sample(false, {.limit = 30}), ten));
        QCOMPARE(sample(false, {.limit = 500}).size(), 100);
    }

    void theStarterSetHasBothLanguagesAndGradesItsOwnAnswers() {
        const std::vector<Task> tasks = loadTasks(starterTasks.toString()).value().tasks;
        QCOMPARE(tasks.size(), 360);
        QCOMPARE(std::ranges::count_if(
                     tasks, [](const Task& task) { return task.id.starts_with("zh-") && isChinese(task.prompt); }),
                 180);
        for (const Task& task : tasks) {
            QVERIFY(!task.runsCode());
            for (const char* label : {"Step 1 gives 7.\nAnswer: ", "第 1 步得 7。\n答案："}) {
                QVERIFY2(gradeText(task, label + task.expected).correct == true, task.id.c_str());
                QVERIFY2(gradeText(task, label + task.expected + "1").correct == false, task.id.c_str());
            }
        }
    }

    void theStarterSetsAnswersFollowFromItsQuestions() {
        QProcess check;
        check.setProcessChannelMode(QProcess::MergedChannels);
        check.start("python3",
                    {sourceFolder() + "/tests/starter/check.py", sourceFolder() + "/resources/eval/starter.jsonl"});
        if (!check.waitForStarted())
            QSKIP("It needs python3.");
        check.waitForFinished(-1);
        QCOMPARE(check.readAll(), "360 of 360 answers follow from their questions.\n");
    }
};

FUSION_TEST(DataSetsTest)

} // namespace fusion

#include "data_sets_test.moc"
