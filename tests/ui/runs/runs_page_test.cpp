#include "core/storage/private_files.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"
#include "tests/ui/window_rig.h"
#include "ui/gauge/budget_meter.h"
#include "ui/runs/runs_page.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QDesktopServices>
#include <QFileDialog>
#include <QTest>

namespace fusion {

class RunsPageTest : public QObject {
    Q_OBJECT

public slots:
    void noteOpened(const QUrl& url) { opened_ = url.toLocalFile(); }

private slots:
    void init();
    void cleanup() { rig_.reset(); }
    void showsAFusedRunStepByStep();
    void stagesExplainThemselves();
    void drawsNoPanelForASingleRun();
    void keepsAFailedWorkersText();
    void showsAnErrorAsPlainText();
    void cancelsAndRunsAgain();
    void judgesNowWithWhatIsWritten();
    void exportsAndOpensTheFolder();
    void followsTheNewestRunUntilOneIsSelected();
    void searchesAndFiltersAfterARestart();
    void addsUpATurnsSteps_data();
    void addsUpATurnsSteps();
    void workersBecomeTabsWhenNarrow();
    void saysWhyARunCannotBeShown();

private:
    StageState stateOf(const QString& stage) const {
        const StageButton* button = rig_->find<StageButton>(stage);
        return button ? button->face().state : StageState::Waiting;
    }
    RunListModel& list() const { return *rig_->window().findChild<RunListModel*>(); }
    /// These turns are all in one project.
    QModelIndex turnAt(int row) const { return list().index(row, 0, list().index(0, 0)); }
    QStringList titles() const;
    void selectRow(int row) const;
    void openTab(AnswerCard::Tab tab) const;

    std::unique_ptr<WindowRig> rig_;
    QString opened_;
};

#ifndef Q_MOC_RUN
void RunsPageTest::init() {
    rig_ = std::make_unique<WindowRig>(
        R"({"models": {"fake/judge": {"price": {"input": 10, "output": 0, "cached_input": 1}}}})");
}

QStringList RunsPageTest::titles() const {
    QStringList all;
    for (int row = 0; row < list().turnCount(); ++row)
        all << turnAt(row).data().toString();
    return all;
}

void RunsPageTest::selectRow(int row) const {
    auto* tree = rig_->find<RunTree>("Runs");
    QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, tree->visualRect(turnAt(row)).topLeft() + QPoint(40, 12));
}

void RunsPageTest::openTab(AnswerCard::Tab tab) const {
    auto* tabs = rig_->window().findChild<AnswerCard*>()->findChild<QTabBar*>();
    QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tab).center());
}

void RunsPageTest::showsAFusedRunStepByStep() {
    QVERIFY(rig_->shownText().contains("No runs yet"));
    rig_->provider.hold();
    rig_->ask("设计一个 Yocto 系统的 OTA 更新方案");
    for (const QString role : {"Architect", "Implementer", "Critic"}) {
        rig_->callTo(role.toLower().toStdString()).text("**Advice** of the " + role.toStdString());
        QTRY_VERIFY(rig_->shownText(role).contains("Advice of the " + role));
        QCOMPARE(stateOf(role), StageState::Running);
    }
    QCOMPARE(stateOf("Judge"), StageState::Waiting);
    QVERIFY(rig_->find<BudgetMeter>("Calls this hour")->accessibleDescription().contains("3 used, 1 reserved"));

    for (const char* worker : {"architect", "implementer", "critic"})
        rig_->callTo(worker).finish();
    FakeCall& judge = rig_->callTo("judge").text("## Internal analysis\nThey agree.\n");
    QTRY_VERIFY(rig_->shownText("Analysis").contains("They agree."));
    QCOMPARE(stateOf("Critic"), StageState::Done);
    judge.answer("## Public answer\n### Final plan\nUse two slots.");
    QTRY_VERIFY(rig_->shownText("Answer").contains("Use two slots."));
    QTRY_COMPARE(stateOf("Reply"), StageState::Done);
    QVERIFY(!rig_->shownText("Answer").contains("They agree."));

    rig_->click("Copy the text");
    QCOMPARE(QGuiApplication::clipboard()->text(), "### Final plan\nUse two slots.");
    openTab(AnswerCard::RequestTab);
    QTRY_VERIFY(rig_->shownText("Request").contains(R"("model": "fusion-auto")"));
}

void RunsPageTest::stagesExplainThemselves() {
    rig_->ask("🙂 请帮我设计一个缓存");
    QTRY_COMPARE(stateOf("Reply"), StageState::Done);
    rig_->click("Router");
    const QTextDocument* sheet = rig_->window().findChild<FactSheet*>()->document();
    const auto isMarked = [&](const char* text) {
        return sheet->find(text, sheet->characterCount() - 1, QTextDocument::FindBackward).charFormat().background() !=
               QBrush();
    };
    QVERIFY(isMarked("设") && isMarked("计") && !isMarked("我") && !isMarked("一"));

    rig_->click("Assigner");
    const QTreeWidgetItem* architect = rig_->find<ScoreTable>("Scores")->topLevelItem(0);
    QCOMPARE(architect->text(1), "fake/architect");
    QCOMPARE(architect->text(3), "architect +50");
    QCOMPARE(architect->childCount(), 6);

    rig_->click("Critic");
    QVERIFY(rig_->shownText("Details of the stage").contains(QRegularExpression("1. Done\tfake/critic.*\nPrompt\n.")));
    QTest::keyClick(&rig_->window(), Qt::Key_Escape);
    QTRY_VERIFY(rig_->shownText("Answer").contains("Answer from judge."));
}

void RunsPageTest::drawsNoPanelForASingleRun() {
    rig_->ask("hi");
    QTRY_VERIFY(rig_->shownText("Answer").contains("Answer from single."));
    QTRY_COMPARE(stateOf("Single model"), StageState::Done);
    QVERIFY(!rig_->find<StageButton>("Architect"));
    QVERIFY(!rig_->find<WorkerPane>("Architect"));
}

void RunsPageTest::keepsAFailedWorkersText() {
    rig_->provider.hold("critic");
    rig_->ask("Design a cache");
    FakeCall& critic = rig_->callTo("critic").text("Half a thought");
    QTRY_VERIFY(rig_->shownText().contains("Half a thought"));
    critic.reset();
    QTRY_COMPARE(stateOf("Reply"), StageState::Done);
    QCOMPARE(stateOf("Critic"), StageState::Failed);
    QVERIFY(rig_->shownText().contains("Half a thought"));
}

void RunsPageTest::showsAnErrorAsPlainText() {
    const QString markup = "<img src=':/icons/logo.svg'>";
    rig_->provider.onCall([&](FakeCall& call) { call.fail(400, "Bad " + markup.toStdString()); });
    rig_->ask(markup);
    QTRY_VERIFY(rig_->shownText().contains("Bad " + markup));
    rig_->click("Reply");
    QVERIFY(rig_->shownText("Details of the stage").contains("Bad " + markup));
    for (const QLabel* label : rig_->window().findChildren<QLabel*>())
        QVERIFY(!label->text().contains(markup) || label->textFormat() == Qt::PlainText);
    for (const QWidget* widget : rig_->window().findChildren<QWidget*>())
        QVERIFY(!widget->toolTip().contains("<img"));
    QVERIFY(turnAt(0).data(Qt::ToolTipRole).toString().contains("&lt;img"));
}

void RunsPageTest::cancelsAndRunsAgain() {
    rig_->provider.hold();
    rig_->ask("hi");
    const FakeCall& first = rig_->callTo("single");
    rig_->click("Cancel");
    QTRY_VERIFY(first.hungUp);
    QTRY_COMPARE(stateOf("Reply"), StageState::Cancelled);

    rig_->click("Run again");
    rig_->callTo("single", 2).answer("The second time");
    QTRY_VERIFY(rig_->shownText("Answer").contains("The second time"));
    QCOMPARE(list().turnCount(), 2);
}

void RunsPageTest::judgesNowWithWhatIsWritten() {
    rig_->provider.hold("critic");
    rig_->ask("Design a cache");
    rig_->callTo("critic").text("A first doubt");
    QTRY_VERIFY(rig_->shownText().contains("A first doubt"));
    rig_->click("Judge now");
    QVERIFY(rig_->callTo("judge").rawBody.contains("A first doubt"));
    QTRY_VERIFY(rig_->shownText().contains("Cut off. The judge got this much."));
}

void RunsPageTest::exportsAndOpensTheFolder() {
    rig_->ask("Design a cache");
    QTRY_COMPARE(stateOf("Reply"), StageState::Done);
    rig_->click("Export as Markdown");
    QTRY_VERIFY(rig_->window().findChild<QFileDialog*>());
    auto* dialog = rig_->window().findChild<QFileDialog*>();
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(rig_->folder.filePath("导出"));
    static_cast<QDialog*>(dialog)->accept();
    QTRY_VERIFY(rig_->shownText().contains("Saved as"));
    const std::string exported = readFile(rig_->folder.filePath("导出.md")).value();
    QVERIFY(exported.starts_with("# Design a cache\n"));
    QVERIFY(exported.contains("## Answer\n\nAnswer from judge.") &&
            exported.contains("## Critic\n\nAnswer from critic."));

    resultOf(rig_->link->turns({}));
    QDesktopServices::setUrlHandler("file", this, "noteOpened");
    rig_->click("Open the run's folder");
    QDesktopServices::unsetUrlHandler("file");
    QVERIFY(QFileInfo::exists(opened_ + "/final.md"));
}

void RunsPageTest::followsTheNewestRunUntilOneIsSelected() {
    const auto shown = [this] { return toQString(rig_->window().findChild<RunView*>()->run()->origin.question); };
    const auto request = [this](const char* text) {
        rig_->chat(chatBody("fusion-single", text)).wait();
        waitUntil([&] { return titles().value(0) == text; });
    };
    request("one");
    request("two");
    QCOMPARE(shown(), "two");
    selectRow(1);
    request("three");
    QCOMPARE(shown(), "one");
    rig_->find<QLineEdit>("Search runs")->setText("two");
    QTRY_COMPARE(titles(), QStringList{"two"});
    resultOf(rig_->link->turns({}));
    QVERIFY(rig_->shownText("Answer").contains("Answer from single."));
    rig_->click("Follow the newest run");
    QTRY_COMPARE(shown(), "three");
}

void RunsPageTest::searchesAndFiltersAfterARestart() {
    rig_->chat(chatBody("fusion-auto", "设计一个 OTA 更新方案")).wait();
    rig_->chat(chatBody("fusion-auto", "What is a Mutex?")).wait();
    rig_->stop();
    rig_->start();
    QTRY_COMPARE(titles(), QStringList({"What is a Mutex?", "设计一个 OTA 更新方案"}));
    QTRY_VERIFY(rig_->shownText("Answer").contains("Answer from single."));

    auto* search = rig_->find<QLineEdit>("Search runs");
    search->setText("更新 ota");
    QTRY_COMPARE(titles(), QStringList{"设计一个 OTA 更新方案"});
    QTRY_VERIFY(rig_->shownText().contains("Answer from critic."));
    search->setText("m*x");
    QTRY_VERIFY(titles().isEmpty());
    search->setText("ｍｕｔｅｘ?");
    QTRY_COMPARE(titles(), QStringList{"What is a Mutex?"});

    const QList<QComboBox*> filters = rig_->window().findChild<RunList*>()->findChildren<QComboBox*>();
    search->clear();
    filters[0]->setCurrentText("Fast");
    QTRY_COMPARE(titles(), QStringList{"设计一个 OTA 更新方案"});
    filters[1]->setCurrentText("Failed");
    QTRY_VERIFY(rig_->shownText().contains("No run matches"));
}

void RunsPageTest::addsUpATurnsSteps_data() {
    QTest::addColumn<int>("cached");
    QTest::addColumn<QString>("totals");
    QTest::newRow("cache hits") << 9000 << "$0.079 (assumed)  ·  40k tokens in, 100 out  ·  89% cached";
    QTest::newRow("no cache hits")
        << 0 << "$0.40 (assumed)  ·  40k tokens in, 100 out  ·  no cache hits, so each step is billed in full";
}

void RunsPageTest::addsUpATurnsSteps() {
    QFETCH(int, cached);
    QFETCH(QString, totals);
    const QAbstractItemModelTester tester(&list());
    rig_->provider.onCall("judge", [&](FakeCall& call) {
        const std::string step = std::to_string(rig_->provider.callsTo("judge").size());
        call.toolCall("read", R"({"path": "file)" + step + "\"}", "call_" + step)
            .finish(StopReason::EndTurn, {.input = 10'000, .cachedInput = cached, .output = 10});
    });
    rig_->runToolLoop("Refactor the parser", 4);
    for (int start = 0; start < 2; ++start) {
        QTRY_VERIFY2(rig_->shownText().contains(totals), qPrintable(rig_->shownText()));
        QCOMPARE(titles(), QStringList{"Refactor the parser"});
        QCOMPARE(list().newestTurn()->turn.laterSteps, 3);
        rig_->stop();
        rig_->start();
    }
}

void RunsPageTest::workersBecomeTabsWhenNarrow() {
    rig_->ask("Design a cache");
    QTRY_VERIFY(rig_->shownText().contains("Answer from critic."));
    QVERIFY(rig_->find<WorkerPane>("Architect"));
    rig_->window().findChild<WorkerRow*>()->setMaximumWidth(30 * rig_->window().fontMetrics().height());
    QTRY_VERIFY(!rig_->find<WorkerPane>("Critic"));
    rig_->window().findChild<WorkerRow*>()->findChild<QTabBar*>()->setCurrentIndex(1);
    QVERIFY(rig_->find<WorkerPane>("Critic") && !rig_->find<WorkerPane>("Architect"));
}

void RunsPageTest::saysWhyARunCannotBeShown() {
    const std::string id = rig_->chat(chatBody("fusion-single", "hi")).wait().header("x-fusion-run-id");
    const QString metadata = rig_->link->runFolder(id) + "/metadata.json";
    rig_->stop();
    QVERIFY(writeRecordFile(metadata, "{"));
    rig_->start();
    QTRY_VERIFY(rig_->shownText().contains("This run cannot be shown"));
    QVERIFY(rig_->shownText().contains("The record is damaged."));
}
#endif

FUSION_TEST(RunsPageTest)

} // namespace fusion

#include "runs_page_test.moc"
