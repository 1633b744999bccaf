#include "core/eval/kept_reports.h"
#include "core/storage/private_files.h"
#include "tests/runner/test_runner.h"
#include "tests/ui/window_rig.h"
#include "ui/evaluate/answer_grid.h"
#include "ui/evaluate/evaluate_page.h"
#include "ui/markdown/markdown_view.h"
#include "ui/runs/answer_card.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTabBar>
#include <QTest>
#include <QThreadPool>

namespace fusion {

class EvaluatePageTest : public QObject {
    Q_OBJECT

    /// Qt gives a tab bar or a combo box the name of what is chosen in it.
    template <typename Widget>
    static Widget* named(const WindowRig& rig, const QString& name) {
        const auto all = rig.window().findChild<EvaluatePage*>()->findChildren<Widget*>();
        return *std::ranges::find(all, name, &QWidget::accessibleName);
    }

    static void showTab(const WindowRig& rig, EvaluatePage::Tab tab) {
        rig.window().showPage(Page::Evaluate);
        named<QTabBar>(rig, "Evaluate")->setCurrentIndex(tab);
    }

    static void chooseTasks(const WindowRig& rig, std::string_view content,
                            EvaluatePage::Tab tab = EvaluatePage::CompareTab) {
        writeRecordFile(rig.folder.filePath("tasks.csv"), content).value();
        showTab(rig, tab);
        rig.find<QLineEdit>("Tasks")->setText(rig.folder.filePath("tasks.csv"));
        rig.click("Estimate");
    }

private slots:
    void estimatesRunsReportsAndOpensACellsRun() {
        WindowRig rig;
        rig.provider.onCall(
            "judge", [](FakeCall& call) { call.answer(call.rawBody.contains("from critic") ? "Yes" : "<b>No</b>"); });
        chooseTasks(rig, "Prompt;Grader;Expected\nFirst?;exact;yes\nSecond?;exact;yes\n");
        QTRY_VERIFY(rig.shownText().contains("Tasks: 2. Calls: 18."));
        QCOMPARE(rig.provider.calls().size(), 0);
        rig.click("Start");
        QTRY_VERIFY(rig.shownText().contains("6 of 6 answers, 18 calls"));
        QTRY_VERIFY(rig.shownText("Report").startsWith("There is no clear difference between fusion-fast (100%)"));
        QVERIFY(rig.shownText("Report").contains("2 / 2"));
        QVERIFY(
            rig.find<QWidget>("Score against cost")->accessibleDescription().contains("judge-alone: 0% · calls: 1"));

        rig.stop();
        rig.start();
        showTab(rig, EvaluatePage::KeptTab);
        QTRY_VERIFY(rig.shownText("Report").contains("2 / 2"));

        rig.click("Export HTML…");
        auto* dialog = rig.window().findChild<QFileDialog*>();
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(rig.folder.filePath("report"));
        static_cast<QDialog*>(dialog)->accept();
        QTRY_VERIFY(readFile(rig.folder.filePath("report.html")).value_or("").contains("Second?"));

        named<QTabBar>(rig, "Results")->setCurrentIndex(1);
        const auto* grid = rig.find<AnswerGrid>("Answers");
        QCOMPARE(grid->item(1, 1)->text(), "correct");
        QCOMPARE(grid->item(1, 2)->text(), "wrong");
        QTest::mouseClick(grid->viewport(), Qt::LeftButton, {}, grid->visualItemRect(grid->item(1, 2)).center());
        QCOMPARE(rig.window().currentPage(), Page::Runs);
        QTRY_VERIFY(rig.shownText().contains("Second?") && rig.shownText().contains("<b>No</b>"));
    }

    void anEstimateAboveTheCapIsAWarningUntilTheCapIsRaised() {
        WindowRig rig;
        showTab(rig, EvaluatePage::CompareTab);
        rig.find<QDoubleSpinBox>("Spending cap")->setValue(0.01);
        chooseTasks(rig, "prompt,grader,expected\nFirst?,exact,yes\nSecond?,exact,yes\n");
        QTRY_VERIFY(rig.shownText().contains("The cap is likely to stop it early"));
        rig.find<QDoubleSpinBox>("Spending cap")->setValue(100);
        rig.click("Estimate");
        QTRY_VERIFY(rig.shownText().contains("Spending cap: $100"));
        QVERIFY(!rig.shownText().contains("The cap is likely"));
    }

    void aBadLineOrAnEditStopsItBeforeItSpends() {
        WindowRig rig;
        chooseTasks(rig, "prompt,grader,expected\nFirst?,guess,yes\n");
        QVERIFY(rig.shownText().contains("line 2: There is no grader “guess”"));
        chooseTasks(rig, "prompt,grader,expected\nFirst?,exact,yes\n");
        QTRY_VERIFY(rig.find<QAbstractButton>("Start"));
        rig.find<QLineEdit>("Arms")->setText("fusion-single");
        QVERIFY(!rig.find<QAbstractButton>("Start"));

        rig.provider.hold();
        rig.click("Estimate");
        rig.click("Start");
        const FakeCall& call = rig.callTo("single");
        rig.click("Stop");
        QTRY_VERIFY(call.hungUp);
        QVERIFY(rig.shownText().contains("Evaluate the file again to go on"));
    }

    void aComparisonIsBlindUntilThePickAndIsTallied() {
        WindowRig rig(R"({"provider": {"preset": "llama.cpp"}})");
        rig.provider.onCall("judge", [](FakeCall& call) {
            call.answer(call.rawBody.contains("<panel_advice>") ? "Together" : "Apart");
        });
        for (const QString& wanted : QStringList{"Together", "Together", "Apart"}) {
            rig.ask("Design a cache");
            rig.click("Compare");
            QTRY_VERIFY(rig.find<MarkdownView>("Answer A"));
            QVERIFY(rig.provider.lastCall().rawBody.contains("### Final plan"));
            QVERIFY(!rig.shownText().contains("Fused ·"));
            rig.click(rig.find<MarkdownView>("Answer A")->sourceText() == wanted ? "A is better" : "B is better");
            QVERIFY(rig.shownText().contains("Fused · $0") && rig.shownText().contains("fake/judge alone"));
            rig.click("Back to the run");
        }
        QCOMPARE(rig.provider.calls().size(), 15);
        rig.stop();
        rig.start();
        showTab(rig, EvaluatePage::BlindTab);
        QVERIFY(rig.shownText().contains(
            "fusion 2, the model alone 1, the same 0. That is no clear difference. Fusion cost $0 more"));
    }

    void columnsAGraderAndALimitCanBeChosen() {
        WindowRig rig;
        chooseTasks(rig, "Ask,Key\nFirst?,judge\nSecond?,judge\nThird?,judge\n");
        QVERIFY(rig.shownText().contains("The columns are Ask, Key"));
        QTRY_COMPARE(named<QComboBox>(rig, "Prompt column")->count(), 3);
        QTest::keyClicks(named<QComboBox>(rig, "Prompt column"), "Ask");
        QTest::keyClicks(named<QComboBox>(rig, "Expected column"), "Key");
        QTest::keyClicks(named<QComboBox>(rig, "Grader"), "Con");
        named<QSpinBox>(rig, "Limit")->setValue(2);
        rig.click("Estimate");
        QTRY_VERIFY(rig.shownText().contains("A sample of 2 of the 3 tasks"));
        rig.click("Start");
        QTRY_VERIFY(rig.shownText("Report").contains("(100%)"));

        rig.click("Delete the report");
        rig.click("Delete");
        QTRY_VERIFY(rig.shownText().contains("Nothing evaluated yet"));
        QVERIFY(keptReports(rig.options().dataFolder).empty());
    }

    void aHiddenReportIsKeptAndNotDrawn() {
        WindowRig rig;
        rig.provider.hold();
        chooseTasks(rig, "question,answer\nFirst?,1\n");
        rig.find<QLineEdit>("Arms")->setText("fusion-single");
        rig.click("Estimate");
        rig.click("Start");
        const QWidget* plot = rig.find<QWidget>("Score against cost");
        rig.window().showPage(Page::Usage);
        rig.callTo("single").answer("1");
        QTRY_COMPARE(keptReports(rig.options().dataFolder).size(), 1);
        QThreadPool::globalInstance()->waitForDone();
        QCoreApplication::processEvents();
        QCOMPARE(plot->accessibleDescription(), "fusion-single: No graded answer");
        rig.window().showPage(Page::Evaluate);
        QTRY_VERIFY(plot->accessibleDescription().contains("100%"));
    }

    void aTuningIsSavedAsAPanel_data() {
        QTest::addColumn<bool>("recorded");
        QTest::newRow("by asking") << false;
        QTest::newRow("on recorded answers") << true;
    }
    void aTuningIsSavedAsAPanel() {
        QFETCH(const bool, recorded);
        WindowRig rig(R"({"logging": {"enabled": false}})");
        rig.provider.onCall([](FakeCall& call) { call.answer(call.model == "judge" ? "1" : "2"); });
        std::string tasks;
        for (int number = 0; number < 20; ++number)
            tasks += std::format(R"({{"question": "Q{}", "answer": 1{}}})"
                                 "\n",
                                 number, recorded ? R"(, "answers": {"judge": "1", "critic": "2"})" : "");
        chooseTasks(rig, tasks, EvaluatePage::TuneTab);
        if (!recorded)
            rig.click("Start");
        QTRY_VERIFY_WITH_TIMEOUT(rig.shownText("Report").contains("judge alone."), 60'000);
        QCOMPARE(rig.provider.calls().empty(), recorded);
        rig.find<QLineEdit>("The panel's name")->setText("no good");
        rig.click("Save as panel");
        rig.find<QLineEdit>("The panel's name")->setText("mine");
        QTest::keyClick(rig.find<QLineEdit>("The panel's name"), Qt::Key_Return);
        QTRY_VERIFY(rig.shownText().contains("Clients can now ask for the model fusion-mine"));
        QTRY_COMPARE(rig.link->settings()->panels.back().judge, "fake/judge");
        QVERIFY(!readFile(rig.options().configFile)->contains("no good"));
        rig.click("Save as panel");
        QVERIFY(rig.shownText().contains("Replace it?"));
    }

    void aBlindQuestionShowsNeitherAnswerBeforeTheOther() {
        WindowRig rig(R"({"logging": {"enabled": false}})");
        rig.provider.onCall("judge", [](FakeCall& call) {
            if (call.rawBody.contains("<panel_advice>"))
                call.answer("Together");
        });
        showTab(rig, EvaluatePage::BlindTab);
        auto* question = rig.find<QPlainTextEdit>("A question to ask blind");
        QTest::keyClicks(question, "Why?");
        QTest::keyClick(question, Qt::Key_Return);
        FakeCall& alone = rig.callTo("judge", 2);
        QVERIFY(!rig.shownText().contains("Together") && !rig.find<QAbstractButton>("Ask both")->isEnabled());
        alone.answer("Apart");
        QTRY_VERIFY(rig.find<MarkdownView>("Answer A"));
        rig.click(rig.find<MarkdownView>("Answer A")->sourceText() == "Apart" ? "A is better" : "B is better");
        QVERIFY(rig.shownText().contains("fusion 0, the model alone 1"));
        QCOMPARE(rig.provider.calls().size(), 5);

        const auto refuse = [](FakeCall& call) { call.fail(400, "No such luck"); };
        rig.provider.onCall(refuse);
        rig.provider.onCall("judge", refuse);
        rig.click("Ask both");
        QTRY_VERIFY(rig.shownText().contains("No such luck"));
    }

    void theVerdictIsSortedOnlyIfTheJudgeKeptTheForm() {
        WindowRig rig;
        const auto analyse = [&](const std::string& analysis) {
            rig.provider.onCall("judge", [=](FakeCall& call) {
                call.answer("## Internal analysis\n" + analysis + "\n## Public answer\n### Final plan\nReply to " +
                            std::to_string(analysis.size()));
            });
            rig.ask("Design a cache");
            waitUntil([&] { return rig.shownText().contains("Reply to " + QString::number(analysis.size())); });
            rig.window().findChild<AnswerCard*>()->findChild<QTabBar*>()->setCurrentIndex(AnswerCard::AnalysisTab);
        };
        analyse("**Consensus**\n- <b>LRU</b> of **size** 2**10\n**Disagreements**\n- The critic wants less. Ruling: "
                "Agreed.");
        QVERIFY(rig.find<VerdictView>("Verdict"));
        for (const char* words : {"<b>LRU</b> of size 2**10", "Critic", "Ruling: Agreed.", "The judge named none."})
            QVERIFY2(rig.shownText("Verdict").contains(words), words);
        analyse("They all ramble.");
        QVERIFY(!rig.find<VerdictView>("Verdict"));
        QTRY_VERIFY(rig.shownText().contains("They all ramble."));
    }

    void quittingAsksWhileItRuns() {
        WindowRig rig;
        rig.provider.hold();
        chooseTasks(rig, "prompt,grader,expected\nFirst?,exact,yes\n");
        rig.click("Start");
        rig.shell->quit();
        QVERIFY(rig.shownText().contains("An evaluation is running."));
    }
};

FUSION_TEST(EvaluatePageTest)

} // namespace fusion

#include "evaluate_page_test.moc"
