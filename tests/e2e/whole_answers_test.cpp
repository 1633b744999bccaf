// Workers see all of the question and none of its secrets, and the client gets all of the answer.
#include "core/text/strings.h"
#include "tests/e2e/agent_client.h"
#include "tests/e2e/agent_rig.h"
#include "tests/runner/test_runner.h"

#include <QTest>

#include <ranges>

namespace fusion {
namespace {

Part filePart(Protocol protocol, const QByteArray& bytes) {
    const std::string data = bytes.toBase64().toStdString();
    const std::string url = "data:application/pdf;base64," + data;
    if (protocol == Protocol::Chat)
        return {OpaquePart{},
                {protocol, {{"type", "file"}, {"file", {{"filename", "terms.pdf"}, {"file_data", url}}}}}};
    if (protocol == Protocol::Responses)
        return {OpaquePart{}, {protocol, {{"type", "input_file"}, {"filename", "terms.pdf"}, {"file_data", url}}}};
    const json::object source{{"type", "base64"}, {"media_type", "application/pdf"}, {"data", data}};
    return {OpaquePart{}, {protocol, {{"type", "document"}, {"title", "terms.pdf"}, {"source", source}}}};
}

void listWindows(GatewayRig& rig, int window) {
    rig.provider.onList([window](FakeCall& call) {
        json::array models;
        for (const std::string& id : roleModels())
            models.push_back(json::object{{"id", id}, {"context_length", window}});
        call.respond(200, writeJson(json::object{{"data", models}}));
    });
    rig.stop();
    QVERIFY(QDir(rig.options().dataFolder).removeRecursively());
    rig.start();
}

} // namespace

class WholeAnswersTest : public QObject {
    Q_OBJECT

private slots:
    void onlyARequestForAPlanGetsSections_data() {
        QTest::addColumn<QString>("question");
        QTest::addColumn<bool>("sections");
        for (const char* plan : {"Give me a migration plan for Postgres 17", "Design an OTA update system",
                                 "How should we roll out the new API?", "设计一个 OTA 方案", "帮我制定迁移计划"})
            QTest::newRow(plan) << plan << true;
        for (const char* other : {"Write a haiku", "Write a README for my planner", "Give me a plan as JSON only",
                                  "Why is this query plan slow?", "Write a story about a plan", "写一首关于计划的诗",
                                  "这个方案有什么问题？", "制定一个计划，只输出 JSON"})
            QTest::newRow(other) << other << false;
    }
    void onlyARequestForAPlanGetsSections() {
        QFETCH(const QString, question);
        GatewayRig rig;
        const std::string answer =
            "    code first\n### Final plan\nA\n### Code\nB\n## Internal analysis\nC\n### Warning\nD";
        rig.provider.onCall("judge", [&](FakeCall& call) {
            call.answer("## Internal analysis\nMine.\n## Public answer\n\n" + answer);
        });
        QCOMPARE(rig.chat("fusion-fast", question.toStdString(), streamed).wait().text(), answer);
        const std::string& asked = rig.callTo("judge").rawBody;
        QTEST(asked.contains("Next steps") || asked.contains("下一步"), "sections");
    }

    void workersReadAttachedFiles_data() {
        QTest::addColumn<Protocol>("protocol");
        QTest::addColumn<QString>("place");
        for (const Protocol protocol : {Protocol::Chat, Protocol::Messages, Protocol::Responses}) {
            for (const char* place : {"question", "earlier turn", "tool result"}) {
                if (protocol != Protocol::Chat || place != std::string_view("tool result"))
                    QTest::newRow(std::format("{}, {}", nameOf(protocol), place).c_str()) << protocol << place;
            }
        }
    }
    void workersReadAttachedFiles() {
        QFETCH(const Protocol, protocol);
        QFETCH(const QString, place);
        GatewayRig rig(std::format(R"({{"provider": {{"protocol": "{}"}}}})", nameOf(protocol)));
        const QByteArray pdf = pdfWith({"The rent is 912 euros", QString::fromUtf8(FakeProvider::key)});
        AgentClient agent(rig, protocol);
        std::vector<Message>& messages = agent.request.messages;
        if (place == "tool result") {
            messages.push_back(textMessage(Speaker::User, "Read it"));
            messages.push_back({Speaker::Assistant, {{ToolCall{.id = "c1", .name = "read", .arguments = "{}"}}}});
            messages.push_back({Speaker::User, {{ToolResult{"c1", {filePart(protocol, pdf)}}}}});
        } else {
            messages.push_back({Speaker::User, {filePart(protocol, pdf)}});
        }
        if (place != "question")
            messages.push_back(textMessage(Speaker::Assistant, "Seen."));
        agent.say("Refactor the contract");
        const std::string& seen = rig.callTo("critic").rawBody;
        QVERIFY(seen.contains("terms.pdf") && seen.contains("The rent is 912 euros") &&
                !seen.contains(FakeProvider::key));
        QVERIFY(rig.callTo("judge").rawBody.contains(pdf.toBase64().toStdString()));
        QVERIFY(rig.newestRun().warnings.empty());
    }

    void aFileThatCannotBeReadIsNamed() {
        GatewayRig rig;
        const Part byId{OpaquePart{},
                        {Protocol::Chat, {{"type", "file"}, {"file", {{"filename", "terms.pdf"}, {"file_id", "f"}}}}}};
        for (const Part& file : {filePart(Protocol::Chat, pdfWith({""})), filePart(Protocol::Chat, "%PDF-1.4"), byId}) {
            AgentClient agent(rig, Protocol::Chat);
            agent.request.messages.push_back({Speaker::User, {file}});
            agent.say("Refactor the contract");
            QVERIFY(rig.newestRun().warnings.at(0).contains("terms.pdf"));
            QVERIFY(rig.provider.lastCall("critic").rawBody.contains("could not be read"));
        }
    }

    void workersGetPlaceholdersAndTheJudgeTheText() {
        GatewayRig rig;
        const std::string keyLine = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj\n";
        std::string env =
            "PORT=8080\nDATABASE_URL=postgres://app:Zq7xK2mw9Lp4@db.internal/app\n-----BEGIN PRIVATE KEY-----\n";
        // So long that shortening it first would part its lines from those that show what they are.
        for (int line = 0; line < 110; ++line)
            env += keyLine;
        env += "-----END PRIVATE KEY-----\nDEBUG=1";
        AgentClient agent(rig, Protocol::Chat);
        agent.request.messages.push_back(textMessage(Speaker::User, "Is Zq7xK2mw9Lp4 still right?"));
        agent.request.messages.push_back(
            {Speaker::Assistant, {{ToolCall{.id = "c1", .name = "read", .arguments = "{}"}}}});
        agent.request.messages.push_back({Speaker::User, {{ToolResult{"c1", {{TextPart{env}}}}}}});
        agent.request.messages.push_back(textMessage(Speaker::Assistant, "Seen."));
        agent.say("Refactor it");
        for (const char* worker : {"architect", "implementer", "critic"}) {
            const std::string& seen = rig.callTo(worker).rawBody;
            QVERIFY(!seen.contains("Zq7xK2mw9Lp4") && !seen.contains("MIIEvQIBADAN"));
            QVERIFY(seen.contains("PORT=8080") && seen.contains("@db.internal/app") && seen.contains("DEBUG=1"));
        }
        QVERIFY(rig.callTo("judge").rawBody.contains(writeJson(json::value(env))));
    }

    void oldAdviceMakesRoom() {
        constexpr int window = 128'000;
        constexpr int turns = 70;
        GatewayRig rig(
            R"({"budget": {"hourly_call_limit": 1000, "daily_call_limit": 1000}, "provider": {"preset": "llama.cpp"}})");
        listWindows(rig, window);
        int turn = 0;
        for (const char* worker : {"architect", "implementer", "critic"})
            rig.provider.onCall(
                worker, [&](FakeCall& call) { call.answer(std::format("Turn {}. {}", turn, std::string(6000, 'x'))); });
        AgentClient agent(rig, Protocol::Chat);
        int cacheMisses = 0;
        std::string previous;
        for (turn = 1; turn <= turns; ++turn) {
            agent.say(std::format("Refactor part {}", turn));
            const FakeCall& judge = rig.provider.lastCall("judge");
            QVERIFY(judge.rawBody.contains(std::format("Turn {}.", turn)));
            QVERIFY(turn == 1 || judge.rawBody.contains(std::format("Turn {}.", turn - 1)));
            QCOMPARE_LT(std::ssize(judge.rawBody) / 4, window * 6 / 10);
            std::string prompt = writeJson(judge.body.at("messages"));
            cacheMisses += prompt.starts_with(previous) ? 0 : 1;
            prompt.pop_back();
            previous = std::move(prompt);
        }
        QCOMPARE(std::ssize(rig.provider.callsTo("critic")), turns);
        QCOMPARE_LE(cacheMisses, turns / 7);
    }
};

FUSION_TEST(WholeAnswersTest)

} // namespace fusion

#include "whole_answers_test.moc"
