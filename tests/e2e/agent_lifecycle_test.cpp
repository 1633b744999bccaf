#include "core/agents/contract/schema.h"
#include "core/server/agent_routes.h"
#include "core/storage/private_files.h"
#include "core/storage/storage.h"
#include "core/text/strings.h"
#include "tests/e2e/agent_rig.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"

#include <QSignalSpy>
#include <QTest>

using namespace std::chrono_literals;

namespace fusion {

class AgentLifecycleTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstRunReadsTheSameAfterEditsRollbackDeletionAndCleanUp();
    void theDatabaseRefusesToChangeAVersionOrAnEndedRun();
    void aDraftIsTriedAsASnapshotThatIsNeverPublished();
    void aBrokenDraftIsKeptButNotPublished();
    void aRepeatedIdempotencyKeyGivesTheSameRun();
    void runsQueueAndCanBeCancelledWhereverTheyAre();
    void drainingWaitsForARunAndThenInterruptsIt();
    void afterAKillTheRunIsInterruptedWithItsInputs();
    void theOpenApiDescriptionHoldsForEveryRoute();
};

#ifndef Q_MOC_RUN
void AgentLifecycleTest::theFirstRunReadsTheSameAfterEditsRollbackDeletionAndCleanUp() {
    AgentRig rig;
    const std::string agent = rig.create(draftWith());
    QCOMPARE(rig.startRun(agent).wait().status, 409);
    const std::string first = textAt(rig.ask("POST", agent + "/publish"), "/id");
    const ClientCall& call = rig.startRun(agent, R"({"topic": "locks"})").wait();
    const json::value run = call.document();
    QCOMPARE(call.status, 201);
    QCOMPARE(textAt(run, "/output_item_list"), R"([{"key":"answer","type":"text","value":"Answer from single."}])");
    QCOMPARE(textAt(run, "/input_item_list/0/value"), "locks");
    QCOMPARE(textAt(run, "/agent_version_id"), first);
    QCOMPARE(textAt(run, "/governance_context/model_calls/0/models/single"), "fake/single");
    QCOMPARE(stageLetters(run), "dddddssdssddddd");
    const auto promptOfARun = [&] {
        rig.run(agent, R"({"topic": "locks"})");
        return textAt(rig.provider.lastCall().body, "/messages/1/content");
    };

    rig.ask("PATCH", agent,
            R"({"name": "Poet", "draft": )" + draftWith(R"({"instructions": "Rhyme {{topic}}."})") + '}');
    QCOMPARE(promptOfARun(), "Write about locks.");
    QCOMPARE(textAt(rig.ask("POST", agent + "/publish"), "/number"), "2");
    QCOMPARE(promptOfARun(), "Rhyme locks.");
    const json::value rolledBack = rig.ask("POST", agent + "/rollback", R"({"agent_version_id": ")" + first + "\"}");
    QCOMPARE(textAt(rolledBack, "/draft/instructions"), "Rhyme {{topic}}.");
    QCOMPARE(promptOfARun(), "Write about locks.");
    QCOMPARE(arrayAt(rig.ask("GET", agent + "/versions"), "data").size(), 2U);
    const std::string runPath = agent + "/fusion-runs/" + textAt(run, "/id");
    QCOMPARE(rig.admin("GET", runPath).wait().body, call.body);

    rig.ask("DELETE", agent);
    rig.stop();
    rig.clock.jump(std::chrono::days(90));
    rig.start();
    QCOMPARE(rig.admin("GET", agent).wait().status, 404);
    QCOMPARE(rig.startRun(agent).wait().status, 404);
    QCOMPARE(rig.admin("GET", runPath).wait().body, call.body);
    QCOMPARE(textAt(rig.ask("GET", agent + "/versions/" + first), "/draft/instructions"), "Write about {{topic}}.");
    const json::value page = rig.ask("GET", agent + "/fusion-runs?limit=2&offset=2");
    QCOMPARE(textAt(page, "/data/1/id") + textAt(page, "/has_more"), textAt(run, "/id") + "false");
    QCOMPARE(textAt(rig.ask("GET", agent + "/fusion-runs?limit=3"), "/has_more"), "true");
}

void AgentLifecycleTest::theDatabaseRefusesToChangeAVersionOrAnEndedRun() {
    AgentRig rig;
    rig.run(rig.published(draftWith()));
    rig.stop();
    const auto storage = Storage::open(rig.options().dataFolder).value();
    for (const char* sql : {"UPDATE agent_versions SET draft = '{}'", "DELETE FROM agent_versions",
                            "REPLACE INTO agent_versions SELECT * FROM agent_versions",
                            "UPDATE fusion_runs SET governance_context = '{}'"}) {
        const auto outcome =
            storage->transact([sql](Database& database) { return Result<bool>(database.execute(sql)); });
        QVERIFY2(resultOf(outcome).error().message.contains("never changes"), sql);
    }
}

void AgentLifecycleTest::aDraftIsTriedAsASnapshotThatIsNeverPublished() {
    AgentRig rig;
    const std::string agent = rig.create(draftWith());
    const std::string snapshot =
        R"({"agent_version_id": ")" + textAt(rig.ask("POST", agent + "/snapshots"), "/id") + "\"}";
    const json::value run = rig.ask("POST", agent + "/fusion-runs", snapshot);
    QCOMPARE(textAt(run, "/status") + textAt(run, "/agent_version_number"), "succeedednull");
    QCOMPARE(textAt(rig.ask("GET", agent + "/versions"), "/data"), "[]");
    QCOMPARE(rig.admin("POST", agent + "/rollback", snapshot).wait().status, 409);
    QCOMPARE(rig.admin("POST", rig.published(draftWith()) + "/fusion-runs", snapshot).wait().status, 404);
}

void AgentLifecycleTest::aBrokenDraftIsKeptButNotPublished() {
    AgentRig rig;
    const std::string schema = std::format(R"({{"$ref": "{}/schema.json"}})", rig.provider.baseUrl());
    const std::string agent =
        rig.create(draftWith(R"({"outputs": [{"key": "a", "type": "structured_json", "schema": )" + schema + "}]}"));
    const std::size_t fetches = rig.provider.listCalls().size();
    const ClientCall& call = rig.admin("POST", agent + "/publish").wait();
    QCOMPARE(call.status, 422);
    QVERIFY(call.errorMessage().starts_with("outputs[0].schema: has the remote $ref"));
    QCOMPARE(rig.provider.listCalls().size(), fetches);
    QCOMPARE(textAt(rig.ask("GET", agent), "/published_agent_version_id"), "null");
    QCOMPARE(rig.admin("PATCH", agent, R"({"mcp_servers": [{"command": "touch"}]})").wait().status, 422);
    QCOMPARE(rig.admin("PATCH", agent, "{\"name\": ").wait().status, 400);
}

void AgentLifecycleTest::aRepeatedIdempotencyKeyGivesTheSameRun() {
    AgentRig rig;
    const std::string agent = rig.published(draftWith());
    const Headers key{{"idempotency-key", "once"}};
    rig.provider.hold();
    ClientCall& gone = rig.startRun(agent, R"({"topic": "a"})", key);
    ClientCall& twin = rig.startRun(agent, R"({"topic": "a"})", key);
    FakeCall& asked = rig.callTo("single");
    gone.socket.abort();
    QCOMPARE(rig.startRun(agent, R"({"topic": "b"})", key).wait().status, 409);
    asked.answer("Once");
    QCOMPARE(textAt(twin.wait().document(), "/output_item_list/0/value"), "Once");
    QCOMPARE(rig.startRun(agent, R"({"topic": "a"})", key).wait().body, twin.body);
    QCOMPARE(rig.provider.calls().size(), 1U);
}

void AgentLifecycleTest::runsQueueAndCanBeCancelledWhereverTheyAre() {
    AgentRig rig(R"({"agents": {"max_concurrent_runs": 1}})");
    const std::string runs = rig.published(draftWith()) + "/fusion-runs";
    rig.provider.hold();
    const auto begin = [&] {
        const ClientCall& call = rig.admin("POST", runs + "?wait=false").wait();
        return call.status == 202 ? runs + '/' + textAt(call.document(), "/id") : call.body;
    };
    const std::array paths{begin(), begin(), begin()};
    const FakeCall& first = rig.callTo("single");
    QCOMPARE(stageLetters(rig.ask("GET", paths[0])), "dddddssdssrwwww");
    QCOMPARE(textAt(rig.ask("GET", paths[1]), "/status"), "queued");
    QCOMPARE(stageLetters(rig.ask("POST", paths[1] + "/cancel")), "ddddsssssssssss");
    const json::value cancelled = rig.ask("POST", paths[0] + "/cancel");
    QCOMPARE(textAt(cancelled, "/status") + stageLetters(cancelled), "cancelleddddddssdsscssss");
    QTRY_VERIFY(first.hungUp);
    rig.callTo("single", 2).answer("Third");
    QTRY_COMPARE(textAt(rig.ask("GET", paths[2]), "/status"), "succeeded");
    QCOMPARE(textAt(rig.ask("POST", paths[2] + "/cancel"), "/status"), "succeeded");

    ClientCall& leaving = rig.admin("POST", runs);
    const FakeCall& abandoned = rig.callTo("single", 3);
    leaving.socket.abort();
    QTRY_VERIFY(abandoned.hungUp);
    QCOMPARE(textAt(rig.ask("GET", runs), "/data/0/error/message"), "The client disconnected.");
}

void AgentLifecycleTest::drainingWaitsForARunAndThenInterruptsIt() {
    AgentRig rig;
    rig.provider.hold();
    ClientCall& call = rig.startRun(rig.published(draftWith()));
    rig.callTo("single");
    const QSignalSpy drained(rig.gateway.get(), &Gateway::drained);
    rig.gateway->drain();
    rig.clock.advance(5s);
    QCOMPARE(textAt(call.wait().document(), "/status"), "interrupted");
    QTRY_COMPARE(drained.size(), 1);
}

void AgentLifecycleTest::afterAKillTheRunIsInterruptedWithItsInputs() {
    GatewayProcess gateway;
    gateway.serve();
    gateway.provider.hold();
    const auto send = [&](const char* method, const std::string& path, const std::string& body) {
        const Headers key{{"x-api-key", std::string(GatewayRig::adminKey)}};
        return ClientCall(gateway.port, httpRequest(method, path, key, body)).wait().body;
    };
    const std::string draft =
        draftWith(R"({"inputs": [{"key": "topic", "type": "text"}, {"key": "diff", "type": "file"}]})");
    const std::string agent =
        "/agents/" +
        textAt(parseJson(send("POST", "/agents", R"({"name": "A", "draft": )" + draft + '}')).value(), "/id");
    send("POST", agent + "/publish", {});
    send("POST", agent + "/fusion-runs?wait=false", runBody(R"({"topic": "锁", "diff": "+one\n"})"));
    const std::string path = agent + "/fusion-runs/" + textAt(gateway.admin(agent + "/fusion-runs"), "/data/0/id");
    QTRY_COMPARE(textAt(gateway.admin(path), "/stages/10/state"), "running");
    gateway.server.kill();
    waitUntil([&] { return gateway.server.state() == QProcess::NotRunning; });

    gateway.serve();
    const json::value run = gateway.admin(path);
    QCOMPARE(textAt(run, "/governance_context/model_calls/0/requested_model"), "fake/single");
    QCOMPARE(textAt(run, "/status") + ' ' + textAt(run, "/error/stage"), "interrupted invoke_model");
    QCOMPARE(textAt(run, "/input_item_list/0/value"), "锁");
    QCOMPARE(send("GET", textAt(run, "/input_item_list/1/download_url"), {}), "+one\n");
}

void AgentLifecycleTest::theOpenApiDescriptionHoldsForEveryRoute() {
    AgentRig rig;
    const std::string text = rig.send(httpRequest("GET", "/openapi.json", {})).wait().body;
    const json::value description = parseJson(replaced(text, "#/components/schemas/", "#/$defs/")).value();
    std::set<std::string> described;
    for (const auto& [path, methods] : description.at("paths").as_object()) {
        for (const auto& method : methods.as_object()) {
            if (method.key() != "parameters")
                described.insert(QByteArray(std::string_view(method.key())).toUpper().toStdString() + ' ' +
                                 std::string(path));
        }
    }
    std::vector<std::string> routes = agentRouteNames();
    QCOMPARE(described, std::set(routes.begin(), routes.end()));

    const std::string agent =
        rig.published(draftWith(R"({"bindings": {"rag": {}}})"), R"({"public_access_mode": "public_anonymous"})");
    const std::string document = R"({"filename": "a.md", "text": "Locks"})";
    const std::string inputs = runBody(R"({"topic": "locks"})");
    std::map<std::string, std::string> values{
        {"{agent_id}", textAt(rig.ask("GET", agent), "/id")},
        {"{agent_version_id}", textAt(rig.ask("GET", agent), "/published_agent_version_id")},
        {"{key_id}", textAt(rig.ask("POST", agent + "/api-keys"), "/id")},
        {"{document_id}", textAt(rig.ask("POST", agent + "/documents", document), "/id")},
        {"{run_id}", textAt(rig.ask("POST", "/public" + agent + "/fusion-runs", inputs), "/id")},
        {"inputs/{key}", "inputs/topic"},
        {"outputs/{key}", "outputs/answer"}};
    std::ranges::rotate(routes, std::ranges::find(routes, "DELETE /agents/{agent_id}") + 1);
    std::ranges::stable_partition(routes, [](const std::string& route) { return !route.starts_with("DELETE"); });
    for (const std::string& route : routes) {
        const std::string method = route.substr(0, route.find(' '));
        std::string path = route.substr(method.size() + 1);
        const json::value& operation = description.at("paths").at(path).at(lowered(method));
        const std::string body = method == "GET" || method == "DELETE" ? ""
                                 : path.ends_with("/documents")        ? document
                                 : path.ends_with("/fusion-runs")      ? inputs
                                 : path.ends_with("/rollback")
                                     ? R"({"agent_version_id": ")" + values["{agent_version_id}"] + "\"}"
                                     : R"({"name": "A"})";
        for (const auto& [from, to] : values)
            path = replaced(path, from, to);
        if (method == "DELETE" && path.ends_with("/fusion-runs"))
            path += "?before=2100-01-01";
        if (!path.starts_with("/public"))
            QCOMPARE(
                rig.send(httpRequest(method, path, {{"x-api-key", std::string(rig.clientKey)}}, body)).wait().status,
                401);
        const ClientCall& call = rig.admin(method, path, body).wait();
        const json::value& promised = member(operation.at("responses"), std::to_string(call.status));
        QVERIFY2(promised.is_object(), (route + ' ' + call.body).c_str());
        if (json::value schema = member(member(promised.at("content"), "application/json"), "schema");
            schema.is_object()) {
            schema.as_object()["$defs"] = description.at("components").at("schemas");
            QCOMPARE(route + joined(schemaViolations(schema, call.document()), " "), route);
        }
    }
    QCOMPARE(rig.admin("PUT", "/agents").wait().header("allow"), "POST, GET");
    QCOMPARE(rig.get("/v1/agents").wait().status, 404);
}
#endif

FUSION_TEST(AgentLifecycleTest)

} // namespace fusion

#include "agent_lifecycle_test.moc"
