#include "core/storage/private_files.h"
#include "tests/e2e/agent_rig.h"
#include "tests/runner/test_runner.h"

#include <QTest>

using namespace std::chrono_literals;

namespace fusion {

class AgentAccessTest : public QObject {
    Q_OBJECT

private slots:
    void everyPublicRouteInEveryMode_data();
    void everyPublicRouteInEveryMode();
    void openingTakesAPublishAndARollbackCannotReopen();
    void thePublicSeesNoInstructionsInputsOrModels();
    void anIdempotencyKeyIsTheCallersOwn();
    void noKeyIsStoredOrShownTwice();
    void publicRunsHaveARateLimitAndADailyCapThatSurviveARestart();
};

#ifndef Q_MOC_RUN
namespace {

ClientCall& callPublicly(AgentRig& rig, std::string_view method, const std::string& path, const std::string& key = {},
                         Headers headers = {}) {
    if (!key.empty())
        headers["x-agent-api-key"] = key;
    const std::string body = method == "POST" ? runBody(R"({"topic": "a private matter"})") : "";
    return rig.send(httpRequest(method, "/public" + path, headers, body)).wait();
}

void setAccess(AgentRig& rig, const std::string& agent, std::string_view mode) {
    rig.ask("PATCH", agent, std::format(R"({{"public_access_mode": "{}"}})", mode));
}

constexpr std::string_view openToAll = R"({"public_access_mode": "public_anonymous"})";

} // namespace

void AgentAccessTest::everyPublicRouteInEveryMode_data() {
    QTest::addColumn<QString>("mode");
    QTest::addColumn<QString>("key");
    QTest::addColumn<int>("refusal");
    for (const char* key : {"no", "a live", "a revoked", "another agent's", "the admin"}) {
        const bool live = key == std::string_view("a live");
        QTest::addRow("admin_only, %s key", key) << "admin_only" << key << 404;
        QTest::addRow("public_api_key, %s key", key) << "public_api_key" << key << (live ? 0 : 401);
        QTest::addRow("public_anonymous, %s key", key) << "public_anonymous" << key << 0;
    }
}

void AgentAccessTest::everyPublicRouteInEveryMode() {
    QFETCH(const QString, mode);
    QFETCH(const QString, key);
    QFETCH(const int, refusal);
    AgentRig rig;
    const std::string agent = rig.published(draftWith(), openToAll);
    const std::string runs = agent + "/fusion-runs";
    const json::value revoked = rig.ask("POST", agent + "/api-keys");
    const auto newKey = [&](const std::string& owner) {
        return textAt(rig.ask("POST", owner + "/api-keys"), "/api_key");
    };
    const std::map<QString, std::string> keys{{"no", ""},
                                              {"a live", newKey(agent)},
                                              {"a revoked", textAt(revoked, "/api_key")},
                                              {"another agent's", newKey(rig.published(draftWith(), openToAll))},
                                              {"the admin", std::string(rig.adminKey)}};
    const auto runWith = [&](const std::string& each) {
        return textAt(callPublicly(rig, "POST", runs, each).document(), "/id");
    };
    const std::string ownKey = key == "a live" ? keys.at(key) : "";
    std::vector<std::string> hidden{runWith(ownKey)};
    rig.ask("POST", agent + "/publish");
    hidden.insert(hidden.end(), {textAt(rig.run(agent), "/id"), runWith(keys.at("a revoked")),
                                 runWith(ownKey.empty() ? keys.at("a live") : "")});
    const std::string own = runWith(ownKey);
    rig.ask("DELETE", agent + "/api-keys/" + textAt(revoked, "/id"));
    setAccess(rig, agent, mode.toStdString());

    const auto statusOf = [&](const char* method, const std::string& path) {
        return callPublicly(rig, method, path, keys.at(key)).status;
    };
    const ClientCall& list = callPublicly(rig, "GET", runs, keys.at(key));
    QCOMPARE(list.status, refusal ? refusal : 200);
    QCOMPARE(arrayAt(list.document(), "data").size(), refusal || ownKey.empty() ? 0U : 1U);
    QCOMPARE(statusOf("GET", agent + "/fusion-runtime"), refusal ? refusal : 200);
    for (const auto& [method, tail] : {std::pair("GET", ""), {"GET", "/outputs/answer"}, {"POST", "/cancel"}}) {
        QCOMPARE(statusOf(method, std::format("{}/{}{}", runs, own, tail)), refusal ? refusal : 200);
        for (const std::string& other : hidden)
            QCOMPARE(statusOf(method, std::format("{}/{}{}", runs, other, tail)), refusal ? refusal : 404);
    }
    const std::size_t paid = rig.provider.calls().size();
    QCOMPARE(statusOf("POST", runs), refusal ? refusal : 201);
    QCOMPARE(rig.provider.calls().size(), paid + (refusal ? 0 : 1));
}

void AgentAccessTest::openingTakesAPublishAndARollbackCannotReopen() {
    AgentRig rig;
    const std::string agent = rig.published(draftWith());
    const auto status = [&] { return callPublicly(rig, "GET", agent + "/fusion-runtime").status; };
    setAccess(rig, agent, "public_anonymous");
    QCOMPARE(status(), 404);
    const std::string open = textAt(rig.ask("POST", agent + "/publish"), "/id");
    QCOMPARE(status(), 200);
    setAccess(rig, agent, "public_api_key");
    QCOMPARE(status(), 401);
    rig.ask("POST", agent + "/publish");
    rig.ask("POST", agent + "/rollback", R"({"agent_version_id": ")" + open + "\"}");
    QCOMPARE(status(), 401);
    rig.ask("DELETE", agent);
    QCOMPARE(status(), 404);
}

void AgentAccessTest::thePublicSeesNoInstructionsInputsOrModels() {
    AgentRig rig;
    rig.script({"Fine."});
    const std::string agent = rig.published(draftWith(), openToAll);
    const ClientCall& contract = callPublicly(rig, "GET", agent + "/fusion-runtime");
    const ClientCall& run = callPublicly(rig, "POST", agent + "/fusion-runs");
    QCOMPARE(textAt(contract.document(), "/inputs/0/key"), "topic");
    QCOMPARE(textAt(run.document(), "/governance_context"), R"({"warnings":[]})");
    for (const char* secret : {"Write about", "private matter", "single"})
        QVERIFY2(!(contract.body + run.body).contains(secret), secret);
    QCOMPARE(callPublicly(rig, "GET", agent + "/fusion-runs/" + textAt(run.document(), "/id") + "/inputs/topic").status,
             404);
    const std::string snapshot =
        R"({"agent_version_id": ")" + textAt(rig.ask("POST", agent + "/snapshots"), "/id") + "\"}";
    QCOMPARE(rig.send(httpRequest("POST", "/public" + agent + "/fusion-runs", {}, snapshot)).wait().status, 422);
}

void AgentAccessTest::anIdempotencyKeyIsTheCallersOwn() {
    AgentRig rig;
    const std::string agent = rig.published(draftWith(), openToAll);
    const Headers same{{"idempotency-key", "7c9e6679-7425-40de-944b-e07fc1f90ae7"}};
    const auto idWith = [&](const std::string& key) {
        return textAt(callPublicly(rig, "POST", agent + "/fusion-runs", key, same).document(), "/id");
    };
    const std::set ids{textAt(rig.startRun(agent, "{}", same).wait().document(), "/id"), idWith(""), idWith(""),
                       idWith(textAt(rig.ask("POST", agent + "/api-keys"), "/api_key"))};
    QCOMPARE(ids.size(), 3U);
    QCOMPARE(rig.provider.calls().size(), 3U);
}

void AgentAccessTest::noKeyIsStoredOrShownTwice() {
    AgentRig rig;
    const std::string agent = rig.published(draftWith(), openToAll);
    const std::string key = textAt(rig.ask("POST", agent + "/api-keys", R"({"name": "CI"})"), "/api_key");
    QCOMPARE(callPublicly(rig, "POST", agent + "/fusion-runs", key).status, 201);
    rig.provider.onCall([](FakeCall& call) { call.fail(401, "Bad " + call.header("authorization")); });
    QVERIFY(textAt(rig.run(agent), "/error/message").contains("Bad Bearer REDACTED_"));
    const ClientCall& list = rig.admin("GET", agent + "/api-keys").wait();
    QVERIFY(key.starts_with(textAt(list.document(), "/data/0/prefix")) && !list.body.contains(key));
    rig.stop();
    const std::string database = readFile(rig.options().dataFolder + "/gateway.db").value();
    QVERIFY(database.contains(key.substr(0, 15)) && !database.contains(key) && !database.contains(FakeProvider::key));
}

void AgentAccessTest::publicRunsHaveARateLimitAndADailyCapThatSurviveARestart() {
    AgentRig rig(R"({"agents": {"public_runs_per_minute": 2, "public_runs_per_day": 3}})");
    const std::string agent = rig.published(draftWith(), openToAll);
    const auto outcome = [&] {
        const ClientCall& call = callPublicly(rig, "POST", agent + "/fusion-runs");
        return std::to_string(call.status) + ' ' + call.header("retry-after");
    };
    QCOMPARE(outcome(), "201 ");
    rig.clock.advance(20s);
    QCOMPARE(outcome(), "201 ");
    QCOMPARE(outcome(), "429 40");
    rig.clock.advance(40s);
    QCOMPARE(outcome(), "201 ");
    rig.stop();
    rig.clock.jump(1h);
    rig.start();
    QCOMPARE(outcome(), "429 82740");
    QCOMPARE(rig.startRun(agent).wait().status, 201);
    QCOMPARE(rig.provider.calls().size(), 4U);
    rig.clock.jump(23h);
    QCOMPARE(outcome(), "201 ");
}
#endif

FUSION_TEST(AgentAccessTest)

} // namespace fusion

#include "agent_access_test.moc"
