#include "core/text/strings.h"
#include "tests/e2e/agent_client.h"
#include "tests/runner/test_runner.h"

#include <QTest>

#include <ranges>

namespace fusion {
namespace {

std::string upstreamOf(Protocol protocol) {
    return std::format(R"({{"provider": {{"protocol": "{}"}}}})", nameOf(protocol));
}

/// The model thinks and calls the tool twice at once, until `*stepsLeft` runs out.
void actWithTools(GatewayRig& rig, const int* stepsLeft, const std::string& model = "judge") {
    rig.provider.onCall(model, [stepsLeft](FakeCall& call) {
        if (*stepsLeft == 0)
            return call.answer("All done.");
        call.reasoning("Thinking.")
            .text("Looking.")
            .toolCall("read", R"({"n":1})")
            .toolCall("read", R"({"n":2})")
            .finish();
    });
}

/// The prompt as the provider's cache sees it: without the marks that say where to cache.
std::string promptOf(const FakeCall& call) {
    std::string prompt;
    for (const char* key : {"tools", "system", "instructions", "messages", "input"})
        prompt += member(call.body, key).is_null() ? "" : writeJson(member(call.body, key));
    prompt.pop_back();
    return replaced(prompt, R"(,"cache_control":{"type":"ephemeral"})", "");
}

qsizetype adviceBlocksIn(const FakeCall& call) {
    return QByteArray::fromStdString(call.rawBody).count("<panel_advice>");
}

} // namespace

class ToolLoopTest : public QObject {
    Q_OBJECT

private slots:
    void theHistoryOnlyGrowsInEveryPair_data();
    void theHistoryOnlyGrowsInEveryPair();
    void aThirtyStepTurnCosts33Calls();
    void workersGetNoToolsAndAWarning();
    void goAheadKeepsTheActingModel();
    void aFailedActingModelIsReplacedForGood();
    void sideJobsCallNoPanel();
    void adviceIsPlacedOnceAfterACompaction();
    void aSummaryAskedForWithoutToolsGetsTheReasoningBack();
    void anOverflowCuesCodexToCompactOnce();
    void lostStateCostsOnlyTheAdvice();
    void threeLargeStepsWithoutACacheHitWarn();
    void errorsTakeTheCallersShape();
};

void ToolLoopTest::theHistoryOnlyGrowsInEveryPair_data() {
    QTest::addColumn<Protocol>("client");
    QTest::addColumn<Protocol>("upstream");
    QTest::addColumn<bool>("stream");
    constexpr std::array allProtocols{Protocol::Chat, Protocol::Messages, Protocol::Responses};
    for (const Protocol client : allProtocols) {
        for (const Protocol upstream : allProtocols) {
            for (const bool stream : {true, false})
                QTest::newRow(std::format("{} to {}, stream {}", nameOf(client), nameOf(upstream), stream).c_str())
                    << client << upstream << stream;
        }
    }
}

void ToolLoopTest::theHistoryOnlyGrowsInEveryPair() {
    QFETCH(const Protocol, client);
    QFETCH(const Protocol, upstream);
    QFETCH(const bool, stream);
    GatewayRig rig(upstreamOf(upstream));
    int stepsLeft = 0;
    actWithTools(rig, &stepsLeft);
    AgentClient agent(rig, client, stream);
    for (const char* task : {"Refactor the parser", "Now debug the lexer"}) {
        stepsLeft = 2;
        const Reply first = agent.say(task);
        QCOMPARE(first.stopReason, StopReason::ToolCalls);
        QCOMPARE(first.usage.input, 100);
        QVERIFY(!holds<ReasoningPart>(first.parts));
        --stepsLeft;
        agent.runTools();
        rig.stop();
        rig.start();
        --stepsLeft;
        QCOMPARE(textOf(agent.runTools().parts), "All done.");
    }
    QCOMPARE(rig.provider.calls().size(), 2U * (3 + 3));
    const std::vector<FakeCall*> steps = rig.provider.callsTo("judge");
    for (const auto [earlier, later] : std::views::zip(steps, steps | std::views::drop(1)))
        QCOMPARE(promptOf(*later).substr(0, promptOf(*earlier).size()), promptOf(*earlier));
    QCOMPARE(adviceBlocksIn(*steps[2]), 1);
    QCOMPARE(adviceBlocksIn(*steps[5]), 2);
    QVERIFY(!steps[0]->rawBody.contains("Public answer"));
    QCOMPARE(rig.newestRun().origin.step, 2);
    QCOMPARE(rig.newestRun().origin.turnId, rig.runs[3].id);
}

void ToolLoopTest::aThirtyStepTurnCosts33Calls() {
    GatewayRig rig;
    int stepsLeft = 29;
    actWithTools(rig, &stepsLeft);
    AgentClient agent(rig, Protocol::Messages);
    for (agent.say("Refactor it"); stepsLeft-- > 0;)
        agent.runTools();
    QCOMPARE(rig.provider.calls().size(), 33U);
    QCOMPARE(rig.gateway->budget().status().hour.used, 4);
    QCOMPARE(rig.gateway->budget().status().dayTokens, 33 * 120);
    const std::vector<TurnSummary> turns = resultOf(rig.gateway->history().turns({}));
    QCOMPARE(turns.size(), 1U);
    QCOMPARE(turns[0].laterSteps, 29);
    QCOMPARE(turns[0].usage.input, 3300);
}

void ToolLoopTest::workersGetNoToolsAndAWarning() {
    GatewayRig rig;
    AgentClient(rig, Protocol::Responses).say("Refactor it");
    const Request worker = requestOf(rig.callTo("critic"), Protocol::Chat);
    QVERIFY(worker.tools.empty());
    QCOMPARE(worker.messages.back().speaker, Speaker::User);
    QVERIFY(textOf(worker.messages.front().parts).contains(trimmed(resourceText("prompts/worker_in_tool_loop.md"))));
    QVERIFY(rig.callTo("judge").rawBody.contains("the repository is right"));
    QCOMPARE(requestOf(rig.callTo("judge"), Protocol::Chat).tools.size(), 1U);
}

void ToolLoopTest::goAheadKeepsTheActingModel() {
    GatewayRig rig(R"({"budget": {"hourly_call_limit": 4}})");
    AgentClient agent(rig, Protocol::Chat);
    for (const char* text : {"Refactor it", "go ahead", "Refactor it again, past the budget"})
        QCOMPARE(textOf(agent.say(text).parts), "Answer from judge.");
    QCOMPARE(rig.provider.calls().size(), 6U);
    QCOMPARE(adviceBlocksIn(rig.provider.lastCall()), 1);
    agent.request.model = "fusion-single";
    QCOMPARE(textOf(agent.say("and now alone").parts), "Answer from single.");
}

void ToolLoopTest::aFailedActingModelIsReplacedForGood() {
    GatewayRig rig;
    const int stepsLeft = 1;
    actWithTools(rig, &stepsLeft);
    actWithTools(rig, &stepsLeft, "spare");
    AgentClient agent(rig, Protocol::Chat);
    agent.say("Refactor it");
    rig.provider.onCall("judge", [](FakeCall& call) { call.fail(400, "Cannot"); });
    agent.runTools();
    agent.runTools();
    QCOMPARE(rig.provider.callsTo("judge").size(), 2U);
    QCOMPARE(adviceBlocksIn(rig.callTo("spare", 2)), 1);
}

void ToolLoopTest::sideJobsCallNoPanel() {
    GatewayRig rig;
    const std::string title = chatBody("fusion-critical", "", R"({"messages": [
        {"role": "system", "content": "You are a title generator."}, {"role": "user", "content": "Design the architecture"}]})");
    QCOMPARE(rig.post("/v1/chat/completions", title).wait().text(), "Answer from single.");
    AgentClient helper(rig, Protocol::Messages);
    helper.headers["x-claude-code-agent-id"] = "a1";
    QCOMPARE(textOf(helper.say("Design the architecture").parts), "Answer from judge.");
    QCOMPARE(rig.provider.calls().size(), 2U);
    QCOMPARE(rig.gateway->budget().status().hour.used, 0);
}

void ToolLoopTest::adviceIsPlacedOnceAfterACompaction() {
    GatewayRig rig;
    const int stepsLeft = 1;
    actWithTools(rig, &stepsLeft);
    AgentClient agent(rig, Protocol::Messages);
    agent.headers["x-claude-code-session-id"] = "session";
    agent.say("Refactor it");
    agent.runTools();
    agent.request.messages.resize(1);
    agent.say("This session is being continued from a summary: refactor the architecture.");
    const FakeCall& resumed = rig.provider.lastCall();
    QCOMPARE_LT(resumed.rawBody.find("being continued"), resumed.rawBody.find("<panel_advice>"));
    agent.runTools();
    QVERIFY(promptOf(rig.provider.lastCall()).starts_with(promptOf(resumed)));
    QCOMPARE(adviceBlocksIn(rig.provider.lastCall()), 1);
    QCOMPARE(rig.provider.calls().size(), 3U + 4U);
    QCOMPARE(rig.newestRun().origin.turnId, rig.runs[0].id);
}

void ToolLoopTest::aSummaryAskedForWithoutToolsGetsTheReasoningBack() {
    GatewayRig rig;
    const int stepsLeft = 1;
    actWithTools(rig, &stepsLeft);
    AgentClient agent(rig, Protocol::Responses);
    agent.say("Refactor it");
    agent.request.tools.clear();
    agent.runTools();
    QVERIFY(rig.provider.lastCall().rawBody.contains("Thinking."));
}

void ToolLoopTest::anOverflowCuesCodexToCompactOnce() {
    GatewayRig rig;
    const int stepsLeft = 1;
    actWithTools(rig, &stepsLeft);
    AgentClient agent(rig, Protocol::Responses);
    agent.say("Refactor it");
    rig.provider.onCall("judge",
                        [](FakeCall& call) { call.fail(400, "prompt is too long: 9000 tokens > 8000 maximum"); });
    agent.request.messages.push_back(textMessage(Speaker::User, "Go on"));
    QCOMPARE(agent.send().has_value(), false);

    agent.headers["x-codex-turn-metadata"] = "{}";
    const Reply cue = agent.send().value();
    QVERIFY(textOf(cue.parts).contains("9000 tokens > 8000") && cue.usage.input > 1'000'000);
    QVERIFY(agent.lastCall->body.contains("\"end_turn\":false"));

    // Neither a client that did not compact nor one that just has may loop.
    for (const std::size_t kept : {agent.request.messages.size(), std::size_t(1)}) {
        agent.request.messages.resize(kept);
        agent.request.messages.push_back(textMessage(Speaker::User, "fusion:single Go on"));
        QCOMPARE(agent.send().has_value(), false);
        QCOMPARE(agent.lastCall->status, 400);
    }
}

void ToolLoopTest::lostStateCostsOnlyTheAdvice() {
    GatewayRig rig(upstreamOf(Protocol::Messages));
    const int stepsLeft = 1;
    actWithTools(rig, &stepsLeft);
    AgentClient agent(rig, Protocol::Messages);
    agent.say("Refactor it");
    rig.stop();
    QVERIFY(QFile::remove(rig.options().dataFolder + "/gateway.db"));
    rig.start();
    QCOMPARE(agent.runTools().stopReason, StopReason::ToolCalls);
    QCOMPARE(rig.provider.calls().size(), 5U);
    QCOMPARE(adviceBlocksIn(rig.provider.lastCall()), 0);
    QVERIFY(!rig.provider.lastCall().rawBody.contains("Thinking."));
}

void ToolLoopTest::threeLargeStepsWithoutACacheHitWarn() {
    GatewayRig rig;
    std::int64_t cached = 0;
    rig.provider.onCall("judge", [&](FakeCall& call) {
        call.toolCall("read", "{}").finish(StopReason::EndTurn, {.input = 50'000, .cachedInput = cached, .output = 9});
    });
    AgentClient agent(rig, Protocol::Messages);
    agent.say("Refactor it");
    for (int step = 1; step <= 3; ++step) {
        agent.runTools();
        QCOMPARE(joined(rig.newestRun().warnings, "").contains("prompt cache"), step == 3);
    }
    cached = 45'000;
    QCOMPARE(agent.runTools().usage.cachedInput, 45'000);
    QVERIFY(rig.newestRun().warnings.empty());
}

void ToolLoopTest::errorsTakeTheCallersShape() {
    for (const Protocol client : {Protocol::Chat, Protocol::Messages, Protocol::Responses}) {
        GatewayRig rig;
        rig.provider.onCall([](FakeCall& call) {
            call.fail(400, "This model's maximum context length is 8000 tokens. However, you requested 9000 tokens.");
        });
        AgentClient agent(rig, client);
        agent.request.messages.push_back(textMessage(Speaker::User, "hi"));
        QCOMPARE(agent.send().error().kind, ErrorKind::ContextOverflow);
        QCOMPARE(agent.lastCall->errorMessage(), "prompt is too long: 9000 tokens > 8000 maximum");
        QCOMPARE(stringAt(agent.lastCall->document(), "type") == "error", client == Protocol::Messages);
    }
}

FUSION_TEST(ToolLoopTest)

} // namespace fusion

#include "tool_loop_test.moc"
