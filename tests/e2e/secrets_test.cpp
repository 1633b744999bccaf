// Who gets a secret, and who gets its placeholder.
#include "core/eval/evaluation.h"
#include "core/eval/report.h"
#include "core/eval/report_page.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "tests/e2e/agent_rig.h"
#include "tests/runner/test_runner.h"
#include "tests/support/placeholders.h"

#include <QDirIterator>
#include <QTest>

namespace fusion {

class SecretsTest : public QObject {
    Q_OBJECT

    const std::string password_ = "dummy2xyz";
    const std::vector<std::string> secrets_{password_,
                                            dummyToken("AKIA", 16, "DUMMY0"),
                                            dummyToken("", 40, "Aws0/"),
                                            dummyToken("ghp_", 36, "Hub0"),
                                            dummyToken("sk-proj-", 40, "Open0"),
                                            "dummy-url-pw",
                                            dummyToken("MII", 61, "Pem0+")};
    const std::string env_ = std::format(
        "DB_PASSWORD={0}\nAWS_ACCESS_KEY_ID={1}\nAWS_SECRET_ACCESS_KEY={2}\nGITHUB={3}\nOPENAI={4}\n"
        "DATABASE_URL=postgres://app:{5}@db/app\n-----BEGIN {7} KEY-----\n{6}\n-----END {7} KEY-----\nPORT=8080\n",
        secrets_[0], secrets_[1], secrets_[2], secrets_[3], secrets_[4], secrets_[5], secrets_[6], "PRIVATE");
    const std::string bare_ = joined(secrets_, " and ");

    /// Also a secret's start, and in the lower case of the search index.
    std::string leakIn(const std::string& text) const {
        const auto leaked = std::ranges::find_if(secrets_, [lower = lowered(text)](const std::string& secret) {
            return lower.contains(lowered(secret.substr(0, 12)));
        });
        return leaked == secrets_.end() ? "" : *leaked;
    }

    std::string leakOnDisk(const GatewayRig& rig) const {
        waitUntil([saved = rig.gateway->history().turns({})] { return saved.isFinished(); });
        for (QDirIterator files(rig.options().dataFolder, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            if (const std::string leak = leakIn(readFile(files.next()).value_or("")); !leak.empty())
                return leak + " in " + files.filePath().toStdString();
        }
        return {};
    }

    std::string toolStep() const {
        const json::object call{
            {"id", "c1"}, {"type", "function"}, {"function", {{"name", "edit"}, {"arguments", "{}"}}}};
        return writeJson(json::object{
            {"model", "fusion-single"},
            {"tools", json::array{json::object{{"type", "function"}, {"function", {{"name", "edit"}}}}}},
            {"messages", json::array{json::object{{"role", "user"}, {"content", "Change the port"}},
                                     json::object{{"role", "assistant"}, {"tool_calls", json::array(1, call)}},
                                     json::object{{"role", "tool"}, {"tool_call_id", "c1"}, {"content", env_}}}}});
    }

private slots:
    void recordsAreMaskedAndTheAnswerIsNot_data() {
        QTest::addColumn<std::string>("model");
        QTest::addColumn<std::string>("acting");
        QTest::addRow("one model") << std::string("fusion-single") << std::string("single");
        QTest::addRow("a panel") << std::string("fusion-fast") << std::string("judge");
    }

    void recordsAreMaskedAndTheAnswerIsNot() {
        QFETCH(std::string, model);
        QFETCH(std::string, acting);
        GatewayRig rig;
        rig.provider.onCall(acting, [this](FakeCall& call) { call.reasoning(bare_).answer(bare_); });
        // The title's cut falls inside a token.
        const ClientCall& call = rig.chat(model, std::string(224, '.') + secrets_[3] + '\n' + env_).wait();
        QCOMPARE(call.text(), bare_);
        QVERIFY(rig.provider.lastCall(acting).rawBody.contains(writeJson(json::value(env_)).substr(1, 200)));
        QCOMPARE(leakOnDisk(rig), "");
        QCOMPARE(outline(rig.savedRun(call).answer), "@ and @ and @ and @ and @ and @ and @");
        QVERIFY(outline(rig.savedRun(call).origin.question).ends_with("\n@\n-----END PRIVATE KEY-----\nPORT=8080"));
        QVERIFY(parseJson(resultOf(rig.gateway->history().requestBody(rig.newestRun().id)).value()));
        QCOMPARE(leakIn(rig.get("/admin/runs").wait().body), "");
    }

    void aLiveRunLeavesTheGatewayMasked() {
        GatewayRig rig;
        rig.provider.hold();
        rig.chat("fusion-single", env_, streamed);
        rig.callTo("single").text(bare_);
        rig.awaitText(role::single, bare_);
        const json::value shown = rig.get("/admin/runs/" + rig.newestRun().id).wait().document();
        QCOMPARE(outline(textAt(shown, "/answer")), "@ and @ and @ and @ and @ and @ and @");
        QCOMPARE(leakIn(writeJson(shown)), "");
    }

    void aSecretFromAToolsResultIsMaskedInTheStepsRecordAndInAnError() {
        GatewayRig rig;
        rig.provider.onCall(
            [this](FakeCall& call) { call.toolCall("edit", writeJson(json::object{{"old", bare_}})).finish(); });
        QVERIFY(rig.post("/v1/chat/completions", toolStep()).wait().body.contains(password_));
        rig.provider.onCall([this](FakeCall& call) { call.fail(400, "Cannot read " + env_); });
        const std::string error = rig.post("/v1/chat/completions", toolStep()).wait().errorMessage();
        QVERIFY(error.contains("DB_PASSWORD=REDACTED_"));
        QCOMPARE(leakIn(error), "");
        QCOMPARE(leakOnDisk(rig), "");
    }

    void aPlaceholderThatTheModelCopiesTurnsBackIntoTheSecret() {
        GatewayRig rig;
        const std::string masked = Redactor::of(rig.gateway->settings()).mask(env_);
        rig.provider.onCall([&](FakeCall& call) {
            call.text(masked.substr(0, 20)).text(masked.substr(20));
            call.toolCall("edit", writeJson(json::object{{"new", masked}})).finish();
        });
        const json::value reply = rig.post("/v1/chat/completions", toolStep()).wait().document();
        QCOMPARE(textAt(reply, "/choices/0/message/content"), env_);
        QCOMPARE(textAt(reply, "/choices/0/message/tool_calls/0/function/arguments"),
                 writeJson(json::object{{"new", env_}}));
        rig.provider.onCall([&](FakeCall& call) { call.text(masked.substr(0, 20)).answer(masked.substr(20) + "R"); });
        QCOMPARE(rig.chat("fusion-single", env_, streamed).wait().text(), env_ + "R");
    }

    void runningAMaskedRequestAgainMakesNoToolCallWithAPlaceholder() {
        GatewayRig rig;
        rig.chat("fusion-single", env_, R"({"tools": [{"type": "function", "function": {"name": "edit"}}]})").wait();
        rig.provider.onCall([](FakeCall& call) {
            call.toolCall("edit", writeJson(json::object{{"new", textAt(call.body, "/messages/0/content")}})).finish();
        });
        const std::string id = resultOf(rig.gateway->runAgain(rig.newestRun().id)).value();
        QTRY_VERIFY(rig.newestRun().id == id && rig.newestRun().error);
        QVERIFY(rig.newestRun().error->message.contains("placeholder"));
        QVERIFY(rig.newestRun().toolCalls.empty());
    }

    void withMaskingOffOnlyTheGatewaysKeysAreMasked() {
        GatewayRig rig(R"({"privacy": {"mask_secrets": false}})");
        const ClientCall& call = rig.chat("fusion-single", env_ + std::string(FakeProvider::key)).wait();
        QCOMPARE(outline(rig.savedRun(call).origin.question), env_ + "@");
    }

    void anAgentsInputsAndOutputsAreNeverAltered() {
        AgentRig rig(R"({"mcp_servers": {"box": {"command": "/bin/true",
                         "env": {"AUTH_MODE": "disabled", "API_TOKEN": "token-0123456789"}}}})");
        const std::string agent = rig.published(draftWith());
        for (const std::string& text : {std::string("The alarm is disabled."), env_ + "token-0123456789"}) {
            rig.script({text});
            const json::value run = rig.run(agent, writeJson(json::object{{"topic", text}}));
            QCOMPARE(textAt(run, "/input_item_list/0/value"), text);
            QCOMPARE(textAt(run, "/output_item_list/0/value"), text);
            QCOMPARE(leakIn(textAt(run, "/governance_context") + textAt(run, "/stages")), "");
        }
        QCOMPARE(rig.savedRun(rig.chat("fusion-single", "The alarm is disabled.").wait()).origin.question,
                 "The alarm is disabled.");
    }

    void anEvaluationGradesTheRealAnswerAndKeepsItMasked() {
        GatewayRig rig;
        const std::string invented = dummyToken("ghp_", 36, "New0");
        rig.provider.onCall(
            [&](FakeCall& call) { call.answer(call.rawBody.contains("Invent") ? invented : password_); });
        const EvaluationOptions options{.file = "tasks.csv",
                                        .tasks = {{"1", env_ + "Which password?", "", Grader::Exact, password_},
                                                  {"2", "Invent a token", "", Grader::Exact, invented},
                                                  {"3", "Invent another", "", Grader::Contains, "New0"}},
                                        .dataFolder = rig.options().dataFolder,
                                        .arms = {"fusion-single"}};
        for (int round = 0; round < 2; ++round) {
            const auto evaluation =
                Evaluation::open(options, {rig.gateway->status().url.toStdString(), std::string(rig.adminKey)},
                                 rig.clock)
                    .value();
            waitUntil([&] { return evaluation->stage() == Evaluation::Stage::Ready; });
            evaluation->start();
            waitUntil([&] { return evaluation->hasEnded(); });
            QCOMPARE(reportOn(evaluation->results()).arms[0].correct, 3);
            QCOMPARE(rig.provider.calls().size(), 3U);
            const std::string reports = reportPage(summaryOf(evaluation->results()), evaluation->results()) +
                                        writeJson(reportToJson(evaluation->results()));
            QCOMPARE(leakIn(reports), "");
            QVERIFY(!reports.contains(invented));
        }
        QCOMPARE(leakOnDisk(rig), "");
    }
};

FUSION_TEST(SecretsTest)

} // namespace fusion

#include "secrets_test.moc"
