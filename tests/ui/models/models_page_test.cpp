#include "core/text/strings.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"
#include "tests/ui/models/page_rig.h"
#include "ui/models/models_page.h"
#include "ui/models/models_view.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>

namespace fusion {
namespace {

constexpr int implementerColumn = ModelCells::FirstRole + 1;
constexpr int judgeColumn = ModelCells::FirstRole + 3;

struct ModelsRig : PageRig {
    explicit ModelsRig(const std::string& moreSettings = {}, std::vector<std::string> more = {},
                       std::string catalogue = {}) {
        catalogueUrl = std::move(catalogue);
        more.insert(more.end(), {"claude-opus-4-6", "deepseek-coder", "gpt-4o", "mystery", "text-embedding-3-small"});
        provider.setModels(more);
        open(Page::Models, moreSettings);
        QTRY_COMPARE(view().model()->rowCount(), std::ssize(more) - 1);
    }

    ModelsView& view() const { return find<ModelsView>(); }

    QStringList ids() const {
        QStringList shown;
        for (int row = 0; row < view().model()->rowCount(); ++row)
            shown.append(view().model()->index(row, 0).data().toString());
        return shown;
    }

    QModelIndex at(const QString& id, int column = ModelCells::Name) const {
        return view().model()->index(static_cast<int>(ids().indexOf(id)), column);
    }
    ModelCell cell(const QString& id, int column) const {
        return at(id, column).data(ModelsTable::cellRole).value<ModelCell>();
    }
    QString spoken(const QString& id, int column) const {
        return at(id, column).data(Qt::AccessibleTextRole).toString();
    }

    void select(const QString& id, int column = ModelCells::Name) const {
        view().scrollTo(at(id, column));
        QTest::mouseClick(view().viewport(), Qt::LeftButton, {}, view().visualRect(at(id, column)).center());
    }

    /// An item of the table's context menu, or of its submenu.
    void choose(const QString& text) const {
        const QList<QAction*> actions = view().actions() + find<QMenu>().actions();
        actions.at(std::ranges::find(actions, text, &QAction::text) - actions.begin())->trigger();
    }
};

} // namespace

class ModelsPageTest : public QObject {
    Q_OBJECT

private slots:
    void showsEachModelsFactsAndExplainsItsScores() {
        const ModelsRig rig;
        QCOMPARE(rig.spoken("claude-opus-4-6", ModelCells::Family), "claude anthropic");
        QCOMPARE(rig.spoken("gpt-4o", ModelCells::Pricing), "$2.50 in $10 out");
        QCOMPARE(rig.spoken("mystery", ModelCells::Pricing), "Unknown");
        QCOMPARE(rig.spoken("mystery", ModelCells::HealthState), "Untested");
        QVERIFY(rig.cell("claude-opus-4-6", judgeColumn).marked);
        QVERIFY(!rig.cell("mystery", judgeColumn).marked);
        QCOMPARE(rig.ids().last(), "gpt-4o");
        QCOMPARE(rig.spoken("gpt-4o", ModelCells::Strength), "129.1 index");
        rig.select("deepseek-coder", implementerColumn);
        QCOMPARE(rig.spoken("deepseek-coder", implementerColumn), "20");
        QVERIFY(rig.says("It has this role. Score as Implementer: coder +35 · deepseek +24 · strength (151.3) −39"));
        QVERIFY(rig.provider.calls().empty());
    }

    void searchesAndFiltersAThousandModels() {
        std::vector<std::string> many;
        while (many.size() < 995)
            many.push_back(std::format("vendor/llama-{}", many.size()));
        const ModelsRig rig({}, many);
        QTest::keyClick(rig.window.get(), Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(rig.window->focusWidget(), "META 994");
        QCOMPARE(rig.ids(), QStringList{"vendor/llama-994"});
        QVERIFY(rig.says("fake/vendor/llama-994"));
        rig.find<QLineEdit>().setText("ｏｐｕｓ");
        QCOMPARE(rig.ids(), QStringList{"claude-opus-4-6"});
        rig.find<QLineEdit>().setText("embedding");
        QVERIFY(rig.says("No model matches"));
        rig.click("Show all models");
        QVERIFY(rig.says(QString("%L1 of %L1 shown").arg(1000)));
        rig.select("text-embedding-3-small");
        QVERIFY(rig.says("Not a chat model"));
        QVERIFY(!rig.button("Probe").isEnabled());
    }

    void sortsWithTheUnknownLastEitherWay() {
        const ModelsRig rig("models: {fake/deepseek-coder: {price: {input: 0.075, output: 0.4}},"
                            " fake/claude-opus-4-6: {price: {input: 50, output: 90}}}");
        QCOMPARE(rig.spoken("deepseek-coder", ModelCells::Pricing), "$0.075 in $0.40 out");
        rig.select("gpt-4o", ModelCells::Pricing);
        rig.choose("Sort by this column");
        QCOMPARE(rig.ids(), (QStringList{"deepseek-coder", "gpt-4o", "claude-opus-4-6", "mystery"}));
        rig.choose("Sort by this column");
        QCOMPARE(rig.ids(), (QStringList{"claude-opus-4-6", "gpt-4o", "deepseek-coder", "mystery"}));
        QCOMPARE(rig.view().current()->model.id, "gpt-4o");
    }

    void disablingAModelGivesItsRoleAwayAndMovesNoRow() {
        const ModelsRig rig;
        const QStringList order = rig.ids();
        rig.select("deepseek-coder");
        QTest::keyClick(&rig.view(), Qt::Key_Space);
        QTRY_VERIFY(rig.says("Disabled, so it never gets a role."));
        QVERIFY(!rig.cell("deepseek-coder", implementerColumn).marked);
        QVERIFY(readFile(rig.configFile())->contains("enabled: false"));
        QCOMPARE(rig.ids(), order);
        rig.click("Enable");
        QTRY_VERIFY(rig.cell("deepseek-coder", implementerColumn).marked);
        QVERIFY(!readFile(rig.configFile())->contains("deepseek"));
    }

    void severalAreDisabledInOneVersion() {
        const ModelsRig rig;
        rig.select("gpt-4o");
        QTest::mouseClick(rig.view().viewport(), Qt::LeftButton, Qt::ControlModifier,
                          rig.view().visualRect(rig.at("mystery")).center());
        rig.click("Disable 2 models");
        QTRY_COMPARE(rig.link->settings()->version, 2);
        QCOMPARE(rig.link->settings()->models.size(), 2U);
        QCOMPARE(rig.link->settings()->models.at("fake/gpt-4o").enabled, false);
        QTRY_COMPARE(rig.at("mystery").data(Qt::CheckStateRole).toInt(), Qt::Unchecked);
        rig.click("Enable 2 models");
        QTRY_VERIFY(rig.link->settings()->models.empty());
    }

    void aPinnedModelAnswersUntilItIsDisabled() {
        const ModelsRig rig("models: {fake/mystery: {enabled: false}}");
        rig.select("mystery");
        rig.choose("Single model");
        QTRY_VERIFY(rig.says("Single model (pinned)"));
        QTRY_COMPARE(rig.at("mystery").data(Qt::CheckStateRole).toInt(), Qt::Checked);
        rig.link->ask("Hello", "fusion-single");
        QTRY_COMPARE(rig.provider.callsTo("mystery").size(), 1);
        rig.click("Disable");
        QTRY_VERIFY(rig.link->settings()->roles.at(role::single).models.empty());
        rig.link->ask("Hello", "fusion-single");
        QTRY_COMPARE(rig.provider.calls().size(), 2);
        QCOMPARE_NE(rig.provider.lastCall().model, "mystery");
    }

    void pinningKeepsTheRestOfAList() {
        const ModelsRig rig("roles: {single: {model: [fake/retired, fake/gone]}}");
        using Pins = std::vector<std::string>;
        rig.select("mystery");
        rig.choose("Single model");
        QTRY_COMPARE(rig.link->settings()->roles.at(role::single).models,
                     (Pins{"fake/mystery", "fake/retired", "fake/gone"}));
        QTRY_VERIFY(rig.says("Single model (pinned)"));
        rig.click("Disable");
        QTRY_COMPARE(rig.link->settings()->roles.at(role::single).models, (Pins{"fake/retired", "fake/gone"}));
    }

    void aPinThatNamesNoModelIsExplainedAndCanBeReplaced() {
        const ModelsRig rig("roles: {judge: {model: retired}}");
        QVERIFY(rig.says("roles.judge.model is “retired”"));
        QCOMPARE(rig.spoken("deepseek-coder", implementerColumn), "20");
        rig.select("gpt-4o");
        rig.choose("Judge");
        QTRY_COMPARE(rig.cell("gpt-4o", judgeColumn).icon, "pin");
        QVERIFY(!rig.says("retired"));
        rig.choose("Judge");
        QTRY_VERIFY(rig.cell("claude-opus-4-6", judgeColumn).marked);
    }

    void aChangeThatCannotBeSavedSaysSo() {
        const ModelsRig rig;
        QVERIFY(writePrivateFile(rig.configFile(), "providers: ["));
        rig.click("Disable");
        QTRY_VERIFY(rig.says("The change was not saved."));
        QCOMPARE(readFile(rig.configFile()).value(), "providers: [");
    }

    void aProbeShowsHealthAndItsErrorStaysText() {
        const QString name = "<img src=x>";
        ModelsRig rig({}, {name.toStdString()});
        rig.provider.hold();
        rig.select(name);
        rig.click("Probe");
        QCOMPARE(rig.spoken(name, ModelCells::HealthState), "Probing…");
        QTRY_COMPARE(rig.provider.calls().size(), 1);
        rig.provider.lastCall().fail(500, "Very <b>broken</b>");
        QTRY_COMPARE(rig.spoken(name, ModelCells::HealthState), "Failing");
        QVERIFY(rig.says("Very <b>broken</b>"));
        QVERIFY(rig.says("fake/" + name));
        QVERIFY(rig.at(name).data(Qt::ToolTipRole).toString().contains("&lt;img"));
        QVERIFY(rig.at(name, ModelCells::HealthState).data(Qt::ToolTipRole).toString().contains("&lt;b&gt;"));
        rig.find<QComboBox>().setCurrentText("Failing");
        QCOMPARE(rig.ids(), QStringList{name});

        rig.provider.onCall({});
        rig.click("Probe");
        QTRY_COMPARE(rig.spoken(name, ModelCells::HealthState), "Healthy");
        QVERIFY(rig.spoken(name, ModelCells::Speed).endsWith('s'));
    }

    void theCatalogueDownloadsOnRequest() {
        FakeProvider site;
        const ModelsRig rig("catalogue: {refresh: never}", {}, site.baseUrl());
        site.onList([](FakeCall& call) { call.respond(503, "Down"); });
        rig.click("Download prices");
        QTRY_VERIFY(rig.says("The prices could not be downloaded. " + toQString(site.baseUrl())));
        site.onList([](FakeCall& call) {
            call.respond(200, replaced("{'any':{'models':{'mystery':{'cost':{'input':1,'output':2}}}}}", "'", "\""));
        });
        rig.click("Download prices");
        QTRY_COMPARE(rig.spoken("mystery", ModelCells::Pricing), "$1 in $2 out");
        QTRY_VERIFY(rig.says("last downloaded"));
        QCOMPARE(site.listCalls().size(), 2);
        QVERIFY(!site.listCalls().at(0)->headers.contains("authorization"));
    }

    void aNewListKeepsTheCurrentModel() {
        ModelsRig rig;
        const QAbstractItemModelTester tester(rig.page->findChild<ModelsTable*>());
        rig.select("mystery");
        rig.provider.setModels({"gpt-4o", "mystery"});
        rig.click("Refresh lists");
        QTRY_COMPARE(rig.ids().size(), 2);
        QCOMPARE(rig.view().current()->model.id, "mystery");
    }

    void withNoProviderItSaysWhatToDo() {
        PageRig rig;
        rig.start(Page::Models, "");
        QTRY_VERIFY(rig.says("No models yet"));
        rig.click("Open Settings");
        QCOMPARE(rig.window->currentPage(), Page::Settings);
    }

    void aListThatFailsIsExplainedAndCanBeTriedAgain() {
        PageRig rig;
        rig.provider.setModels({"alpha"});
        rig.provider.onList([](FakeCall&) {});
        rig.open(Page::Models);
        QTRY_VERIFY(rig.says("Loading models…") && rig.provider.listCalls().size() == 1);
        rig.provider.listCalls().at(0)->fail(401, "Not " + std::string(FakeProvider::key));
        QTRY_VERIFY(rig.says("Not REDACTED_"));
        rig.provider.onList({});
        rig.click("Try again");
        QTRY_VERIFY(rig.says("fake/alpha"));
    }

    void theKeyboardReachesEverythingInOrder() {
        const ModelsRig rig;
        QCOMPARE(rig.tabStops(), (QStringList{"Refresh lists", "Download prices", "Search models",
                                              "Which models to show", "Models", "Probe", "Pin to a role", "Disable"}));
    }
};

FUSION_TEST(ModelsPageTest)

} // namespace fusion

#include "models_page_test.moc"
