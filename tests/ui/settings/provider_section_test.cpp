#include "core/platform/system.h"
#include "tests/runner/test_runner.h"
#include "tests/ui/settings/settings_rig.h"

#include <QDirIterator>
#include <QMenu>
#include <QPushButton>
#include <QTextEdit>

namespace fusion {

class ProviderSectionTest : public QObject {
    Q_OBJECT

    static void addProvider(const SettingsRig& rig, const QString& title) {
        for (QAction* action : qobject_cast<QPushButton*>(&rig.button("Add a provider"))->menu()->actions()) {
            if (action->text() == title)
                action->trigger();
        }
    }

private slots:
    void aNewProviderIsTestedBeforeItIsSavedAndItsKeyStaysOutOfSight() {
        const SettingsRig rig;
        FakeProvider relay({"qwen3-coder"});
        addProvider(rig, "Another compatible service");
        rig.type(toQString(relay.baseUrl()));
        rig.enter("providers[1].api_key", " sk-typed-secret ");
        QCOMPARE(rig.field("providers[1].api_key").echoMode(), QLineEdit::Password);
        rig.click("Test");
        QTRY_VERIFY(rig.says("It works: qwen3-coder answered"));
        QCOMPARE(relay.lastCall().header("authorization"), "Bearer sk-typed-secret");
        QCOMPARE(rig.link->settings()->providers.size(), 1U);

        rig.openTab("History");
        QTRY_VERIFY(rig.find<QTextEdit>("Differences").toPlainText().contains("providers.relay.api_key\n+  ••••"));
        rig.openTab("Providers");
        rig.apply();
        QCOMPARE(rig.link->settings()->provider("relay")->apiKey, "sk-typed-secret");
        QCOMPARE(rig.says("No system keychain answered"), !onWindows);
        QCOMPARE(rig.field("providers[1].api_key").text(), "");
        QCOMPARE(rig.field("providers[1].api_key").placeholderText() == "Saved in a private file", !onWindows);
        QVERIFY(!rig.draft().isEdited());

        QStringList holders;
        for (QDirIterator files(rig.folder.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            if (readFile(files.next()).value_or("").contains("sk-typed-secret"))
                holders << files.fileName();
        }
        QCOMPARE(holders, onWindows ? QStringList() : QStringList("secrets.json"));
    }

    void severalKeysAndExtraBodyAreTypedAndSurviveOtherEdits() {
        const SettingsRig rig;
        rig.enter("providers[0].api_key", "sk-typed-one, sk-typed-two");
        rig.enter("providers[0].extra_body", R"({"provider": {"zdr": true})");
        QVERIFY(rig.says("must be pairs"));
        QTest::keyClicks(rig.window->focusWidget(), "}");
        rig.apply();
        rig.enter("providers[0].max_concurrency", "3");
        rig.apply();
        const ProviderSettings saved = rig.link->settings()->providers.at(0);
        QCOMPARE(saved.apiKey + saved.spareKeys.at(0), "sk-typed-onesk-typed-two");
        QCOMPARE(writeJson(saved.extraBody), R"({"provider":{"zdr":true}})");
        QCOMPARE(saved.maxConcurrency, 3);
        QVERIFY2(!rig.file().contains("sk-typed"), rig.file().c_str());
    }

    void aFailedTestShowsTheProvidersWordsAsTextAndNoKey() {
        SettingsRig rig;
        rig.provider.onCall([](FakeCall& call) { call.fail(401, "<b>Bad</b> " + std::string(FakeProvider::key)); });
        rig.click("Test");
        QTRY_VERIFY(rig.says("<b>Bad</b>"));
        QVERIFY(!rig.says(toQString(FakeProvider::key)));
        rig.enter("providers[0].base_url", "nowhere");
        QVERIFY(!rig.says("<b>Bad</b>"));
        QVERIFY(rig.says("Base URL must be an address"));
    }

    void aPresetFillsTheFormAndTakesNoOtherServicesKey() {
        const SettingsRig rig;
        addProvider(rig, "Ollama");
        QCOMPARE(rig.field("providers[1].base_url").text(), "http://localhost:11434/v1");
        QCOMPARE(rig.field("providers[1].max_concurrency").text(), "1");
        addProvider(rig, "Ollama");
        QCOMPARE(rig.field("providers[2].name").text(), "ollama-2");

        rig.row("providers[0].preset");
        rig.press(Qt::Key_Down);
        QCOMPARE(writeJson(rig.draft().value({"providers", "0"})),
                 writeJson(json::object{{"name", "fake"}, {"preset", "openrouter"}}));
    }

    void removingTheLastProviderLeadsToTheGuidedSetUp() {
        const SettingsRig rig;
        rig.click("Remove");
        rig.apply();
        QVERIFY(rig.link->settings()->providers.empty());
        rig.openTab("Roles");
        QTRY_VERIFY(rig.says("No models yet"));
        rig.openTab("Providers");
        rig.click("Guided set-up");
        QCOMPARE(rig.window->currentPage(), Page::FirstStart);
    }
};

FUSION_TEST(ProviderSectionTest)

} // namespace fusion

#include "provider_section_test.moc"
