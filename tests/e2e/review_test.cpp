#include "core/fusion/agreement/approval.h"
#include "core/text/text.h"
#include "tests/e2e/agent_client.h"
#include "tests/runner/test_runner.h"

#include <QTest>

#include <deque>

namespace fusion {
namespace {

using namespace std::chrono_literals;

/// Reviewers that approve, and an acting model that calls the tools of a script and then ends the turn.
struct ReviewRig {
    explicit ReviewRig(Protocol protocol = Protocol::Messages, std::string_view changes = "{}")
        : gateway(changes), agent(gateway, protocol) {
        agent.request.model = "fusion-review";
        agent.request.tools.push_back({.name = "Edit", .schema = json::object{{"type", "object"}}});
        gateway.provider.onCall([](FakeCall& call) { call.answer("APPROVE\nIt is sound."); });
        gateway.provider.onCall("judge", [this](FakeCall& call) {
            const std::string number = std::to_string(gateway.provider.callsTo("judge").size());
            if (script.empty())
                return call.answer("Text " + number);
            call.toolCall(script.front(), R"({"n":)" + number + "}").finish();
            script.pop_front();
        });
    }

    void object() {
        gateway.provider.onCall("critic", [](FakeCall& call) { call.answer("OBJECT\nIt is off by one."); });
    }
    Reply result(std::string text) {
        const std::string id = agent.request.messages.back().parts.back().as<ToolCall>()->id;
        agent.request.messages.push_back({Speaker::User, {{ToolResult{id, {Part{TextPart{std::move(text)}}}}}}});
        return agent.send().value();
    }
    std::size_t calls() const { return gateway.provider.calls().size(); }
    const std::string& lastSent(std::string_view model) const { return gateway.provider.lastCall(model).rawBody; }

    GatewayRig gateway;
    AgentClient agent;
    std::deque<std::string> script;
};

std::string argumentsOf(const Reply& reply) {
    return reply.parts.back().as<ToolCall>()->arguments;
}

} // namespace

class ReviewTest : public QObject {
    Q_OBJECT

private slots:
    void aDraftIsRevisedOnlyAfterAnObjection_data() {
        QTest::addColumn<bool>("objects");
        QTest::addColumn<QString>("fields");
        for (const std::string_view fields :
             {std::string_view("{}"), streamed, std::string_view(R"({"response_format": {"type": "json_object"}})")}) {
            for (const bool objects : {false, true})
                QTest::addRow("%d %s", objects, std::string(fields).c_str()) << objects << toQString(fields);
        }
    }
    void aDraftIsRevisedOnlyAfterAnObjection() {
        QFETCH(const bool, objects);
        QFETCH(const QString, fields);
        ReviewRig rig;
        if (objects)
            rig.object();
        const ClientCall& call = rig.gateway.chat("fusion-review", "Count the posts", fields.toStdString()).wait();
        QCOMPARE(call.text(), objects ? "Text 2" : "Text 1");
        QCOMPARE(call.header("x-fusion-route"), "fusion-review");
        QCOMPARE(rig.calls(), objects ? 5U : 4U);
        QVERIFY(rig.lastSent("architect").contains("Count the posts") && rig.lastSent("architect").contains("Text 1"));

        const Run run = rig.gateway.savedRun(call);
        QCOMPARE(run.answer, call.text());
        QCOMPARE(run.decision->rule, RouteRule::RequestedModel);
        QCOMPARE(run.rounds.size(), objects ? 3U : 2U);
        QCOMPARE(run.seat(role::architect)->stance, Stance::Approves);
        QCOMPARE(run.seat(role::critic)->stance, objects ? Stance::Objects : Stance::Approves);
        if (objects) {
            QCOMPARE(run.seat(draftSeat)->text, "Text 1");
            QVERIFY(rig.lastSent("judge").contains("off by one") && rig.lastSent("judge").contains("Text 1"));
            QVERIFY(!rig.lastSent("judge").contains("It is sound"));
        }
    }

    void theFirstEditIsReviewedOnce_data() {
        QTest::addColumn<Protocol>("protocol");
        QTest::addColumn<bool>("objects");
        for (const Protocol protocol : {Protocol::Chat, Protocol::Messages, Protocol::Responses}) {
            for (const bool objects : {false, true})
                QTest::addRow("%s %d", std::string(nameOf(protocol)).c_str(), objects) << protocol << objects;
        }
    }
    void theFirstEditIsReviewedOnce() {
        QFETCH(const Protocol, protocol);
        QFETCH(const bool, objects);
        ReviewRig rig(protocol);
        rig.script = {"read", "Edit", "Edit"};
        if (objects) {
            rig.object();
            rig.script.emplace_back("Edit");
        }
        rig.agent.request.messages = {
            textMessage(Speaker::System, "You are BOILERPLATE."),
            textMessage(Speaker::User, "<system-reminder>Use the TODO tool.</system-reminder>"),
            textMessage(Speaker::User, "# AGENTS.md instructions for /p\nIndent with tabs.")};
        rig.agent.say("Mend the lexer");
        QCOMPARE(rig.calls(), 1U);
        QCOMPARE(argumentsOf(rig.result("The lexer's code")), objects ? R"({"n":3})" : R"({"n":2})");
        QCOMPARE(rig.agent.lastCall->header("x-fusion-route"), "fusion-review");
        for (const char* seen : {"Mend the lexer", "The lexer's code", R"(Edit {\"n\":2})", "Indent with tabs"})
            QVERIFY2(rig.lastSent("critic").contains(seen), seen);
        for (const char* unseen : {"BOILERPLATE", "TODO tool"})
            QVERIFY2(!rig.lastSent("critic").contains(unseen), unseen);

        rig.gateway.stop();
        rig.gateway.start();
        rig.result("Edited");
        QVERIFY(textOf(rig.result("Edited").parts).starts_with("Text"));
        QCOMPARE(rig.calls(), 4U + (objects ? 4U : 3U));
    }

    void aTurnWithNoEditHasItsAnswerReviewedOnce() {
        ReviewRig rig;
        rig.script = {"read"};
        rig.agent.say("Why is it slow?");
        rig.gateway.provider.onCall("critic", [&rig](FakeCall& call) {
            rig.script = {"read"};
            call.answer("OBJECT: read the other file.");
        });
        QCOMPARE(argumentsOf(rig.result("One file")), R"({"n":3})");
        QCOMPARE(rig.gateway.newestRun().decision->rule, RouteRule::BeforeAnswer);
        QCOMPARE(textOf(rig.result("The other file").parts), "Text 4");
        QCOMPARE(rig.calls(), 3U + 4U);
    }

    void theDraftGoesOutWhenTheSecondAnswerFails_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("failure");
        for (const char* model : {"fusion-review", "fusion-critical"}) {
            for (const char* failure : {"busy", "empty", "broken off", "out of tokens", "refused"})
                QTest::addRow("%s, %s", model, failure) << QString(model) << QString(failure);
        }
    }
    void theDraftGoesOutWhenTheSecondAnswerFails() {
        QFETCH(const QString, model);
        QFETCH(const QString, failure);
        ReviewRig rig(Protocol::Messages,
                      R"({"panel": {"max_retries": 0}, "roles": {"judge": {"model": "fake/judge"}}})");
        rig.agent.request.model = model.toStdString();
        rig.script = {"read", "Edit"};
        rig.agent.say("Mend the lexer");
        rig.gateway.provider.onCall("critic", [&](FakeCall& review) {
            rig.gateway.provider.onCall("judge", [&](FakeCall& call) {
                if (failure == "busy")
                    return call.fail(503, "Busy");
                if (failure == "out of tokens" || failure == "refused")
                    return call.text("Hm").finish(failure == "refused" ? StopReason::Refusal : StopReason::Length);
                failure == "empty" ? call.finish() : call.text("Half a").end();
            });
            review.answer("OBJECT");
        });
        const Reply reply = rig.result("Code");
        QCOMPARE(reply.parts.size(), 1U);
        QCOMPARE(argumentsOf(reply), R"({"n":2})");
        QVERIFY(rig.gateway.newestRun().degraded);
        QCOMPARE(rig.gateway.newestRun().actingSeat(), draftSeat);
    }

    void reviewersThatFailOrHangDoNotHoldTheDraft() {
        ReviewRig rig;
        rig.gateway.provider.hold("critic");
        ClientCall& call = rig.gateway.chat("fusion-review", "Count the posts");
        rig.gateway.awaitSeat(role::architect, StageState::Done);
        rig.gateway.awaitSeat(role::implementer, StageState::Done);
        rig.gateway.clock.advance(15s);
        QCOMPARE(call.wait().text(), "Text 1");
        QVERIFY(!rig.gateway.newestRun().degraded);

        rig.gateway.provider.onCall("critic", {});
        rig.gateway.provider.onCall([](FakeCall& refused) { refused.fail(400, "No"); });
        rig.gateway.provider.onCall("judge", [](FakeCall& drafted) { drafted.answer("Mine"); });
        QCOMPARE(rig.gateway.chat("fusion-review", "Count the rails").wait().text(), "Mine");
        QVERIFY(rig.gateway.newestRun().degraded);
    }

    void aRevisionThatOutlastsTheClientGivesWayToTheDraft() {
        ReviewRig rig(Protocol::Messages, R"({"judge": {"timeout_s": 1000}})");
        rig.gateway.provider.onCall("critic", [&rig](FakeCall& call) {
            rig.gateway.provider.hold("judge");
            call.answer("OBJECT");
        });
        ClientCall& call = rig.gateway.chat("fusion-review", "Count the posts");
        rig.gateway.callTo("judge", 2);
        rig.gateway.clock.advance(280s);
        QCOMPARE(call.wait().text(), "Text 1");
    }

    void aReviewIsReadAsModelsWriteIt_data() {
        QTest::addColumn<bool>("approved");
        for (const char* text : {"APPROVE", "**APPROVE**\nFine, though I would rename x.", "Verdict: Approved.",
                                 "I checked the bounds.\n\nAPPROVE", "LGTM!", "No objections. The edit is sound.",
                                 "Looks good to me.", "通过。", "没有问题", "APPROVE\nThe object is freed once.",
                                 "APPROVE the edit as it stands.", "**APPROVE** with no changes"})
            QTest::newRow(text) << true;
        for (const char* text :
             {"OBJECT", "## Object\nOff by one.", "APPROVE\n\nWait.\nOBJECT: it leaks.", "I cannot approve this.",
              "Looks good, but the loop skips the last item.", "This is not correct.",
              "Approve only after a test is added.", "APPROVE once the leak is gone.",
              "APPROVE with one change: free it.", "The loop skips the last item.", "不通过", "没问题，但是会泄漏内存",
              "None of this is correct.", "Looks good to a beginner; it crashes on null.",
              "It is wrong. It says\n> Approved.\nand that is false.", " "})
            QTest::newRow(text) << false;
    }
    void aReviewIsReadAsModelsWriteIt() { QTEST(approves(QTest::currentDataTag()), "approved"); }
};

FUSION_TEST(ReviewTest)

} // namespace fusion

#include "review_test.moc"
