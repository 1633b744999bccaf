// The model and image_generation bindings, and structured output.
#include "core/text/strings.h"
#include "tests/e2e/agent_rig.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {

class AgentModelTest : public QObject {
    Q_OBJECT

private slots:
    void structuredOutputGoesDownItsSteps_data();
    void structuredOutputGoesDownItsSteps();
    void aBadKeyIsNoReasonToStepDown();
    void anInvalidReplyGetsOneRepairAndIsNeverReturned();
    void aReplyThatIsCutOffIsNeitherRepairedNorPassedForWhole();
    void thePanelMeetsOnceThroughAStepDownAndARepair();
    void aVoteRecordsItsAgreement();
    void aDowngradeIsAWarningOrAFailure();
    void anUnknownModelFailsBeforeAnyCall();
    void severalOutputsAreOneObjectAndAPageIsNeverServedAsOne();
    void anImageComesAsBase64OrFromAUrl_data();
    void anImageComesAsBase64OrFromAUrl();
    void whatIsNoImageFailsTheRun();
    void anImageMovesToTheNextKey();
    void anImageCountsTowardsTheCap();
    void anImageWaitsForItsProvidersTurn();
};

#ifndef Q_MOC_RUN
namespace {

std::string verdictDraft(std::string_view model = R"({"model": "fake/single"})") {
    return draftWith(
        std::format(R"({{"bindings": {{"model": {}}}, "outputs": [{{"key": "review", "type": "structured_json",
        "schema": {{"type": "object", "required": ["verdict"], "properties": {{"verdict": {{"enum": ["pass", "fail"]}}}}}}}}]}})",
                    model));
}

constexpr std::string_view goodVerdict = R"({"verdict":"pass"})";

std::string formatsAsked(const FakeProvider& provider) {
    std::vector<std::string> formats;
    formats.reserve(provider.calls().size());
    for (const FakeCall* call : provider.calls())
        formats.push_back(textAt(call->body, "/response_format/type"));
    return joined(formats, " ");
}

std::string pictureAgent(AgentRig& rig) {
    rig.script({"A red fox"});
    return rig.published(draftWith(R"({"outputs": [{"key": "art", "type": "image"}],
        "bindings": {"image_generation": {"model": "fake/painter", "size": "256x256"}}})"));
}

} // namespace

void AgentModelTest::structuredOutputGoesDownItsSteps_data() {
    QTest::addColumn<QString>("refused");
    QTest::addColumn<QString>("asked");
    QTest::addColumn<QString>("used");
    QTest::newRow("native") << "" << "json_schema" << "native";
    QTest::newRow("JSON mode") << "json_schema" << "json_schema json_object" << "json_object";
    QTest::newRow("prompt") << "json_schema json_object" << "json_schema json_object absent" << "prompt";
}

void AgentModelTest::structuredOutputGoesDownItsSteps() {
    QFETCH(const QString, refused);
    QFETCH(const QString, asked);
    QFETCH(const QString, used);
    AgentRig rig;
    rig.provider.onCall([&](FakeCall& call) {
        if (const std::string format = textAt(call.body, "/response_format/type"); refused.contains(format.c_str()))
            call.fail(400, format + " is beyond this model");
        else
            call.answer(std::format("See [1]:\n```json\n{}\n```\nDone.", goodVerdict));
    });
    const json::value run = rig.run(rig.published(verdictDraft()));
    QCOMPARE(textAt(run, "/output_item_list/0/value"), goodVerdict);
    QCOMPARE(formatsAsked(rig.provider), asked.toStdString());
    QCOMPARE(textAt(run, "/governance_context/structured_output"), used.toStdString());
    QCOMPARE(QString::fromStdString(warningsOf(run)).count("is beyond this model"), asked.count(' '));
    QCOMPARE(textAt(rig.provider.calls()[0]->body, "/response_format/json_schema/schema/required/0"), "verdict");
}

void AgentModelTest::aBadKeyIsNoReasonToStepDown() {
    AgentRig rig;
    rig.provider.onCall([](FakeCall& call) { call.fail(401, "Incorrect API key"); });
    const ClientCall& call = rig.startRun(rig.published(verdictDraft())).wait();
    QCOMPARE(call.status, 201);
    QCOMPARE(stageLetters(call.document()), "dddddssdssfssss");
    QVERIFY(textAt(call.document(), "/error/message").contains("Incorrect API key"));
    QCOMPARE(rig.provider.calls().size(), 1U);
}

void AgentModelTest::anInvalidReplyGetsOneRepairAndIsNeverReturned() {
    AgentRig rig;
    const std::string agent = rig.published(verdictDraft());
    rig.script({R"({"verdict": "maybe"})", std::string(goodVerdict), "No JSON", R"({"verdict": 1})"});
    QCOMPARE(textAt(rig.run(agent), "/output_item_list/0/value"), goodVerdict);
    QVERIFY(textAt(rig.provider.lastCall().body, "/messages/3/content").contains("/verdict"));
    const json::value failed = rig.run(agent);
    QCOMPARE(textAt(failed, "/status") + textAt(failed, "/output_item_list"), "failed[]");
    QCOMPARE(textAt(failed, "/error/stage"), "validate_outputs");
    QCOMPARE(textAt(failed, "/governance_context/model_calls/0/reply"), "No JSON");
    QCOMPARE(rig.provider.calls().size(), 4U);
}

void AgentModelTest::aReplyThatIsCutOffIsNeitherRepairedNorPassedForWhole() {
    AgentRig rig;
    rig.provider.onCall(
        [](FakeCall& call) { call.text(R"({"inner": {"verdict": "pass"}, "ver)").finish(StopReason::Length); });
    QVERIFY(textAt(rig.run(rig.published(verdictDraft())), "/error/message").contains("max_tokens"));
    QCOMPARE(rig.provider.calls().size(), 1U);
    QCOMPARE(textAt(rig.run(rig.published(draftWith(R"({"outputs": [{"key": "a", "type": "file"}]})"))), "/status"),
             "failed");
    QVERIFY(warningsOf(rig.run(rig.published(draftWith()))).contains("cut off"));
}

void AgentModelTest::thePanelMeetsOnceThroughAStepDownAndARepair() {
    AgentRig rig;
    rig.provider.onCall("spare", [](FakeCall& call) { call.fail(400, "No"); });
    rig.provider.onCall("judge", [](FakeCall& call) {
        if (textAt(call.body, "/response_format/type") == "json_schema")
            call.fail(400, "No schemas");
        else
            call.answer(call.rawBody.contains("cannot be used") ? goodVerdict : "{}");
    });
    const json::value run =
        rig.run(rig.published(verdictDraft(R"({"model": "fusion-fast"})")), R"({"topic": "locks"})");
    QCOMPARE(textAt(run, "/output_item_list/0/value"), goodVerdict);
    QCOMPARE(rig.provider.callsTo("critic").size(), 1U);
    QVERIFY(rig.provider.lastCall("critic").rawBody.contains("Write about locks."));
    QCOMPARE(textAt(run, "/governance_context/model_calls/0/models/critic"), "fake/critic");
    QCOMPARE(rig.gateway->budget().status().hour.used, std::ssize(rig.provider.calls()));
    const json::value fused = rig.ask("GET", "/admin/runs/" + textAt(run, "/governance_context/model_calls/1/run_id"));
    QCOMPARE(textAt(fused, "/client") + ' ' + textAt(fused, "/route"), "agent fusion-fast");
}

void AgentModelTest::aVoteRecordsItsAgreement() {
    AgentRig rig(R"({"panels": {"trio": {"strategy": "vote", "workers": ["architect", "implementer", "critic"]}}})");
    rig.provider.onCall([](FakeCall& call) { call.answer(goodVerdict); });
    rig.provider.onCall("architect", [](FakeCall& call) { call.answer(R"({"other": 1})"); });
    const json::value run = rig.run(rig.published(verdictDraft(R"({"model": "fusion-trio"})")));
    QCOMPARE(textAt(run, "/output_item_list/0/value"), goodVerdict);
    QCOMPARE(textAt(run, "/agreement"), R"({"agreed":2,"asked":3})");
    QCOMPARE(textAt(run, "/governance_context/model_calls/0/agreement/agreed"), "2");
    QCOMPARE(textAt(rig.run(rig.published(verdictDraft(R"({"model": "fake/critic"})"))), "/agreement"), "null");
}

void AgentModelTest::aDowngradeIsAWarningOrAFailure() {
    AgentRig rig(R"({"budget": {"hourly_call_limit": 0}})");
    const json::value strict =
        rig.run(rig.published(verdictDraft(R"({"model": "fusion-fast", "allow_downgrade": false})")));
    QVERIFY(textAt(strict, "/error/message").contains("allow_downgrade"));
    QVERIFY(rig.provider.calls().empty());
    const json::value lenient =
        rig.run(rig.published(draftWith(R"({"bindings": {"model": {"model": "fusion-fast"}}})")));
    QCOMPARE(textAt(lenient, "/status"), "succeeded");
    QVERIFY(warningsOf(lenient).contains("hourly limit"));
}

void AgentModelTest::anUnknownModelFailsBeforeAnyCall() {
    AgentRig rig;
    const json::value run = rig.run(rig.published(verdictDraft(R"({"model": "absent"})")));
    QCOMPARE(textAt(run, "/error/stage") + ' ' + textAt(run, "/error/type"), "resolve_bindings not_found");
}

void AgentModelTest::severalOutputsAreOneObjectAndAPageIsNeverServedAsOne() {
    AgentRig rig;
    rig.script({R"({"title": "Hi", "page": "<script>alert(1)</script>", "tags": ["a"]})"});
    const json::value run = rig.run(rig.published(draftWith(R"({"outputs": [{"key": "title", "type": "text"},
        {"key": "page", "type": "file", "filename": "../页.html", "media_type": "text/html"},
        {"key": "tags", "type": "structured_json", "schema": {"type": "array"}}]})")));
    QCOMPARE(textAt(run, "/output_item_list/0/value") + textAt(run, "/output_item_list/2/value"), R"(Hi["a"])");
    QCOMPARE(formatsAsked(rig.provider), "json_object");
    QVERIFY(warningsOf(run).contains("not every output is structured_json"));
    const ClientCall& page = rig.admin("GET", textAt(run, "/output_item_list/1/download_url")).wait();
    QCOMPARE(page.body, "<script>alert(1)</script>");
    QCOMPARE(page.header("content-type") + ' ' + page.header("x-content-type-options"),
             "application/octet-stream nosniff");
    QVERIFY(page.header("content-disposition").starts_with("attachment; filename=\"%E9%A1%B5.html\""));
}

void AgentModelTest::anImageComesAsBase64OrFromAUrl_data() {
    QTest::addColumn<bool>("byUrl");
    QTest::newRow("base64") << false;
    QTest::newRow("URL") << true;
}

void AgentModelTest::anImageComesAsBase64OrFromAUrl() {
    QFETCH(const bool, byUrl);
    AgentRig rig;
    FakeProvider shelf;
    shelf.onList([](FakeCall& call) { call.respond(200, tinyPng().toStdString(), {{"content-type", "image/png"}}); });
    rig.provider.onCall("painter", [&](FakeCall& call) {
        call.respond(200, std::format(R"({{"data": [{{"{}": "{}"}}]}})", byUrl ? "url" : "b64_json",
                                      byUrl ? shelf.baseUrl() + "/fox.png" : tinyPng().toBase64().toStdString()));
    });
    const json::value run = rig.run(pictureAgent(rig));
    const FakeCall& asked = rig.provider.lastCall("painter");
    QCOMPARE(asked.path + asked.rawBody,
             R"(/v1/images/generations{"model":"painter","prompt":"A red fox","n":1,"size":"256x256"})");
    QCOMPARE(textAt(run, "/output_item_list/0/filename"), "art.png");
    QCOMPARE(rig.admin("GET", textAt(run, "/output_item_list/0/download_url")).wait().body, tinyPng().toStdString());
    QVERIFY(!byUrl || shelf.listCalls().at(0)->header("authorization").empty());
    QCOMPARE(rig.gateway->budget().status().hour.used, 2);
    QCOMPARE(textAt(run, "/governance_context/model_calls/1/unpriced_calls"), "1");
}

void AgentModelTest::anImageMovesToTheNextKey() {
    AgentRig rig(R"({"provider": {"api_key": ["dummy-key-1", "dummy-key-2"]}})");
    rig.provider.onCall("painter", [](FakeCall& call) {
        if (call.header("authorization").ends_with('1'))
            return call.fail(402, "Empty");
        call.respond(200, std::format(R"({{"data": [{{"b64_json": "{}"}}]}})", tinyPng().toBase64().toStdString()));
    });
    QCOMPARE(textAt(rig.run(pictureAgent(rig)), "/output_item_list/0/filename"), "art.png");
    QCOMPARE(rig.provider.callsTo("painter").size(), 2U);
}

void AgentModelTest::anImageCountsTowardsTheCap() {
    AgentRig rig(
        R"({"budget": {"daily_cost_limit": 0.1}, "models": {"fake/single": {"price": {"input": 0, "output": 0}},
                                                                  "fake/painter": {"price": {"input": 0, "output": 0}}}})");
    const std::string agent = pictureAgent(rig);
    rig.provider.onCall("painter", [](FakeCall& call) { call.begin().reset(); });
    QCOMPARE(textAt(rig.run(agent), "/governance_context/model_calls/1/unpriced_calls"), "1");
    QCOMPARE_GT(rig.gateway->budget().status().dayCost.dollars, 0.1);
    QVERIFY(textAt(rig.run(agent), "/error/message").contains("daily cost limit"));
    QCOMPARE(rig.provider.callsTo("painter").size(), 1U);
}

void AgentModelTest::whatIsNoImageFailsTheRun() {
    AgentRig rig;
    const std::string agent = pictureAgent(rig);
    for (const auto& [status, body, cause] : {std::tuple(200, R"({"data": [{"b64_json": "PGh0bWw+"}]})", "not a PNG"),
                                              {200, "{}", "neither"},
                                              {400, R"({"error": {"message": "Too wild"}})", "Too wild"}}) {
        rig.provider.onCall("painter", [=](FakeCall& call) { call.respond(status, body); });
        const json::value run = rig.run(agent);
        QVERIFY2(textAt(run, "/error/message").contains(cause), cause);
        QCOMPARE(textAt(run, "/output_item_list"), "[]");
    }
}
#endif

void AgentModelTest::anImageWaitsForItsProvidersTurn() {
    AgentRig rig(R"({"provider": {"max_concurrency": 1}})");
    const std::string agent = pictureAgent(rig);
    rig.provider.hold();
    rig.provider.hold("single");
    ClientCall& run = rig.startRun(agent);
    FakeCall& prompt = rig.callTo("single");
    rig.chat("fake/spare", "Next in line");
    waitUntil([&] { return rig.runs.size() == 2 && rig.newestRun().seat(role::single); });
    QCoreApplication::sendPostedEvents();
    prompt.answer("A red fox");
    FakeCall& other = rig.callTo("spare");
    waitUntil([&] { return rig.runs.front().status == RunStatus::Succeeded; });
    QCOMPARE(rig.gateway->status().liveAgentRuns, 1);
    rig.get("/health").wait();
    QVERIFY(rig.provider.callsTo("painter").empty());
    other.answer("Done");
    waitUntil([&] {
        rig.clock.advance({});
        return !rig.provider.callsTo("painter").empty();
    });
    rig.provider.lastCall("painter").respond(200, R"({"data": [{"b64_json": ")" + tinyPng().toBase64().toStdString() +
                                                      "\"}]}");
    QVERIFY(run.wait().body.contains("art.png"));
}

FUSION_TEST(AgentModelTest)

} // namespace fusion

#include "agent_model_test.moc"
