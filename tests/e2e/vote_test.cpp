#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "tests/e2e/agent_client.h"
#include "tests/runner/test_runner.h"

#include <QDirIterator>
#include <QTest>

namespace fusion {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view votingPanels = R"({"panels": {
    "trio": {"strategy": "vote", "workers": ["fake/architect", "fake/implementer", "fake/critic"]},
    "judged": {"strategy": "vote", "workers": ["fake/architect", "fake/implementer", "fake/critic"], "judge": "judge"},
    "five": {"strategy": "vote", "workers": ["fake/architect", "fake/implementer", "fake/critic", "fake/single", "fake/spare"]},
    "cheap": {"strategy": "cascade", "workers": ["fake/architect", "fake/implementer"], "judge": "fake/judge"}}})";

/// One text for each of the rig's models, in their order. "!" fails, and a text that starts with "~" is prose.
void scriptAnswers(GatewayRig& rig, const QStringList& answers) {
    for (const auto& [model, answer] : std::views::zip(roleModels(), answers)) {
        rig.provider.onCall(model, [model, text = answer.toStdString()](FakeCall& call) {
            if (text == "!")
                return call.fail(400, "No");
            if (text.starts_with('~'))
                return call.answer(std::format("It depends, says {}.\n\nThere is much to weigh on both sides, and the "
                                               "choice rests on what matters to you.",
                                               model));
            call.answer(text.starts_with("Best") ? text
                                                 : std::format("As {} sees it.\n\nFinal answer: {}", model, text));
        });
    }
}

} // namespace

class VoteTest : public QObject {
    Q_OBJECT

private slots:
    void theReplyIsTheWinnersWordForWord_data() {
        QTest::addColumn<QString>("panel");
        QTest::addColumn<QStringList>("answers");
        QTest::addColumn<QString>("winner");
        QTest::addColumn<QString>("agreement");
        QTest::addColumn<int>("calls");
        QTest::addColumn<bool>("degraded");
        const auto row = [](const char* name, const char* panel, const QString& answers, const char* winner,
                            const char* agreement, int calls, bool degraded = false) {
            QTest::newRow(name) << QString(panel) << answers.split('|') << QString(winner) << QString(agreement)
                                << calls << degraded;
        };
        row("two agree", "trio", "1,000|1000|7", "architect", "2/2", 2);
        row("the third sides with the second", "trio", "5|7|7", "implementer", "2/3", 3);
        row("all differ, no judge", "trio", "5|6|7", "architect", "1/3", 3);
        row("all differ, the judge picks", "judged", "5|6|7|Best: 3", "critic", "1/3", 4);
        row("the judge's pick is no number", "judged", "5|6|7|Best: 9", "architect", "1/3", 4);
        row("the judge fails", "judged", "5|6|7|!|!|!", "architect", "1/3", 5);
        row("prose goes straight to the judge", "judged", "~|~|~|Best: 2", "implementer", "1/2", 3);
        row("prose, no judge", "trio", "~|~|~", "architect", "1/2", 2);
        row("the first fails", "trio", "!|7|7", "implementer", "2/3", 3);
        row("two fail", "trio", "!|!|7", "critic", "1/3", 3, true);
        row("all fail, the judge answers", "judged", "!|!|!|7", "judge", "0/3", 4, true);
        row("five, until one has the majority", "five", "5|6|7||7|7", "critic", "3/5", 5);
        row("five, the most votes", "five", "5|6|7||8|6", "implementer", "2/5", 5);
        row("cheap ones agree", "cheap", "7|7.0||9", "architect", "2/2", 2);
        row("cheap ones differ", "cheap", "5|7||7", "judge", "1/2", 3);
        row("cheap ones write prose", "cheap", "~|~||~", "judge", "0/2", 3);
        row("a cheap one fails", "cheap", "!|7||9", "judge", "0/2", 3);
        row("the dear one fails", "cheap", "5|7||!", "architect", "1/2", 3, true);
    }
    void theReplyIsTheWinnersWordForWord() {
        QFETCH(const QString, panel);
        QFETCH(const QStringList, answers);
        QFETCH(const QString, winner);
        QFETCH(const QString, agreement);
        for (const std::string_view fields : {std::string_view("{}"), streamed}) {
            GatewayRig rig(votingPanels);
            scriptAnswers(rig, answers);
            const ClientCall& call = rig.chat("fusion-" + panel.toStdString(), "How many?", fields).wait();
            const Run run = rig.savedRun(call);
            QCOMPARE(run.seat(run.actingSeat())->model, "fake/" + winner.toStdString());
            QCOMPARE(call.text(), run.seat(run.actingSeat())->text);
            QVERIFY(call.text().contains(winner.toStdString()));
            QCOMPARE(run.answer, call.text());
            QCOMPARE(call.header("x-fusion-route"), "fusion-" + panel.toStdString());
            QCOMPARE(call.header("x-fusion-agreement"), agreement.toStdString());
            QCOMPARE(run.agreement->text(), agreement.toStdString());
            QTEST(static_cast<int>(rig.provider.calls().size()), "calls");
            QTEST(run.degraded, "degraded");
            QCOMPARE(rig.gateway->budget().status().reserved, 0);
        }
    }

    void workersGetTheClientsOwnRequest() {
        GatewayRig rig(votingPanels);
        rig.provider.onCall("architect",
                            [](FakeCall& call) { call.answer(R"({"reasoning": "Two and two.", "answer": 4})"); });
        rig.provider.onCall("implementer", [](FakeCall& call) {
            call.answer("```json\n{\"reasoning\": \"Easy.\", \"answer\": 4}\n```");
        });
        const std::string question = "Add them. DB_PASSWORD=" + std::string("hunter2") + "xyz9";
        const ClientCall& call =
            rig.chat("fusion-trio", question, R"({"response_format": {"type": "json_object"}, "temperature": 0.1})")
                .wait();
        QCOMPARE(call.header("x-fusion-agreement"), "2/2");
        const json::value& sent = rig.provider.lastCall("implementer").body;
        QCOMPARE(arrayAt(sent, "messages").size(), 1U);
        QCOMPARE(stringAt(arrayAt(sent, "messages").front(), "content"), question);
        QCOMPARE(stringAt(member(sent, "response_format"), "type"), "json_object");
        QCOMPARE(numberAt(sent, "temperature"), 0.1);
        QCOMPARE(rig.savedRun(call).seat("worker-3")->state, StageState::Skipped);
    }

    void ofThoseThatAgreeTheOneInValidJsonGoesOut() {
        GatewayRig rig(votingPanels);
        rig.provider.onCall("architect", [](FakeCall& call) { call.answer("{'a': 1,}"); });
        rig.provider.onCall("implementer", [](FakeCall& call) { call.answer(R"({"a": 1})"); });
        const ClientCall& call = rig.chat("fusion-trio", "Q", R"({"response_format": {"type": "json_object"}})").wait();
        QCOMPARE(call.text(), R"({"a": 1})");
        QCOMPARE(call.header("x-fusion-agreement"), "2/2");
    }

    void aQuestionForOneLetterIsVotedOn() {
        GatewayRig rig(votingPanels);
        rig.provider.onCall([](FakeCall& call) { call.answer("B"); });
        QCOMPARE(rig.chat("fusion-trio", "A or B?", R"({"max_tokens": 1})").wait().header("x-fusion-agreement"), "2/2");
    }

    void aJudgeThatBreaksOffOrIsSilentGivesWayToAWorker() {
        GatewayRig rig(votingPanels);
        scriptAnswers(rig, {"~", "~"});
        for (const bool silent : {false, true}) {
            rig.provider.onCall("judge",
                                [silent](FakeCall& call) { silent ? call.finish() : call.text("Half").end(); });
            const ClientCall& call = rig.chat("fusion-cheap", "Which?").wait();
            QVERIFY(call.text().contains("architect"));
            QCOMPARE(rig.savedRun(call).answer, call.text());
        }
    }

    void modelsThatSeeAnswerAboutAnImage() {
        GatewayRig rig(R"({"models": {"fake/single": {"vision": false}, "fake/spare": {"vision": false}}})");
        const std::string_view image = R"({"messages": [{"role": "user", "content": [
            {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}]}]})";
        for (const char* model : {"fusion-cascade", "fusion-single"})
            QCOMPARE(rig.chat(model, "", image).wait().status, 200);
        QVERIFY(rig.provider.callsTo("single").empty() && rig.provider.callsTo("spare").empty());
    }

    void aCascadeThatWouldCostMoreThanItsJudgeLeavesItAlone() {
        const auto pricedAt = [](double others, double spare) {
            json::object models;
            for (const std::string& model : roleModels()) {
                const double price = model == "judge" ? 1 : model == "spare" ? spare : others;
                models["fake/" + model] = {{"price", {{"input", price}, {"output", price}}}};
            }
            return writeJson({{"models", models}});
        };
        GatewayRig dear(pricedAt(3, 0.6));
        const Run alone = dear.savedRun(dear.chat("fusion-cascade", "Q").wait());
        QCOMPARE(alone.downgradeReason,
                 "A cascade's workers would cost more than fake/judge does, so it answers alone.");
        QCOMPARE(alone.answer, "Answer from judge.");
        QCOMPARE(dear.provider.calls().size(), 1);
        QCOMPARE(dear.chat("fusion-cascade", "Q", R"({"stream": true})").wait().text(), "Answer from judge.");

        GatewayRig cheap(pricedAt(3, 0.1));
        const Run twice = cheap.savedRun(cheap.chat("fusion-cascade", "Q").wait());
        QCOMPARE(cheap.provider.callsTo("spare").size(), 2);
        QVERIFY(twice.warnings.at(0).starts_with("fake/spare answers twice."));
    }

    void aSmallCapLeavesRoomForAVote() {
        GatewayRig rig(R"({"budget": {"daily_cost_limit": 5}})");
        rig.provider.onCall(
            [](FakeCall& call) { call.text("7").finish(StopReason::EndTurn, {.input = 10, .output = 20'000}); });
        for (int question = 0; question < 3; ++question)
            QCOMPARE(rig.chat("fusion-vote", "How many?").wait().header("x-fusion-agreement"), "2/2");
    }

    void noRecordKeepsASecretOfAFinalAnswerOrAnAttachment() {
        GatewayRig rig(votingPanels);
        const std::string secret = std::string("correct") + "horse9battery";
        rig.provider.onCall([&](FakeCall& call) { call.answer("Answer: " + secret); });
        const std::string encoded = QByteArray::fromStdString("DB_PASSWORD=" + secret).toBase64().toStdString();
        const json::value file{{"type", "file"},
                               {"file", json::object{{"file_data", "data:text/plain;base64," + encoded}}}};
        const json::value message{{"role", "user"}, {"content", json::array(1, file)}};
        const ClientCall& call = rig.post("/v1/chat/completions",
                                          writeJson({{"model", "fusion-trio"}, {"messages", json::array(1, message)}}))
                                     .wait();
        QCOMPARE(call.text(), "Answer: " + secret);
        rig.stop();
        for (QDirIterator files(rig.options().dataFolder, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const std::string content = readFile(files.next()).value();
            QVERIFY2(!content.contains(secret.substr(1)) && !content.contains(encoded), qPrintable(files.filePath()));
        }
    }

    void theToolStepsGoToTheWinner_data() {
        QTest::addColumn<Protocol>("protocol");
        for (const Protocol protocol : {Protocol::Chat, Protocol::Messages, Protocol::Responses})
            QTest::newRow(std::string(nameOf(protocol)).c_str()) << protocol;
    }
    void theToolStepsGoToTheWinner() {
        QFETCH(const Protocol, protocol);
        GatewayRig rig(replaced(std::string(votingPanels), R"({"panels")",
                                R"({"roles": {"judge": {"model": "fake/judge"}}, "panels")"));
        AgentClient agent(rig, protocol);
        agent.request.model = "fusion-trio";
        rig.provider.onCall("architect", [](FakeCall& call) { call.toolCall("read", R"({"path": "a"})").finish(); });
        rig.provider.onCall("implementer", [](FakeCall& call) {
            call.text("Mine.").toolCall("read", R"({"path": "b", "n": 1})").finish();
        });
        rig.provider.onCall("critic", [](FakeCall& call) { call.toolCall("read", R"({"n":1,"path":"b"})").finish(); });
        const Reply reply = agent.say("Find the fault");
        QCOMPARE(textOf(reply.parts), "Mine.");
        QCOMPARE(agent.lastCall->header("x-fusion-agreement"), "2/3");

        rig.provider.onCall("implementer", {});
        agent.request.messages.push_back(
            {Speaker::User, {{ToolResult{reply.parts.back().as<ToolCall>()->id, {Part{TextPart{"B"}}}}}}});
        QCOMPARE(textOf(agent.send()->parts), "Answer from implementer.");
        QCOMPARE(rig.provider.calls().size(), 4U);

        agent.request.model = "fusion-auto";
        QCOMPARE(textOf(agent.say("Thanks").parts), "Answer from judge.");
    }

    void aWorkerThatHangsGivesWayToTheNext() {
        GatewayRig rig(votingPanels);
        scriptAnswers(rig, {"7", "7", "7"});
        rig.provider.onCall("architect", [](FakeCall& call) { call.text("Final answer: 7"); });
        ClientCall& call = rig.chat("fusion-trio", "How many?");
        rig.awaitSeat("worker-2", StageState::Done);
        rig.awaitText("worker-1", "7");
        rig.clock.advance(60s);
        QVERIFY(call.wait().text().contains("implementer"));
        QCOMPARE(call.header("x-fusion-agreement"), "2/3");
        QCOMPARE(rig.newestRun().seat("worker-1")->state, StageState::Failed);
    }

    void whenNobodyAnswersTheClientGetsTheCause() {
        GatewayRig rig(votingPanels);
        scriptAnswers(rig, {"!", "!", "!"});
        const ClientCall& call = rig.chat("fusion-trio", "How many?").wait();
        QCOMPARE(call.status, 400);
        QVERIFY(call.errorMessage().contains("fake/architect"));
    }

    void automaticSeatsAreDifferentModelsAndNoneVotesTwice() {
        GatewayRig rig(R"({"assigner": {"include": ["*/judge", "*/spare", "*/critic"]}})");
        scriptAnswers(rig, {"", "", "6", "!", "", "7"});
        const Run run = rig.savedRun(rig.chat("fusion-vote", "How many?").wait());
        QCOMPARE(run.seat("worker-1")->model, "fake/judge");
        QCOMPARE(run.seat("worker-2")->model, "fake/spare");
        QCOMPARE(run.agreement->text(), "1/3");
    }

    void atTheMarkOneOfThePanelsOwnModelsAnswers() {
        GatewayRig rig(
            replaced(std::string(votingPanels), R"({"panels")", R"({"budget": {"hourly_call_limit": 2}, "panels")"));
        scriptAnswers(rig, {"7", "7"});
        QCOMPARE(rig.chat("fusion-trio", "How many?").wait().header("x-fusion-agreement"), "2/2");
        const ClientCall& call = rig.chat("fusion-trio", "How many?").wait();
        QCOMPARE(call.header("x-fusion-route"), "fusion-single");
        QCOMPARE(call.header("x-fusion-agreement"), "");
        QVERIFY(call.text().contains("architect"));
        QCOMPARE(rig.provider.calls().size(), 3U);
    }
};

FUSION_TEST(VoteTest)

} // namespace fusion

#include "vote_test.moc"
