// Who a call was for: projects and client keys, and the commands that report them.
#include "core/config/history/versions.h"
#include "core/config/loading.h"
#include "tests/e2e/spending_rig.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"
#include "tests/support/parsed_settings.h"

#include <QTest>

namespace fusion {
namespace {

constexpr std::string_view twoKeys = R"({"ci": {"key": "ci-key-0123456789", "daily_cost_limit": 2},)"
                                     R"( "desk": {"key": "desk-key-0123456789"}})";

std::string withTwoKeys(std::string_view budget = "{}") {
    json::value changes = parseJson(dearModels(budget)).value();
    changes.set_at_pointer("/server/keys", parseJson(twoKeys).value());
    return writeJson(changes);
}

Headers asKey(const std::string& name, Headers headers = {}) {
    headers["authorization"] = "Bearer " + name + "-key-0123456789";
    return headers;
}

} // namespace

class PayersTest : public QObject {
    Q_OBJECT

private slots:
    void aRunKnowsItsProject_data() {
        QTest::addColumn<QString>("speaker");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("header");
        QTest::addColumn<QString>("project");
        QTest::newRow("claude code") << "system" << "# Environment\n - Primary working directory: /w/a b\n - Git: no"
                                     << "" << "/w/a b";
        QTest::newRow("opencode") << "system" << "<env>\r\n  Working directory: C:\\项目\r\n</env>" << "" << "C:\\项目";
        QTest::newRow("codex") << "user" << "<environment_context>\n<cwd>/w/b</cwd>\n</environment_context>" << ""
                               << "/w/b";
        QTest::newRow("a person's words") << "user" << "Working directory: /etc\n<cwd>/etc</cwd>" << "" << "";
        QTest::newRow("the header wins") << "system" << "Working directory: /w/a\n"
                                         << "%E5%BA%97%1B[2J%0A50%" << "店 [2J 50%";
    }
    void aRunKnowsItsProject() {
        QFETCH(const QString, speaker);
        QFETCH(const QString, text);
        QFETCH(const QString, header);
        QFETCH(const QString, project);
        GatewayRig rig;
        json::value body = parseJson(chatBody("fusion-single", "Q")).value();
        json::array& messages = body.at("messages").as_array();
        messages.insert(messages.begin(),
                        json::object{{"role", speaker.toStdString()}, {"content", text.toStdString()}});
        const Headers headers{{"x-fusion-project", header.toStdString()}, {"x-session-id", "s"}};
        QCOMPARE(rig.savedRun(rig.post("/v1/chat/completions", writeJson(body), headers).wait()).origin.project,
                 project.toStdString());
        // A title names no folder.
        rig.post("/v1/chat/completions", chatBody("fusion-single", "Title?"), headers).wait();
        const std::vector<UsageRow> rows = resultOf(rig.gateway->budget().usage(1));
        QCOMPARE(rows.size(), 1U);
        QCOMPARE(rows[0].project, project.toStdString());
        QCOMPARE(rows[0].calls, 2);
    }

    void aKeyStopsAtItsOwnLimitAlsoAfterARestart() {
        GatewayRig rig(withTwoKeys(R"({"on_limit": "downgrade"})"));
        rig.provider.onCall(answerForADollar);
        const auto ask = [&](const Headers& headers) -> const ClientCall& {
            return rig.post("/v1/chat/completions", chatBody("fusion-fast", dollarQuestion()), headers).wait();
        };
        QCOMPARE(ask(asKey("ci")).header("x-fusion-route"), "fusion-single");
        QCOMPARE(ask(asKey("ci")).status, 200);
        rig.stop();
        rig.start();
        QVERIFY(ask(asKey("ci"))
                    .errorMessage()
                    .starts_with("The key ci has spent $2.00 of its daily cost limit of $2.00."));
        QCOMPARE(ask(asKey("desk")).header("x-fusion-route"), "fusion-fast");
        QCOMPARE(rig.newestRun().origin.keyName, "desk");
        QCOMPARE(ask(asKey("nobody")).status, 401);
        QCOMPARE(rig.get("/admin/status", asKey("desk")).wait().status, 401);
        QCOMPARE(rig.gateway->budget().status().keys.at("desk").day, 4);
    }

    void oneKeysAdviceNeverReachesAnothersConversation() {
        GatewayRig rig(withTwoKeys());
        constexpr std::string_view tools = R"({"tools": [{"type": "function", "function": {"name": "f"}}]})";
        const Headers session{{"x-session-id", "shared"}};
        rig.post("/v1/chat/completions", chatBody("fusion-fast", "Plan", tools), asKey("desk", session)).wait();
        const std::string turn = rig.newestRun().id;
        json::value next = parseJson(chatBody("fusion-single", "Plan", tools)).value();
        next.at("messages").as_array().push_back({{"role", "assistant"}, {"content", "Answer from judge."}});
        next.at("messages")
            .as_array()
            .push_back({{"role", "user"}, {"content", "<system-reminder>x</system-reminder>"}});
        for (const char* name : {"ci", "desk"}) {
            rig.post("/v1/chat/completions", writeJson(next), asKey(name, session)).wait();
            const bool own = name == std::string("desk");
            QCOMPARE(writeJson(rig.provider.lastCall().body).contains("Answer from critic."), own);
            QCOMPARE(rig.newestRun().origin.turnId == turn, own);
        }
    }

    void mistakesAreNamed_data() {
        QTest::addColumn<QString>("yaml");
        QTest::addColumn<QString>("key");
        QTest::newRow("no key") << "server: {keys: {ci: {daily_cost_limit: 1}}}" << "server.keys.ci.key";
        QTest::newRow("shared") << "server: {keys: {a: {key: same-key}, b: {key: same-key}}}" << "server.keys.b.key";
        QTest::newRow("the admin's") << "server: {admin_key: k-1, keys: {a: {key: k-1}}}" << "server.keys.a.key";
        QTest::newRow("name") << "server: {keys: {a b: {key: k-1}}}" << "server.keys.a b";
        QTest::newRow("a list") << "server: {keys: [k-1]}" << "server.keys";
        QTest::newRow("scheme") << "budget: {store: 'http://:hunter22@host'}" << "budget.store";
        QTest::newRow("database") << "budget: {store: 'redis://host/team'}" << "budget.store";
    }
    void mistakesAreNamed() {
        QFETCH(const QString, yaml);
        QFETCH(const QString, key);
        const Result<LoadedSettings> loaded = parseSettings(yaml.toStdString(), "c.yaml");
        QVERIFY(!loaded);
        QCOMPARE(loaded.error().field, key.toStdString());
        QVERIFY(!loaded.error().message.contains("hunter22"));
    }

    void theHistoryHoldsNoKeyAndARollbackBringsNoneBack() {
        const auto withKey = [](const std::string& name, int limit) {
            json::value document = json::object();
            setValue(document, {"server", "keys", name},
                     json::object{{"key", name + "-key-1"}, {"daily_cost_limit", limit}});
            setValue(document, {"budget", "store"}, "redis://:hunter22@host");
            return document;
        };
        const json::value before = withKey("left", 1);
        const json::value now = withKey("new", 2);
        const std::string stored = writeJson(withoutSecrets(before));
        QVERIFY(!stored.contains("left-key-1") && !stored.contains("hunter22"));
        QCOMPARE(restored(withoutSecrets(before), now), now);
    }

    void aRaiseLastsThroughARestartAndEndsWithTheDay() {
        GatewayRig rig(dearModels(R"({"daily_cost_limit": 2})"));
        rig.provider.onCall(answerForADollar);
        const auto ask = [&] { return rig.chat("fake/spare", dollarQuestion()).wait().status; };
        QCOMPARE(rig.gateway->budget().status().offer, Allowance());
        QCOMPARE(ask() + ask(), 400);
        QCOMPARE(ask(), 429);
        QCOMPARE(rig.gateway->budget().status().offer, Allowance{.dollars = 1});
        rig.gateway->budget().raiseForToday();
        rig.gateway->budget().raiseForToday();
        rig.stop();
        rig.start();
        QCOMPARE(ask(), 200);
        QCOMPARE(ask(), 429);
        rig.clock.advance(std::chrono::hours(24));
        QCOMPARE(rig.gateway->budget().status().costLimit, 2);
    }

    void usageAndStatusSayWhatWasSpentAndWhatIsRunning() {
        GatewayProcess program(withTwoKeys(R"({"daily_cost_limit": 50})"));
        program.provider.onCall(answerForADollar);
        QCOMPARE(program.shell(R"("$0" status --line)").output, "fusion · $0 today · gateway off\n");
        QCOMPARE(program.shell(R"("$0" status)").status, 1);
        program.serve();
        const auto request = [](const char* model, const char* key, const char* project) {
            return httpRequest("POST", "/v1/chat/completions", asKey(key, {{"x-fusion-project", project}}),
                               chatBody(model, "Q"));
        };
        ClientCall(program.port, request("fusion-single", "ci", "blog")).wait();
        program.provider.hold("critic");
        ClientCall fused(program.port, request("fusion-fast", "desk", "shop"));
        waitUntil([&] { return program.admin("/admin/status").at_pointer("/budget/day_cost_usd") == 3.0; });
        const QString line = program.shell(R"("$0" status --line)").output;
        QVERIFY2(line.contains(QRegularExpression("^fusion · advisers 2/3 [0-9]+ s · [$]3.00 of [$]50.00 today\n$")),
                 qPrintable(line));
        answerForADollar(program.provider.lastCall("critic"));
        fused.wait();
        program.stop();
        QCOMPARE(program.shell(R"("$0" status --line)").output, "fusion · $5.00 today · gateway off\n");

        const json::value usage =
            parseJson(program.shell(R"("$0" usage --by project --json)").output.toStdString()).value();
        QCOMPARE(usage.at_pointer("/data/0/project"), "shop");
        QCOMPARE(numberAt(usage.at_pointer("/data/0"), "panel_cost_usd"), 3);
        QCOMPARE(numberAt(usage.at_pointer("/data/1"), "cost_usd"), 1);
        QCOMPARE(numberAt(usage.at("total"), "cost_usd"), 5);
        const QString table = program.shell(R"("$0" usage --by key)").output.simplified();
        QVERIFY2(table.contains("desk 4 40000 4 $4.00 $3.00") && table.contains("key ci $1.00 of $2.00"),
                 qPrintable(table));
        QCOMPARE(program.shell(R"("$0" usage --by week)").status, 2);
        QVERIFY(program.shell(R"("$0" usage --days 0)").errors.contains("from 1 to"));
    }
};

FUSION_TEST(PayersTest)

} // namespace fusion

#include "payers_test.moc"
