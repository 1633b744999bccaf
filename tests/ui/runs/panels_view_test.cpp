#include "tests/runner/test_runner.h"
#include "tests/ui/window_rig.h"
#include "ui/runs/run_markdown.h"
#include "ui/runs/runs_page.h"

#include <QTest>

namespace fusion {
namespace {

constexpr std::string_view ownPanels = R"({
    "roles": {"安全": {"model": "fake/spare", "prompt": "Look for holes."}},
    "panels": {
        "vote": {"strategy": "vote", "workers": ["fake/architect", "fake/implementer", "fake/critic"], "judge": "judge"},
        "eight": {"strategy": "advise", "workers": ["安全", "critic", "auto", "auto", "auto", "auto", "auto", "auto"]}}})";

QString statusOf(const WindowRig& rig, const QString& stage) {
    const StageButton* button = rig.find<StageButton>(stage);
    return button ? button->face().status.section(" · ", 0, 0) : QString();
}

const Run& shownRun(const WindowRig& rig) {
    return *rig.window().findChild<RunView*>()->run();
}

} // namespace

/// The Runs page with votes, reviews and the user's own panels.
class PanelsViewTest : public QObject {
    Q_OBJECT

private slots:
    void aThirdVoterSettlesADisagreement() {
        WindowRig rig(ownPanels);
        rig.provider.hold();
        rig.window().runs().ask("What is 6 times 7?", "fusion-vote");
        rig.callTo("architect").answer("Answer: 41");
        FakeCall& second = rig.callTo("implementer").text("Six sevens.\n");
        QTRY_VERIFY(rig.shownText("Worker 2").contains("Six sevens."));
        QCOMPARE(statusOf(rig, "Worker 3"), "Waiting");
        QVERIFY(!rig.find<WorkerPane>("Worker 3"));

        second.answer("Answer: 42");
        FakeCall& third = rig.callTo("critic").text("I count.\n");
        QTRY_VERIFY(rig.shownText("Worker 3").contains("I count."));
        QCOMPARE_GT(rig.find<StageButton>("Worker 3")->x(), rig.find<StageButton>("Worker 2")->geometry().right());
        third.answer("Answer: 42");

        for (int start = 0; start < 2; ++start) {
            QTRY_COMPARE(statusOf(rig, "Reply"), "Done");
            QTRY_VERIFY(rig.shownText("Answer").contains("Six sevens."));
            QCOMPARE((QStringList{statusOf(rig, "Worker 1"), statusOf(rig, "Worker 2"), statusOf(rig, "Worker 3"),
                                  statusOf(rig, "Judge")}),
                     (QStringList{"Differs", "Chosen", "Agrees", "Not needed"}));
            QVERIFY(rig.shownText("Worker 1").contains("Other answer · 41"));
            QVERIFY(rig.shownText().contains("agreement 2/3"));
            QVERIFY(RunMarkdown::document(shownRun(rig)).contains("- Agreement: 2/3\n- Reply from: Worker 2\n"));
            rig.stop();
            rig.start();
        }
    }

    void aDraftStaysBesideItsReviewsWhileItIsRevised() {
        WindowRig rig;
        rig.provider.hold();
        rig.window().runs().ask("Write a script", "fusion-review");
        FakeCall& draft = rig.callTo("judge").text("First try");
        QTRY_VERIFY(rig.shownText("Draft").contains("First try"));
        QVERIFY(rig.shownText().contains("The draft is held back"));
        draft.finish();

        rig.callTo("architect").answer("APPROVE");
        rig.callTo("implementer").answer("APPROVE");
        rig.callTo("critic").answer("OBJECT\nIt never stops.");
        FakeCall& revision = rig.callTo("judge", 2).text("Second try");
        QTRY_VERIFY(rig.shownText("Answer").contains("Second try"));
        revision.finish();
        QTRY_COMPARE(statusOf(rig, "Reply"), "Done");
        QCOMPARE(rig.shownText("Answer").trimmed(), "Second try");
        QCOMPARE(statusOf(rig, "Architect"), "Approves");
        QCOMPARE(statusOf(rig, "Critic"), "Objects");
        QCOMPARE(statusOf(rig, "Revision"), "Done");
        QTRY_VERIFY(rig.shownText("Draft").contains("First try"));
        QTRY_VERIFY(rig.shownText("Critic").contains("It never stops."));
        QVERIFY(rig.shownText().contains("1 of 3 objected to the draft"));
    }

    void aVotersToolCallsShowInItsPane() {
        WindowRig rig(ownPanels);
        rig.provider.onCall([](FakeCall& call) { call.toolCall("read", R"({"path": "a.txt"})", "call_1").finish(); });
        rig.chat(chatBody("fusion-vote", "Read it",
                          R"({"tools": [{"type": "function", "function": {"name": "read", "parameters": {}}}]})"))
            .wait();
        auto* tabs = rig.window().findChild<TurnTabs*>()->findChild<QTabBar*>();
        QTRY_VERIFY(tabs->isVisible());
        tabs->setCurrentIndex(tabs->count() - 1);
        QTRY_VERIFY(rig.shownText("Worker 2").contains(R"("path": "a.txt")"));
        QTRY_COMPARE(statusOf(rig, "Worker 3"), "Not needed");
    }

    void eightWorkersAreAllWithinReach() {
        WindowRig rig(ownPanels);
        rig.window().findChild<AskBox*>()->findChild<QComboBox*>()->setCurrentText("fusion-eight");
        rig.ask("Design a cache");
        QTRY_COMPARE(statusOf(rig, "Reply"), "Done");
        QTRY_VERIFY(rig.shownText("安全").contains("Answer from spare."));
        QCOMPARE(rig.window().size(), QSize(1280, 720));

        QStringList stops;
        rig.find<StageButton>("Assigner")->setFocus();
        while (stops.size() < 50 && !stops.contains("Parts of the reply")) {
            QTest::keyClick(rig.window().focusWidget(), Qt::Key_Tab);
            stops << WindowRig::spokenName(*rig.window().focusWidget());
        }
        QCOMPARE(stops.first(13),
                 (QStringList{"安全", "Critic", "Worker 3", "Worker 4", "Worker 5", "Worker 6", "Worker 7", "Worker 8",
                              "Judge", "Reply", "This should not have had a panel", "Fold the pipeline to one line",
                              "安全 · Critic · Worker 3 · Worker 4"}));
        QCOMPARE(stops.count("Worker 4"), 2);
        QTest::keyClick(rig.window().findChild<WorkerRow*>()->findChild<QTabBar*>(), Qt::Key_Right);
        QVERIFY(rig.find<WorkerPane>("Worker 8") && !rig.find<WorkerPane>("Critic"));

        auto* filter = rig.window().findChild<RunList*>()->findChild<QComboBox*>();
        filter->setCurrentText("eight");
        QCOMPARE(filter->currentData(), "fusion-eight");
    }

    void theDemoPlaysEachPanel_data() {
        QTest::addColumn<QString>("button");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("answer");
        QTest::newRow("vote") << "A vote" << "Word for word · agreement 2/3" << "2,400 megabits";
        QTest::newRow("cascade") << "A cascade" << "The judge answered alone" << "eight bits";
        QTest::newRow("review") << "A review" << "1 of 3 objected" << "set -eu";
    }

    void theDemoPlaysEachPanel() {
        QFETCH(QString, button);
        QFETCH(QString, outcome);
        QFETCH(QString, answer);
        WindowRig rig(ownPanels);
        QVERIFY(!rig.find<QPushButton>(button));
        rig.link->startDemo();
        rig.click(button);
        QTRY_COMPARE_WITH_TIMEOUT(statusOf(rig, "Reply"), "Done", 60'000);
        QVERIFY2(rig.shownText().contains(outcome), qPrintable(rig.shownText()));
        QTRY_VERIFY(rig.shownText("Answer").contains(answer));
        for (const std::string& model : roleModels())
            QVERIFY(rig.provider.callsTo(model).empty());
    }

    void theDemoVotesAndReviewsInChinese() {
        WindowRig rig;
        rig.link->startDemo();
        for (const auto& [model, answer] : {std::pair("fusion-vote", "答案：120"), {"fusion-review", "成功后才重启"}}) {
            rig.window().runs().ask("下载需要多久？", model);
            QTRY_VERIFY_WITH_TIMEOUT(rig.shownText("Answer").contains(answer), 60'000);
            QTRY_COMPARE_WITH_TIMEOUT(statusOf(rig, "Reply"), "Done", 60'000);
            QCOMPARE(shownRun(rig).rounds.size(), shownRun(rig).agreement ? 2U : 3U);
            QVERIFY(shownRun(rig)
                        .seat(shownRun(rig).rounds.at(1).seats.back())
                        ->text.contains(shownRun(rig).agreement ? "最终答案" : "删除更新包"));
        }
    }
};

FUSION_TEST(PanelsViewTest)

} // namespace fusion

#include "panels_view_test.moc"
