#include "core/agents/store/agents.h"
#include "core/storage/private_files.h"
#include "core/text/line_diff.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"
#include "tests/support/sample_documents.h"
#include "tests/ui/window_rig.h"
#include "ui/agents/agent_editor.h"
#include "ui/agents/agent_run_view.h"
#include "ui/agents/documents_tab.h"
#include "ui/window/page_area.h"

#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTabWidget>
#include <QTest>
#include <QTreeWidget>

namespace fusion {

class AgentsPageTest : public QObject {
    Q_OBJECT

private slots:
    void aDraftIsEditedAndTriedAndItsFusedRunOpens();
    void aRunIsCancelledAndDeleted();
    void versionsAreComparedAndRolledBack();
    void droppedDocumentsAreSearchedAndBadOnesNamed();
    void everyBindingHasItsControls();
    void aKeyWorksUntilItIsRevokedAndAnonymousAccessAsksFirst();
    void editsFromElsewhereShowAndTheLastKeystrokesSurviveQuitting();
    void aMenuTakesThePlaceOfTheListInASmallWindow();
    void everyControlHasAName();
    void aDiffKeepsWhatIsCommon();
};

#ifndef Q_MOC_RUN
namespace {

/// The Agents page of the real window, with a new agent open.
struct AgentsPageRig : WindowRig {
    explicit AgentsPageRig(std::string_view changes = "{}") : WindowRig(changes) {
        window().showPage(Page::Agents);
        click("Create an agent");
        waitUntil([this] { return find<QPlainTextEdit>("Instructions") != nullptr; });
    }

    AgentEditor& editor() const { return *window().findChild<AgentEditor*>(); }

    void openTab(const QString& title) const {
        for (QTabBar* tabs : window().findChildren<QTabBar*>()) {
            for (int index = 0; index < tabs->count() && tabs->accessibleName() == "Parts of the agent"; ++index) {
                if (tabs->tabText(index) == title)
                    tabs->setCurrentIndex(index);
            }
        }
    }

    template <typename Widget>
    Widget& shown(const QString& name, std::source_location caller = std::source_location::current()) const {
        waitUntil([&] { return find<Widget>(name) != nullptr; }, caller);
        return *find<Widget>(name);
    }

    template <typename Field = QLineEdit>
    void type(const QString& name, const QString& text,
              std::source_location caller = std::source_location::current()) const {
        auto& field = shown<Field>(name, caller);
        QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&field, text);
    }

    void publish(int number) const {
        click("Publish");
        waitUntil([&] { return editor().agent().publishedNumber == number; });
    }

    /// As the database has it.
    Agent stored() const {
        const std::vector<Agent> all = resultOf(link->call(calls::listAgents, "")).value().agents;
        return *std::ranges::find(all, editor().agent().id, &Agent::id);
    }

    ClientCall runWithKey(const QString& key) const {
        return {QUrl(link->status().url).port(),
                httpRequest("POST", "/public/agents/" + editor().agent().id + "/fusion-runs",
                            {{"x-agent-api-key", key.toStdString()}},
                            R"({"input_item_list": [{"key": "text", "value": "a"}]})")};
    }
};

} // namespace

void AgentsPageTest::aDraftIsEditedAndTriedAndItsFusedRunOpens() {
    AgentsPageRig rig;
    rig.type<QPlainTextEdit>("Instructions", "Design {{thing}}");
    QTRY_VERIFY(rig.shownText().contains("{{thing}} is not an input"));
    rig.type("Key of input 1", "thing");
    const auto changeType = [&](Qt::Key key) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        for (QComboBox* box : rig.window().findChildren<QComboBox*>()) {
            if (box->accessibleName() == "Type of output 1")
                QTest::keyClick(box, key);
        }
    };
    changeType(Qt::Key_Down);
    rig.type<QPlainTextEdit>("Schema of output 1", R"({"required": ["plan"]})");
    changeType(Qt::Key_Down);
    changeType(Qt::Key_Up);
    QVERIFY(rig.shown<QPlainTextEdit>("Schema of output 1").toPlainText().contains("plan"));
    QTRY_VERIFY(!rig.shownText().contains("is not an input"));

    rig.openTab("Runs");
    rig.click("Run");
    QTRY_VERIFY(rig.shownText().contains("thing: is required."));
    rig.provider.hold("judge");
    rig.type<QPlainTextEdit>("thing", "a cache");
    rig.click("Run");
    FakeCall& judge = rig.callTo("judge");
    QVERIFY(judge.rawBody.contains("Design a cache"));
    const auto& stages = rig.shown<QTreeWidget>("Stages");
    QTRY_COMPARE(stages.topLevelItem(10)->text(1), "Running");
    QCOMPARE(stages.topLevelItem(11)->text(1), "Waiting");
    judge.answer(R"({"plan": "<b>Two</b> tiers"})");
    QTRY_VERIFY(rig.shownText("summary").contains(R"("plan": "<b>Two</b> tiers")"));
    QTRY_VERIFY(rig.shownText().contains("Succeeded · Draft"));
    QCOMPARE(rig.stored().publishedNumber, 0);

    rig.click("Open the fused run");
    QCOMPARE(rig.window().currentPage(), Page::Runs);
    QTRY_VERIFY(rig.shownText().contains("Answer from critic."));
}

void AgentsPageTest::aRunIsCancelledAndDeleted() {
    AgentsPageRig rig;
    rig.provider.hold();
    rig.openTab("Runs");
    rig.type<QPlainTextEdit>("text", "Hi");
    rig.click("Run");
    waitUntil([&] { return !rig.provider.calls().empty(); });
    rig.click("Cancel");
    QTRY_VERIFY(rig.shownText().contains("Cancelled · Draft") && rig.provider.calls().front()->hungUp);
    rig.click("Delete runs…");
    rig.window().findChild<AgentRunView*>()->findChild<QMenu*>()->actions().first()->trigger();
    rig.window().findChild<QMessageBox*>()->buttons().first()->click();
    QTRY_VERIFY(rig.shownText().contains("No runs yet"));
}

void AgentsPageTest::versionsAreComparedAndRolledBack() {
    AgentsPageRig rig;
    rig.type<QPlainTextEdit>("Instructions", "First");
    rig.publish(1);
    rig.type<QPlainTextEdit>("Instructions", "Second");
    QVERIFY(rig.shownText().contains("The draft differs from version 1"));
    rig.publish(2);
    rig.openTab("Versions");
    QTRY_COMPARE(rig.shownText("Differences"), "Instructions\n− First\n+ Second");
    QTest::keyClick(&rig.shown<QListWidget>("Versions"), Qt::Key_Down);
    rig.click("Roll back");
    QTRY_COMPARE(rig.stored().publishedNumber, 1);
    QCOMPARE(stringAt(rig.stored().draft, "instructions"), "Second");
    rig.click("Copy to the draft");
    rig.click("Replace");
    QTRY_VERIFY(rig.shownText().contains("Version 1 is published"));
}

void AgentsPageTest::droppedDocumentsAreSearchedAndBadOnesNamed() {
    AgentsPageRig rig;
    QVERIFY(QDir(rig.folder.path()).mkpath("guide/old"));
    writeRecordFile(rig.folder.filePath("guide/old/a.docx"),
                    docxWith(wordParagraph("Backups are kept for a month.")).toStdString())
        .value();
    writeRecordFile(rig.folder.filePath("b.bin"), std::string(4, '\0')).value();
    rig.openTab("Documents");
    QMimeData files;
    files.setUrls(
        {QUrl::fromLocalFile(rig.folder.filePath("guide/")), QUrl::fromLocalFile(rig.folder.filePath("b.bin"))});
    QDropEvent drop({}, Qt::CopyAction, &files, Qt::LeftButton, Qt::NoModifier);
    static_cast<QObject*>(rig.window().findChild<DocumentsTab*>())->event(&drop);
    QTRY_VERIFY(rig.shownText().contains("b.bin: is not a PDF"));
    rig.click("Search them");
    QCOMPARE(rig.shown<QTreeWidget>("List of documents").topLevelItem(0)->text(0), "guide/old/a.docx");
    rig.openTab("Runs");
    rig.type<QPlainTextEdit>("text", "backups");
    rig.click("Run");
    QTRY_VERIFY(!rig.provider.calls().empty() && rig.provider.lastCall().rawBody.contains("kept for a month"));

    rig.openTab("Documents");
    auto& list = rig.shown<QTreeWidget>("List of documents");
    list.setCurrentItem(list.topLevelItem(0));
    rig.click("Remove");
    QVERIFY(rig.shownText().contains("Remove guide/old/a.docx?"));
    QCOMPARE(list.topLevelItemCount(), 1);
    rig.window().findChild<QMessageBox*>()->buttons().first()->click();
    QTRY_COMPARE(list.topLevelItemCount(), 0);
}

void AgentsPageTest::everyBindingHasItsControls() {
    AgentsPageRig rig(R"({"mcp_servers": {"files": {"command": "cat"}}})");
    rig.openTab("Bindings");
    rig.type("Model", "fusion-fast");
    rig.type("Temperature", "0.50");
    for (const char* box : {"Allow a downgrade", "Search documents", "Use tools", "files", "Make images"})
        QTest::keyClick(&rig.shown<QAbstractButton>(box), Qt::Key_Space);
    rig.type("Passages", "3");
    rig.type("New entry for Allowed tools", "read\r");
    rig.type("Image model", "fake/painter");
    rig.type("Largest input (MB)", "2");
    rig.publish(1);
    QCOMPARE(
        writeJson(rig.stored().draft.at("bindings")),
        R"({"model":{"model":"fusion-fast","temperature":0.5,"allow_downgrade":false},"rag":{"top_k":3},)"
        R"("mcp":{"allowed_tools":["read"]},"image_generation":{"model":"fake/painter"},"storage":{"max_file_mb":2}})");
    QCOMPARE(rig.stored().mcpServers, std::vector<std::string>{"files"});
}

void AgentsPageTest::aKeyWorksUntilItIsRevokedAndAnonymousAccessAsksFirst() {
    AgentsPageRig rig;
    rig.openTab("Access");
    QTest::keyClick(&rig.shown<QAbstractButton>("Callers with a key"), Qt::Key_Space);
    QVERIFY(rig.shownText().contains("takes effect when you publish"));
    rig.publish(1);
    rig.click("Create a key");
    rig.click("Copy the key");
    const QString key = QGuiApplication::clipboard()->text();
    QCOMPARE(rig.runWithKey(key).wait().status, 201);
    auto& keys = rig.shown<QTreeWidget>("List of keys");
    QTRY_COMPARE(keys.topLevelItemCount(), 1);
    keys.setCurrentItem(keys.topLevelItem(0));
    rig.click("Revoke");
    rig.click("Revoke the key");
    QTRY_COMPARE(keys.topLevelItem(0)->text(2), "Revoked");
    QCOMPARE(rig.runWithKey(key).wait().status, 401);

    QTest::keyClick(&rig.shown<QAbstractButton>("Anyone"), Qt::Key_Space);
    rig.click("Publish");
    QVERIFY(rig.shownText().contains("can run this agent on your credit"));
    QCOMPARE(rig.runWithKey({}).wait().status, 401);
    rig.click("Publish for anyone");
    QTRY_COMPARE(rig.stored().effectiveAccess, AccessMode::PublicAnonymous);
}

void AgentsPageTest::aMenuTakesThePlaceOfTheListInASmallWindow() {
    AgentsPageRig rig;
    rig.window().resize(960, 480);
    const QList<QComboBox*> menus = rig.window().findChildren<QComboBox*>();
    const auto menu = std::ranges::find(menus, "Agents", &QWidget::accessibleName);
    QVERIFY(menu != menus.end());
    QTRY_VERIFY((*menu)->isVisible() && (*menu)->currentText() == "New agent");
    rig.click("New agent");
    QTRY_COMPARE((*menu)->currentText(), "New agent 2");
    QTest::keyClick(*menu, Qt::Key_Up);
    QCOMPARE(rig.editor().agent().name, "New agent");
    QTRY_COMPARE(rig.window().findChild<PageArea*>()->horizontalScrollBar()->maximum(), 0);
}

void AgentsPageTest::editsFromElsewhereShowAndTheLastKeystrokesSurviveQuitting() {
    AgentsPageRig rig;
    rig.link->call(calls::editAgent, rig.editor().agent().id,
                   {.name = "Imported", .draft = parseJson(R"({"inputs": [5]})").value()});
    QTRY_COMPARE(rig.shown<QLineEdit>("Name").text(), "Imported");
    rig.type("Key of input 1", "last");
    rig.stop();
    rig.start();
    rig.window().showPage(Page::Agents);
    QCOMPARE(rig.shown<QLineEdit>("Key of input 1").text(), "last");
    rig.click("Delete");
    rig.click("Delete the agent");
    QTRY_VERIFY(rig.find<QAbstractButton>("Create an agent"));
}

void AgentsPageTest::everyControlHasAName() {
    AgentsPageRig rig;
    rig.publish(1);
    for (const char* tab : {"Draft", "Bindings", "Documents", "Runs", "Versions", "Access"}) {
        rig.openTab(tab);
        for (QWidget* widget : rig.window().findChildren<QWidget*>()) {
            if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) && !widget->focusProxy())
                QVERIFY2(!widget->accessibleName().isEmpty() || !WindowRig::spokenName(*widget).isEmpty(),
                         widget->metaObject()->className());
        }
        QCOMPARE(rig.window().size(), QSize(1280, 720));
    }
}

void AgentsPageTest::aDiffKeepsWhatIsCommon() {
    using enum DiffLine::Kind;
    QCOMPARE(diffLines({"a", "b", "c"}, {"b", "x", "c", "d"}),
             (std::vector<DiffLine>{{Removed, "a"}, {Same, "b"}, {Added, "x"}, {Same, "c"}, {Added, "d"}}));
}
#endif

FUSION_TEST(AgentsPageTest)

} // namespace fusion

#include "agents_page_test.moc"
