#include "core/fusion/pipeline.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_rig.h"

#include <QTest>

namespace fusion {

using namespace std::chrono_literals;

class PanelTest : public QObject {
    Q_OBJECT

private slots:
    void workersStartTogetherEachInItsRole();
    void aBusyProviderIsRetriedAfterOneAndTwoSeconds();
    void silenceTimesOutButReasoningDoesNot();
    void aFailedRoleGoesOnceToAStandInUnlessPinned();
    void aCallThatHasWrittenIsNeverRetried();
    void theThirdWorkerGetsOnlyTheGrace();
    void theDeadlineSendsWhatWasWritten();
    void waitingForTheProvidersTurnUsesUpNoTime();
    void oneGoodAnswerMeansNoSynthesis();
    void aDisconnectStopsEveryCall();
    void aRetriedRequestReusesTheAnswersForTenMinutes();
    void judgeNowAndCancel();
    void sizeIsCheckedBeforeThePanelIsPaid();
    void oneDeadlineCoversAllStages();
};

void PanelTest::workersStartTogetherEachInItsRole() {
    GatewayRig rig;
    rig.provider.hold();
    ClientCall& call = rig.chat("fusion-fast", "The question");
    for (const auto& [role, temperature] : {std::pair("architect", 0.4), {"implementer", 0.3}, {"critic", 0.5}}) {
        const FakeCall& worker = rig.callTo(role);
        QCOMPARE(numberAt(worker.body, "temperature"), temperature);
        QCOMPARE(boolAt(worker.body, "stream"), true);
        QVERIFY(stringAt(worker.body.at_pointer("/messages/0"), "content")
                    .starts_with(std::format("You are the {}", role)));
        QCOMPARE(stringAt(worker.body.at_pointer("/messages/1"), "content"), "The question");
    }
    QCOMPARE(rig.provider.calls().size(), 3U);
    for (const char* role : {role::architect, role::implementer, role::critic})
        rig.callTo(role).answer("Advice");
    rig.callTo("judge").answer("The verdict");
    QCOMPARE(call.wait().text(), "The verdict");
    QCOMPARE(integerAt(member(call.document(), "usage"), "prompt_tokens"), 100);
    QCOMPARE(rig.newestRun().usage().input, 400);
}

void PanelTest::aBusyProviderIsRetriedAfterOneAndTwoSeconds() {
    GatewayRig rig;
    rig.provider.hold("critic");
    ClientCall& call = rig.chat("fusion-fast", "Q");
    for (const int attempt : {1, 2}) {
        rig.callTo("critic", attempt).fail(attempt == 1 ? 429 : 529, "Busy");
        rig.awaitSeat(role::critic, StageState::Retrying);
        QVERIFY(rig.clock.hasAlarmIn(attempt * 1s));
        rig.clock.advance(attempt * 1s);
    }
    rig.callTo("critic", 3).answer("At last");
    QCOMPARE(rig.savedRun(call.wait()).seat(role::critic)->attempts.size(), 3U);
    QVERIFY(rig.callTo("judge").rawBody.contains("At last"));
    QCOMPARE(rig.gateway->budget().status().hour.used, 6);
}

void PanelTest::silenceTimesOutButReasoningDoesNot() {
    for (const auto& [route, timeout] : {std::pair("fusion-fast", 30s), {"fusion-critical", 60s}}) {
        GatewayRig rig;
        rig.provider.hold();
        rig.chat(route, "Q");
        waitUntil([&] { return rig.provider.calls().size() == 3; });
        rig.clock.advance(timeout - 1s);
        rig.callTo("architect").reasoning("Hmm");
        rig.awaitText(role::architect, "Hmm");
        QCOMPARE(rig.newestRun().seat(role::critic)->state, StageState::Running);
        rig.clock.advance(1s);
        rig.awaitSeat(role::critic, StageState::Retrying);
        QCOMPARE(rig.newestRun().seat(role::architect)->state, StageState::Running);
    }
}

void PanelTest::aFailedRoleGoesOnceToAStandInUnlessPinned() {
    GatewayRig rig(R"({"roles": {"architect": {"model": "architect"}}})");
    for (const char* model : {"architect", "critic"})
        rig.provider.onCall(model, [](FakeCall& call) { call.fail(404, "No such model"); });
    const Run run = rig.savedRun(rig.chat("fusion-fast", "Q").wait());
    QCOMPARE(run.seat(role::architect)->state, StageState::Failed);
    QVERIFY(run.seat(role::architect)->error->message.contains("No such model"));
    QCOMPARE(run.seat(role::critic)->model, "fake/spare");
    QVERIFY(run.status == RunStatus::Succeeded && !run.degraded);
    QVERIFY(run.warnings.at(0).contains("fake/spare took over"));
    QCOMPARE(rig.provider.calls().size(), 5U);
}

void PanelTest::aCallThatHasWrittenIsNeverRetried() {
    GatewayRig rig;
    rig.provider.hold("critic");
    ClientCall& call = rig.chat("fusion-fast", "Q");
    rig.callTo("critic").text("Half a th");
    rig.awaitText(role::critic, "Half");
    rig.callTo("critic").reset();
    const Run run = rig.savedRun(call.wait());
    QCOMPARE(run.seat(role::critic)->state, StageState::Failed);
    QCOMPARE(run.seat(role::critic)->text, "Half a th");
    QCOMPARE(rig.provider.calls().size(), 4U);
}

void PanelTest::theThirdWorkerGetsOnlyTheGrace() {
    GatewayRig rig;
    rig.provider.hold("critic");
    ClientCall& call = rig.chat("fusion-fast", "Q");
    rig.awaitSeat(role::architect, StageState::Done);
    rig.awaitSeat(role::implementer, StageState::Done);
    rig.clock.advance(14s);
    rig.callTo("critic").text("Still here");
    rig.awaitText(role::critic, "Still here");
    rig.clock.advance(14s);
    QCOMPARE(rig.newestRun().seat(role::critic)->state, StageState::Running);
    rig.clock.advance(1s);
    QCOMPARE(call.wait().status, 200);
    QVERIFY(rig.newestRun().seat(role::critic)->cutOff);
    waitUntil([&] { return rig.callTo("critic").hungUp; });
}

void PanelTest::theDeadlineSendsWhatWasWritten() {
    GatewayRig rig;
    rig.provider.hold();
    rig.chat("fusion-fast", "Q");
    for (int second = 0; second < 120; second += 20) {
        for (const char* role : {role::architect, role::implementer, role::critic}) {
            rig.callTo(role).text(std::format("<{}>", second));
            rig.awaitText(role, std::format("<{}>", second));
        }
        QVERIFY(rig.provider.callsTo("judge").empty());
        rig.clock.advance(20s);
    }
    const std::string_view advice = stringAt(rig.callTo("judge").body.at_pointer("/messages/1"), "content");
    QVERIFY(advice.contains("<adviser role=\"critic\" cut_off=\"true\">\n<0><20><40><60><80><100>"));
}

void PanelTest::waitingForTheProvidersTurnUsesUpNoTime() {
    GatewayRig rig(R"({"provider": {"max_concurrency": 1}, "routes": {"fast": {"deadline_s": 30}}})");
    rig.provider.hold();
    ClientCall& call = rig.chat("fusion-fast", "Q");
    for (std::size_t count = 1;
         const std::string role : {role::architect, role::implementer, role::critic, role::judge}) {
        FakeCall& upstream = rig.callTo(role);
        QCOMPARE(rig.provider.calls().size(), count++);
        rig.clock.advance(role == role::critic ? 14s : 29s);
        upstream.answer("In time");
    }
    const Run run = rig.savedRun(call.wait());
    for (const auto& [role, seat] : run.seats)
        QVERIFY(seat.state == StageState::Done && !seat.cutOff);
}

void PanelTest::oneGoodAnswerMeansNoSynthesis() {
    GatewayRig rig(R"({"roles": {"architect": {"model": "architect"}, "critic": {"model": "critic"}}})");
    rig.provider.onCall("architect", [](FakeCall& call) { call.answer(" \n"); });
    rig.provider.onCall("critic", [](FakeCall& call) { call.text("No.").finish(StopReason::Refusal); });
    const ClientCall& call = rig.chat("fusion-fast", "Q").wait();
    QCOMPARE(call.text(), "Answer from judge.");
    QVERIFY(rig.savedRun(call).degraded);
    QCOMPARE(writeJson(rig.callTo("judge").body.at("messages")), R"([{"role":"user","content":"Q"}])");
}

void PanelTest::aDisconnectStopsEveryCall() {
    for (const std::string_view fields : {streamed, std::string_view("{}")}) {
        GatewayRig rig;
        rig.provider.hold();
        ClientCall& call = rig.chat("fusion-fast", "Q", fields);
        waitUntil([&] { return rig.provider.calls().size() == 3; });
        call.socket.abort();
        waitUntil([&] { return std::ranges::all_of(rig.provider.calls(), &FakeCall::hungUp); });
        QCOMPARE(rig.newestRun().status, RunStatus::Cancelled);
        rig.clock.advance(10min);
        rig.get("/health").wait();
        QCOMPARE(rig.provider.calls().size(), 3U);
        QCOMPARE(rig.gateway->budget().status().reserved, 0);
    }
}

void PanelTest::aRetriedRequestReusesTheAnswersForTenMinutes() {
    GatewayRig rig(R"({"roles": {"judge": {"model": "judge"}}})");
    const auto panelsAfterAsking = [&](std::string_view question, bool judgeWorks) {
        rig.provider.onCall("judge",
                            [judgeWorks](FakeCall& call) { judgeWorks ? call.answer("A") : call.fail(400, "No"); });
        rig.chat("fusion-fast", question).wait();
        return rig.provider.callsTo("critic").size();
    };
    QCOMPARE(panelsAfterAsking("Q", false), 1U);
    QCOMPARE(panelsAfterAsking("Other", true), 2U);
    QCOMPARE(panelsAfterAsking("Q", true), 2U);
    QVERIFY(rig.provider.lastCall("judge").rawBody.contains("Answer from critic."));
    QCOMPARE(panelsAfterAsking("Q", false), 3U);
    rig.clock.advance(10min);
    QCOMPARE(panelsAfterAsking("Q", true), 4U);
}

void PanelTest::judgeNowAndCancel() {
    GatewayRig rig;
    rig.provider.hold();
    ClientCall& call = rig.chat("fusion-fast", "Q");
    rig.callTo("architect").text("So far");
    rig.awaitText(role::architect, "So far");
    rig.gateway->dispatcher().find(rig.newestRun().id)->judgeNow();
    QVERIFY(rig.callTo("judge").rawBody.contains("So far"));
    rig.gateway->dispatcher().cancel(rig.newestRun().id);
    QVERIFY(call.wait().errorMessage().contains("cancelled"));
    QCOMPARE(call.header("x-should-retry"), "false");
    QCOMPARE(rig.savedRun(call).seat(role::judge)->state, StageState::Cancelled);
}

void PanelTest::sizeIsCheckedBeforeThePanelIsPaid() {
    GatewayRig rig(R"({"roles": {"judge": {"model": "judge"}}, "models": {"fake/judge": {"context_window": 8000}}})");
    const ClientCall& call = rig.chat("fusion-fast", std::string(40'000, 'x'), streamed).wait();
    QCOMPARE(call.status, 400);
    QCOMPARE(stringAt(member(call.document(), "error"), "code"), "context_length_exceeded");
    QVERIFY(call.errorMessage().starts_with("prompt is too long: 100") &&
            call.errorMessage().ends_with("> 8000 maximum"));
    QVERIFY(rig.provider.calls().empty());
}

void PanelTest::oneDeadlineCoversAllStages() {
    for (const auto& [fields, limit] : {std::pair<std::string_view, int>("{}", 280), {streamed, 570}}) {
        GatewayRig rig(R"({"judge": {"timeout_s": 900}})");
        rig.provider.hold("judge");
        ClientCall& call = rig.chat("fusion-fast", "Q", fields);
        rig.callTo("judge");
        rig.clock.advance((limit - 1) * 1s);
        QCOMPARE(rig.newestRun().status, RunStatus::Running);
        rig.clock.advance(1s);
        QVERIFY(call.wait().errorMessage().contains(std::format("{} s", limit)));
    }
}

FUSION_TEST(PanelTest)

} // namespace fusion

#include "panel_test.moc"
