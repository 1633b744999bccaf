#include "core/clients/autostart.h"
#include "core/platform/login_entry.h"
#include "core/storage/private_files.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"
#include "tests/support/system.h"
#include "tests/ui/window_rig.h"
#include "ui/ask/ask_box.h"
#include "ui/settings/draft.h"
#include "ui/theme/colours.h"
#include "ui/theme/icons.h"
#include "ui/window/sidebar.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QMessageBox>
#include <QSignalSpy>
#include <QTest>

using namespace std::chrono_literals;

namespace fusion {

class ShellTest : public QObject {
    Q_OBJECT

private slots:
    void closingHidesToTheTrayAndGoesOnAnswering();
    void closingQuitsWhenThereIsNoTray();
    void asksBeforeCuttingOffLiveRuns();
    void aHiddenStartOpensTheWindowIfNoTrayComes();
    void theTrayShowsEachState();
    void theWindowShowsTheCap();
    void theTrayPausesAndOverridesTheRoute();
    void theTrayOpensARecentRun();
    void tellsOfADowngradeOnce();
    void tellsOfAFailingProviderOnce();
    void startsAtLoginOnlyWhenAsked();
    void keepsTheChosenTheme();
    void everyPageFitsASmallScreenInBothLanguages();
    void neverDropsADraftUnasked();
    void leavesNewerPreferencesAlone();
    void iconsAreSharpAtDoubleScale();
    void everyPageWorksFromTheKeyboard();
    void aTypedQuestionSurvivesAChangeOfLanguage();
    void aMinimisedWindowDrawsNothingAndCatchesUp();
};

#ifndef Q_MOC_RUN
namespace {

QAction* menuEntry(const QObject& owner, const QString& text) {
    const QList<QAction*> actions = owner.findChildren<QAction*>();
    const auto found = std::ranges::find(actions, text, &QAction::text);
    return found == actions.end() ? nullptr : *found;
}

} // namespace

void ShellTest::closingHidesToTheTrayAndGoesOnAnswering() {
    WindowRig rig;
    QVERIFY(rig.window().close());
    QCOMPARE(rig.chat(chatBody("fusion-single", "hi")).wait().text(), "Answer from single.");
    QVERIFY(!rig.window().isVisible());
    menuEntry(rig.shell->tray().menu(), "Show the window")->trigger();
    QTRY_VERIFY(rig.shownText("Answer").contains("Answer from single."));
}

void ShellTest::closingQuitsWhenThereIsNoTray() {
    WindowRig rig;
    const QSignalSpy drained(rig.link.get(), &GatewayLink::drained);
    rig.trayExists = false;
    rig.window().close();
    QTRY_COMPARE(drained.size(), 1);
}

void ShellTest::asksBeforeCuttingOffLiveRuns() {
    WindowRig rig;
    const QSignalSpy drained(rig.link.get(), &GatewayLink::drained);
    rig.trayExists = false;
    rig.provider.hold();
    ClientCall& client = rig.chat(chatBody("fusion-single", "hi"));
    QTRY_COMPARE(rig.link->status().liveRuns, 1);
    QVERIFY(!rig.window().close());
    rig.click("Keep running");
    QTRY_VERIFY(!rig.window().findChild<QMessageBox*>());
    QVERIFY(rig.window().isVisible());

    rig.window().close();
    rig.click("Quit");
    QVERIFY(!rig.window().isVisible());
    rig.callTo("single").answer("In time");
    QCOMPARE(client.wait().text(), "In time");
    QTRY_COMPARE(drained.size(), 1);
}

void ShellTest::aHiddenStartOpensTheWindowIfNoTrayComes() {
    WindowRig rig;
    rig.window().hide();
    rig.shell->waitInTray(0ms);
    QCoreApplication::processEvents();
    QVERIFY(!rig.window().isVisible());
    rig.trayExists = false;
    rig.shell->waitInTray(0ms);
    QTRY_VERIFY(rig.window().isVisible());
}

void ShellTest::theTrayShowsEachState() {
    WindowRig rig(R"({"budget": {"hourly_call_limit": 5}})");
    const Tray& tray = rig.shell->tray();
    QCOMPARE(tray.state(), TrayState::Idle);
    rig.provider.hold();
    rig.ask("hi");
    QTRY_COMPARE(tray.state(), TrayState::Working);
    rig.provider.onCall([](FakeCall& call) { call.fail(400, "No"); });
    rig.callTo("single").fail(400, "No");
    QTRY_COMPARE(tray.state(), TrayState::Failed);
    rig.provider.onCall({});
    rig.ask("Design a cache");
    QTRY_COMPARE(tray.state(), TrayState::Downgraded);
    QVERIFY(rig.shownText("Budget").contains("Mark reached"));
}

void ShellTest::theWindowShowsTheCap() {
    WindowRig rig(R"({"budget": {"monthly_cost_limit": 4}})");
    rig.provider.onCall([](FakeCall& call) { call.text("A").finish(StopReason::EndTurn, {.input = 1'000'000}); });
    rig.ask("hi");
    QTRY_VERIFY(rig.shownText("Budget").contains("month ≈$5.00 / $4.00"));
    QVERIFY(rig.shownText("Budget").contains("paid calls are refused"));
    QVERIFY(rig.shownText().contains("raise budget.monthly_cost_limit"));
    QTRY_COMPARE(rig.shell->tray().state(), TrayState::Failed);
    QVERIFY(rig.shell->tray().menu().actions().at(1)->text().endsWith("month ≈$5.00 / $4.00"));
}

void ShellTest::theTrayPausesAndOverridesTheRoute() {
    WindowRig rig;
    const QMenu& menu = rig.shell->tray().menu();
    menuEntry(menu, "Copy the endpoint")->trigger();
    QCOMPARE(QGuiApplication::clipboard()->text(), rig.link->status().url);

    menuEntry(menu, "Pause")->trigger();
    QTRY_COMPARE(rig.shell->tray().state(), TrayState::Paused);
    QCOMPARE(rig.chat(chatBody("fusion-auto", "hi")).wait().status, 503);
    rig.click("Resume");

    menuEntry(menu, "Always fusion-critical")->trigger();
    QTRY_VERIFY(rig.link->status().routeOverride);
    QCOMPARE(rig.chat(chatBody("fusion-auto", "hi")).wait().header("x-fusion-route"), "fusion-critical");
    rig.click("Let the router decide");
    QTRY_VERIFY(!rig.link->status().routeOverride);
}

void ShellTest::theTrayOpensARecentRun() {
    WindowRig rig;
    rig.chat(chatBody("fusion-fast", "Q&A")).wait();
    rig.chat(chatBody("fusion-single", "later")).wait();
    rig.window().close();
    QTRY_VERIFY(menuEntry(rig.shell->tray().menu(), "later"));
    menuEntry(rig.shell->tray().menu(), "Q&&A")->trigger();
    QTRY_VERIFY(rig.shownText("Answer").contains("Answer from judge."));
}

void ShellTest::tellsOfADowngradeOnce() {
    FakeClock clock;
    Alerts alerts(clock);
    const QSignalSpy raised(&alerts, &Alerts::raised);
    const auto reach = [&] {
        alerts.takeBudget({});
        alerts.takeBudget({.limitReason = "180 calls"});
        alerts.takeBudget({.limitReason = "181 calls"});
    };
    reach();
    reach();
    QCOMPARE(raised.size(), 1);
    QCOMPARE(raised[0][1].toString(), "180 calls");
    clock.advance(1h);
    reach();
    QCOMPARE(raised.size(), 2);
}

void ShellTest::tellsOfAFailingProviderOnce() {
    FakeClock clock;
    Alerts alerts(clock);
    const QSignalSpy raised(&alerts, &Alerts::raised);
    const auto fail = [&](const char* model, ErrorKind kind, int times) {
        const Attempt attempt{
            .model = model, .outcome = Outcome::Failed, .error = Error{.kind = kind, .message = "<b>"}};
        for (int count = 0; count < times; ++count)
            alerts.takeEvent({.what = event::AttemptEnded{.attempt = attempt}});
    };
    fail("relay/a", ErrorKind::InvalidRequest, 5);
    const Attempt moved{
        .model = "relay/a", .outcome = Outcome::Failed, .error = Error{.kind = ErrorKind::NoCredit, .retryable = true}};
    alerts.takeEvent({.what = event::AttemptEnded{.attempt = moved}});
    fail("relay/a", ErrorKind::Timeout, 2);
    alerts.takeEvent({.what = event::AttemptEnded{.attempt = {.model = "relay/b"}}});
    fail("relay/a", ErrorKind::Timeout, 2);
    QCOMPARE(raised.size(), 0);
    fail("relay/b", ErrorKind::Network, 9);
    fail("other/a", ErrorKind::Authentication, 1);
    QCOMPARE(raised.size(), 2);
    QCOMPARE(raised[0][0].toString(), "The provider relay is failing");
    QCOMPARE(raised[1][1].toString(), "It refuses the key. Check the key in Settings.");
}

void ShellTest::startsAtLoginOnlyWhenAsked() {
    const WindowRig rig;
    QVERIFY(!startsAtLogin());
    QAction* entry = menuEntry(rig.shell->tray().menu(), "Start at login");
    entry->trigger();
    QVERIFY(startsAtLogin());
    skipOnWindows("The login entry is no file.");
    const std::string written = readFile(loginEntryPlace()).value();
    QVERIFY(written.contains("--tray") && written.contains(rig.options().configFile.toStdString()));
    entry->trigger();
    QVERIFY(!QFileInfo::exists(loginEntryPlace()));

    QVERIFY(QFile::remove(rig.options().configFile));
    entry->trigger();
    QVERIFY(!readFile(loginEntryPlace()).value().contains("--config"));
    QVERIFY(stopStartingAtLogin());
}

void ShellTest::keepsTheChosenTheme() {
    WindowRig rig;
    menuEntry(rig.window(), "Dark")->trigger();
    QVERIFY(isDarkTheme());
    rig.stop();
    const Theme other(ThemeChoice::Light);
    rig.start();
    QCOMPARE(rig.window().palette().color(QPalette::Window), QColor("#16181D"));
    menuEntry(rig.window(), "Light")->trigger();
    QTRY_COMPARE(rig.window().palette().color(QPalette::Window), QColor("#F4F5F7"));
}

void ShellTest::everyPageFitsASmallScreenInBothLanguages() {
    WindowRig rig;
    rig.ask("Design a cache");
    for (const auto& [language, runAgain] : {std::pair("English", "Run again"), {"简体中文", "重新运行"}}) {
        rig.window().showPage(Page::Runs);
        menuEntry(rig.window(), language)->trigger();
        QTRY_VERIFY(rig.find<QAbstractButton>(runAgain));
        for (const Page page : {Page::Runs, Page::Models, Page::Agents, Page::Evaluate, Page::Usage, Page::Connect,
                                Page::Settings, Page::FirstStart}) {
            rig.window().showPage(page);
            QCoreApplication::processEvents();
            QCOMPARE_LE(rig.window().minimumSizeHint().width(), 960);
            QCOMPARE_LE(rig.window().minimumSizeHint().height(), 480);
        }
        // A screen of 1920 by 1080 at 200%, less a title bar and a panel.
        for (const QSize size : {QSize(960, 480), QSize(1280, 680)}) {
            rig.window().resize(size);
            QTRY_COMPARE(rig.window().sidebar().isFolded(), size.width() == 960);
            QCOMPARE(rig.window().size(), size);
        }
    }
    QVERIFY(menuEntry(rig.shell->tray().menu(), "显示窗口"));
    QCOMPARE(roleTitle(role::judge), "裁判");
    QCOMPARE(QCoreApplication::translate("QPlatformTheme", "Cancel"), "取消");
}

void ShellTest::neverDropsADraftUnasked() {
    WindowRig rig;
    rig.window().showPage(Page::Settings);
    auto* draft = rig.window().findChild<Draft*>();
    QTRY_VERIFY(!draft->document().as_object().empty());
    draft->set({"panel", "max_retries"}, 1);
    menuEntry(rig.window(), "简体中文")->trigger();
    QVERIFY(rig.shownText().contains("Apply or discard the draft"));
    QCOMPARE(rig.preferences->language(), Language::System);
    rig.shell->quit();
    QVERIFY(rig.shownText().contains("If you quit, it is lost."));
}

void ShellTest::leavesNewerPreferencesAlone() {
    const QTemporaryDir folder;
    const std::string newer = "[General]\nformat=2\ntheme=dark\n";
    QVERIFY(writeRecordFile(folder.filePath("window.ini"), newer));
    QTest::ignoreMessage(QtWarningMsg, QRegularExpression("window.ini is from a newer version"));
    {
        Preferences preferences(folder.path());
        QCOMPARE(preferences.theme(), ThemeChoice::System);
        preferences.setTheme(ThemeChoice::Light);
    }
    QCOMPARE(readFile(folder.filePath("window.ini")).value(), newer);
}

void ShellTest::iconsAreSharpAtDoubleScale() {
    const QIcon icon = tintedIcon("search");
    QCOMPARE(icon.pixmap(QSize(16, 16), 2).size(), QSize(32, 32));
    QImage doubled = icon.pixmap(QSize(16, 16), 2).toImage();
    doubled.setDevicePixelRatio(1);
    QCOMPARE(doubled, icon.pixmap(QSize(32, 32), 1).toImage());
}

void ShellTest::everyPageWorksFromTheKeyboard() {
    WindowRig rig;
    rig.ask("Design a cache");
    QTRY_VERIFY(rig.find<QAbstractButton>("Run again"));
    for (const Page page :
         {Page::Settings, Page::Connect, Page::Usage, Page::Evaluate, Page::Agents, Page::Models, Page::Runs}) {
        QTest::keyClick(&rig.window(), Qt::Key(Qt::Key_1 + static_cast<int>(page)), Qt::ControlModifier);
        QTRY_COMPARE(rig.window().currentPage(), page);
        QSet<QWidget*> reached;
        while (!reached.contains(rig.window().focusWidget())) {
            reached << rig.window().focusWidget();
            QTest::keyClick(rig.window().focusWidget(), Qt::Key_Tab);
        }
        for (QWidget* widget : reached)
            QVERIFY2(!widget->accessibleName().isEmpty() || !WindowRig::spokenName(*widget).isEmpty(),
                     widget->metaObject()->className());
        for (QAbstractButton* button : rig.window().findChildren<QAbstractButton*>()) {
            // Arrow keys move within a group, and a field's own buttons have keys of their own.
            const bool ownStop =
                !button->autoExclusive() && !button->group() && !button->parent()->inherits("QLineEdit");
            if (button->isVisible() && button->isEnabled() && ownStop)
                QVERIFY2(reached.contains(button), qPrintable(WindowRig::spokenName(*button)));
        }
    }
}
#endif

void ShellTest::aTypedQuestionSurvivesAChangeOfLanguage() {
    const WindowRig rig;
    rig.window().askBox().setDraft({"Half a thought"});
    menuEntry(rig.window(), "简体中文")->trigger();
    QTRY_VERIFY(rig.find<QAbstractButton>("发送"));
    QCOMPARE(rig.window().askBox().draft().text, "Half a thought");
}

void ShellTest::aMinimisedWindowDrawsNothingAndCatchesUp() {
    WindowRig rig;
    rig.window().showMinimized();
    QCOMPARE(rig.chat(chatBody("fusion-single", "hi")).wait().status, 200);
    QTRY_COMPARE(rig.link->status().liveRuns, 0);
    QVERIFY(!rig.shownText().contains("Answer from single."));
    rig.shell->raiseWindow();
    QTRY_VERIFY(rig.shownText().contains("Answer from single."));
}

FUSION_TEST(ShellTest)

} // namespace fusion

#include "shell_test.moc"
