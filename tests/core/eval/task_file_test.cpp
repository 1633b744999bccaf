#include "core/eval/task_file.h"
#include "tests/runner/test_runner.h"

#include <QStringEncoder>
#include <QTest>

namespace fusion {

class TaskFileTest : public QObject {
    Q_OBJECT

    static Result<std::vector<Task>> parseTasks(std::string_view bytes, const QString& name) {
        return parseTaskFile(bytes, name, {})
            .and_then([](const TaskFile& file) { return tasksIn(file, {}); })
            .transform([](TaskSet set) { return std::move(set.tasks); });
    }

private slots:
    void aSavedFileReadsLikeACleanOne_data() {
        QTest::addColumn<QByteArray>("bytes");
        const QString commas =
            "prompt,grader,expected,tolerance\n\"Say \"\"pi\"\", 请;\nnow\",number,1234.5,0.01\nHi,exact,Hello,\n";
        const QString semicolons =
            "\r\n;;;;\r\n Prompt ;GRADER;Expected;Tolerance;Notes\r\n;;;;\r\n"
            "\"Say \"\"pi\"\", 请;\r\nnow\";Number;1.234,5;0,01;mine\r\n\r\nHi ; Exact match ;Hello;;;;\r\n;;;;";
        const QString lines = "{\"prompt\": \"Say \\\"pi\\\", 请;\\nnow\", \"grader\": \"number\", \"expected\": "
                              "1234.5, \"tolerance\": 0.01}"
                              "\n\n"
                              R"({"Prompt": "Hi", "grader": "exact", "expected": "Hello", "system": null})";
        QTest::newRow("commas") << commas.toUtf8();
        QTest::newRow("grouped digits") << QString(commas).replace("1234.5", "\"1,234.5\"").toUtf8();
        QTest::newRow("semicolons, a byte-order mark, other case, empty rows") << "\xEF\xBB\xBF" + semicolons.toUtf8();
        QTest::newRow("a separator hint") << "sep=;" + semicolons.toUtf8();
        QTest::newRow("a title") << "My tasks,,\n\n" + commas.toUtf8();
        QTest::newRow("full-width forms") << QString(commas).replace("number,1234", "ｎｕｍｂｅｒ,１２３４").toUtf8();
        QTest::newRow("old Mac line ends") << QString(commas).replace('\n', '\r').toUtf8();
        QStringEncoder utf16(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        QTest::newRow("tabs in UTF-16") << QByteArray(
            utf16(QString(commas).replace(',', '\t').replace("\t 请", ", 请")));
        QTest::newRow("a JSON list") << ('[' + QString(lines).replace("\n\n", ",\n") + ']').toUtf8();
        QTest::newRow("JSON Lines") << lines.toUtf8();
        QTest::newRow("JSON Lines from Windows") << "\xEF\xBB\xBF" + QString(lines).replace('\n', "\r\n").toUtf8();
    }
    void aSavedFileReadsLikeACleanOne() {
        QFETCH(const QByteArray, bytes);
        const auto tasks = parseTasks(bytes.toStdString(), "tasks");
        QVERIFY2(tasks, tasks ? "" : tasks.error().message.c_str());
        QCOMPARE(*tasks, (std::vector<Task>{{"1", "Say \"pi\", 请;\nnow", "", Grader::Number, "1234.5", 0.01},
                                            {"2", "Hi", "", Grader::Exact, "Hello"}}));
    }

    void aCommaInANumberFollowsTheSeparator() {
        QCOMPARE(parseTasks("prompt;grader;expected\nq;number;1,250", "t")->front().expected, "1.25");
        QCOMPARE(parseTasks("prompt,grader,expected\nq,number,\"1,250\"", "t")->front().expected, "1250");
        QCOMPARE(parseTasks("prompt,grader,expected\nq,number,\"3,14\"", "t")->front().expected, "3.14");
    }

    void aBadLineIsNamed_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const QByteArray start = "prompt,grader,expected,timeout_s\n\"two\nlines\",exact,a\n\n";
        const auto row = [&](const char* name, const QByteArray& rest, const char* message) {
            QTest::newRow(name) << start + rest << QString("t, line 5: ") + message;
        };
        row("unknown grader", "q,fuzzy,a", "There is no grader “fuzzy”. The choices are exact, number");
        row("no prompt", ",exact,a", "“prompt” is missing");
        row("short row", "q,exact", "“expected” is missing");
        row("long row", "q, and more,exact,a,b", "The row has more cells");
        row("open quotation", "\"q,exact,a\nq,exact,a", "A quotation mark opens");
        row("no number", "q,number,many", "“many” is not a number");
        row("bad pattern", "q,regex,(a", "The regular expression is not valid");
        row("bad schema", "q,json schema,[", "The schema must be a JSON object");
        row("bad timeout", "q,command,true,soon", "“timeout_s” must be");
        row("GBK", "\xC4\xE3\xBA\xC3,exact,a", "The text is not UTF-8");
        QTest::newRow("no header") << QByteArray("\nq,exact,a\nr,exact,b") << "The columns are q, exact, a.";
        QTest::newRow("empty") << QByteArray(" \n") << "t holds no tasks";
        QTest::newRow("broken JSON") << QByteArray(R"({"prompt": "q", "grader": "exact", "expected": "a"})"
                                                   "\n{\"prompt\"")
                                     << "t, line 2: Each line must be one JSON object";
        QTest::newRow("many") << start + QByteArray("q,exact\n").repeated(13) << "3 more lines have faults";
    }
    void aBadLineIsNamed() {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, message);
        const auto tasks = parseTasks(bytes.toStdString(), "t");
        QVERIFY(!tasks);
        QVERIFY2(tasks.error().message.contains(message.toStdString()), tasks.error().message.c_str());
    }
};

FUSION_TEST(TaskFileTest)

} // namespace fusion

#include "task_file_test.moc"
