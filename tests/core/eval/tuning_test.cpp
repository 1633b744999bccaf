#include "core/config/loading.h"
#include "core/eval/report_page.h"
#include "core/eval/tune/model_matching.h"
#include "core/eval/tune/recorded_file.h"
#include "core/eval/tune/recorded_models.h"
#include "core/eval/tune/tuning_report.h"
#include "core/eval/tune/tuning_save.h"
#include "tests/runner/test_runner.h"

#include <QTest>

#include <random>

namespace fusion {
namespace {

/// "R" is the right answer.
SheetAnswer answerSaying(const std::string& value, Cost cost) {
    return {{FinalAnswer{value, value}, value}, false, value == "R", cost};
}

AnswerSheet madeSheet(int tasks, const std::vector<Cost>& costs, const std::function<std::string(int, int)>& says) {
    AnswerSheet sheet;
    for (int model = 0; model < std::ssize(costs); ++model)
        sheet.models.push_back(std::format("m{}", model));
    for (int task = 0; task < tasks; ++task) {
        SheetRow& row = sheet.rows.emplace_back(std::format("Task {}", task));
        for (int model = 0; model < std::ssize(costs); ++model)
            row.answers.emplace_back(answerSaying(says(task, model), costs[model]));
    }
    return sheet;
}

/// Each of three models is wrong on a fifth of the tasks, which the others get right.
std::string wrongInTurn(int task, int model) {
    return task % 5 == model ? "W" : "R";
}

/// The first is always right, and the others err in turn.
std::string oneStrongModel(int task, int model) {
    return model == 0 ? "R" : wrongInTurn(task, model);
}

Result<AnswerSheet> sheetOfLines(const QString& lines) {
    return parseTaskFile(lines.toStdString(), "f.jsonl", {})
        .and_then([](const TaskFile& file) { return recordedRowsIn(file, {}); })
        .and_then([](const std::vector<RecordedRow>& rows) { return resultsOfRecorded(rows, {}, defaultSettings()); })
        .transform(sheetOfResults);
}

} // namespace

class TuningTest : public QObject {
    Q_OBJECT

private slots:
    void theReplayFollowsTheStrategies_data() {
        QTest::addColumn<QString>("strategy");
        QTest::addColumn<QStringList>("replies");
        QTest::addColumn<int>("winner");
        QTest::addColumn<int>("calls");
        const QString prose = "It is a long story. There is much to be said on either side of it, as you know.";
        QTest::newRow("two agree") << "vote" << QStringList{"Answer: 7", R"({"answer": "7.0"})", "8"} << 0 << 2;
        QTest::newRow("the third decides") << "vote" << QStringList{"1", "2", "2"} << 1 << 3;
        QTest::newRow("all differ") << "vote" << QStringList{"1", "2", "3"} << 0 << 3;
        QTest::newRow("an empty reply") << "vote" << QStringList{"", "2", "3"} << 1 << 3;
        QTest::newRow("prose") << "vote" << QStringList{prose, prose + " Truly so.", "3"} << 0 << 2;
        QTest::newRow("five") << "vote" << QStringList{"1", "2", "3", "3", "3"} << 2 << 5;
        QTest::newRow("workers agree") << "cascade" << QStringList{"1", "1", "2"} << 0 << 2;
        QTest::newRow("workers differ") << "cascade" << QStringList{"1", "2", "3"} << 2 << 3;
        QTest::newRow("the judge fails") << "cascade" << QStringList{"1", "2", ""} << 0 << 3;
    }
    void theReplayFollowsTheStrategies() {
        QFETCH(QString, strategy);
        QFETCH(QStringList, replies);
        QFETCH(int, winner);
        QFETCH(int, calls);
        const std::string name = strategy.toStdString();
        Lineup lineup{name};
        std::vector<SheetRow> rows(1);
        for (int model = 0; model < replies.size(); ++model) {
            lineup.models.push_back(model);
            rows[0].answers.emplace_back(sheetAnswerOf(replies[model].toStdString(), model == winner, {2}));
        }
        const Showing showing = PanelReplay(rows).play(lineup);
        QCOMPARE(showing.correct, 1);
        QCOMPARE(showing.calls, calls);
        QCOMPARE(showing.cost.dollars, 2.0 * calls);
    }

    void tasksThatShareACourseComeOutAsTheyDoAlone() {
        const std::array texts{"1", "2", "3", "", "Sorry, I cannot.", "It is a long story. Much can be said of it."};
        std::vector<SheetRow> rows;
        for (std::size_t code = 0; code < 216; ++code) {
            SheetRow& row = rows.emplace_back();
            for (const std::size_t text : {code % 6, code / 6 % 6, code / 36})
                row.answers.emplace_back(sheetAnswerOf(texts.at(text), text % 2 == 0, {1}));
        }
        PanelReplay together(rows);
        for (const Lineup& lineup : {Lineup{"vote", {2, 0, 1}}, Lineup{"cascade", {0, 1, 2}}}) {
            const Showing all = together.play(lineup);
            int calls = 0;
            for (std::size_t task = 0; task < rows.size(); ++task) {
                const Showing alone = PanelReplay(std::span(rows).subspan(task, 1)).play(lineup);
                QCOMPARE(alone.right.front(), all.right[task]);
                calls += alone.calls;
            }
            QCOMPARE(all.calls, calls);
        }
    }

    void findsAVoteThatIsBetter() {
        const auto twoTogether = [](int task, int model) { return task % 7 == model ? "W" : "R"; };
        const Tuning tuning = tune(madeSheet(300, {{1}, {1}, {1}}, twoTogether)).value();
        QCOMPARE(tuning.claim, Claim::Better);
        QCOMPARE(tuning.finalists[tuning.recommended].reported.score(), 1.0);
        QCOMPARE(tuning.finalists[tuning.recommended].reported.tasks(), 150);
    }

    void findsACascadeThatIsCheaper() {
        const Tuning tuning = tune(madeSheet(300, {{100}, {1}, {1}}, oneStrongModel)).value();
        const Finalist& chosen = tuning.finalists[tuning.recommended];
        QCOMPARE(tuning.claim, Claim::Cheaper);
        QCOMPARE(chosen.lineup.strategy, "cascade");
        QCOMPARE(chosen.lineup.models.back(), 0);
        QCOMPARE(chosen.reported.cost.dollars, 2 * 150 + 100.0 * (chosen.reported.calls - 2 * 150));
    }

    void anAssumedPriceProvesNoSaving() {
        for (const std::vector<Cost>& costs : {std::vector<Cost>{{100, 1}, {1}, {1}}, {{100}, {1, 1}, {1}}}) {
            const Tuning tuning = tune(madeSheet(300, costs, oneStrongModel)).value();
            QCOMPARE(tuning.claim, Claim::None);
            QVERIFY(tuningTables(tuning).front().rows.back().back().contains("assumed"));
        }
    }

    void saysHowManyMoreTasksWouldSettleIt() {
        const Tuning few = tune(madeSheet(30, {{1}, {1}, {1}}, wrongInTurn)).value();
        QCOMPARE(few.claim, Claim::None);
        QVERIFY(!few.open.empty());
        QCOMPARE(tune(madeSheet(30 + few.open.front().moreTasks, {{1}, {1}, {1}}, wrongInTurn))->claim, Claim::Better);
    }

    /// Every answer is a toss between the same two, so no panel can gain.
    void claimsNoGainFromNoise() {
        constexpr int trials = 200;
        int claims = 0;
        int luckyPanels = 0;
        for (unsigned seed = 0; seed < trials; ++seed) {
            std::mt19937 random(seed);
            const auto toss = [&](int, int) { return random() % 2 == 0 ? "R" : "W"; };
            const Tuning tuning = tune(madeSheet(200, std::vector<Cost>(6, {1}), toss), seed).value();
            claims += tuning.claim == Claim::None ? 0 : 1;
            luckyPanels += tuning.finalists.back().choosing.correct > tuning.finalists.front().choosing.correct ? 1 : 0;
        }
        qInfo("False claims: %d of %d. A panel led on the choosing half in %d.", claims, trials, luckyPanels);
        QCOMPARE_GT(luckyPanels, trials / 4);
        QCOMPARE_LE(claims, trials / 100);
    }

    void theOrderOfTasksAndModelsDoesNotMatter() {
        AnswerSheet sheet = madeSheet(101, {{1}, {1}, {1}, {1}}, wrongInTurn);
        const std::string report = writeJson(tuningToJson(tune(sheet).value()));
        std::ranges::reverse(sheet.rows);
        std::ranges::reverse(sheet.models);
        for (SheetRow& row : sheet.rows)
            std::ranges::reverse(row.answers);
        QCOMPARE(writeJson(tuningToJson(tune(sheet).value())), report);
        QVERIFY(writeJson(tuningToJson(tune(sheet, 1).value())) != report);
    }

    void missingAnswersAreLeftOutAndNamed() {
        AnswerSheet sheet = madeSheet(42, {{1}, {1}, {1}}, wrongInTurn);
        for (std::size_t task = 0; task < 30; ++task)
            sheet.rows[task].answers[task < 2 ? 2 : 1].reset();
        const Tuning tuning = tune(sheet).value();
        QCOMPARE(tuning.models, (std::vector<std::string>{"m0", "m2"}));
        QCOMPARE(tuning.finalists.front().reported.tasks(), 20);
        QVERIFY(tuning.warnings.at(0).contains("m1 is left out"));
        QVERIFY(tuning.warnings.at(1).contains("2 of 42 (m2 lacks 2)"));
        QVERIFY(tune(madeSheet(19, {{1}, {1}}, wrongInTurn)).error().message.contains("at least 20 tasks"));
        QVERIFY(tune(madeSheet(50, {Cost{1}}, wrongInTurn)).error().message.contains("only m0"));
        QVERIFY(
            tune(madeSheet(50, {{1}, {1}}, [](int, int) { return "W"; })).error().message.contains("any task right"));
    }

    void aRecordedAnswerIsGradedByItsFinalAnswer_data() {
        QTest::addColumn<QString>("columns");
        QTest::addColumn<QString>("text");
        QTest::addColumn<bool>("right");
        const auto field = [](const char* answer) {
            return QString(R"({"reasoning": "So.", "answer": "%1"})").arg(answer);
        };
        QTest::newRow("a field") << R"("expected": "[1, 2]")" << field("[1,2]") << true;
        QTest::newRow("a list") << R"("expected": [1, 2])" << field("[1, 2]") << true;
        QTest::newRow("quotes") << R"("expected": "'ab'")" << field("ab") << true;
        QTest::newRow("case") << R"("expected": "'ab'")" << field("AB") << false;
        QTest::newRow("a unit") << R"("expected": "#### 1800")" << field("$1,800") << true;
        QTest::newRow("a number in a list") << R"("expected": 2)" << field("[2]") << false;
        QTest::newRow("a label") << R"("expected": "Paris")" << "Think.\nAnswer: **Paris**." << true;
        QTest::newRow("a grader") << R"("expected": 3.14, "grader": "number", "tolerance": 0.1)" << field("3.1")
                                  << true;
        QTest::newRow("empty") << R"("expected": "1")" << "" << false;
    }
    void aRecordedAnswerIsGradedByItsFinalAnswer() {
        QFETCH(QString, columns);
        QFETCH(QString, text);
        QFETCH(bool, right);
        const QString quoted = QString::fromStdString(writeJson(json::value(text.toStdString())));
        const auto sheet =
            sheetOfLines(QString(R"({"prompt": "?", %1, "answers": {"a": {"text": %2}}})").arg(columns, quoted));
        QCOMPARE(sheet.value().rows.at(0).answers.at(0).value().correct, right);
    }

    void aBadRowIsNamed_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("message");
        QTest::newRow("cut off") << R"({"prompt": )" << "one JSON object";
        QTest::newRow("no answers") << R"({"prompt": "?"})" << "“answers” must";
        QTest::newRow("no prompt") << R"({"answers": {}})" << "“prompt” is missing";
        QTest::newRow("no text") << R"({"prompt": "?", "answers": {"a": {"reply": "1"}}})" << "needs a “text”";
        QTest::newRow("no expected") << R"({"prompt": "?", "answers": {"a": "1"}})" << "“expected” is missing";
        QTest::newRow("correct") << R"({"prompt": "?", "answers": {"a": {"text": "", "correct": "no"}}})" << "or false";
        QTest::newRow("cost") << R"({"prompt": "?", "cost": -1, "answers": {"a": "1"}})" << "US dollars";
        QTest::newRow("rubric") << R"({"prompt": "?", "grader": "rubric", "expected": "x", "answers": {"a": "1"}})"
                                << "needs “correct”";
    }
    void aBadRowIsNamed() {
        QFETCH(QString, line);
        QFETCH(QString, message);
        const auto sheet =
            sheetOfLines(R"({"prompt": "?", "expected": 1, "answers": {"a": "1"}})" + ("\r\n\r\n" + line));
        QVERIFY(!sheet);
        QVERIFY(sheet.error().message.starts_with("f.jsonl, line 3: "));
        QVERIFY2(sheet.error().message.contains(message.toStdString()), sheet.error().message.c_str());
    }

    void recordedAnswersArePriced() {
        const auto sheet = sheetOfLines(R"({"prompt": "12345678", "expected": 1, "cost": {"b": 0.5}, "answers": )"
                                        R"({"a": {"text": "1", "cost": 2}, "b": "1", "c": "1", "d": null, )"
                                        R"("gemini-1.5-pro-exp-0827": "1234"}})");
        const auto& answers = sheet.value().rows.at(0).answers;
        QCOMPARE(answers.at(0)->cost, Cost{2});
        QCOMPARE(answers.at(1)->cost, Cost{0.5});
        QCOMPARE(answers.at(2)->cost.unpricedCalls, 1);
        QVERIFY(!answers.at(3));
        QCOMPARE(answers.at(4)->cost.dollars * 1e6, 2 * 1.25 + 5);

        Settings settings = defaultSettings();
        settings.models["relay/gpt-4o"].price = Price{1, 2};
        QCOMPARE(describeRecordedModel("gpt-4o-2024-08-06", settings).price.value().output, 2.0);
        QCOMPARE(describeRecordedModel("gpt-4o-mini-2024-07-18", settings).price.value().output, 0.6);
        QCOMPARE(describeRecordedModel("gemini-1.5-flash-8b-001", settings).price.value().output, 0.15);
    }

    void modelsAreMatchedByName() {
        const std::vector<std::string> names{"a/gpt-4o-2024-08-06", "a/gpt-4o-mini", "a/x", "b/x", "b/big-sonnet"};
        const auto match = [&](const char* wanted, Matching how) {
            return matchModel(wanted, names, how).value_or("");
        };
        QCOMPARE(match("GPT-4o", Matching::SameModel), "a/gpt-4o-2024-08-06");
        QCOMPARE(match("gpt-4o-mini-2024-07-18", Matching::SameModel), "a/gpt-4o-mini");
        QCOMPARE(match("gpt-4o-2024-05-13", Matching::SameModel), "");
        QCOMPARE(match("b/gpt-4o-mini", Matching::SameModel), "");
        QCOMPARE(match("sonnet", Matching::SameModel), "");
        QCOMPARE(match("sonnet", Matching::AnyPart), "b/big-sonnet");
        QVERIFY(matchModel("x", names, Matching::AnyPart).error().message.contains("a/x, b/x"));
    }

    void onlyServedModelsAreSaved() {
        const Tuning tuning = tune(madeSheet(100, {{1}, {1}, {1}}, oneStrongModel)).value();
        const TunedSettings tuned = tunedSettings(tuning, {"p/m0", "p/m1"}, defaultSettings()).value();
        QCOMPARE(writeJson(tuned.panel), R"({"strategy":"solo","judge":"p/m0"})");
        QCOMPARE(tuned.strengths.size(), 2);
        QCOMPARE(std::lround(tuned.strengths.at("p/m0") - tuned.strengths.at("p/m1")), 18);
        QVERIFY(tunedSettings(tuning, {"p/m1", "p/m2"}, defaultSettings()).error().message.contains("“m0”"));
    }

    void namesStayTextOnThePage() {
        AnswerSheet sheet = madeSheet(300, {{100}, {1}, {1}}, oneStrongModel);
        sheet.models.front() = "<script>";
        const std::string page = reportPage(summaryOf(tune(sheet).value(), "<iframe>"));
        QVERIFY(page.contains("&lt;script&gt;") && page.contains("<circle"));
        QVERIFY(!page.contains("<script") && !page.contains("<iframe"));
    }
};

FUSION_TEST(TuningTest)

} // namespace fusion

#include "tuning_test.moc"
