#include "core/config/loading.h"
#include "core/fusion/routing/model_names.h"
#include "core/fusion/seating/assigner.h"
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
            QCOMPARE(relay.assign()->front().candidates.size(), 6U);
            std::ranges::rotate(relay.models, relay.models.begin() + 1);
        }
    }

    void keywordsMatchWholeTokens() {
        const Relay relay({"claude-opus", "qwen3-coder", "gemini-3", "MiniMax-M2", "o4-mini"});
        QCOMPARE(relay.score(role::implementer, "qwen3-coder"), 35 + 18);
        QCOMPARE(relay.score(role::implementer, "gemini-3"), 0);
        QCOMPARE(relay.score(role::implementer, "MiniMax-M2"), 0);
        QCOMPARE(relay.score(role::implementer, "o4-mini"), 20);
        QCOMPARE(relay.score(role::judge, "claude-opus"), 35 + 14 + 20);
    }

    void workersPayForEachEarlierRelative() {
        const Relay google({"gemini-3-pro", "other/gemini-2", "gemma-3"});
        QCOMPARE(google.holder(role::architect), "r/gemini-3-pro");
        QCOMPARE(google.score(role::implementer, "other/gemini-2"), -90);
        QCOMPARE(google.score(role::implementer, "gemma-3"), -45);
        QCOMPARE(google.score(role::critic, "other/gemini-2"), 24 - 90 - 45);
        QCOMPARE(google.score(role::judge, "other/gemini-2"), 22);
    }

    void aModelPlaysTwoRolesOnlyWhenNoHealthyOneIsLeft() {
        Relay relay({"claude-opus", "claude-2", "claude-1"});
        relay.settings.assigner.sameFamilyPenalty = 0;
        QCOMPARE(relay.holder(role::implementer), "r/claude-2");
        QCOMPARE(relay.holder(role::critic), "r/claude-1");
        relay.models[2].health = Health::Unhealthy;
        QCOMPARE(relay.score(role::critic, "claude-1"), 12 - 1000);
        QCOMPARE(relay.holder(role::critic), "r/claude-2");
    }

    void pinsHoldAndBoundsApply() {
        Relay relay({"claude-opus", "qwen3-coder:free", "gpt-5", "glm-5"});
        relay.settings.roles[role::critic].models = {"claude-opus"};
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
