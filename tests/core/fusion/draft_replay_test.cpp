#include "core/config/loading.h"
#include "core/fusion/replay/draft_replay.h"
#include "tests/runner/test_runner.h"
#include "tests/support/parsed_settings.h"

#include <QTest>
#include <QtConcurrentRun>

#include <latch>

namespace fusion {
namespace {

/// The judge costs $10 a million tokens, and every other model $1.
Settings pinnedSettings(const std::string& more = {}, const std::string& critic = "c") {
    return parseSettings("providers: [{name: p, base_url: 'http://127.0.0.1:1'}]\n"
                         "roles: {architect: {model: p/a}, implementer: {model: p/i}, judge: {model: p/j},\n"
                         "        single: {model: p/s}, critic: {model: p/" +
                             critic + "}}\n" + more,
                         "c.yaml")
        .value()
        .settings;
}

std::vector<ModelInfo> pricedModels() {
    std::vector<ModelInfo> models;
    for (const std::string id : {"a", "i", "c", "j", "s"}) {
        ModelInfo& model = models.emplace_back();
        model.name = "p/" + id;
        model.provider = "p";
        model.id = id;
        model.price = id == "j" ? Price{10, 10} : Price{1, 1};
    }
    return models;
}

constexpr std::string_view twoKeywords = "router: {complex_keywords: [design, refactor], agent_keywords: []}";

std::vector<PastTurn> fourTurns() {
    const Usage million{.input = 1'000'000};
    const std::map<std::string, Usage> fused{
        {"architect", million}, {"implementer", million}, {"critic", million}, {"judge", million}};
    return {{.id = "chat", .question = "Design a cache", .requestedModel = "fusion-auto", .usage = fused},
            {.id = "agent",
             .question = "Design it, and refactor the parser",
             .requestedModel = "claude-opus",
             .hasTools = true,
             .usage = fused},
            {.id = "named", .question = "Design a cache", .requestedModel = "fusion-fast", .usage = fused},
            {.id = "plain",
             .question = "Polish the parser",
             .requestedModel = "fusion-auto",
             .hasTools = true,
             .promptTokens = 999'000,
             .usage = {{"judge", million}}}};
}

} // namespace

class DraftReplayTest : public QObject {
    Q_OBJECT

private slots:
    void aKeywordSavesOnlyWhatNoOtherRuleWouldSpend() {
        const Settings settings = pinnedSettings(std::string(twoKeywords));
        const DraftReplay replay = replayDraft(fourTurns(), pricedModels(), settings, settings);
        QCOMPARE(replay.changedTurns, 0);
        QCOMPARE(replay.dollarsBefore, 3 * 13 + 10);
        QCOMPARE(replay.keywords.size(), 1U);
        QCOMPARE(replay.keywords[0].keyword, "design");
        QCOMPARE(replay.keywords[0].turns, 2);
        QCOMPARE(replay.keywords[0].freedTurns, 1);
        QCOMPARE(replay.keywords[0].saving, 12);
    }

    void replaysEndThoughTheyFillTheGlobalPool() {
        const Settings settings = pinnedSettings(std::string(twoKeywords));
        const int threads = QThreadPool::globalInstance()->maxThreadCount();
        std::latch allRunning(threads);
        std::vector<QFuture<DraftReplay>> replays(threads);
        std::ranges::generate(replays, [&] {
            return QtConcurrent::run([&] {
                allRunning.arrive_and_wait();
                return replayDraft(fourTurns(), pricedModels(), settings, settings);
            });
        });
        for (const QFuture<DraftReplay>& replay : replays)
            QCOMPARE(replay.result().turns.size(), 4U);
    }

    void inACodingAgentTheJudgeActsWithOrWithoutAPanel() {
        const DraftReplay replay =
            replayDraft(fourTurns(), pricedModels(), pinnedSettings(std::string(twoKeywords)),
                        pinnedSettings("router: {complex_keywords: [polish], agent_keywords: []}"));
        QCOMPARE(replay.changedTurns, 3);
        QCOMPARE(replay.turns[0].after.dollars, 1);
        QCOMPARE(replay.turns[1].after.dollars, 10);
        QVERIFY(!replay.turns[2].changes());
        QCOMPARE(replay.turns[3].after.decision.route, route::review);
        QCOMPARE(replay.turns[3].after.dollars, 13);
    }

    void anotherSeatIsPricedAtItsModel() {
        const DraftReplay replay = replayDraft(fourTurns(), pricedModels(), pinnedSettings(std::string(twoKeywords)),
                                               pinnedSettings(std::string(twoKeywords), "j"));
        QCOMPARE(replay.changedTurns, 3);
        QCOMPARE(replay.turns[0].after.models.at("critic"), "p/j");
        QCOMPARE(replay.dollarsAfter - replay.dollarsBefore, 3 * 9);
    }
};

FUSION_TEST(DraftReplayTest)

} // namespace fusion

#include "draft_replay_test.moc"
