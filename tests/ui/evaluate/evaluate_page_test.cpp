#include "core/storage/private_files.h"
#include "tests/runner/test_runner.h"
#include "tests/ui/window_rig.h"
#include "ui/evaluate/answer_grid.h"
#include "ui/evaluate/evaluate_page.h"
#include "ui/markdown/markdown_view.h"
#include "ui/runs/answer_card.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QLineEdit>
#include <QTabBar>
#include <QTest>

namespace fusion {

class EvaluatePageTest : public QObject {
    Q_OBJECT

    static void chooseTasks(const WindowRig& rig, std::string_view content) {
        writeRecordFile(rig.folder.filePath("tasks.csv"), content).value();
        rig.window().showPage(Page::Evaluate);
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
        QVERIFY(rig.shownText("Report").contains("2 / 2") && rig.shownText("Report").contains("no clear difference"));

        rig.click("Export HTML…");
        auto* dialog = rig.window().findChild<QFileDialog*>();
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(rig.folder.filePath("report"));
        static_cast<QDialog*>(dialog)->accept();
        QTRY_VERIFY(readFile(rig.folder.filePath("report.html")).value_or("").contains("Second?"));

        rig.window().findChild<EvaluatePage*>()->findChild<QTabBar*>()->setCurrentIndex(1);
        const auto* grid = rig.find<AnswerGrid>("Answers");
        QCOMPARE(grid->item(1, 1)->text(), "correct");
        QCOMPARE(grid->item(1, 2)->text(), "wrong");
        QTest::mouseClick(grid->viewport(), Qt::LeftButton, {}, grid->visualItemRect(grid->item(1, 2)).center());
        QCOMPARE(rig.window().currentPage(), Page::Runs);
        QTRY_VERIFY(rig.shownText().contains("Second?") && rig.shownText().contains("<b>No</b>"));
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
        rig.window().showPage(Page::Evaluate);
        QVERIFY(rig.shownText().contains(
            "fusion 2, the model alone 1, the same 0. That is no clear difference. Fusion cost $0 more"));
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
