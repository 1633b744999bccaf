#include "core/time/calendar.h"
#include "core/upstream/calls/provider_check.h"
#include "tests/e2e/spending_rig.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {
namespace {

using namespace std::chrono_literals;

struct CapRig : GatewayRig {
    explicit CapRig(std::string_view changes = dearModels(fiveADay)) : GatewayRig(changes) {
        provider.onCall(answerForADollar);
    }

    BudgetStatus budget() const { return gateway->budget().status(); }
    int askForADollar() { return chat("fake/spare", dollarQuestion()).wait().status; }
    void spend(int dollars) {
        while (dollars-- > 0)
            QCOMPARE(askForADollar(), 200);
    }
    /// Waits until every request has reached the provider or the queue, or has ended.
    void settleDown(std::size_t requests) {
        waitUntil([&] {
            std::ptrdiff_t running = 0;
            for (const Run& run : runs) {
                if (run.status == RunStatus::Running && run.seats.empty())
                    return false;
                for (const auto& [role, seat] : run.seats)
                    running += seat.state == StageState::Running ? 1 : 0;
            }
            return runs.size() == requests && running == std::ranges::count(provider.calls(), false, &FakeCall::ended);
        });
    }
    /// Answers one call at a time, so that as many as possible overlap.
    void answerAll(const std::function<void(FakeCall&)>& answer) {
        const auto open = [&] { return std::ranges::find(provider.calls(), false, &FakeCall::ended); };
        while (true) {
            waitUntil([&] { return open() != provider.calls().end() || gateway->dispatcher().liveRuns() == 0; });
            if (open() == provider.calls().end())
                return;
            answer(**open());
            get("/health").wait();
        }
    }
};

} // namespace

class SpendingCapTest : public QObject {
    Q_OBJECT

private slots:
    void callsInARowStopAtTheLimit_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("limit");
        QTest::addColumn<int>("most");
        QTest::newRow("direct") << "fake/spare" << "daily_cost_limit" << 5;
        QTest::newRow("single") << "fusion-single" << "daily_cost_limit" << 5;
        QTest::newRow("panel") << "fusion-fast" << "daily_cost_limit" << 5;
        QTest::newRow("month") << "fusion-auto" << "monthly_cost_limit" << 5;
        QTest::newRow("tokens") << "fusion-single" << "daily_token_limit" << 50'000;
    }
    void callsInARowStopAtTheLimit() {
        QFETCH(const QString, model);
        QFETCH(const QString, limit);
        QFETCH(const int, most);
        CapRig rig(dearModels(std::format(R"({{"{}": {}}})", limit.toStdString(), most)));
        for (int number = 0; number < 7; ++number)
            rig.chat(model.toStdString(), dollarQuestion(number)).wait();
        const ClientCall& refused = rig.chat(model.toStdString(), "Hi", streamed).wait();
        QCOMPARE(rig.provider.calls().size(), 5U);
        QCOMPARE(refused.status, 429);
        QCOMPARE(refused.header("x-should-retry") + refused.header("retry-after"), "false");
        QCOMPARE(refused.errorMessage(), rig.budget().limitReason);
        QVERIFY(refused.errorMessage().contains("raise budget." + limit.toStdString()));
        QVERIFY(
            refused.errorMessage().contains(limit.startsWith("month") ? "lifts at 2030-07-01" : "lifts at 2030-06-1"));
        QVERIFY(rig.newestRun().warnings.empty());
        QCOMPARE(rig.get("/admin/status").wait().document().at_pointer("/budget/refusing"), true);
    }

    void onlyAWrittenDowngradeGoesOn() {
        CapRig rig(dearModels(R"({"daily_cost_limit": 5, "on_limit": "downgrade"})"));
        rig.spend(7);
        QCOMPARE(rig.chat("fusion-fast", "Q").wait().header("x-fusion-route"), "fusion-single");
    }

    void toolStepsAndSideJobsAreRefusedToo() {
        CapRig rig;
        rig.spend(5);
        const std::string step = R"({"model": "fusion-auto", "tools": [{"type": "function", "function": {"name": "f"}}],
            "messages": [{"role": "user", "content": "Go"}, {"role": "assistant", "tool_calls": [{"id": "c", "type":
            "function", "function": {"name": "f", "arguments": "{}"}}]}, {"role": "tool", "tool_call_id": "c",
            "content": "Done"}]})";
        QCOMPARE(rig.post("/v1/chat/completions", step).wait().status, 429);
        QCOMPARE(rig.newestRun().origin.kind, RequestKind::ToolStep);
        QCOMPARE(rig.chat("fusion-auto", "quota", R"({"max_tokens": 1})").wait().status, 429);
        QCOMPARE(rig.provider.calls().size(), 5U);
    }

    void probesAndChecksAreRefusedAndMarkNoModel() {
        CapRig rig(dearModels(R"({"daily_cost_limit": 0})"));
        QCOMPARE(resultOf(rig.gateway->registry().probe("fake/judge")).error().kind, ErrorKind::LimitReached);
        QCOMPARE(resultOf(checkProvider(rig.gateway->upstream(), rig.provider.settings(), rig.gateway->settings()))
                     .error->kind,
                 ErrorKind::LimitReached);
        QCOMPARE(rig.askForADollar(), 429);
        QVERIFY(rig.provider.calls().empty());
        QVERIFY(!std::ranges::contains(*rig.gateway->registry().models(), Health::Unhealthy, &ModelInfo::health));
    }

    void localAndFreeModelsAreNeverRefused_data() {
        QTest::addColumn<QString>("changes");
        QTest::newRow("local") << R"("provider": {"preset": "llama.cpp"})";
        QTest::newRow("free") << R"("models": {"fake/judge": {"price": {"input": 0, "output": 0}}})";
    }
    void localAndFreeModelsAreNeverRefused() {
        QFETCH(const QString, changes);
        CapRig rig(std::format(R"({{"budget": {{"daily_cost_limit": 0, "daily_token_limit": 0}}, {}}})",
                               changes.toStdString()));
        QCOMPARE(rig.chat("fake/judge", "Q").wait().status, 200);
        QCOMPARE(rig.budget().dayCost, Cost());
        QCOMPARE(rig.chat("fusion-fast", "Q").wait().header("x-fusion-route"),
                 changes.contains("llama") ? "fusion-fast" : "fusion-single");
    }

    void callsAtOncePassTheLimitByOneAtMost_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<bool>("longOutput");
        QTest::addColumn<int>("maxConcurrency");
        QTest::newRow("direct") << "fake/spare" << false << 100;
        QTest::newRow("panels") << "fusion-fast" << false << 100;
        QTest::newRow("long outputs") << "fake/spare" << true << 100;
        QTest::newRow("panels at a provider that takes one call") << "fusion-fast" << false << 1;
    }
    void callsAtOncePassTheLimitByOneAtMost() {
        QFETCH(const QString, model);
        QFETCH(const bool, longOutput);
        QFETCH(const int, maxConcurrency);
        json::value changes = parseJson(dearModels(fiveADay, longOutput ? 20 : 0)).value();
        changes.set_at_pointer("/provider/max_concurrency", maxConcurrency);
        CapRig rig(writeJson(changes));
        rig.provider.hold();
        std::vector<ClientCall*> clients;
        clients.reserve(50);
        for (int number = 0; number < 50; ++number)
            clients.push_back(&rig.chat(model.toStdString(), longOutput ? "Write a book" : dollarQuestion(number)));
        rig.settleDown(50);
        rig.answerAll([&](FakeCall& call) {
            call.text("A").finish(StopReason::EndTurn, longOutput ? Usage{.input = 1, .output = 50'000}
                                                                  : Usage{.input = 10'000, .output = 1});
        });
        QCOMPARE(rig.provider.calls().size(), 5U);
        for (ClientCall* client : clients)
            QVERIFY(client->wait().status == 200 || client->status == 429);
        for (const Run& run : rig.runs)
            QVERIFY(!isFused(run.route) || run.status == RunStatus::Succeeded);
        QCOMPARE(isFused(rig.runs.front().route), model == "fusion-fast");
    }

    void aCallWaitsForReservationsWithNoTimeoutRunning() {
        CapRig rig(dearModels(R"({"daily_cost_limit": 1})"));
        const auto held = rig.gateway->budget().reserve(
            {"other"}, {{"judge", rig.gateway->registry().models()->front(), {}, {.input = 10'000}}});
        ClientCall& waiting = rig.chat("fake/spare", "Q");
        rig.settleDown(1);
        rig.clock.advance(30min);
        rig.get("/health").wait();
        QVERIFY(!waiting.complete && rig.provider.calls().empty());
        resultOf(rig.gateway->settingsStore().change({"budget", "daily_cost_limit"}, 9)).value();
        QCOMPARE(waiting.wait().status, 200);
    }

    void withNoLimitNothingWaits() {
        CapRig rig(dearModels("{}", 1000));
        rig.provider.hold();
        for (int number = 0; number < 30; ++number)
            rig.chat("fake/spare", dollarQuestion());
        rig.callTo("spare", 30);
        QCOMPARE(rig.budget().day.used, 30);
    }

    void aModelThatCostsMoreThanItReservedReservesMore() {
        CapRig rig;
        const auto overcharge = [](FakeCall& call) {
            call.respond(200, R"({"choices": [{"message": {"content": "A"}, "finish_reason": "stop"}],
                                  "usage": {"prompt_tokens": 1, "completion_tokens": 1, "cost": 1}})");
        };
        rig.provider.onCall(overcharge);
        rig.chat("fake/spare", "Q").wait();
        rig.provider.hold();
        for (int number = 0; number < 20; ++number)
            rig.chat("fake/spare", "Q");
        rig.settleDown(21);
        rig.answerAll(overcharge);
        QCOMPARE(rig.budget().dayCost.dollars, 5);
    }

    void aPanelThatCannotBePaidWholeDoesNotMeet() {
        CapRig rig;
        rig.spend(2);
        QCOMPARE(rig.chat("fusion-fast", dollarQuestion()).wait().header("x-fusion-route"), "fusion-single");
        QVERIFY(rig.newestRun().downgradeReason.contains("whole panel"));
        QCOMPARE(rig.provider.calls().size(), 3U);
    }

    void aPanelThatHasMetGetsItsJudgeAndItsFallback() {
        CapRig rig(dearModels(R"({"daily_cost_limit": 50})"));
        rig.provider.hold("critic");
        rig.provider.onCall("judge", [](FakeCall& call) { call.fail(400, "Refused"); });
        ClientCall& call = rig.chat("fusion-fast", dollarQuestion());
        FakeCall& critic = rig.callTo("critic");
        resultOf(rig.gateway->settingsStore().change({"budget", "daily_cost_limit"}, 1)).value();
        answerForADollar(critic);
        QCOMPARE(call.wait().status, 200);
        QCOMPARE(rig.provider.calls().size(), 5U);
        QCOMPARE(rig.askForADollar(), 429);
    }

    void panelsWhoseWorkersRetryDoNotWaitForEachOther() {
        CapRig rig(dearModels(R"({"daily_cost_limit": 20})"));
        rig.provider.hold();
        ClientCall& first = rig.chat("fusion-fast", dollarQuestion(1));
        ClientCall& second = rig.chat("fusion-fast", dollarQuestion(2));
        waitUntil([&] { return rig.provider.calls().size() == 6; });
        resultOf(rig.gateway->settingsStore().change({"budget", "daily_cost_limit"}, 8)).value();
        for (FakeCall* call : rig.provider.calls())
            call->model == "critic" ? call->begin().end() : answerForADollar(*call);
        waitUntil([&] { return rig.budget().dayCost.dollars > 6; });
        rig.provider.onCall(answerForADollar);
        rig.clock.advance(1s);
        QCOMPARE(first.wait().status, 200);
        QCOMPARE(second.wait().status, 200);
        QCOMPARE_LE(rig.provider.calls().size(), 9U);
    }

    void aRefusalInsideAStreamIsFinal_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("mark");
        QTest::newRow("chat") << "/v1/chat/completions" << R"("code":"limit_reached")";
        QTest::newRow("messages") << "/v1/messages" << "event: error";
        QTest::newRow("responses") << "/v1/responses" << R"("code":"invalid_prompt")";
    }
    void aRefusalInsideAStreamIsFinal() {
        QFETCH(const QString, path);
        QFETCH(const QString, mark);
        CapRig rig(dearModels(R"({"daily_cost_limit": 1})"));
        rig.provider.hold();
        rig.chat("fake/judge", dollarQuestion());
        FakeCall& first = rig.callTo("judge");
        ClientCall& call = rig.post(
            path.toStdString(),
            std::format(R"({{"model": "fake/spare", "stream": true, "{}": [{{"role": "user", "content": "Q"}}]}})",
                        path.endsWith("responses") ? "input" : "messages"));
        rig.settleDown(2);
        rig.clock.advance(45s);
        waitUntil([&] { return call.status == 200; });
        answerForADollar(first);
        QVERIFY(call.wait().body.contains(mark.toStdString()));
        QVERIFY(call.body.contains("$1.00 of the daily cost limit of $1.00 is spent"));
    }

    void clientsThatMisreadA429GetTheRefusalInAStream() {
        CapRig rig(dearModels(R"({"daily_cost_limit": 0})"));
        for (const char* agent : {"codex_exec/0.177.3", "opencode/1.19.5"}) {
            const ClientCall& call =
                rig.post("/v1/chat/completions", chatBody("fake/spare", "Q", streamed), {{"user-agent", agent}}).wait();
            QCOMPARE(call.status, 200);
            QVERIFY(call.events().back().data.contains("raise budget.daily_cost_limit"));
        }
    }

    void aCallThatMayBeBilledCountsItsInput_data() {
        QTest::addColumn<QString>("ending");
        QTest::addColumn<int>("dollars");
        for (const char* ending :
             {"200, client leaves", "200, silence", "200, cut", "client leaves", "silence", "reset"})
            QTest::newRow(ending) << ending << 1;
        for (const char* ending : {"status 503", "status 400", "401 inside a 200", "no connection"})
            QTest::newRow(ending) << ending << 0;
    }
    void aCallThatMayBeBilledCountsItsInput() {
        QFETCH(const QString, ending);
        QFETCH(const int, dollars);
        json::value changes = parseJson(dearModels("{}")).value();
        changes.set_at_pointer("/panel/max_retries", 0);
        auto gone = std::make_unique<FakeProvider>(roleModels());
        if (ending == "no connection")
            changes.set_at_pointer("/provider/base_url", json::value(gone->baseUrl()));
        CapRig rig(writeJson(changes));
        gone.reset();
        rig.provider.hold();
        ClientCall& client = rig.chat("fake/spare", dollarQuestion(), streamed);
        if (ending != "no connection") {
            FakeCall& call = rig.callTo("spare");
            if (ending.startsWith("200"))
                call.begin();
            rig.get("/health").wait();
            if (ending.endsWith("leaves"))
                client.socket.abort();
            else if (ending.endsWith("silence"))
                rig.clock.advance(rig.gateway->settings()->judge.timeout);
            else if (ending.startsWith("status"))
                call.fail(ending.right(3).toInt(), "No");
            else if (ending.startsWith("401"))
                call.respond(200, R"({"error": {"message": "Invalid API key", "code": 401}})");
            else
                ending == "reset" ? call.reset() : call.end();
        }
        waitUntil([&] {
            return !rig.runs.empty() && !rig.newestRun().seats.empty() &&
                   !rig.newestRun().seats.begin()->second.attempts.empty();
        });
        const Cost cost = rig.budget().dayCost;
        QCOMPARE(std::lround(cost.dollars * 100), dollars * 100);
        QCOMPARE(rig.newestRun().cost(), cost);
        QCOMPARE(resultOf(rig.gateway->budget().usage(1)).at(0).cost, cost);
    }

    void anUnknownPriceCountsAtTheAssumedOne_data() {
        QTest::addColumn<QString>("budget");
        QTest::addColumn<int>("calls");
        QTest::newRow("default") << "" << 4;
        QTest::newRow("the user's") << R"(, "unknown_price": {"input": 10, "output": 0})" << 2;
    }
    void anUnknownPriceCountsAtTheAssumedOne() {
        QFETCH(const QString, budget);
        QFETCH(const int, calls);
        CapRig rig(std::format(R"({{"budget": {{"daily_cost_limit": 0.2{}}}}})", budget.toStdString()));
        rig.spend(calls);
        QCOMPARE(rig.newestRun().cost().unpricedCalls, 1);
        QCOMPARE(rig.askForADollar(), 429);
        const json::value status = rig.get("/admin/status").wait().document();
        QCOMPARE(status.at_pointer("/budget/day_unpriced_calls"), calls);
        QCOMPARE(status.at_pointer("/budget/month_cost_usd"), status.at_pointer("/budget/day_cost_usd"));
    }

    void theDayLastsADayWhateverTheClockSays_data() {
        QTest::addColumn<int>("hours");
        QTest::addColumn<bool>("restarts");
        for (const int hours : {-24 * 365, -25, -2, 23, 25, 24 * 365}) {
            QTest::addRow("%d h", hours) << hours << false;
            QTest::addRow("%d h and a restart", hours) << hours << true;
        }
    }
    void theDayLastsADayWhateverTheClockSays() {
        QFETCH(const int, hours);
        QFETCH(const bool, restarts);
        CapRig rig(dearModels(R"({"daily_cost_limit": 1})"));
        rig.spend(1);
        rig.clock.jump(std::chrono::hours(hours));
        if (restarts) {
            rig.stop();
            rig.start();
        }
        rig.clock.suspend(23h);
        QCOMPARE(rig.askForADollar(), 429);
        rig.clock.suspend(1h);
        QCOMPARE(rig.askForADollar(), 200);
    }

    void theMonthIsTheCalendars() {
        CapRig rig(dearModels(R"({"daily_cost_limit": 1, "monthly_cost_limit": 2})"));
        rig.spend(1);
        rig.clock.suspend(24h);
        rig.spend(1);
        QVERIFY(rig.budget().limitReason.contains("monthly"));
        rig.stop();
        rig.clock.suspend(24h);
        rig.start();
        rig.clock.jump(-24h * 40);
        QCOMPARE(rig.askForADollar(), 429);
        rig.clock.jump(24h * 40);
        rig.clock.suspend(toWallTime(QDate(2030, 7, 1).startOfDay()) - rig.clock.now() - 1ms);
        QCOMPARE(rig.askForADollar(), 429);
        rig.clock.suspend(1ms);
        QCOMPARE(rig.askForADollar(), 200);
        QCOMPARE(rig.budget().monthCost.dollars, 1);
    }
};

FUSION_TEST(SpendingCapTest)

} // namespace fusion

#include "spending_cap_test.moc"
