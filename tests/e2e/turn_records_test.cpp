#include "core/chat/tokens.h"
#include "core/runs/run_folder.h"
#include "core/runs/run_index.h"
#include "core/storage/storage.h"
#include "core/text/strings.h"
#include "tests/e2e/agent_client.h"
#include "tests/runner/test_runner.h"

#include <QDirListing>
#include <QTest>

#include <deque>

namespace fusion {
namespace {

/// A coding agent whose acting model makes the calls of a script, one a reply, and then ends the turn.
struct CodingRig {
    explicit CodingRig(Protocol protocol = Protocol::Messages) : agent(gateway, protocol) {
        for (const char* name : {"Edit", "Bash"})
            agent.request.tools.push_back({.name = name, .schema = json::object{{"type", "object"}}});
        gateway.provider.onCall([](FakeCall& call) { call.answer("APPROVE"); });
        gateway.provider.onCall("judge", [this](FakeCall& call) {
            if (script.empty())
                return call.answer("All done.");
            const RecordedToolCall next = script.front();
            script.pop_front();
            if (next.name.empty())
                return call.fail(400, next.arguments);
            call.toolCall(next.name, next.arguments).finish();
        });
    }

    Result<Reply> giveResult(std::string text) {
        const std::string id = agent.request.messages.back().parts.back().as<ToolCall>()->id;
        agent.request.messages.push_back({Speaker::User, {{ToolResult{id, {Part{TextPart{std::move(text)}}}}}}});
        return agent.send();
    }
    RunHistory& history() const { return gateway.gateway->history(); }
    std::vector<TurnSummary> turns(const RunQuery& query = {}) const { return resultOf(history().turns(query)); }
    Database stoppedDatabase() {
        gateway.stop();
        return Database(gateway.options().dataFolder + "/gateway.db");
    }
    Run newestSaved() const { return resultOf(history().run(gateway.newestRun().id)).value(); }

    /// The judge is pinned, or another model would stand in when it fails.
    GatewayRig gateway{R"({"roles": {"judge": {"model": "fake/judge"}}})"};
    AgentClient agent;
    std::deque<RecordedToolCall> script;
};

RecordedToolCall editTo(const std::string& text) {
    return {"Edit", writeJson({{"file_path", "a.cpp"}, {"old_string", "old"}, {"new_string", text}})};
}

RecordedToolCall shellCall(const std::string& command) {
    return {"Bash", writeJson({{"command", command}})};
}

/// Of the run folders and the index, after a turn whose every step brings 2 KB.
std::int64_t bytesSavedFor(int steps) {
    CodingRig rig;
    rig.script.assign(steps, shellCall("ls"));
    rig.agent.say("List it");
    for (int step = 0; step < steps; ++step)
        rig.giveResult(std::string(2000, 'x')).value();
    const QString root = rig.history().root();
    std::int64_t bytes = rig.stoppedDatabase().integer("SELECT sum(length(outline) + length(search_text)) FROM runs");
    using enum QDirListing::IteratorFlag;
    for (const auto& file : QDirListing(root, Recursive | FilesOnly))
        bytes += file.size();
    return bytes;
}

} // namespace

class TurnRecordsTest : public QObject {
    Q_OBJECT

private slots:
    void eachStepKeepsItsOwnResults_data();
    void eachStepKeepsItsOwnResults();
    void aTurnsRecordsGrowLinearly();
    void aLongResultIsMaskedAndThenShortened();
    void aTurnsStateAndSearchCoverItsSteps();
    void reviewsAreCounted();
    void costsAddUpByProjectAndConversation();
    void runsOfAnEarlierReleaseGainTheirOutline();
};

#ifndef Q_MOC_RUN
void TurnRecordsTest::eachStepKeepsItsOwnResults_data() {
    QTest::addColumn<Protocol>("protocol");
    for (const Protocol protocol : {Protocol::Chat, Protocol::Messages, Protocol::Responses})
        QTest::newRow(std::string(nameOf(protocol)).c_str()) << protocol;
}

void TurnRecordsTest::eachStepKeepsItsOwnResults() {
    QFETCH(const Protocol, protocol);
    CodingRig rig(protocol);
    rig.script = {editTo("new\nnewer"), shellCall("make")};
    rig.agent.say("Mend it");
    QVERIFY(rig.giveResult("Edited."));
    QVERIFY(rig.giveResult("Exit code 2\nNo rule"));

    const TurnSummary turn = rig.turns().at(0);
    const std::vector<RunSummary> steps = resultOf(rig.history().steps(turn.first.id));
    const CallOutline edit = turn.first.outline.calls.at(0);
    QCOMPARE(edit, (CallOutline{edit.id, "Edit", ToolAction::Edit, "a.cpp", true, 2, 1}));
    QCOMPARE(steps.at(0).outline.results, (std::vector<ResultOutline>{{edit.id, false}}));
    QCOMPARE(rig.newestSaved().toolResults,
             (std::vector<RecordedToolResult>{{steps.at(0).outline.calls.at(0).id, "Exit code 2\nNo rule", true}}));
    QCOMPARE(steps.at(1).outline.text, "All done.");
    for (const TurnSummary& totals : {turn, summariseTurn({turn.first, steps.at(0), steps.at(1)})})
        QCOMPARE(std::tuple(totals.laterSteps, totals.failedTools), std::tuple(2, 1));
}

void TurnRecordsTest::aTurnsRecordsGrowLinearly() {
    const std::int64_t few = bytesSavedFor(10);
    const std::int64_t many = bytesSavedFor(40);
    QVERIFY(few > 10 * 2000);
    QCOMPARE_LT(many, 4 * few);
}

void TurnRecordsTest::aLongResultIsMaskedAndThenShortened() {
    CodingRig rig;
    rig.script = {shellCall("env")};
    rig.agent.say("Show it");
    const std::string body = "Zq7" + std::string(33, 'k');
    std::string output = "first\n";
    for (int line = 0; line < 3000; ++line)
        output += "ghp_" + body + '\n';
    QVERIFY(rig.giveResult(output + "last"));

    const Run saved = rig.newestSaved();
    const std::string& text = saved.toolResults.at(0).text;
    QVERIFY(text.starts_with("first\nREDACTED_") && text.ends_with("\nlast"));
    QVERIFY(!text.contains("Zq7") && !text.contains("kkk"));
    QCOMPARE_LE(estimateTokens(text), keptResultTokens);
    QCOMPARE(resultOf(rig.history().masked(saved)).toolResults, saved.toolResults);
    QVERIFY(rig.turns({.text = "Zq7"}).empty());
}

void TurnRecordsTest::aTurnsStateAndSearchCoverItsSteps() {
    CodingRig rig;
    rig.gateway.chat("fusion-single", "hi").wait();
    rig.script = {shellCall("ninja"), shellCall("ctest"), {"", "Quota exhausted"}};
    rig.agent.say("Mend it");
    QVERIFY(rig.giveResult("Exit code 1\n" + std::string(3000, '.') + " 未定义 symbol"));
    QVERIFY(!rig.giveResult("Passed"));

    const auto titles = [&](const RunQuery& query) {
        std::string all;
        for (const TurnSummary& turn : rig.turns(query))
            all += turn.first.title + ';';
        return all;
    };
    QCOMPARE(rig.turns().at(0).status, RunStatus::Failed);
    QCOMPARE(titles({.status = RunStatus::Failed}), "Mend it;");
    QCOMPARE(titles({.status = RunStatus::Succeeded}), "hi;");
    QCOMPARE(titles({.failedTool = true}), "Mend it;");
    for (const char* words : {"CTEST", "未定义", "exhausted", "mend ctest passed quota"})
        QCOMPARE(titles({.text = words}), "Mend it;");
    QCOMPARE(titles({.text = "mend ctest nowhere"}), "");
}

void TurnRecordsTest::reviewsAreCounted() {
    CodingRig rig;
    rig.agent.request.model = "fusion-review";
    const auto play = [&](std::deque<RecordedToolCall> script) {
        rig.script = std::move(script);
        if (holds<ToolCall>(rig.agent.say("Mend it").parts))
            rig.giveResult("Edited.").value();
        return rig.turns({.turnId = rig.gateway.newestRun().origin.turnId}).at(0).first.outline.panel.value();
    };
    PanelOutline expected{.kind = RoundKind::Review, .asked = 3, .answered = 3, .sawDraft = true};
    QCOMPARE(play({}), expected);
    expected.sawEdit = true;
    QCOMPARE(play({editTo("sound")}), expected);
    rig.gateway.provider.onCall("critic", [](FakeCall& call) { call.answer("OBJECT\nIt overflows."); });
    expected.objections = 1;
    QCOMPARE(play({editTo("kept"), editTo("kept")}), expected);
    expected.changed = true;
    QCOMPARE(play({editTo("held"), editTo("revised")}), expected);

    QCOMPARE(resultOf(rig.history().reviews(1)), (ReviewCount{4, 3, 1}));
    QCOMPARE(rig.turns({.text = "overflows"}).size(), 2U);
    const TurnSummary changed = rig.turns({.changedEdit = true}).at(0);
    QCOMPARE(changed.changedEdits, 1);
    const Run run = resultOf(rig.history().run(changed.first.id)).value();
    QVERIFY(heldReply(run)->toolCalls.at(0).arguments.contains("held"));
    QVERIFY(run.toolCalls.at(0).arguments.contains("revised"));
    rig.gateway.clock.jump(std::chrono::days(3));
    QCOMPARE(resultOf(rig.history().reviews(2)), ReviewCount());
    QCOMPARE(resultOf(rig.history().reviews(7)).reviews, 4);
}

void TurnRecordsTest::costsAddUpByProjectAndConversation() {
    const QTemporaryDir folder;
    const auto storage = Storage::open(folder.path()).value();
    const auto turns = resultOf(storage->query([](Database& database) {
        int number = 0;
        const auto add = [&](const char* project, const char* conversation, double dollars, const char* client = "") {
            const std::string id = std::to_string(++number);
            addToIndex(database, {{.id = id,
                                   .turnId = id,
                                   .startedAt = WallTime(Milliseconds(-number)),
                                   .cost = {dollars},
                                   .project = project,
                                   .conversationId = conversation,
                                   .client = client}});
        };
        add("", "first", 1);
        add("/shop", "first", 2);
        add("", "first", 4);
        add("/shop", "second", 8);
        add("", "", 16);
        add("", "", 32, evaluationClient);
        return findTurns(database, {.withoutEvaluations = true, .withGroupCosts = true});
    }));
    std::string costs;
    for (const TurnSummary& turn : turns)
        costs += std::format("{} {} {};", turn.first.project, turn.projectCost.dollars, turn.conversationCost.dollars);
    QCOMPARE(costs, "/shop 15 7;/shop 15 7;/shop 15 7;/shop 15 8; 16 0;");
}

void TurnRecordsTest::runsOfAnEarlierReleaseGainTheirOutline() {
    CodingRig rig;
    rig.script = {shellCall("make")};
    rig.agent.say("Mend it");
    const RunSummary whole = rig.turns().at(0).first;
    QVERIFY(rig.stoppedDatabase().execute("UPDATE runs SET outline = NULL, client = ''"));
    rig.gateway.start();
    QTRY_COMPARE(rig.turns().at(0).first, whole);
}
#endif

FUSION_TEST(TurnRecordsTest)

} // namespace fusion

#include "turn_records_test.moc"
