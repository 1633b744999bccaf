#include "core/storage/private_files.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"
#include "tests/ui/scripted_coder.h"
#include "ui/runs/runs_page.h"
#include "ui/transcript/fold_out.h"

#include <QAbstractItemModelTester>
#include <QFileDialog>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTest>

namespace fusion {
namespace {

TranscriptView& transcriptOf(const WindowRig& rig) {
    return *rig.window().findChild<TranscriptView*>();
}

QStringList linesIn(const WindowRig& rig) {
    QStringList lines;
    for (int row = 0; row < transcriptOf(rig).topLevelItemCount(); ++row)
        lines << transcriptOf(rig).topLevelItem(row)->text(0);
    return lines;
}

void clickLine(const WindowRig& rig, int row) {
    TranscriptView& view = transcriptOf(rig);
    view.scrollToItem(view.topLevelItem(row));
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualItemRect(view.topLevelItem(row)).center());
}

void openTurnTab(const WindowRig& rig, const QString& title) {
    auto* tabs = rig.window().findChild<TurnTabs*>()->findChild<QTabBar*>();
    for (int tab = 0; tab < tabs->count(); ++tab) {
        if (tabs->tabText(tab) == title)
            return QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tab).center());
    }
    QFAIL(qPrintable("No tab is named " + title));
}

/// As in "shop $2.00(Mend it $2.00(Mend it))".
QString listBelow(const RunListModel& model, const QModelIndex& parent = {}) {
    QStringList rows;
    for (int row = 0; row < model.rowCount(parent); ++row) {
        const QModelIndex index = model.index(row, 0, parent);
        rows << index.data().toString().section(" · ", -1);
        if (model.hasChildren(index))
            rows.last() +=
                ' ' + index.data(Qt::AccessibleDescriptionRole).toString() + '(' + listBelow(model, index) + ')';
    }
    return rows.join(", ");
}

void playReviewedTurn(WindowRig& rig) {
    rig.provider.onCall([](FakeCall& call) { call.answer("APPROVE"); });
    rig.provider.onCall("critic", [](FakeCall& call) { call.answer("OBJECT\n\nIt is off by one."); });
    ScriptedCoder(rig, "/home/shop", "one")
        .play("Debug the loop", {ScriptedCoder::read("/home/shop/src/a.cpp", "<b>int</b> main"),
                                 ScriptedCoder::edit("src/a.cpp", "i < 0", "i <= n"),
                                 ScriptedCoder::edit("src/a.cpp", "i < 0", "i < n"),
                                 ScriptedCoder::run("make", "Exit code 2\n\x1b[31mNo rule\x1b[0m"),
                                 {.text = "It **loops** now."}});
}

} // namespace

/// The Runs page over a coding agent's work.
class TranscriptTest : public QObject {
    Q_OBJECT

private slots:
    void tellsATurn();
    void aFailedStepFailsItsTurn();
    void exportsEveryStep();
    void groupsTurnsAndAddsUpTheirCosts();
    void hidesEvaluationsUntilAsked();
    void readsOnlyTheStepsInSight();
    void worksFromTheKeyboard();
    void makesRoom();
    void fitsAScreenAt200Percent();
};

#ifndef Q_MOC_RUN
void TranscriptTest::tellsATurn() {
    WindowRig rig(ScriptedCoder::settings());
    playReviewedTurn(rig);
    for (const bool restarted : {false, true}) {
        QTRY_COMPARE(linesIn(rig), (QStringList{"Debug the loop", "Read src/a.cpp",
                                                "The panel reviewed the edit: 1 of 3 objected, and it was changed",
                                                "Edited src/a.cpp", "Ran make: failed", "Answer"}));
        if (restarted)
            QTRY_VERIFY(rig.find<StageButton>("Revision"));
        clickLine(rig, 1);
        QTRY_COMPARE(rig.shownText("Read src/a.cpp"), "<b>int</b> main");
        transcriptOf(rig).scrollToBottom();
        QTRY_VERIFY(
            (transcriptOf(rig).scrollToBottom(), rig.shownText("What the model wrote").trimmed() == "It loops now."));

        openTurnTab(rig, "Panel (1)");
        QTRY_COMPARE(rig.shownText("Before the review"), "src/a.cpp\n- i < 0\n+ i <= n");
        QTRY_COMPARE(rig.shownText("After the review"), "src/a.cpp\n- i < 0\n+ i < n");
        QTRY_VERIFY(rig.shownText("Transcript").contains("It is off by one."));
        openTurnTab(rig, "Changes (1)");
        QTRY_COMPARE(rig.shownText("The change"), "- i < 0\n+ i < n");
        openTurnTab(rig, "Failures (1)");
        QTRY_COMPARE(rig.shownText("The result"), "Exit code 2\nNo rule");
        QCOMPARE(rig.find<QTextEdit>("The result")->textCursor().selectionEnd(), 0);
        clickLine(rig, 0);
        QTRY_COMPARE(rig.window().findChild<RunView*>()->run()->origin.step, 2);
        openTurnTab(rig, "Step 3");
        QTRY_VERIFY(rig.shownText("Tool calls").contains("make"));

        QSignalSpy questioned(&rig.window().runs(), &RunsPage::panelQuestioned);
        rig.click("This should not have had a panel");
        QTRY_COMPARE(questioned.size(), 1);
        QCOMPARE(questioned[0][0].value<std::string>(), resultOf(rig.link->turns({})).at(0).first.id);
        QCOMPARE(questioned[0][1], "Debug the loop");
        QCOMPARE(rig.window().currentPage(), Page::Settings);
        rig.stop();
        rig.start();
    }
}

void TranscriptTest::aFailedStepFailsItsTurn() {
    WindowRig rig(ScriptedCoder::settings());
    const auto& model = *rig.window().findChild<RunListModel*>();
    ScriptedCoder client(rig, "shop", "one");
    client.play("Say hi", {{.text = "Hi."}});
    client.play("Mend it", {ScriptedCoder::run("ls", "a"), {.refusal = "Not allowed"}, {.refusal = "Not allowed"}});
    QTRY_COMPARE(linesIn(rig), (QStringList{"Mend it", "Ran ls", "The request failed 2 times"}));
    QTRY_VERIFY(rig.shownText("Error").contains("Not allowed"));
    QVERIFY(rig.shownText().contains("Step 3 failed."));
    QCOMPARE(model.newestTurn()->turn.status, RunStatus::Failed);
    rig.window().findChild<RunFilters*>()->findChildren<QComboBox*>().last()->setCurrentText("Failed");
    QTRY_COMPARE(model.turnCount(), 1);
    QCOMPARE(model.newestTurn()->turn.first.title, "Mend it");
}

void TranscriptTest::exportsEveryStep() {
    WindowRig rig(ScriptedCoder::settings());
    playReviewedTurn(rig);
    QTRY_COMPARE(linesIn(rig).value(5), "Answer");
    rig.click("Export as Markdown");
    QTRY_VERIFY(rig.window().findChild<QFileDialog*>());
    auto* dialog = rig.window().findChild<QFileDialog*>();
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(rig.folder.filePath("turn"));
    static_cast<QDialog*>(dialog)->accept();
    QTRY_VERIFY(rig.shownText().contains("Saved as"));
    const std::string exported = readFile(rig.folder.filePath("turn.md")).value();
    std::size_t place = 0;
    for (const char* part :
         {"# Debug the loop", "`Read src/a.cpp`", "```\n<b>int</b> main\n```", "+i <= n", "off by one", "+i < n",
          "`Ran make: failed`", "No rule", "## Step 4", "It **loops** now."}) {
        place = exported.find(part, place);
        QVERIFY2(place != std::string::npos, part);
    }
}

void TranscriptTest::groupsTurnsAndAddsUpTheirCosts() {
    WindowRig rig(ScriptedCoder::settings({{"input", 50}, {"cached_input", 50}, {"output", 0}}));
    const QAbstractItemModelTester tester(rig.window().findChild<RunListModel*>());
    ScriptedCoder(rig, "", "one").play("Title", {{.text = "Done."}});
    ScriptedCoder first(rig, "/home/shop", "one");
    first.play("A", {ScriptedCoder::run("ls", "a"), {.text = "Done."}});
    first.play("B", {{.text = "Done."}});
    ScriptedCoder(rig, "/home/shop", "two").play("C", {{.text = "Done."}});
    ScriptedCoder(rig, "博客", "").play("D", {{.text = "Done."}});
    for (int start = 0; start < 2; ++start) {
        QTRY_COMPARE(listBelow(*rig.window().findChild<RunListModel*>()),
                     "博客 $1.00(D), shop $5.00(C $1.00(C), Title $4.00(B, A, Title))");
        rig.stop();
        rig.start();
    }
}

void TranscriptTest::hidesEvaluationsUntilAsked() {
    WindowRig rig(ScriptedCoder::settings());
    const auto& model = *rig.window().findChild<RunListModel*>();
    rig.chat(chatBody("fusion-single", "Mine")).wait();
    rig.link->ask("A task", "fusion-single", evaluationClient);
    QTRY_COMPARE(resultOf(rig.link->turns({.status = RunStatus::Succeeded})).size(), 2U);
    QTRY_COMPARE(model.turnCount(), 1);
    QCOMPARE(rig.window().findChild<RunView*>()->run()->origin.question, "Mine");
    rig.click("Show the runs of evaluations");
    QTRY_COMPARE(model.turnCount(), 2);
    QCOMPARE(model.index(0, 0).data(), "Evaluations");
}

void TranscriptTest::readsOnlyTheStepsInSight() {
    WindowRig rig(ScriptedCoder::settings());
    std::deque script(40, ScriptedCoder::edit("a.txt", "1\n2\n3", "4\n5\n6"));
    script.push_back({.text = "Done."});
    ScriptedCoder(rig, "shop", "one").play("Count", script);
    QTRY_COMPARE(rig.shownText("What the model wrote").trimmed(), "Done.");
    rig.stop();
    rig.start();
    QTRY_COMPARE(linesIn(rig).size(), 42);
    QTRY_VERIFY(rig.shownText("The change").contains("+ 6"));
    QCOMPARE_LT(transcriptOf(rig).findChildren<FoldOut*>().size(), 15);
}

void TranscriptTest::worksFromTheKeyboard() {
    WindowRig rig(ScriptedCoder::settings());
    playReviewedTurn(rig);
    QTRY_COMPARE(linesIn(rig).value(5), "Answer");
    TranscriptView& view = transcriptOf(rig);
    view.setFocus();
    for (const Qt::Key key : {Qt::Key_Home, Qt::Key_Down, Qt::Key_Right})
        QTest::keyClick(&view, key);
    QTRY_COMPARE(rig.shownText("Read src/a.cpp"), "<b>int</b> main");
    QTest::keyClick(&view, Qt::Key_Down);
    QTRY_VERIFY(rig.find<StageButton>("Revision"));
    QTest::keyClick(&view, Qt::Key_Space);
    QVERIFY(!view.topLevelItem(2)->isExpanded());
}

void TranscriptTest::makesRoom() {
    WindowRig rig(ScriptedCoder::settings());
    rig.ask("Design a cache");
    QTRY_VERIFY(rig.shownText("Answer").contains("Answer from judge."));
    for (QWidget* pane : QWidgetList{rig.find<WorkerPane>("Critic"), rig.window().findChild<AnswerCard*>()}) {
        for (QToolButton* button : pane->findChildren<QToolButton*>()) {
            if (button->accessibleName() == "Fill the window")
                button->click();
        }
        QTRY_COMPARE(pane->size(), rig.window().runs().size() - QSize(28, 24));
        QTest::keyClick(&rig.window(), Qt::Key_Escape);
        QTRY_VERIFY(rig.find<RunTree>("Runs") && rig.find<WorkerPane>("Architect"));
    }

    rig.click("Fold the pipeline to one line");
    QTRY_COMPARE_LT(rig.window().findChild<PipelineCard*>()->height(), 40);
    QSplitterHandle* handle = qobject_cast<QSplitter*>(rig.window().findChild<RunList*>()->parent())->handle(1);
    QTest::mousePress(handle, Qt::LeftButton, {}, {1, 50});
    QTest::mouseMove(handle, {101, 50});
    QTest::mouseRelease(handle, Qt::LeftButton, {}, {1, 50});
    const int width = rig.window().findChild<RunList*>()->width();
    QCOMPARE_GT(width, 18 * rig.window().fontMetrics().height() + 50);
    rig.stop();
    rig.start();
    QTRY_VERIFY(rig.find<QToolButton>("Unfold the pipeline"));
    QTRY_COMPARE(rig.window().findChild<RunList*>()->width(), width);
}

void TranscriptTest::fitsAScreenAt200Percent() {
    WindowRig rig(ScriptedCoder::settings());
    playReviewedTurn(rig);
    QTRY_COMPARE(linesIn(rig).value(5), "Answer");
    rig.window().setFixedSize(960, 500);
    QTRY_VERIFY(rig.find<QToolButton>("Unfold the pipeline"));
    QTRY_COMPARE_GT(transcriptOf(rig).height(), 200);
    rig.click("Unfold the pipeline");
    const RunsPage& page = rig.window().runs();
    QTRY_COMPARE(page.minimumSizeHint().boundedTo(page.size()), page.minimumSizeHint());
}
#endif

FUSION_TEST(TranscriptTest)

} // namespace fusion

#include "transcript_test.moc"
