#include "core/text/text.h"
#include "tests/runner/test_runner.h"
#include "tests/support/waiting.h"
#include "tests/ui/models/page_rig.h"
#include "ui/first_start/first_start_page.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace fusion {

class FirstStartPageTest : public QObject {
    Q_OBJECT

    /// A window on a profile that has no file yet.
    struct Newcomer : PageRig {
        Newcomer() {
            provider.setModels({"claude-opus-4-6", "deepseek-v4-pro", "MiniMax-M2.7"});
            link = GatewayLink::start({.configFile = configFile(), .dataFolder = dataFolder(), .port = 0}).value();
            QObject::connect(link.get(), &GatewayLink::runEvent, link.get(),
                             [this](const RunEvent& event) { run.apply(event); });
            window = std::make_unique<MainWindow>(*link);
            window->show();
            page = window->showPage(window->currentPage());
            waitUntil([this] { return window->isActiveWindow(); });
        }

        void connectToTheFakeProvider() const {
            find<QLineEdit>("Base URL").setText(toQString(provider.baseUrl()));
            click("Connect");
        }

        void awaitAnswer() const {
            waitUntil([this] { return run.status != RunStatus::Running; });
        }

        Run run;
    };

private slots:
    void aPastedKeyLeadsToAFusedAnswer() {
        const Newcomer rig;
        QCOMPARE(rig.window->currentPage(), Page::FirstStart);
        QVERIFY(!rig.button("Save and ask").isEnabled());
        QTest::keyClicks(rig.window->focusWidget(), "sk-pasted ");
        QCOMPARE(rig.tabStops(), (QStringList{"Paste a key", "Provider", "Base URL", "API key", "Connect",
                                              "Coding agent", "First question"}));
        QCOMPARE(rig.find<QLineEdit>("API key").echoMode(), QLineEdit::Password);
        rig.connectToTheFakeProvider();
        QTRY_VERIFY(rig.says("openrouter/MiniMax-M2.7"));
        QVERIFY(rig.says("A typical request costs about $0.0") && rig.says("reads 10000 tokens"));
        QVERIFY(!QFile::exists(rig.configFile()));

        QTest::keyClick(rig.window->focusWidget(), Qt::Key_Return);
        rig.awaitAnswer();
        QCOMPARE(rig.window->currentPage(), Page::Runs);
        QCOMPARE(rig.run.seats.size(), 4U);
        QCOMPARE(rig.run.answer, "Answer from claude-opus-4-6.");
        QCOMPARE(rig.provider.lastCall().header("authorization"), "Bearer sk-pasted");
        QCOMPARE(rig.link->settings()->budget.dailyCostLimit, 5);
        QVERIFY(!readFile(rig.configFile())->contains("sk-pasted"));
        QCOMPARE(rig.find<QLineEdit>("API key").text(), "");
    }

    void whoLeavesBeforeSavingFindsTheWayBack() {
        Newcomer rig;
        const auto& page = *rig.window->findChild<FirstStartPage*>();
        QVERIFY(!page.hasUnsavedProvider());
        QTest::keyClicks(rig.window->focusWidget(), "sk-pasted");
        rig.connectToTheFakeProvider();
        QTRY_VERIFY(page.hasUnsavedProvider());
        rig.page = rig.window->showPage(Page::Runs);
        rig.click("Set up a provider");
        QCOMPARE(rig.window->currentPage(), Page::FirstStart);
        rig.page = rig.window->showPage(Page::FirstStart);
        rig.click("Save and ask");
        rig.awaitAnswer();
        QVERIFY(!page.hasUnsavedProvider());
    }

    void aWellKnownVariableIsOfferedByNameAndSavedAsOne() {
        qputenv("DEEPSEEK_API_KEY", "sk-from-variable");
        const auto restore = qScopeGuard([] { qunsetenv("DEEPSEEK_API_KEY"); });
        const Newcomer rig;
        QCOMPARE(rig.find<QLineEdit>("API key").text(), "");
        rig.click("Use DEEPSEEK_API_KEY");
        QCOMPARE(rig.find<QComboBox>("Provider").currentText(), "DeepSeek");
        rig.connectToTheFakeProvider();
        QTRY_VERIFY(rig.button("Save and ask").isEnabled());
        QCOMPARE(rig.provider.lastCall().header("authorization"), "Bearer sk-from-variable");

        QTest::keyClick(&rig.find<QCheckBox>(), Qt::Key_Space);
        rig.find<QLineEdit>("First question").clear();
        rig.click("Save");
        QTRY_COMPARE(rig.window->currentPage(), Page::Runs);
        QVERIFY(readFile(rig.configFile())->contains("${DEEPSEEK_API_KEY}"));
        QVERIFY(!rig.link->settings()->budget.dailyCostLimit);
        QVERIFY(resultOf(rig.link->turns({})).empty());
    }

    void aCodingAgentIsConnectedOnTheWay() {
        const Newcomer rig;
        qputenv("CODEX_HOME", rig.folder.path().toUtf8());
        const auto restore = qScopeGuard([] { qunsetenv("CODEX_HOME"); });
        QTest::keyClicks(rig.window->focusWidget(), "sk-pasted");
        rig.connectToTheFakeProvider();
        rig.find<QComboBox>("Coding agent").setCurrentText("Codex");
        QTRY_VERIFY(rig.button("Save and go on").isEnabled());
        rig.click("Save and go on");
        QTRY_VERIFY(rig.says("Codex keeps its own model and sign-in"));
        QVERIFY(!QFile::exists(rig.folder.filePath("config.toml")));
        rig.click("Connect");
        QVERIFY(readFile(rig.folder.filePath("config.toml"))->contains("[mcp_servers.fusion]"));
        rig.click("Go on to the question");
        rig.awaitAnswer();
        QCOMPARE(rig.run.answer, "Answer from claude-opus-4-6.");
    }

    void aLocalServerNeedsNoKeyAndNoCap() {
        Newcomer rig;
        rig.provider.setModels({"qwen3:8b"});
        rig.click("Use a local server");
        QCOMPARE(rig.find<QLineEdit>("Base URL").text(), "http://localhost:11434/v1");
        QVERIFY(!rig.find<QLineEdit>("API key").isVisible());
        rig.connectToTheFakeProvider();
        QTRY_VERIFY(rig.says("Some workers are of one family"));
        QVERIFY(!rig.find<QCheckBox>().isVisible());
        rig.click("Save and ask");
        rig.awaitAnswer();
        QCOMPARE(rig.run.answer, "Answer from qwen3:8b.");
        QVERIFY(rig.link->settings()->provider("ollama")->local);
        QVERIFY(!rig.link->settings()->budget.dailyCostLimit);
    }

    void aMissingOrRefusedKeyIsExplainedAndNothingIsSaved() {
        Newcomer rig;
        rig.connectToTheFakeProvider();
        QVERIFY(rig.says("Paste your key for OpenRouter first."));
        rig.provider.onCall([](FakeCall& call) { call.fail(401, "No such key"); });
        QTest::keyClicks(rig.window->focusWidget(), "sk-wrong\r");
        QTRY_VERIFY(rig.says("No such key"));
        QVERIFY(!rig.button("Save and ask").isEnabled());
        QVERIFY(!QFile::exists(rig.configFile()));
    }

    void theDemoStartsAFusedRunAndSavesNothing() {
        const Newcomer rig;
        rig.click("Watch the demo");
        rig.click("Start the demo");
        QCOMPARE(rig.window->currentPage(), Page::Runs);
        waitUntil([&] { return rig.run.seat(role::critic) && !rig.run.seat(role::critic)->text.empty(); });
        QVERIFY(rig.link->status().demo);
        QVERIFY(!QFile::exists(rig.configFile()));
    }

    void aKeyCanBeAddedDuringTheDemoAndEndsIt() {
        const Newcomer rig;
        rig.link->startDemo();
        QTRY_VERIFY(rig.link->status().demo);
        QTest::keyClicks(rig.window->focusWidget(), "sk-pasted");
        rig.connectToTheFakeProvider();
        QTRY_VERIFY(rig.says("openrouter/MiniMax-M2.7"));
        rig.click("Save and ask");
        rig.awaitAnswer();
        QCOMPARE(rig.run.answer, "Answer from claude-opus-4-6.");
        QVERIFY(!rig.link->status().demo);
    }
};

FUSION_TEST(FirstStartPageTest)

} // namespace fusion

#include "first_start_page_test.moc"
