#include "tests/runner/test_runner.h"
#include "tests/ui/settings/settings_rig.h"
#include "ui/ask/ask_box.h"
#include "ui/settings/chip_list.h"

#include <QComboBox>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QTextEdit>
#include <QToolButton>

namespace fusion {

class SettingsPageTest : public QObject {
    Q_OBJECT

    static std::string criticOfANewRun(const SettingsRig& rig) {
        const std::string id = resultOf(rig.link->ask("Design a cache", "fusion-fast"));
        std::optional<Run> run;
        waitUntil([&] {
            run = resultOf(rig.link->run(id)).value_or(Run());
            return run->status != RunStatus::Running;
        });
        return run->seats.at(role::critic).model;
    }

private slots:
    void aChangedPenaltyMovesARoleAndARollbackMovesItBack() {
        const SettingsRig rig("roles: {critic: {keywords: {claude: 50}}}\n"
                              "assigner: {strength_weight: 0, age_penalty: 0, price_penalty: 0}\n");
        QCOMPARE(criticOfANewRun(rig), "fake/MiniMax-M2.7");

        rig.enter("assigner.same_family_penalty", "10");
        QCOMPARE(rig.label("critic"), "fake/claude-sonnet");
        QVERIFY(rig.says("claude +50 · same family as Architect −10"));
        QVERIFY(rig.says("Replaces fake/MiniMax-M2.7 once applied"));
        QCOMPARE(criticOfANewRun(rig), "fake/MiniMax-M2.7");

        rig.apply();
        QCOMPARE(rig.label("state"), "Version 2 is in use");
        QCOMPARE(criticOfANewRun(rig), "fake/claude-sonnet");
        QCOMPARE(rig.provider.callsTo("claude-sonnet").size(), 1U);

        rig.openTab("History");
        auto& versions = rig.find<QListWidget>("Versions");
        QTRY_COMPARE(versions.count(), 2);
        QCOMPARE(rig.find<QTextEdit>("Differences").toPlainText(),
                 "Same-family penalty · assigner.same_family_penalty\n−  90\n+  10");
        QTest::keyClick(&versions, Qt::Key_Down);
        rig.click("Roll back to this version");
        QTRY_VERIFY(rig.page->findChild<QMessageBox*>());
        auto& question = rig.find<QMessageBox>();
        QVERIFY(question.text().endsWith("assigner.same_family_penalty\n    −  10\n    +  90"));
        QCOMPARE(rig.label("state"), "Version 2 is in use");
        rig.click("Roll back");
        QTRY_COMPARE(rig.label("state"), "Version 3 is in use");
        QCOMPARE(rig.field("assigner.same_family_penalty").text(), "90");
        QCOMPARE(criticOfANewRun(rig), "fake/MiniMax-M2.7");
    }

    void everyKeyHasANamedControlThatTakesTheFocus() {
        const SettingsRig rig("models: {fake/claude-sonnet: {tools: true}}\nmcp_servers: {files: {command: cat}}\n");
        const std::vector<std::pair<std::string, SettingDescriptions>> tables{
            {"", describeSettings()},
            {"providers[0].", describeProviderSettings()},
            {"models.fake/claude-sonnet.", describeModelSettings()},
            {"mcp_servers.files.", describeMcpServerSettings()}};
        for (const auto& [prefix, table] : tables) {
            for (const SettingDescription& setting : table) {
                QVERIFY2(rig.row(prefix + setting.key).isAncestorOf(rig.window->focusWidget()), setting.key.c_str());
                QVERIFY2(rig.window->focusWidget()->accessibleName().contains(toQString(setting.label)),
                         setting.key.c_str());
            }
        }
        QVERIFY(!rig.draft().isEdited());
    }

    void aRolesModelsStayAList() {
        const SettingsRig rig("roles: {critic: {model: [fake/claude-sonnet, fake/MiniMax-M2.7]}}\n");
        QCOMPARE(rig.field("roles.critic.model").text(), "fake/claude-sonnet, fake/MiniMax-M2.7");
        rig.press(Qt::Key_End);
        QTest::keyClicks(rig.window->focusWidget(), ", fake/deepseek-v4-pro");
        rig.enter("roles.judge.model", "fake/claude-sonnet");
        rig.apply();
        QCOMPARE(rig.link->settings()->roles.at("critic").models,
                 (std::vector<std::string>{"fake/claude-sonnet", "fake/MiniMax-M2.7", "fake/deepseek-v4-pro"}));
        QCOMPARE(rig.draft().value({"roles", "judge", "model"}), "fake/claude-sonnet");
    }

    void aPanelIsDefinedWithItsFaultsInPlace() {
        const SettingsRig rig("roles: {legal: {effort: high}, critic: {effort: low}}\n");
        rig.row("roles.legal.effort");
        QCOMPARE(rig.find<QListWidget>("Own roles").count(), 1);
        rig.find<QTabBar>("Own panels and roles").setCurrentIndex(0);
        rig.click("Add a panel");
        rig.type("audit");
        rig.press(Qt::Key_Return);
        QTRY_COMPARE(rig.window->focusWidget()->accessibleName(), "Strategy");
        QTest::keyClicks(rig.window->focusWidget(), "review");
        QVERIFY(rig.says("must list from 1 to 8 workers"));
        rig.enter("panels.audit.workers", "auto, auto, legel");
        rig.press(Qt::Key_Return);
        QVERIFY(rig.says("Workers names “legel”, which is not a role"));

        rig.row("panels.audit.workers").findChild<ChipList*>()->setFocus();
        rig.press(Qt::Key_End);
        rig.press(Qt::Key_Delete);
        rig.enter("panels.audit.workers", "legal");
        rig.press(Qt::Key_Return);
        rig.apply();
        QTRY_VERIFY(rig.link->settings()->panelNamed("fusion-audit"));
        QCOMPARE(rig.link->settings()->panelNamed("fusion-audit")->workers,
                 (std::vector<std::string>{"auto", "auto", "legal"}));
        QVERIFY(rig.window->findChild<AskBox*>()->findChild<QComboBox*>()->findText("fusion-audit") > 0);
    }

    void tabWalksAGroupInItsOrder() {
        const SettingsRig rig;
        rig.enter("budget.daily_cost_limit", "7");
        QCOMPARE(rig.tabStops(),
                 (QStringList{"Discard", "Apply", "Groups of settings", "", "Cost a day (US$)", "Cost a month (US$)",
                              "Tokens a day", "At the limit", "Calls an hour", "Calls a day", "Downgrade mark",
                              "Assumed input price", "Assumed output price", "Refresh prices"}));
    }

    void tabReachesKeywordsBeforeTheirField() {
        const SettingsRig rig;
        rig.openTab("Router");
        QCOMPARE(rig.tabStops().mid(1, 2), (QStringList{"Critical keywords", "New entry for Critical keywords"}));
    }

    void theTryItBoxFollowsTheTextAndTheDraft() {
        const SettingsRig rig;
        rig.openTab("Router");
        auto& question = rig.find<QPlainTextEdit>("Question to try");
        question.setPlainText("😀 Tell me about Kubernetix");
        QVERIFY(rig.label("route").startsWith("fusion-single"));
        rig.enter("router.critical_keywords", "zebra, kubernetix");
        rig.press(Qt::Key_Return);
        QVERIFY(rig.label("route").startsWith("fusion-critical"));
        QVERIFY(rig.label("reason").contains("“kubernetix”"));
        QCOMPARE(question.extraSelections().at(0).cursor.selectedText(), "Kubernetix");

        rig.row("router.critical_keywords").findChild<ChipList*>()->setFocus();
        rig.press(Qt::Key_End);
        rig.press(Qt::Key_Delete);
        QVERIFY(rig.label("route").startsWith("fusion-single"));
        QCOMPARE(rig.draft().changes(), (std::vector<SettingChange>{{"router.critical_keywords", "", "zebra"}}));
    }

    void theTryItBoxShowsTheRouteInACodingAgent() {
        const SettingsRig rig;
        rig.openTab("Router");
        rig.find<QPlainTextEdit>("Question to try")
            .setPlainText("It still fails, whichever of the two ports I give it");
        auto& asker = rig.find<QComboBox>("Where it is asked");
        for (const auto& [row, route] : {std::pair{0, "fusion-fast"}, {1, "fusion-single"}, {2, "fusion-review"}}) {
            asker.setCurrentIndex(row);
            QVERIFY2(rig.label("route").startsWith(route), route);
        }
    }

    void aWeightMovesThePreviewAsItIsTyped() {
        const SettingsRig rig("roles: {judge: {keywords: {minimax: 1}}}\n");
        auto* chips = rig.row("roles.judge.keywords").findChild<ChipList*>();
        QCOMPARE(rig.label("judge"), "fake/claude-opus-4-6");
        chips->setFocus();
        rig.press(Qt::Key_Home);
        rig.press(Qt::Key_Return);
        rig.type("50");
        QCOMPARE(rig.label("judge"), "fake/MiniMax-M2.7");
        rig.enter("roles.judge.model", "nobody");
        QVERIFY(rig.says("which no provider lists"));
    }

    void aliasesCanBeAddedAndReordered() {
        const SettingsRig rig("aliases: {'*': fusion-auto}\n");
        rig.enter("aliases", "quick");
        rig.press(Qt::Key_Return);
        rig.type("fusion-single");
        rig.press(Qt::Key_Return);
        rig.row("aliases").findChild<ChipList*>()->setFocus();
        rig.press(Qt::Key_End);
        rig.press(Qt::Key_Left, Qt::ControlModifier);
        rig.apply();
        QCOMPARE(rig.link->settings()->aliases, (std::vector<Alias>{{"quick", "fusion-single"}, {"*", "fusion-auto"}}));
    }

    void aPromptReachesItsWorkerAndGoesBackToTheDefault() {
        const SettingsRig rig;
        const std::string before = rig.file();
        auto* prompt = rig.row("roles.critic.prompt").findChild<QPlainTextEdit*>();
        const QString builtIn = prompt->toPlainText();
        QVERIFY(builtIn.startsWith("You are the critic"));
        rig.type("Be grumpy.");
        rig.apply();
        QVERIFY(rig.file().contains("prompt: |\n      Be grumpy.\n"));
        const std::string critic = criticOfANewRun(rig).substr(std::string_view("fake/").size());
        QVERIFY(writeJson(rig.provider.callsTo(critic).at(0)->body).contains("Be grumpy."));

        QTest::mouseClick(rig.row("roles.critic.prompt").findChild<QToolButton*>(), Qt::LeftButton);
        QCOMPARE(prompt->toPlainText(), builtIn);
        rig.apply();
        QCOMPARE(rig.file(), before);
    }

    void aBadValueIsExplainedInPlaceAndNotSaved() {
        const SettingsRig rig;
        const std::string before = rig.file();
        rig.enter("panel.min_workers", "9");
        QVERIFY(rig.says("Answers needed must be a whole number from 1 to 8"));
        rig.openTab("Budget");
        rig.apply();
        QCOMPARE(rig.window->focusWidget()->accessibleName(), "Answers needed");
        QCOMPARE(rig.file(), before);
        rig.type("2");
        QVERIFY(!rig.button("Apply").isEnabled());
        QVERIFY(!rig.says("must be a whole number"));
    }

    void aHandEditShowsUpAndJoinsTheDraft() {
        const SettingsRig rig;
        rig.enter("panel.max_retries", "5");
        writePrivateFile(rig.configFile(), rig.file() + "# by hand\nbudget: {hourly_call_limit: 12}\n").value();
        QTRY_COMPARE(rig.field("budget.hourly_call_limit").text(), "12");
        QCOMPARE(rig.field("panel.max_retries").text(), "5");
        rig.apply();
        QVERIFY(rig.file().ends_with("# by hand\nbudget: {hourly_call_limit: 12}\npanel:\n  max_retries: 5\n"));
    }

    void aClashWithAHandEditIsOverwrittenOnlyOnRequest() {
        const SettingsRig rig;
        rig.enter("panel.max_retries", "5");
        writePrivateFile(rig.configFile(), rig.file() + "panel: {max_retries: 7}\n").value();
        QTRY_COMPARE(rig.link->settings()->panel.maxRetries, 7);
        rig.apply();
        QVERIFY(rig.says("panel.max_retries was also changed in the file"));
        QCOMPARE(rig.link->settings()->panel.maxRetries, 7);
        rig.click("Overwrite, and keep a backup");
        QTRY_VERIFY(rig.says(".bak"));
        QCOMPARE(rig.link->settings()->panel.maxRetries, 5);
    }

    void aDeletedFileCanBeWrittenAgain() {
        const SettingsRig rig;
        QVERIFY(QFile::remove(rig.configFile()));
        QTRY_VERIFY(rig.button("Apply").isEnabled());
        rig.apply();
        QVERIFY(rig.file().contains(rig.provider.baseUrl()));
    }

    void discardBringsBackTheRunningValues() {
        const SettingsRig rig;
        rig.row("budget.on_limit");
        rig.press(Qt::Key_Up);
        QCOMPARE(rig.draft().settings().budget.onLimit, OnLimit::Downgrade);
        rig.click("Discard");
        QCOMPARE(rig.find<QComboBox>("At the limit").currentText(), "Refuse");
        QCOMPARE(rig.label("state"), "Version 1 is in use");
    }

    void aModelsFactsCanBeCorrected() {
        const SettingsRig rig;
        rig.openTab("Model facts");
        rig.click("Correct a model");
        rig.type("fake/unlisted");
        rig.press(Qt::Key_Return);
        QTRY_COMPARE(rig.find<QListWidget>("Corrected models").count(), 1);
        rig.enter("models.fake/unlisted.context_window", "4096");
        rig.apply();
        QCOMPARE(rig.link->settings()->models.at("fake/unlisted"), ModelOverride{.contextWindow = 4096});
        rig.click("Remove");
        QVERIFY(rig.says("No corrections"));
    }
};

FUSION_TEST(SettingsPageTest)

} // namespace fusion

#include "settings_page_test.moc"
