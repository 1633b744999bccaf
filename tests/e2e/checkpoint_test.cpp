#include "core/fusion/turn/client_markers.h"
#include "tests/e2e/agent_client.h"
#include "tests/runner/test_runner.h"

#include <QTest>

#include <deque>

namespace fusion {
namespace {

/// An agent on the critical route, whose acting model calls the tools of a script and then ends the turn.
struct CheckpointRig {
    explicit CheckpointRig(std::string_view changes = "{}", Protocol protocol = Protocol::Messages)
        : gateway(changes), agent(gateway, protocol) {
        agent.request.model = "fusion-critical";
        agent.request.tools.push_back({.name = "Edit", .schema = json::object{{"type", "object"}}});
        gateway.provider.onCall("judge", [this](FakeCall& call) {
            if (script.empty())
                return call.answer("Done.");
            const std::string number = std::to_string(calls("judge"));
            call.reasoning("Hm.").text("Words " + number).toolCall(script.front(), R"({"n":)" + number + "}").finish();
            script.pop_front();
        });
    }

    Reply result(std::string text, bool failed = false) {
        const std::string id = agent.request.messages.back().parts.back().as<ToolCall>()->id;
        agent.request.messages.push_back(
            {Speaker::User, {{ToolResult{id, {Part{TextPart{std::move(text)}}}, failed}}}});
        return agent.send().value();
    }
    std::size_t calls(std::string_view model) const { return gateway.provider.callsTo(model).size(); }
    const std::string& lastSent(std::string_view model) const { return gateway.provider.lastCall(model).rawBody; }

    bool historyOnlyGrew() const {
        const auto history = [](const FakeCall* call) {
            std::string text = writeJson(call->body.at("messages"));
            text.pop_back();
            return text;
        };
        const std::vector<FakeCall*> steps = gateway.provider.callsTo("judge");
        return std::ranges::adjacent_find(steps, [&](const FakeCall* earlier, const FakeCall* later) {
                   return !history(later).starts_with(history(earlier));
               }) == steps.end();
    }

    GatewayRig gateway;
    AgentClient agent;
    std::deque<std::string> script;
};

} // namespace

class CheckpointTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstEditIsHeldAndRedoneOnce_data() {
        QTest::addColumn<Protocol>("protocol");
        for (const Protocol protocol : {Protocol::Chat, Protocol::Messages, Protocol::Responses})
            QTest::newRow(std::string(nameOf(protocol)).c_str()) << protocol;
    }
    void theFirstEditIsHeldAndRedoneOnce() {
        QFETCH(const Protocol, protocol);
        CheckpointRig rig("{}", protocol);
        rig.script = {"read", "read", "Edit", "Edit", "Edit"};
        rig.agent.say("Mend the lexer");
        const std::string file = "START " + std::string(20'000, 'x') + " MIDDLE " + std::string(20'000, 'x');
        QCOMPARE(textOf(rig.result(file).parts), "Words 2");
        QCOMPARE(rig.calls("critic"), 1);

        const Reply edit = rig.result("Second file");
        QCOMPARE(edit.parts.size(), 2);
        QCOMPARE(textOf(edit.parts), "Words 4");
        QCOMPARE(edit.parts.back().as<ToolCall>()->arguments, R"({"n":4})");
        QVERIFY(!rig.agent.lastCall->body.contains("Words 3"));
        QCOMPARE(rig.agent.lastCall->header("x-fusion-route"), "fusion-critical");
        for (const char* seen : {"Mend the lexer", "MIDDLE", "Second file", R"(Edit {\"n\":3})"})
            QVERIFY2(rig.lastSent("critic").contains(seen), seen);
        QVERIFY(rig.lastSent("judge").contains("have NOT been carried out"));
        const Run run = rig.gateway.savedRun(*rig.agent.lastCall);
        QCOMPARE(run.decision->rule, RouteRule::BeforeEdit);
        QCOMPARE(run.answer, "Words 4");
        QCOMPARE(run.toolCalls.size(), 1);
        QCOMPARE(run.seat(draftSeat)->text, "Words 3");
        QCOMPARE(run.seat(role::judge)->text, "Words 4");
        QCOMPARE(run.assignment.size(), 4);
        QCOMPARE(rig.gateway.gateway->budget().status().hour.used, 8);
        QCOMPARE(rig.gateway.gateway->budget().status().reserved, 0);

        rig.gateway.stop();
        rig.gateway.start();
        QCOMPARE(textOf(rig.result("Edited").parts), "Words 5");
        QCOMPARE(textOf(rig.result("Edited").parts), "Done.");
        QCOMPARE(rig.calls("critic"), 2);
        QVERIFY(rig.historyOnlyGrew());
    }

    void threeFailuresInARowCallThePanelOnceATurn() {
        CheckpointRig rig;
        rig.script.assign(11, "read");
        rig.script.insert(rig.script.end(), {"Edit", "Edit"});
        rig.agent.say("Mend the lexer");
        for (const bool failed : {true, true, false, true, true})
            rig.result("Output", failed);
        QCOMPARE(rig.calls("critic"), 1);
        rig.result("Third failure", true);
        QCOMPARE(rig.calls("critic"), 2);
        QVERIFY(rig.lastSent("critic").contains("Third failure"));
        QCOMPARE(rig.gateway.newestRun().decision->rule, RouteRule::AfterFailures);
        while (!rig.script.empty())
            rig.result("Again", true);
        rig.result("Again", true);
        QCOMPARE(rig.calls("critic"), 3);
        QCOMPARE(rig.gateway.gateway->budget().status().hour.used, 12);

        rig.script.assign(3, "read");
        rig.agent.say("Try once more");
        rig.result("Output", true);
        rig.result("Output", true);
        QCOMPARE(rig.calls("critic"), 4);
        rig.result("Output", true);
        QCOMPARE(rig.calls("critic"), 5);
        QVERIFY(rig.historyOnlyGrew());
    }

    void theSettingsAndTheRouteDecide_data() {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("model");
        QTest::addColumn<int>("panels");
        QTest::newRow("fast") << "critical" << "fusion-fast" << 1;
        QTest::newRow("fast, always") << "always" << "fusion-fast" << 2;
        QTest::newRow("routed to one model, always") << "always" << "fusion-auto" << 1;
        QTest::newRow("critical, never") << "never" << "fusion-critical" << 1;
        QTest::newRow("a real model, always") << "always" << "fake/judge" << 0;
    }
    void theSettingsAndTheRouteDecide() {
        QFETCH(const QString, mode);
        QFETCH(const QString, model);
        CheckpointRig rig(R"({"panel": {"checkpoints": {"before_edit": ")" + mode.toStdString() + R"("}}})");
        rig.agent.request.model = model.toStdString();
        rig.script = {"read", "Edit", "Edit"};
        rig.agent.say("Go ahead");
        rig.result("Output");
        QTEST(static_cast<int>(rig.calls("critic")), "panels");
    }

    void anEditThatFollowsThePanelAtOnceIsNotHeld() {
        CheckpointRig rig;
        rig.script = {"Edit", "Edit"};
        QCOMPARE(textOf(rig.agent.say("Mend the lexer").parts), "Words 1");
        QCOMPARE(textOf(rig.result("Edited").parts), "Words 2");
        QCOMPARE(rig.calls("critic"), 1);
    }

    void withoutAPanelTheHeldEditIsSentAsItIs_data() {
        QTest::addColumn<bool>("atTheMark");
        QTest::newRow("at the budget's mark") << true;
        QTest::newRow("the workers fail") << false;
    }
    void withoutAPanelTheHeldEditIsSentAsItIs() {
        QFETCH(const bool, atTheMark);
        CheckpointRig rig(atTheMark ? R"({"budget": {"hourly_call_limit": 4}})" : "{}");
        rig.script = {"read", "Edit", "Edit"};
        rig.agent.say("Mend the lexer");
        rig.gateway.provider.onCall([](FakeCall& call) { call.fail(400, "No"); });
        QCOMPARE(textOf(rig.result("Output").parts), "Words 2");
        const Run run = rig.gateway.newestRun();
        QCOMPARE(run.degraded, !atTheMark);
        QCOMPARE(run.downgradeReason.empty(), !atTheMark);
        QCOMPARE(run.seat(role::judge)->state, StageState::Done);
        // The order in which workers fail decides how many of them fall back to the critic's model.
        const std::size_t asked = rig.calls("critic");
        QCOMPARE(asked > 1, !atTheMark);
        QCOMPARE(textOf(rig.result("Edited").parts), "Words 3");
        QCOMPARE(rig.calls("critic"), asked);
        QVERIFY(rig.historyOnlyGrew());
    }

    void shellCommandsEditOnlyWhenTheyWrite() {
        for (const char* command : {"sed -i s/a/b/ f", "sed -E -i s/a/b/ f", "apply_patch <<EOF", "cat > f <<EOF"})
            QVERIFY2(isEdit({.name = "exec_command", .arguments = command}), command);
        for (const char* command : {"sed -n 1,9p f", "cat f", "cat f | grep -i a", "make 2>&1 | tee /tmp/log"})
            QVERIFY2(!isEdit({.name = "exec_command", .arguments = command}), command);
    }
};

FUSION_TEST(CheckpointTest)

} // namespace fusion

#include "checkpoint_test.moc"
