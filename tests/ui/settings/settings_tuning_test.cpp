// Evidence for a change of settings: the replay, prices, a panel's trial, and the budget's banner.
#include "tests/runner/test_runner.h"
#include "tests/ui/settings/settings_rig.h"
#include "ui/gauge/budget_meter.h"

#include <QTextEdit>
#include <QTreeWidget>

namespace fusion {
namespace {

/// Every call costs $1.
struct PricedRig : SettingsRig {
    explicit PricedRig(const std::string& more = {})
        : SettingsRig("models:\n"
                      "  fake/claude-opus-4-6: {price: {input: 10000, output: 0}}\n"
                      "  fake/claude-sonnet: {price: {input: 10000, output: 0}}\n"
                      "  fake/deepseek-v4-pro: {price: {input: 10000, output: 0}}\n"
                      "  fake/MiniMax-M2.7: {price: {input: 10000, output: 0}}\n" +
                      more) {
        provider.onCall(
            [](FakeCall& call) { call.text("A").finish(StopReason::EndTurn, {.input = 100, .output = 1}); });
    }

    Run ask(const std::string& text, const std::string& model = "fusion-auto") const {
        const std::string id = resultOf(link->ask(text, model));
        Run run;
        waitUntil([&] { return (run = resultOf(link->run(id)).value_or(Run())).status != RunStatus::Running; });
        return run;
    }

    QStringList rows(const QString& table) const {
        QStringList found;
        for (QTreeWidgetItemIterator item(&find<QTreeWidget>(table)); *item; ++item)
            found << (*item)->text(0) + " | " + (*item)->text(1) + " | " + (*item)->text(2);
        return found;
    }
};

} // namespace

class SettingsTuningTest : public QObject {
    Q_OBJECT

private slots:
    void aTurnLeadsToItsKeywordAndTheReplayToTheSaving() {
        const PricedRig rig;
        const std::string turn = rig.ask("Design a <b>cache").id;
        rig.ask("Design a queue");
        rig.ask("Hello");
        qobject_cast<SettingsPage*>(rig.page)->replayTurn(turn);
        QTRY_VERIFY(rig.says("The keyword “design” called that turn's panel"));
        QCOMPARE(rig.rows("Keywords that call a panel"), QStringList("design | 2 | −$6.00"));

        rig.click("Remove from the draft");
        QTRY_COMPARE(rig.label("replay"),
                     "2 of the last 3 turns would change. Estimated cost: $3.00 instead of $9.00 (−$6.00).");
        QVERIFY(rig.rows("Turns that would change").last().startsWith("Design a <b>cache | "));
        QCOMPARE(rig.provider.calls().size(), 9U);
        rig.openTab("Router");
        QVERIFY(rig.says("2 of the last 3 turns would change"));
        rig.apply();
        QCOMPARE(rig.ask("Design a cache").cost().dollars, 1);
        QTRY_VERIFY(!rig.says("turns would change"));
    }

    void rolesShowTheirPrices() {
        const PricedRig rig;
        rig.openTab("Roles");
        QTRY_VERIFY(rig.says("$0 out for a million tokens"));
        QVERIFY(rig.says("$100.00 with one model, $430.00 with the panel"));
    }

    void aPanelIsPricedAndTriedFromItsEditor() {
        const PricedRig rig("panels: {duo: {strategy: vote, workers: [fake/claude-sonnet, fake/MiniMax-M2.7]}}\n");
        rig.enter("panels.duo.workers", "fake/deepseek-v4-pro");
        rig.press(Qt::Key_Return);
        QVERIFY(rig.find<QTextEdit>("Who would sit")
                    .toPlainText()
                    .contains("A typical request: $200.00, or up to $300.00"));
        QTest::keyClicks(&rig.find<QLineEdit>("Question for this panel"), "2+2?");
        rig.click("Apply and try it");
        QTRY_COMPARE(rig.provider.calls().size(), 2U);
        QCOMPARE(rig.window->currentPage(), Page::Runs);
        QCOMPARE(rig.link->settings()->panelNamed("fusion-duo")->workers.size(), 3U);
    }

    void aNewClientKeyIsGenerated() {
        const SettingsRig rig;
        rig.openTab("Team");
        rig.openTab("Client keys");
        rig.click("Add a key");
        rig.type("ci");
        rig.press(Qt::Key_Return);
        QTRY_VERIFY(rig.draft().isEdited());
        rig.enter("server.keys.ci.daily_cost_limit", "2");
        rig.apply();
        QTRY_VERIFY(rig.link->settings()->server.keys.contains("ci"));
        QCOMPARE(rig.link->settings()->server.keys.at("ci").dailyCostLimit, 2);
        QVERIFY(rig.link->settings()->server.keys.at("ci").key.size() > 40);
    }

    void theGaugeLeadsWithMoneyAndTheBannerRaisesTheLimit() {
        const PricedRig rig("budget: {daily_cost_limit: 2}\n");
        rig.ask("Hello", "fusion-single");
        rig.ask("Hello", "fusion-single");
        const auto* meter = rig.window->findChild<BudgetMeter*>();
        QTRY_VERIFY(meter->accessibleDescription().startsWith("Cost today: $2.00 used, $0 reserved, limit $2.00."));
        QCOMPARE(rig.ask("Hello", "fusion-single").status, RunStatus::Failed);
        const auto click = [&](const QString& text) {
            const QList<QPushButton*> buttons = rig.window->findChildren<QPushButton*>();
            const auto found = std::ranges::find(buttons, text, &QPushButton::text);
            QVERIFY(found != buttons.end() && (*found)->isVisible());
            (*found)->click();
        };
        click("Open Usage");
        QCOMPARE(rig.window->currentPage(), Page::Usage);
        click("Allow $1.00 more today");
        QCOMPARE(rig.ask("Hello", "fusion-single").status, RunStatus::Succeeded);
    }
};

FUSION_TEST(SettingsTuningTest)

} // namespace fusion

#include "settings_tuning_test.moc"
