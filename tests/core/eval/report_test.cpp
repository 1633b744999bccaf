#include "core/eval/kept_reports.h"
#include "core/eval/report_summary.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "tests/runner/test_runner.h"

#include <QTemporaryDir>
#include <QTest>

namespace fusion {

class ReportTest : public QObject {
    Q_OBJECT

    /// Of 100 tasks, each arm gets the first so many right, at so many dollars each.
    static Results resultsOf(const QList<int>& right, const QList<double>& dollars) {
        Results results{
            .file = "/my/tasks.csv", .tasks = std::vector<Task>(100), .cells = std::vector<std::vector<Cell>>(100)};
        for (int arm = 0; arm < right.size(); ++arm) {
            results.resolved.arms.push_back({std::string(1, static_cast<char>('a' + arm))});
            for (int task = 0; task < 100; ++task)
                results.cells[task].push_back({right[arm] < 0      ? Mark::Failed
                                               : task < right[arm] ? Mark::Correct
                                                                   : Mark::Wrong,
                                               {.calls = 1, .dollars = dollars[arm]}});
        }
        return results;
    }

private slots:
    void theVerdictNamesTheChoice_data() {
        QTest::addColumn<QList<int>>("right");
        QTest::addColumn<QList<double>>("dollars");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* name, const QList<int>& right, const QList<double>& dollars,
                            const char* words) { QTest::newRow(name) << right << dollars << words; };
        row("a winner", {60, 80, 50}, {1, 4, 4},
            "b (80%) is clearly better than a (60%), c (50%). b costs 4.0 times as much as a.");
        row("a cheaper rival", {80, 79, 77, 20}, {4, 4, 1, 0.5},
            "There is no clear difference between a (80%) and c (77%). Only the first got 3 of the tasks right and "
            "only the second 0, which could be chance. a costs 4.0 times as much as c. Clearly behind a: d (20%).");
        row("a tie", {70, 70}, {1, 1},
            "There is no clear difference between a (70%) and b (70%). They cost about the same.");
        row("a dear arm in a tie", {70, 70, 70}, {18, 1, 4},
            "There is no clear difference between b (70%) and c (70%). c costs 4.0 times as much as b. a (70%) does no "
            "better. a costs 18.0 times as much as b.");
        row("a free model", {90, 50}, {1, 0}, "a (90%) is clearly better than b (50%). b costs nothing.");
        row("one arm failed", {-1, 70}, {1, 1},
            "b got 70 of 100 right, and there is no other arm to compare it with. Only 100 of 200");
        row("all failed", {-1}, {1}, "No answer was graded.");
    }
    void theVerdictNamesTheChoice() {
        QFETCH(const QList<int>, right);
        QFETCH(const QList<double>, dollars);
        QFETCH(const QString, words);
        const ReportSummary summary = summaryOf(resultsOf(right, dollars));
        QCOMPARE(QString::fromStdString(summary.verdict + " " + joined(summary.remarks, " ")).left(words.size()),
                 words);
    }

    void aReportOfFormat1Opens() {
        const Results results =
            readKeptReport(keptReports(sourceFolder() + "/tests/formats/reports-1").at(0).path).value();
        QCOMPARE(summaryOf(results).verdict,
                 "There is no clear difference between judge-alone (0%) and fusion-fast (0%).");
        QCOMPARE(results.cells.at(0).at(0).outcome.calls, 4);
    }

    void aKeptReportComesBackWholeAndWithoutSecrets() {
        const QTemporaryDir folder;
        Results results = resultsOf({60, 80}, {1, 4});
        results.redactor = Redactor(Settings{.server = {.adminKey = "a-key-0123456789"}});
        results.tasks[0] = {"one", "Why?", "", Grader::Rubric, "Be kind"};
        results.cells[0][1].outcome = {.runId = "run", .answer = "DB_PASSWORD=dummy3abc"};
        results.duels.push_back({0, 1, Preference::Second});
        const WallTime now(std::chrono::hours(1));
        const QString path = keepReport(folder.path(), results, false, now).value().path;
        QVERIFY(!readFile(path).value().contains("dummy3abc"));
        QCOMPARE(reportToJson(readKeptReport(path).value()), reportToJson(results));

        QVERIFY(keepReport(folder.path(), results, true, now + std::chrono::hours(1)));
        QVERIFY(keepReport(folder.path(), results, false, now + std::chrono::hours(2)));
        const std::vector<KeptReport> listed = keptReports(folder.path());
        QCOMPARE(listed.size(), 2);
        QCOMPARE(listed[0].path, path);
        QVERIFY(listed[1].tuning && listed[1].tasks == 100 && listed[1].file == "/my/tasks.csv");

        QVERIFY(writeRecordFile(path, readFile(path).value().substr(0, 500)));
        QVERIFY(readKeptReport(path).error().message.contains("is damaged"));
        QVERIFY(writeRecordFile(path, R"({"format": 2})"));
        QVERIFY(readKeptReport(path).error().message.contains("has format 2"));
    }
};

FUSION_TEST(ReportTest)

} // namespace fusion

#include "report_test.moc"
