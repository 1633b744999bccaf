#include "core/config/loading.h"
#include "core/fusion/routing/model_names.h"
#include "core/fusion/seating/assigner.h"
#include "core/fusion/seating/typical_cost.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {
namespace {

/// The models of one relay under the default settings.
struct Relay {
    explicit Relay(const std::vector<std::string>& ids) {
        settings.providers = {{.name = "r"}};
        for (const std::string& id : ids)
            models.push_back(describeModel(settings.providers.front(), id, settings));
    }
    /// Leaves the keywords, bonuses and penalties as the only terms.
    Relay& byKeywordsAlone() {
        settings.assigner.strengthWeight = settings.assigner.agePenalty = settings.assigner.pricePenalty = 0;
        for (ModelInfo& model : models)
            model.strength = 150;
        return *this;
    }
    /// The ids on a panel, with the judge last.
    QString seated(const char* panel) const {
        const Assignment assignment =
            Assigner(models, settings).assign(panelSeats(*settings.panelNamed(panel), settings)).value();
        QStringList ids;
        for (const RoleChoice& choice : assignment)
            ids << toQString(choice.model.substr(2));
        return ids.join(' ');
    }
    Result<Assignment> assign(Needs needs = {}) const {
        return Assigner(models, settings, needs).assign(panelSeats(*settings.panelNamed(route::fast), settings));
    }
    std::string holder(std::string_view role, Needs needs = {}) const {
        const Assignment assignment = assign(needs).value();
        return std::ranges::find(assignment, role, &RoleChoice::role)->model;
    }
    int score(std::string_view role, const std::string& id) const {
        const Assignment assignment = assign().value();
        return std::ranges::find(std::ranges::find(assignment, role, &RoleChoice::role)->candidates, "r/" + id,
                                 &Candidate::model)
            ->score;
    }
    /// The route, or the real model, or the error.
    std::string resolve(std::string_view name) const {
        const Result<NamedModel> named = resolveModelName(name, models, settings);
        if (!named)
            return std::format("{} {}", named.error().status, named.error().message);
        return named->model ? named->model->name : named->route.value_or(std::string(autoModel));
    }

    Settings settings = defaultSettings();
    std::vector<ModelInfo> models;
};

} // namespace

class AssignerTest : public QObject {
    Q_OBJECT

private slots:
    void defaultsSeatThreeMakersInAnyListOrder() {
        Relay relay({"claude-opus", "claude-opus-4-6", "claude-sonnet", "claude-haiku", "sky/deepseek-v4-pro",
                     "hewei/MiniMax-M2.7", "text-embedding-3-small"});
        for (int turn = 0; turn < 7; ++turn) {
            QCOMPARE(relay.holder(role::architect), "r/claude-opus-4-6");
            QCOMPARE(relay.holder(role::implementer), "r/sky/deepseek-v4-pro");
            QCOMPARE(relay.holder(role::critic), "r/hewei/MiniMax-M2.7");
            QCOMPARE(relay.holder(role::judge), "r/claude-opus-4-6");
            QCOMPARE(relay.assign()->front().candidates.size(), 5U);
            std::ranges::rotate(relay.models, relay.models.begin() + 1);
        }
    }

    void panelsWithNoTuning_data() {
        QTest::addColumn<QString>("list");
        QTest::addColumn<QString>("panel");
        QTest::addColumn<QString>("seats");
        const auto row = [](const char* name, const char* list, const char* panel, const char* seats) {
            QTest::newRow(name) << QString(list) << QString(panel) << QString(seats);
        };
        const char* nextYear =
            "gpt-7-nano gpt-7-mini gpt-7 gpt-7-2027-03-01 gpt-7-pro gpt-7-deep-research gpt-5.5 gpt-4o";
        row("next year's ids", nextYear, route::fast, "gpt-7 gpt-7-mini gpt-5.5 gpt-7");
        row("next year's cascade", nextYear, route::cascade, "gpt-7-mini gpt-7-nano gpt-7");
        row("a relative before a weak stranger", "claude-opus-5 claude-sonnet-5 claude-opus-4-8 llama-3.3-70b",
            route::fast, "claude-opus-5 claude-opus-4-8 claude-sonnet-5 claude-opus-5");
        row("a second role before noise", "gpt-5.5 llama3.2:1b", route::fast, "gpt-5.5 gpt-5.5 gpt-5.5 gpt-5.5");
        row("the single model is not the dearest", "claude-opus-5 claude-sonnet-5 claude-haiku-4-5", route::single,
            "claude-sonnet-5");
        row("deprecated", "o4-mini gpt-4.1", route::single, "gpt-4.1");
        row("far too dear", "claude-opus-4.1 claude-haiku-4-5", route::fast,
            "claude-haiku-4-5 claude-haiku-4-5 claude-haiku-4-5 claude-haiku-4-5");
        row("specialised", "o3-deep-research computer-use-preview gpt-4o-search-preview gpt-4o-mini", route::fast,
            "gpt-4o-mini gpt-4o-mini gpt-4o-mini gpt-4o-mini");
        row("nothing else is there", "claude-opus-4.1", route::single, "claude-opus-4.1");
        row("near voters, strongest first", "kimi-k2.5 claude-opus-4-8 gpt-5.5 gpt-5.4", route::vote,
            "gpt-5.5 claude-opus-4-8 gpt-5.4 claude-opus-4-8");
        row("two voters differ", "gpt-5.5 gpt-5.4", route::vote, "gpt-5.5 gpt-5.4 gpt-5.5 gpt-5.5");
        row("a cascade leaves out its judge's equals", "claude-opus-5 gpt-5.5 gemini-3.6-flash gpt-5.6-luna",
            route::cascade, "gpt-5.6-luna gemini-3.6-flash claude-opus-5");
        row("a cascade's workers differ", "claude-opus-5 claude-sonnet-5 claude-haiku-5-5", route::cascade,
            "claude-haiku-5-5 claude-sonnet-5 claude-opus-5");
        row("local sizes", "qwen3:0.6b qwen3:32b gemma3:1b gemma3:27b deepseek-r1:1.5b deepseek-r1:32b", route::vote,
            "qwen3:32b deepseek-r1:32b gemma3:27b deepseek-r1:32b");
    }
    void panelsWithNoTuning() {
        QFETCH(const QString, list);
        QFETCH(const QString, panel);
        QFETCH(const QString, seats);
        std::vector<std::string> ids;
        for (const QString& id : list.split(' '))
            ids.push_back(id.toStdString());
        QCOMPARE(Relay(ids).seated(qPrintable(panel)), seats);
    }

    void aSpecialisedModelIsSeatedOnlyByAPinEvenWhenNothingElseIsThere() {
        Relay relay(std::vector<std::string>{"sonar-deep-research"});
        QVERIFY(relay.assign().error().message.contains("such as r/sonar-deep-research, needs a pin"));
        relay.settings.roles.at(role::single).models = {"r/sonar-deep-research"};
        QCOMPARE(relay.seated(route::single), "sonar-deep-research");
    }

    void aLocalCascadeTakesTheLargestThatAreSmallerThanItsJudge() {
        Relay relay(std::vector<std::string>{});
        relay.settings.providers.front().local = true;
        for (const char* id : {"gpt-oss:20b", "qwen3:1.7b", "qwen3:14b", "gemma3:1b", "gemma3:12b"})
            relay.models.push_back(describeModel(relay.settings.providers.front(), id, relay.settings));
        QCOMPARE(relay.seated(route::cascade), "qwen3:14b gemma3:12b gpt-oss:20b");
    }

    void strengthAgeAndPriceAreTermsOfTheScore() {
        Relay relay({"alpha", "beta"});
        using namespace std::chrono;
        relay.models[0].strength = 150;
        relay.models[0].released = 2026y / July / 1;
        relay.models[0].price = {2, 2};
        relay.models[1].strength = 147;
        relay.models[1].released = 2026y / January / 1;
        relay.models[1].price = {8, 8};
        const std::vector<ScoreTerm> terms{
            {TermKind::Strength, "147.0", -30}, {TermKind::Age, "2026-01", -6}, {TermKind::Price, "$8/$8", -10}};
        QVERIFY(relay.assign()->back().candidates.back().terms == terms);
        relay.settings.assigner.strengthWeight = 1;
        QCOMPARE(relay.score(role::judge, "beta"), -19);
    }

    void aRaisedKeywordDecidesAndTakesItsStrongestMatch() {
        Relay relay({"gpt-5.5", "claude-opus-5", "gemma3:4b", "gemma3:27b"});
        relay.settings.roles[role::critic].keywords.push_back({"gemma", 50});
        QCOMPARE(relay.holder(role::critic), "r/gemma3:27b");
    }

    void anOutageSeatsAnOutdatedModelButNoDearOne() {
        Relay relay({"gpt-5.5", "gpt-5.5-pro", "o4-mini"});
        const SeatSpec judge = roleSeat(role::judge, relay.settings);
        QCOMPARE(Assigner(relay.models, relay.settings).fallback(judge, {"r/gpt-5.5"}, {})->id, "o4-mini");
        relay.models[0].health = Health::Unhealthy;
        QCOMPARE(relay.holder(role::judge), "r/o4-mini");
        relay.models[2].health = Health::Unhealthy;
        QCOMPARE(relay.holder(role::judge), "r/gpt-5.5");
        relay.settings.roles[role::judge].models = {"gpt-5.5-pro"};
        QCOMPARE(relay.holder(role::judge), "r/gpt-5.5-pro");
    }

    void aTypicalRequestCountsTheCallsThatUsuallyHappen() {
        Relay relay({"alpha"});
        relay.models[0].price = {1, 10};
        const auto cost = [&](const char* panel) {
            return typicalCost(panelSeats(*relay.settings.panelNamed(panel), relay.settings), relay.models,
                               relay.settings)
                .value();
        };
        QCOMPARE(cost(route::single).usual, 0.02);
        QCOMPARE(cost(route::fast).usual, 0.083);
        QCOMPARE(cost(route::vote).usual, 0.04);
        QCOMPARE(cost(route::vote).most, 0.08);
        QCOMPARE(cost(route::cascade).most, 0.06);
        QVERIFY(!cost(route::fast).assumed);
        relay.models[0].price.reset();
        QVERIFY(cost(route::fast).assumed);
    }

    void keywordsMatchWholeTokens() {
        Relay relay({"claude-opus", "qwen3-coder", "gemini-3", "MiniMax-M2", "gpt-5-mini"});
        relay.byKeywordsAlone();
        QCOMPARE(relay.score(role::implementer, "qwen3-coder"), 35 + 18);
        QCOMPARE(relay.score(role::implementer, "gemini-3"), 0);
        QCOMPARE(relay.score(role::implementer, "MiniMax-M2"), 0);
        QCOMPARE(relay.score(role::implementer, "gpt-5-mini"), 20);
        QCOMPARE(relay.score(role::judge, "claude-opus"), 35 + 14 + 20);
    }

    void workersPayForEachEarlierRelative() {
        Relay google({"gemini-3-pro", "other/gemini-2", "gemma-3"});
        google.byKeywordsAlone();
        QCOMPARE(google.holder(role::architect), "r/gemini-3-pro");
        QCOMPARE(google.score(role::implementer, "other/gemini-2"), -90);
        QCOMPARE(google.score(role::implementer, "gemma-3"), -45);
        QCOMPARE(google.score(role::critic, "other/gemini-2"), 24 - 90 - 45);
        QCOMPARE(google.score(role::judge, "other/gemini-2"), 22);
    }

    void aModelPlaysTwoRolesOnlyWhenNoHealthyOneIsLeft() {
        Relay relay({"claude-opus", "claude-2", "claude-1"});
        relay.byKeywordsAlone().settings.assigner.sameFamilyPenalty = 0;
        QCOMPARE(relay.holder(role::implementer), "r/claude-2");
        QCOMPARE(relay.holder(role::critic), "r/claude-1");
        relay.models[2].health = Health::Unhealthy;
        QCOMPARE(relay.score(role::critic, "claude-1"), 12 - 1000);
        QCOMPARE(relay.holder(role::critic), "r/claude-2");
    }

    void pinsHoldAndBoundsApply() {
        Relay relay({"claude-opus", "qwen3-coder:free", "gpt-5", "glm-5"});
        relay.byKeywordsAlone().settings.roles[role::critic].models = {"claude-opus"};
        QCOMPARE(relay.holder(role::critic), "r/claude-opus");
        QCOMPARE(relay.holder(role::architect), "r/gpt-5");
        QCOMPARE(relay.holder(role::implementer), "r/glm-5");
        relay.settings.assigner.include = {"glm*"};
        QCOMPARE(relay.holder(role::judge), "r/glm-5");
        relay.settings.roles[role::critic].models = {"missing"};
        QVERIFY(relay.assign().error().message.contains("roles.critic.model"));
    }

    void theActingModelMustFitTheRequest() {
        Relay relay({"claude-opus", "gpt-5"});
        relay.models[0].tools = false;
        relay.models[0].contextWindow = 9000;
        relay.models[1].contextWindow = 20000;
        QCOMPARE(relay.holder(role::judge), "r/claude-opus");
        QCOMPARE(relay.holder(role::judge, {.tools = true}), "r/gpt-5");
        QCOMPARE(relay.holder(role::judge, {.tokens = 10000}), "r/gpt-5");
        QCOMPARE(relay.holder(role::architect, {.tools = true, .tokens = 10000}), "r/claude-opus");
        QCOMPARE(relay.assign({.tokens = 30000}).error().message, "prompt is too long: 30000 tokens > 20000 maximum");
    }

    void aliasesComeBeforeBareIds() {
        const Relay relay({"claude-sonnet-5", "gpt-5", "sky/glm-5"});
        QCOMPARE(relay.resolve("fusion-critical"), "fusion-critical");
        QCOMPARE(relay.resolve("claude-fusion-fast"), "fusion-fast");
        QCOMPARE(relay.resolve("r/claude-sonnet-5"), "r/claude-sonnet-5");
        QCOMPARE(relay.resolve("r/unlisted"), "r/unlisted");
        QCOMPARE(relay.resolve("claude-sonnet-5"), "fusion-auto");
        QCOMPARE(relay.resolve("claude-haiku-5-5"), "fusion-single");
        QCOMPARE(relay.resolve("sky/glm-5"), "r/sky/glm-5");
        const std::string refusal = relay.resolve("gpt-6");
        QVERIFY(refusal.starts_with("404") && refusal.contains("fusion-auto") && refusal.contains("r/gpt-5"));
    }
};

FUSION_TEST(AssignerTest)

} // namespace fusion

#include "assigner_test.moc"
