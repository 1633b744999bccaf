#include "core/eval/kept_reports.h"
#include "core/eval/report_page.h"
#include "core/eval/report_words.h"
#include "core/storage/private_files.h"
#include "tests/e2e/spending_rig.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"
#include "tests/support/system.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>

#include <random>
#include <ranges>

namespace fusion {
namespace {

/// Questions whose right answer is their own number.
std::vector<Task> numberedTasks(int count) {
    std::vector<Task> tasks;
    for (int number = 1; number <= count; ++number)
        tasks.push_back(
            {std::to_string(number), std::format("Question {}?", number), "", Grader::Number, std::to_string(number)});
    return tasks;
}

int numberAskedIn(const FakeCall& call) {
    return QRegularExpression("Question (\\d+)").match(QString::fromStdString(call.rawBody)).captured(1).toInt();
}

struct EvaluationRig : GatewayRig {
    using GatewayRig::GatewayRig;

    /// The judge is right with one chance when the critic advised it, and with the other when not. Each question
    /// and way of asking has a draw of its own.
    void setAccuracy(double advised, double alone) {
        provider.onCall("judge", [=](FakeCall& call) {
            if (!call.rawBody.contains("<panel_advice>") && call.rawBody.contains("Your role"))
                return call.answer("Advice");
            const bool byPanel = call.rawBody.contains("Answer from critic");
            const int number = numberAskedIn(call);
            std::seed_seq seed{number, byPanel ? 1 : 0, call.rawBody.contains("<panel_advice>") ? 1 : 0};
            const bool right = std::mt19937(seed)() % 1000 < (byPanel ? advised : alone) * 1000;
            call.answer(std::to_string(right ? number : -1));
        });
    }

    Result<std::unique_ptr<Evaluation>> open(EvaluationOptions order) {
        order.file = "tasks.csv";
        order.dataFolder = options().dataFolder;
        return Evaluation::open(std::move(order), {gateway->status().url.toStdString(), std::string(adminKey)}, clock);
    }
    Evaluation& prepare(EvaluationOptions order) {
        evaluation.reset();
        evaluation = open(std::move(order)).value();
        waitUntil([this] { return evaluation->stage() != Evaluation::Stage::Preparing; });
        return *evaluation;
    }
    Report finish() const {
        evaluation->start();
        for (int done = -1; !evaluation->hasEnded(); done = evaluation->cellsDone())
            waitUntil([&] { return evaluation->hasEnded() || evaluation->cellsDone() != done; });
        return reportOn(evaluation->results());
    }
    Report evaluate(EvaluationOptions order) {
        prepare(std::move(order));
        return finish();
    }

    std::unique_ptr<Evaluation> evaluation;
};

constexpr std::string_view pricedJudge = R"({"models": {"fake/judge": {"price": {"input": 0, "output": 5000}}}})";

} // namespace

class EvaluationTest : public QObject {
    Q_OBJECT

private slots:
    void recoversATrueDifferenceAndFindsNoOther() {
        EvaluationRig rig(R"({"budget": {"hourly_call_limit": 4}, "logging": {"enabled": false}})");
        rig.setAccuracy(0.8, 0.5);
        rig.chat("fusion-fast", "Use up the call limit").wait();
        QCOMPARE(rig.prepare({.tasks = numberedTasks(150)}).outlook().first.calls, 150 * 9);
        QCOMPARE(rig.provider.calls().size(), 4);
        const Report report = rig.finish();
        QCOMPARE(rig.provider.calls().size(), 4 + 150 * 9);
        QCOMPARE(rig.provider.callsTo("judge").size(), 1 + 150 * 6);
        QCOMPARE(rig.gateway->budget().status().hour.used, 4);
        for (const auto& [arm, truth] : std::views::zip(report.arms, std::array{0.8, 0.5, 0.5})) {
            QCOMPARE(arm.graded, 150);
            QVERIFY(arm.interval.low < truth && truth < arm.interval.high);
        }
        QCOMPARE(report.arms[0].fused, 150);
        QCOMPARE(report.arms[1].fused, 0);
        QCOMPARE(report.pairs[0].fixed - report.pairs[0].broken, report.arms[0].correct - report.arms[1].correct);
        QCOMPARE(report.pairs[0].better(), 0);
        QCOMPARE(report.pairs[1].better(), 0);
        QCOMPARE(reportTables(rig.evaluation->results())[1].rows.back().back(), "no clear difference");
    }

    void findsNoDifferenceBetweenEqualArms() {
        EvaluationRig rig(R"({"logging": {"enabled": false}})");
        rig.setAccuracy(0.6, 0.6);
        for (const PairScore& pair : rig.evaluate({.tasks = numberedTasks(100)}).pairs) {
            QVERIFY(pair.fixed > 10 && pair.broken > 10);
            QCOMPARE(pair.better(), std::nullopt);
        }
    }

    void obeysTheCapThoughTheEstimateIsLowAndResumes() {
        EvaluationRig rig(pricedJudge);
        // Each call is estimated at $3, and costs $10.
        rig.provider.onCall([](FakeCall& call) { call.text("1").finish(StopReason::EndTurn, {.output = 2000}); });
        const EvaluationOptions order{.tasks = numberedTasks(5), .arms = {"judge-alone"}, .limits = {.dollars = 35}};
        const auto warnsOfTheCap = [&](const EvaluationOptions& options) {
            return describeOutlook(rig.prepare(options)).warning.contains("stop it early");
        };
        QVERIFY(warnsOfTheCap({.tasks = order.tasks, .arms = order.arms, .limits = {.dollars = 14}}));
        QVERIFY(!warnsOfTheCap(order));
        QCOMPARE(rig.prepare(order).outlook().first.dollars, 15);
        QCOMPARE(rig.finish().arms[0].costPerCorrect(), 30);
        QCOMPARE(rig.evaluation->stage(), Evaluation::Stage::Capped);
        QCOMPARE(rig.evaluation->spent().dollars, 30);

        QCOMPARE(rig.prepare(order).outlook().second, 3);
        QCOMPARE(rig.finish().arms[0].graded, 5);
        QCOMPARE(rig.provider.calls().size(), 5);
        rig.evaluate({.tasks = numberedTasks(5), .arms = {"fake/spare"}, .limits = {.calls = 2}});
        QCOMPARE(rig.provider.callsTo("spare").size(), 2);
    }

    void aRunIsHeldToWhatIsLeftOfTheCap_data() {
        QTest::addColumn<QString>("arm");
        for (const char* arm : {"judge-alone", "fusion-fast", "fusion-vote", "fusion-cascade", "fusion-review"})
            QTest::newRow(arm) << arm;
    }
    void aRunIsHeldToWhatIsLeftOfTheCap() {
        QFETCH(const QString, arm);
        json::object models;
        for (const char* model : {"judge", "architect", "implementer", "critic", "single", "spare"})
            models[std::format("fake/{}", model)] =
                json::object{{"price", json::object{{"input", 1}, {"output", 100}}}};
        EvaluationRig rig(writeJson(json::object{{"models", models}}));
        // Each model reasons for 50,000 tokens, at $5, unless it is told to stop sooner.
        rig.provider.onCall([](FakeCall& call) {
            const std::int64_t most = integerAt(call.body, "max_tokens")
                                          .or_else([&] { return integerAt(call.body, "max_completion_tokens"); })
                                          .value_or(50'000);
            call.text("1").finish(most < 50'000 ? StopReason::Length : StopReason::EndTurn,
                                  {.output = std::min<std::int64_t>(most, 50'000)});
        });
        EvaluationOptions order{.tasks = numberedTasks(3), .arms = {arm.toStdString()}, .limits = {.dollars = 1}};
        QCOMPARE(rig.evaluate(order).arms[0].marks, (std::map<Mark, int>{{Mark::Pending, 3}}));
        QCOMPARE_GT(rig.evaluation->spent().dollars, 0);
        QCOMPARE_LE(rig.evaluation->spent().dollars, 1);
        QVERIFY(describeEnding(*rig.evaluation).contains("cut off at the spending cap"));

        rig.provider.onCall([](FakeCall& call) { call.text("1").finish(StopReason::EndTurn, {.output = 10}); });
        QCOMPARE(rig.evaluate(order).arms[0].graded, 3);
    }

    void anAnswerThatFailsAnAssertionCostsNoGrading() {
        EvaluationRig rig;
        rig.provider.onCall([](FakeCall& call) {
            call.answer(call.model == "judge" ? "VERDICT: PASS" : std::to_string(numberAskedIn(call)));
        });
        EvaluationOptions order{.tasks = numberedTasks(2), .arms = {"fusion-single"}};
        for (Task& task : order.tasks) {
            task.grader = Grader::Rubric;
            task.assertions = {{"contains", false, {"2"}}};
        }
        QCOMPARE(rig.evaluate(order).arms[0].marks, (std::map<Mark, int>{{Mark::Correct, 1}, {Mark::Wrong, 1}}));
        QCOMPARE(rig.provider.callsTo("judge").size(), 1);
        QCOMPARE(rig.prepare(order).outlook().first.calls, 0);
    }

    void theCommandsTakeColumnsAGraderAndASample() {
        GatewayProcess program;
        std::string table = "Story,Ask,Key\n";
        for (int row = 0; row < 100; ++row)
            table += std::format("Story {},Who?,judge\n", row);
        writeRecordFile(program.home.filePath("t.csv"), table).value();
        const QString options =
            " ~/t.csv --column prompt=Story --column prompt=Ask --column expected=Key --grade-with contains ";
        const QString tuning = program.shell("\"$0\" tune" + options + "--limit 80 --dry-run").errors;
        QVERIFY2(tuning.contains("Tasks: 80.") && tuning.contains("detect a gain of"), qPrintable(tuning));
        QVERIFY(program.shell("\"$0\" eval starter --dry-run").errors.contains("detect a gain of 8 points"));
        QCOMPARE(program.shell("\"$0\" eval" + options + "--limit 0").status, 2);
        QCOMPARE(program.provider.calls().size(), 0);
        const auto outcome = program.shell("\"$0\" eval" + options + "--limit 3 --seed 7 --arms judge-alone");
        QVERIFY2(outcome.output.contains("3 / 3"), qPrintable(outcome.errors));
        QVERIFY(program.provider.lastCall().rawBody.contains(R"(\n\nWho?)"));
    }

    void runsSomeAtOnceAndGoesOnAfterAnInterruption() {
        EvaluationRig rig(R"({"models": {"fake/single": {"price": {"input": 0, "output": 0}}}})");
        rig.provider.hold();
        EvaluationOptions order{.tasks = numberedTasks(6), .arms = {"fusion-single"}, .limits = {.atOnce = 3}};
        rig.prepare(order).start();
        rig.callTo("single", 3).answer("3");
        const FakeCall& cut = rig.callTo("single", 4);
        QVERIFY(rig.open(order).error().message.contains("already being evaluated"));
        rig.evaluation->stop();
        QTRY_VERIFY(cut.hungUp);
        QCOMPARE(rig.provider.calls().size(), 4);

        // As a crash in mid-write leaves it.
        QFile journal(QDirIterator(rig.options().dataFolder + "/evaluations", {"*.jsonl"}).next());
        QVERIFY(journal.open(QFile::Append | QFile::Unbuffered) && journal.write("{\"format\": 1, \"key\": \"ans"));
        rig.provider.onCall([](FakeCall& call) { call.answer("7"); });
        rig.evaluate(order);
        QCOMPARE(rig.provider.calls().size(), 4 + 5);

        order.tasks[0].expected = order.tasks[5].expected = "7";
        QCOMPARE_GE(rig.evaluate(order).arms[0].correct, 1);
        QCOMPARE(rig.provider.calls().size(), 9);
        order.afresh = true;
        QCOMPARE(rig.evaluate(order).arms[0].correct, 2);
        QCOMPARE(rig.provider.calls().size(), 15);

        rig.evaluation.reset();
        QVERIFY(journal.seek(journal.size()) && journal.write("{\"format\": 2}\n"));
        QVERIFY(rig.open(order).error().message.contains("has format 2"));
    }

    void downgradedDegradedAndFailedRunsAreNotScored() {
        EvaluationRig rig(R"({"budget": {"daily_token_limit": 700, "auto_downgrade_at": 1, "on_limit": "downgrade"}})");
        rig.provider.onCall([](FakeCall& call) {
            const int number = numberAskedIn(call);
            if (number == 1 || (number == 2 && call.model != "judge"))
                return call.fail(400, "Refused");
            call.answer(std::to_string(number));
        });
        const EvaluationOptions order{.tasks = numberedTasks(5), .arms = {"fusion-fast"}, .limits = {.atOnce = 1}};
        const ArmScore score = rig.evaluate(order).arms[0];
        QCOMPARE(score.marks, (std::map<Mark, int>{
                                  {Mark::Correct, 2}, {Mark::Downgraded, 1}, {Mark::Degraded, 1}, {Mark::Failed, 1}}));
        QCOMPARE(score.graded, 2);
        QCOMPARE(score.fused, 2);
        QCOMPARE(reportTables(rig.evaluation->results())[0].rows[1].back(), "1 downgraded, 1 degraded, 1 failed");
        QCOMPARE(rig.prepare(order).outlook().second, 2);
    }

    void theEstimateEndsHoweverMuchIsSpent_data() {
        QTest::addColumn<QString>("budget");
        QTest::newRow("past the mark") << R"({"daily_cost_limit": 1.1})";
        QTest::newRow("at the limit") << R"({"daily_cost_limit": 1})";
        QTest::newRow("downgrading") << R"({"daily_cost_limit": 1, "on_limit": "downgrade"})";
        QTest::newRow("tokens") << R"({"daily_token_limit": 11000})";
    }
    void theEstimateEndsHoweverMuchIsSpent() {
        QFETCH(const QString, budget);
        EvaluationRig rig(dearModels(budget.toStdString()));
        rig.provider.onCall(answerForADollar);
        rig.chat("fake/spare", "Q").wait();
        QCOMPARE(rig.prepare({.tasks = numberedTasks(2), .arms = defaultArms()}).outlook().first.calls, 18);
        rig.finish();
        QCOMPARE(describeEnding(*rig.evaluation).contains("daily"), !budget.contains("downgrade"));
    }

    void itStopsAtTheGatewaysCapAndResumes() {
        EvaluationRig rig(dearModels(R"({"daily_cost_limit": 4})", 100));
        rig.provider.onCall([](FakeCall& call) {
            call.text(std::to_string(numberAskedIn(call))).finish(StopReason::EndTurn, {.input = 1000, .output = 1000});
        });
        const EvaluationOptions order{.tasks = numberedTasks(5), .arms = {"fusion-fast"}, .limits = {.dollars = 100}};
        const ArmScore first = rig.evaluate(order).arms[0];
        QCOMPARE(rig.evaluation->stage(), Evaluation::Stage::Capped);
        QVERIFY(describeEnding(*rig.evaluation).contains("daily cost limit of $4.00"));
        QCOMPARE(first.marks, (std::map<Mark, int>{{Mark::Correct, 2}, {Mark::Pending, 3}}));
        QCOMPARE(rig.evaluation->spent().dollars, rig.gateway->budget().status().dayCost.dollars);

        resultOf(rig.gateway->settingsStore().change({"budget", "daily_cost_limit"}, 7)).value();
        QCOMPARE(rig.evaluate(order).arms[0].correct, 5);
        QCOMPARE(rig.provider.calls().size(), 20);
    }

    void aSavedVersionOfTheSettingsIsAnArm() {
        EvaluationRig rig;
        resultOf(rig.gateway->settingsStore().change({"router", "complex_keywords"}, json::array{"question"})).value();
        const Report report = rig.evaluate({.tasks = numberedTasks(2), .arms = {"settings:1", "settings:2"}});
        QCOMPARE(report.arms[0].fused, 0);
        QCOMPARE(report.arms[1].fused, 2);
        const std::string runId = rig.evaluation->results().cells[0][0].outcome.runId;
        QCOMPARE(resultOf(rig.gateway->history().run(runId))->origin.settingsVersion, 1);
        for (const char* arm : {"settings:9", "settings:x", "no-such-model"})
            QCOMPARE(rig.prepare({.tasks = numberedTasks(1), .arms = {arm}}).error().kind, ErrorKind::InvalidRequest);
    }

    void modelGradingIsBlindAndGoesBothWays() {
        EvaluationRig rig;
        rig.provider.onCall([](FakeCall& call) { call.answer(call.model == "single" ? "GOOD" : "POOR"); });
        // It knows the better answer in the first six tasks. In the others it always takes the first one.
        rig.provider.onCall("spare", [](FakeCall& call) {
            const std::string& asked = call.rawBody;
            if (!asked.contains("<answer_a>"))
                return call.answer(asked.contains("GOOD") ? "VERDICT: PASS" : "VERDICT: FAIL");
            call.answer(numberAskedIn(call) > 6 || asked.find("GOOD") < asked.find("POOR") ? "VERDICT: A"
                                                                                           : "VERDICT: B");
        });
        EvaluationOptions order{
            .tasks = numberedTasks(8), .arms = {"fake/critic", "fusion-single"}, .grader = "fake/spare"};
        for (Task& task : order.tasks)
            task.grader = Grader::Rubric;
        QCOMPARE(rig.prepare(order).outlook().first.calls, 8 * 6);
        const PairScore preferred = rig.finish().preferences.at(0);
        QCOMPARE(std::tuple(preferred.tasks, preferred.fixed, preferred.broken), std::tuple(8, 0, 6));
        QCOMPARE(rig.provider.calls().size(), 8 * 6);
        for (const FakeCall* call : rig.provider.callsTo("spare"))
            QVERIFY(!call->rawBody.contains("critic") && !call->rawBody.contains("single"));
        const std::vector<ReportTable> tables = reportTables(rig.evaluation->results());
        QCOMPARE(tables[0].note, "Model-graded tasks: 8 of 8, by fake/spare.");
        QCOMPARE(tables[2].rows[1].back(), "fusion-single is better");
        QCOMPARE(rig.prepare(order).outlook().first.calls, 0);
    }

    void thePageKeepsModelTextAsTextAndHoldsNoKey() {
        EvaluationRig rig;
        rig.provider.onCall([](FakeCall& call) {
            call.answer("</pre><script>x</script><img src=a> " + std::string(FakeProvider::key));
        });
        rig.evaluate({.tasks = {{"<b>", "<iframe>", "", Grader::Contains, "<object>"}}, .arms = {"fusion-single"}});
        const std::string page = reportPage(summaryOf(rig.evaluation->results()), rig.evaluation->results());
        QVERIFY(page.contains("&lt;script&gt;x") && page.contains("<circle"));
        for (const char* banned : {"<script", "<img", "<iframe", "<object", "<b>", "://", "sk-fake"})
            QVERIFY2(!page.contains(banned), banned);
    }

    void theCommandChecksFirstAndThenReports() {
        skipOnWindows("Its script needs a POSIX shell.");
        GatewayProcess program;
        const auto evaluate = [&](const std::string& tasks, const QString& options) {
            writeRecordFile(program.home.filePath("t.csv"), "prompt,grader,expected\n" + tasks).value();
            return program.shell("cd; \"$0\" eval t.csv " + options);
        };
        const std::string tasks = "Hi,contains,judge\nHo,command,grep -q Answer\n";
        for (const auto& [outcome, words] : {std::pair(evaluate("Hi,exact,a\nHo,exact\n", ""), "t.csv, line 3"),
                                             {evaluate(tasks, ""), "--allow-commands"},
                                             {evaluate(tasks, "--max-cost much"), "--max-cost takes a number"},
                                             {evaluate(tasks, "--html no/such.html"), "--html needs"}}) {
            QCOMPARE(outcome.status, 2);
            QVERIFY2(outcome.errors.contains(words), qPrintable(outcome.errors));
        }
        QVERIFY(
            evaluate(tasks, "--allow-commands --dry-run").errors.contains("Tasks: 2. Calls: 18. Estimated cost: $0."));
        QVERIFY(evaluate(tasks, "--allow-commands --dry-run --max-cost 0.001").errors.contains("Warning: The cap"));
        QCOMPARE(program.provider.calls().size(), 0);

        const auto table = evaluate(tasks, "--allow-commands --html r.html");
        QCOMPARE(table.status, 0);
        QVERIFY(table.errors.contains("6 of 6 answers, 18 calls"));
        QVERIFY(table.output.contains(QRegularExpression("judge-alone +100% +34%–100% +2 / 2")));
        QVERIFY(readFile(program.home.filePath("r.html"))->contains("no clear difference"));
        program.serve();
        const json::value report = parseJson(evaluate(tasks, "--allow-commands --json").output.toStdString()).value();
        QCOMPARE(report.at_pointer("/arms/0/correct"), 2);
        QVERIFY(stringAt(report, "verdict").starts_with("There is no clear difference"));
        QCOMPARE(keptReports(program.dataFolder()).size(), 1);
        QCOMPARE(report.at_pointer("/tasks/1/arms/fusion-fast/mark"), "correct");
        QCOMPARE(program.provider.calls().size(), 18);
    }

    void keptAnswersBelongToTheModelsThatGaveThem() {
        EvaluationRig rig;
        const EvaluationOptions order{.tasks = numberedTasks(2), .arms = {"fusion-single"}};
        rig.evaluate(order);
        QCOMPARE(rig.prepare(order).outlook().second, 2);
        rig.gateway->startDemo();
        waitUntil([&] { return !rig.gateway->registry().loading(); });
        QCOMPARE(rig.prepare(order).outlook().second, 0);

        rig.evaluation.reset();
        rig.stop();
        rig.writeConfiguration(R"({"models": {"fake/single": {"enabled": false}}})");
        rig.start();
        QCOMPARE(rig.prepare(order).outlook().second, 0);
        rig.finish();
        QCOMPARE(rig.provider.callsTo("spare").size(), 2);

        rig.evaluation.reset();
        rig.stop();
        rig.writeConfiguration("{}");
        rig.start();
        QCOMPARE(rig.prepare(order).outlook().second, 2);
    }
};

FUSION_TEST(EvaluationTest)

} // namespace fusion

#include "evaluation_test.moc"
