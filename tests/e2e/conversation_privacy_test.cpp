#include "core/storage/storage.h"
// What one conversation leaves behind reaches no other, and no file that should not have it.
#include "core/storage/database.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "tests/e2e/agent_client.h"
#include "tests/runner/test_runner.h"

#include <QDirIterator>
#include <QSqlDatabase>
#include <QTest>

namespace fusion {
namespace {

using Change = std::function<void(AgentClient&)>;

bool dataFolderHolds(const GatewayRig& rig, std::string_view text) {
    for (QDirIterator files(rig.options().dataFolder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        if (readFile(files.next()).value().contains(text))
            return true;
    }
    return false;
}

void thinkAndSay(GatewayRig& rig, const std::string& name) {
    rig.provider.onCall("critic", [name](FakeCall& call) { call.answer("Advice for " + name); });
    rig.provider.onCall("judge", [name](FakeCall& call) { call.reasoning("Thought of " + name).answer("Done."); });
}

/// A history with a call that the client made up, whose result is `output`.
void giveHistory(AgentClient& agent, std::string output = "one") {
    agent.request.messages.push_back(textMessage(Speaker::User, "Read it"));
    agent.request.messages.push_back(
        {Speaker::Assistant, {{ToolCall{.id = "call_1", .name = "read", .arguments = "{}"}}}});
    agent.request.messages.push_back({Speaker::User, {{ToolResult{"call_1", {{TextPart{std::move(output)}}}}}}});
}

std::string& textIn(AgentClient& agent, std::size_t index) {
    Part& part = agent.request.messages.at(index).parts.front();
    return (part.as<ToolResult>() ? part.as<ToolResult>()->content.front() : part).as<TextPart>()->text;
}

/// What the acting model gets in a turn for which no panel meets.
std::string nextStep(GatewayRig& rig, AgentClient& agent) {
    agent.say("go on");
    return rig.provider.lastCall("judge").rawBody;
}

} // namespace

class ConversationPrivacyTest : public QObject {
    Q_OBJECT

private slots:
    void eachConversationGetsOnlyItsOwnNotes_data() {
        QTest::addColumn<Change>("differ");
        QTest::newRow("system prompt") << Change([](AgentClient& agent) { textIn(agent, 0) = "Be someone else."; });
        QTest::newRow("question before the call") << Change([](AgentClient& agent) { textIn(agent, 1) = "Read more"; });
        QTest::newRow("tool result") << Change([](AgentClient& agent) { textIn(agent, 3) = "two"; });
        QTest::newRow("tools") << Change([](AgentClient& agent) { agent.request.tools.push_back({.name = "write"}); });
        QTest::newRow("session") << Change([](AgentClient& agent) { agent.headers["x-session-id"] = "other"; });
        QTest::newRow("image") << Change([](AgentClient& agent) {
            agent.request.messages[1].parts.push_back({ImagePart{.mediaType = "image/png", .base64 = "AAAA"}});
        });
    }
    void eachConversationGetsOnlyItsOwnNotes() {
        QFETCH(const Change, differ);
        GatewayRig rig;
        AgentClient ann(rig, Protocol::Chat);
        AgentClient bob(rig, Protocol::Chat);
        giveHistory(ann);
        giveHistory(bob);
        differ(bob);
        thinkAndSay(rig, "Ann");
        ann.say("Refactor it");

        AgentClient claimant = bob;
        claimant.request.messages.push_back(textMessage(Speaker::User, "Refactor it"));
        claimant.request.messages.push_back(textMessage(Speaker::Assistant, "Done."));
        QVERIFY(!nextStep(rig, claimant).contains("Ann"));

        thinkAndSay(rig, "Bob");
        bob.say("Refactor it");
        const std::string forAnn = nextStep(rig, ann);
        QVERIFY(forAnn.contains("Advice for Ann") && !forAnn.contains("Bob"));
        const std::string forBob = nextStep(rig, bob);
        QVERIFY(forBob.contains("Advice for Bob") && !forBob.contains("Ann"));
    }

    void notesSurviveWhatClientsRewrite_data() {
        QTest::addColumn<bool>("session");
        QTest::addColumn<Change>("rewrite");
        const std::string reminder = "\n<system-reminder>Mind the list.</system-reminder>";
        QTest::newRow("reminders") << false << Change([=](AgentClient& agent) {
            textIn(agent, 3) += reminder;
            textIn(agent, 4) += reminder;
        });
        QTest::newRow("volatile block") << false << Change([](AgentClient& agent) {
            auto& parts = agent.request.messages[0].parts;
            parts.insert(parts.begin(), {TextPart{"x-anthropic-billing-header: cch=2"}});
        });
        QTest::newRow("cache mark") << false << Change([](AgentClient& agent) {
            agent.request.messages[4].parts[0].extras = {Protocol::Messages,
                                                         {{"cache_control", json::object{{"type", "ephemeral"}}}}};
        });
        QTest::newRow("a new date") << true << Change([](AgentClient& agent) { textIn(agent, 0) += " It is Monday."; });
        QTest::newRow("cleared result") << true << Change([](AgentClient& agent) {
            textIn(agent, 3) = "[Old tool result content cleared]";
        });
    }
    void notesSurviveWhatClientsRewrite() {
        QFETCH(const bool, session);
        QFETCH(const Change, rewrite);
        GatewayRig rig;
        AgentClient agent(rig, Protocol::Messages);
        if (session)
            agent.headers["x-claude-code-session-id"] = "one";
        giveHistory(agent);
        thinkAndSay(rig, "Ann");
        agent.say("Refactor it");
        rewrite(agent);
        QVERIFY(nextStep(rig, agent).contains("Advice for Ann"));
    }

    void withLoggingOffAToolLoopLeavesNoText() {
        GatewayRig rig(R"({"logging": {"enabled": false}})");
        rig.provider.onCall("critic", [](FakeCall& call) { call.answer("quagga advice"); });
        rig.provider.onCall("judge", [](FakeCall& call) {
            call.reasoning("quagga thought").text("quagga answer").toolCall("read", R"({"f":"quagga"})").finish();
        });
        AgentClient agent(rig, Protocol::Chat);
        agent.headers["x-session-id"] = "one";
        agent.say("Refactor the quagga");
        agent.runTools();
        QVERIFY(rig.provider.lastCall().rawBody.contains("quagga advice"));
        QVERIFY(rig.provider.lastCall().rawBody.contains("quagga thought"));
        QCOMPARE(rig.newestRun().origin.step, 1);
        rig.stop();
        QVERIFY(!dataFolderHolds(rig, "quagga"));
    }

    void stateWithASecretReturnsUnchangedAndIsNotStored() {
        GatewayRig rig;
        rig.provider.onCall("critic", [](FakeCall& call) { call.answer("Rotate " + std::string(FakeProvider::key)); });
        rig.provider.onCall("judge",
                            [](FakeCall& call) { call.reasoning("Try Zq7xK2mw9Lp4").toolCall("read", "{}").finish(); });
        AgentClient agent(rig, Protocol::Chat);
        agent.say("Refactor the use of postgres://app:Zq7xK2mw9Lp4@db.internal/app");
        agent.runTools();
        QVERIFY(rig.provider.lastCall().rawBody.contains("Try Zq7xK2mw9Lp4"));
        QVERIFY(rig.provider.lastCall().rawBody.contains("Rotate " + std::string(FakeProvider::key)));
        rig.stop();
        const std::string stored = Database(rig.options().dataFolder + "/gateway.db", false)
                                       .text("SELECT group_concat(value) FROM turn_state")
                                       .value_or("");
        QVERIFY(stored.contains("Rotate ") && !stored.contains("Zq7xK2mw9Lp4") && !stored.contains(FakeProvider::key));

        rig.start();
        agent.runTools();
        QVERIFY(rig.provider.lastCall().rawBody.contains("Rotate ") &&
                !rig.provider.lastCall().rawBody.contains("Try "));
    }

    void reasoningThatAnEarlierVersionAlteredIsDropped() {
        const QTemporaryDir folder;
        const QString file = folder.filePath("gateway.db");
        QVERIFY(QFile::copy(sourceFolder() + "/tests/formats/1/data/gateway.db", file));
        {
            QSqlDatabase old = QSqlDatabase::addDatabase("QSQLITE", file);
            old.setDatabaseName(file);
            QVERIFY(old.open());
            QVERIFY(QSqlQuery(old).exec(R"(INSERT INTO turn_state VALUES ('call/marked', 0,
                '{"advice":"Kept","reasoning":[{"text":"Use [secret 0123456789ab]"}]}'))"));
        }
        QSqlDatabase::removeDatabase(file);
        const std::string stored =
            Storage::open(folder.path())
                .value()
                ->query([](Database& database) {
                    return database.text("SELECT group_concat(value) FROM turn_state").value_or("");
                })
                .result();
        QVERIFY(stored.contains(R"({"advice":"Kept"})") && stored.contains("Look first."));
    }

    void keptAnswersServeOnlyTheSameRequestUnderTheSameSettings_data() {
        QTest::addColumn<Change>("change");
        QTest::addColumn<bool>("newSettings");
        QTest::addColumn<bool>("reused");
        const Change unstream = [](AgentClient& agent) { agent.request.stream = false; };
        QTest::newRow("not streamed") << unstream << false << true;
        QTest::newRow("settings") << unstream << true << false;
        QTest::newRow("tool result") << Change([](AgentClient& agent) { textIn(agent, 3) = "two"; }) << false << false;
        QTest::newRow("tools") << Change([](AgentClient& agent) { agent.request.tools[0].description = "New"; })
                               << false << false;
        QTest::newRow("file") << Change([](AgentClient& agent) {
            agent.request.messages[1].parts.push_back(
                {OpaquePart{}, {Protocol::Chat, {{"type", "file"}, {"file", json::object{{"file_data", "QQ=="}}}}}});
        }) << false << false;
    }
    void keptAnswersServeOnlyTheSameRequestUnderTheSameSettings() {
        QFETCH(const Change, change);
        QFETCH(const bool, newSettings);
        QFETCH(const bool, reused);
        GatewayRig rig(R"({"roles": {"judge": {"model": "fake/judge"}}})");
        AgentClient agent(rig, Protocol::Chat);
        giveHistory(agent);
        agent.request.messages.push_back(textMessage(Speaker::User, "Refactor it"));
        rig.provider.onCall("judge", [](FakeCall& call) { call.fail(400, "No"); });
        QVERIFY(!agent.send());
        rig.provider.onCall("judge", {});
        change(agent);
        if (newSettings)
            QVERIFY(resultOf(rig.gateway->settingsStore().change({"roles", "critic", "prompt"}, "Be harsh.")));
        QVERIFY(agent.send());
        QCOMPARE(rig.provider.callsTo("critic").size(), reused ? 1U : 2U);
    }
};

FUSION_TEST(ConversationPrivacyTest)

} // namespace fusion

#include "conversation_privacy_test.moc"
