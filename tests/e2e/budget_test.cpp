#include "tests/runner/test_runner.h"
#include "tests/support/gateway_rig.h"

#include <QTest>

#include <random>
#include <ranges>

namespace fusion {
namespace {

using namespace std::chrono_literals;

std::string routeOfFast(GatewayRig& rig) {
    return rig.chat("fusion-fast", "Q").wait().header("x-fusion-route");
}

} // namespace

class BudgetTest : public QObject {
    Q_OBJECT

private slots:
    void theFortySixthQuestionIsDowngraded();
    void countsSurviveARestartAndResetWithTheirWindow();
    void callLimitsNeverRefuse();
    void noPanelStartsAtTheMarkHoweverRequestsOverlap();
    void costComesFromTheProviderElseFromThePrice();
    void costAndTokenLimitsDowngradeOrRefuse();
    void localModelsAreFree();
    void aLongPromptIsPricedAtItsTier();
    void anAttachmentIsReservedAndBooked();
    void aClockSetBackDoesNotHoldTheBudget();
    void wakingFromSleepFinishesTheRunAndRenewsTheBudget();
};

void BudgetTest::theFortySixthQuestionIsDowngraded() {
    GatewayRig rig;
    for (std::size_t question = 1; question <= 45; ++question) {
        QCOMPARE(routeOfFast(rig), "fusion-fast");
        QCOMPARE(rig.provider.calls().size(), 4 * question);
    }
    const ClientCall& call = rig.chat("fusion-fast", "Q").wait();
    QCOMPARE(call.header("x-fusion-route"), "fusion-single");
    QCOMPARE(rig.provider.calls().size(), 181U);
    QVERIFY(rig.savedRun(call).downgradeReason.contains("180 of the hourly limit of 200"));
    QCOMPARE(rig.get("/admin/status").wait().document().at_pointer("/budget/hour/used"), 181);
}

void BudgetTest::countsSurviveARestartAndResetWithTheirWindow() {
    GatewayRig rig(R"({"budget": {"hourly_call_limit": 4, "daily_call_limit": 10}})");
    rig.clock.advance(25min);
    QCOMPARE(routeOfFast(rig), "fusion-fast");
    rig.stop();
    rig.clock.advance(59min);
    rig.start();
    QCOMPARE(routeOfFast(rig), "fusion-single");
    rig.clock.advance(1min);
    QCOMPARE(routeOfFast(rig), "fusion-fast");
    rig.clock.suspend(22h);
    QCOMPARE(routeOfFast(rig), "fusion-single");
    QVERIFY(rig.newestRun().downgradeReason.contains("daily"));
    rig.clock.suspend(1h);
    QCOMPARE(routeOfFast(rig), "fusion-fast");
}

void BudgetTest::callLimitsNeverRefuse() {
    GatewayRig rig(R"({"budget": {"hourly_call_limit": 1, "on_limit": "refuse"}})");
    for (int question = 0; question < 3; ++question)
        QCOMPARE(rig.chat("fusion-fast", "Q").wait().status, 200);
}

void BudgetTest::noPanelStartsAtTheMarkHoweverRequestsOverlap() {
    for (unsigned seed = 0; seed < 8; ++seed) {
        std::mt19937 random(seed);
        GatewayRig rig(std::format(R"({{"budget": {{"hourly_call_limit": {}}}}})", 10 + random() % 50));
        rig.provider.hold();
        int panels = 0;
        int downgrades = 0;
        connect(&rig.gateway->dispatcher(), &Dispatcher::happened, this, [&](const RunEvent& event) {
            const auto* routed = event.as<event::Routed>();
            if (!routed || !isFused(routed->decision.route))
                return;
            // Counted from the runs alone: four for a live panel, else the calls that were made.
            std::size_t committed = 0;
            for (const Run& run : rig.runs | std::views::take(rig.runs.size() - 1)) {
                std::size_t calls = 0;
                for (const auto& [role, seat] : run.seats)
                    calls += seat.startedAt ? 1 : 0;
                committed += run.status == RunStatus::Running && isFused(run.route) ? 4 : calls;
            }
            QCOMPARE(isFused(routed->route), std::cmp_less(committed, rig.gateway->budget().status().hour.mark));
            ++(isFused(routed->route) ? panels : downgrades);
        });
        for (int move = 0; move < 120; ++move) {
            const auto open = std::ranges::find_if(
                rig.provider.calls(), [](const FakeCall* call) { return !call->ended() && !call->hungUp; });
            if (const auto choice = random() % 10; choice < 4)
                rig.gateway->ask(std::format("Question {}", move), choice == 0 ? "fusion-single" : "fusion-fast",
                                 "test");
            else if (choice == 4 && !rig.runs.empty())
                rig.gateway->dispatcher().cancel(rig.runs[random() % rig.runs.size()].id);
            else if (open != rig.provider.calls().end())
                (*open)->answer("A");
            rig.get("/health").wait();
        }
        QVERIFY(panels > 1 && downgrades > 1);
    }
}

void BudgetTest::costComesFromTheProviderElseFromThePrice() {
    GatewayRig rig(R"({"models": {"fake/single": {"price": {"input": 2, "cached_input": 0.5, "output": 10}}}})");
    rig.provider.onCall([](FakeCall& call) {
        call.text("A").finish(StopReason::EndTurn, {.input = 1'000'000, .cachedInput = 400'000, .output = 100'000});
    });
    rig.provider.onCall("critic", [](FakeCall& call) {
        call.respond(200, R"({"choices": [{"message": {"content": "A"}, "finish_reason": "stop"}],
                              "usage": {"prompt_tokens": 1, "completion_tokens": 1, "cost": 0.25}})");
    });
    const auto costOfAsking = [&](std::string_view model) { return rig.savedRun(rig.chat(model, "Q").wait()).cost(); };
    QCOMPARE(costOfAsking("single").dollars, 0.6 * 2 + 0.4 * 0.5 + 0.1 * 10);
    QCOMPARE(costOfAsking("critic"), Cost(0.25, 0));
    QCOMPARE(costOfAsking("spare"), Cost(0.6 * 5 + 0.4 * 5 + 0.1 * 25, 1));
    rig.stop();
    rig.start();
    QCOMPARE(rig.gateway->budget().status().dayCost.dollars, 10.15);
    QCOMPARE(rig.gateway->budget().status().dayCost.unpricedCalls, 1);
    QCOMPARE(resultOf(rig.gateway->budget().usage(1)).size(), 3U);
}

void BudgetTest::costAndTokenLimitsDowngradeOrRefuse() {
    GatewayRig tokens(R"({"budget": {"daily_token_limit": 500, "on_limit": "downgrade"}})");
    QCOMPARE(routeOfFast(tokens), "fusion-fast");
    QCOMPARE(routeOfFast(tokens), "fusion-single");
    QCOMPARE(routeOfFast(tokens), "fusion-single");
    QVERIFY(tokens.newestRun().downgradeReason.contains("500 tokens"));

    GatewayRig money(R"({"budget": {"daily_cost_limit": 1},
                         "models": {"fake/judge": {"price": {"input": 10000, "output": 0}}}})");
    QCOMPARE(money.chat("fake/judge", "Q").wait().status, 200);
    const ClientCall& refused = money.chat("fake/spare", "Q").wait();
    QCOMPARE(refused.status, 429);
    QVERIFY(refused.errorMessage().contains("daily cost limit of $1.00"));
    QCOMPARE(money.provider.calls().size(), 1U);
}

void BudgetTest::aLongPromptIsPricedAtItsTier() {
    GatewayRig rig(R"({"provider": {"price_multiplier": 2}})");
    for (const auto& [tokens, perMillion] : {std::pair(272'000, 2.5), {300'000, 5.0}}) {
        rig.provider.onCall(
            [&](FakeCall& call) { call.text("A").finish(StopReason::EndTurn, {.input = tokens, .output = 1}); });
        const double dollars = rig.savedRun(rig.chat("fake/gpt-5.4", "Q").wait()).cost().dollars;
        QCOMPARE_LT(std::abs(dollars - 2 * perMillion * tokens / 1e6), 0.001);
    }
}

void BudgetTest::anAttachmentIsReservedAndBooked() {
    GatewayRig rig(
        R"({"budget": {"daily_cost_limit": 2}, "models": {"fake/single": {"price": {"input": 100, "output": 0}}}})");
    rig.provider.hold();
    const json::value file{{"type", "file"},
                           {"file", json::object{{"file_data", "data:text/plain;base64," + std::string(40'000, 'Q')}}}};
    const json::value message{{"role", "user"}, {"content", json::array(1, file)}};
    for (int request = 0; request < 6; ++request)
        rig.post("/v1/chat/completions", writeJson({{"model", "fake/single"}, {"messages", json::array(1, message)}}));
    waitUntil([&] { return rig.runs.size() == 6 && rig.provider.calls().size() >= 2; });
    rig.get("/health").wait();
    QCOMPARE(rig.provider.calls().size(), 2U);
    rig.gateway->dispatcher().interruptAll();
    QCOMPARE_GE(rig.gateway->budget().status().dayCost.dollars, 2.0);
}

void BudgetTest::localModelsAreFree() {
    GatewayRig rig(R"({"provider": {"preset": "llama.cpp"}, "budget": {"hourly_call_limit": 4}})");
    QCOMPARE(routeOfFast(rig), "fusion-fast");
    QCOMPARE(routeOfFast(rig), "fusion-fast");
    QCOMPARE(rig.gateway->budget().status().hour.used, 0);
    QCOMPARE(rig.gateway->budget().status().dayCost, Cost());
}

void BudgetTest::aClockSetBackDoesNotHoldTheBudget() {
    GatewayRig rig(R"({"budget": {"hourly_call_limit": 4}})");
    QCOMPARE(routeOfFast(rig), "fusion-fast");
    rig.clock.jump(-1min);
    QCOMPARE(routeOfFast(rig), "fusion-single");
    rig.clock.jump(-24h * 365);
    QCOMPARE(routeOfFast(rig), "fusion-fast");
}

// In sleep the date moves on, the timers stand still, and the connections die.
void BudgetTest::wakingFromSleepFinishesTheRunAndRenewsTheBudget() {
    GatewayRig rig(R"({"budget": {"hourly_call_limit": 4}})");
    rig.provider.hold("judge");
    ClientCall& call = rig.chat("fusion-fast", "Hi");
    FakeCall& asleep = rig.callTo("judge");
    rig.clock.suspend(9h);
    rig.provider.onCall("judge", {});
    asleep.begin().reset();
    waitUntil([&] { return call.complete || rig.newestRun().seat(role::judge)->state == StageState::Retrying; });
    rig.clock.advance(1s);
    QCOMPARE(call.wait().text(), "Answer from judge.");
    QCOMPARE_LT(rig.newestRun().duration, 1min);
    QCOMPARE(routeOfFast(rig), "fusion-fast");
}

FUSION_TEST(BudgetTest)

} // namespace fusion

#include "budget_test.moc"
