#include "core/chat/tokens.h"
#include "core/fusion/memory/history_marks.h"
#include "core/fusion/panel/transcript.h"
#include "core/fusion/turn/turn.h"
#include "tests/runner/test_runner.h"

#include <QTest>

#include <set>

namespace fusion {
namespace {

Message fromUser(const std::vector<std::string>& texts) {
    Message message;
    for (const std::string& text : texts)
        message.parts.push_back({TextPart{text}});
    return message;
}

Message toolCallMessage(std::string arguments = "{}") {
    return {Speaker::Assistant, {Part{ToolCall{.id = "c1", .name = "Read", .arguments = std::move(arguments)}}}};
}

Message toolResultMessage(std::string text, const std::vector<std::string>& besides = {}) {
    Message message = fromUser(besides);
    message.parts.insert(message.parts.begin(), Part{ToolResult{"c1", {Part{TextPart{std::move(text)}}}}});
    return message;
}

/// As in "human_turn: text" or "side_job: title".
std::string classOf(const Request& request, RouterScope scope = RouterScope::Latest) {
    const Turn turn = readTurn(request, scope);
    return std::format("{}: {}", nameOf(turn.kind), turn.sideJob ? turn.sideJob->name : turn.humanText);
}

std::string classOf(std::vector<Message> messages, Headers headers = {}) {
    return classOf(
        Request{.messages = std::move(messages), .tools = {{.name = "Read"}}, .headers = std::move(headers)});
}

} // namespace

class TurnTest : public QObject {
    Q_OBJECT

private slots:
    void onlyWhatAPersonWroteIsRouted() {
        const Message system = textMessage(Speaker::System, "implement the architecture");
        QCOMPARE(classOf({system, fromUser({"hi"}), system}), "human_turn: hi");
        QCOMPARE(classOf({fromUser({"<system-reminder>debug</system-reminder>", "hi"})}), "human_turn: hi");
        QCOMPARE(classOf({fromUser({"hi\n<system-reminder>\nproduction\n</system-reminder>"})}), "human_turn: hi");
        QCOMPARE(classOf({fromUser({"# AGENTS.md instructions for /x\nrefactor"}),
                          fromUser({"<environment_context>a</environment_context>"}), fromUser({"hi"})}),
                 "human_turn: hi");
        QCOMPARE(classOf({fromUser({"<task>\nhi\n</task>", "<environment_details>debug</environment_details>"})}),
                 "human_turn: hi");
        QCOMPARE(classOf({fromUser({"old"}), toolCallMessage(), toolResultMessage("x"), fromUser({"new"})}),
                 "human_turn: new");
        QCOMPARE(classOf({fromUser({"old"}), toolCallMessage(),
                          toolResultMessage("x", {"[Request interrupted by user]", "new"})}),
                 "human_turn: new");
    }

    void scopeAllReadsEveryHumanMessage() {
        const Request request{
            .messages = {fromUser({"refactor it"}), textMessage(Speaker::Assistant, "production"), fromUser({"go"})}};
        QCOMPARE(classOf(request), "human_turn: go");
        QCOMPARE(classOf(request, RouterScope::All), "human_turn: go\n\nrefactor it");
    }

    void resultsAndInjectedTextAreToolSteps() {
        const Message question = fromUser({"refactor it"});
        QCOMPARE(classOf({question, toolCallMessage(), toolResultMessage("debug")}), "tool_step: ");
        QCOMPARE(classOf({question, toolCallMessage(), toolResultMessage("ok", {"The body of a skill"})}),
                 "tool_step: ");
        QCOMPARE(classOf({question, textMessage(Speaker::Assistant, "a"),
                          fromUser({"<system-reminder>go</system-reminder>"})}),
                 "tool_step: ");
        QCOMPARE(classOf({fromUser({"This session is being continued from a summary. Design it."})}), "tool_step: ");
        QCOMPARE(classOf({question, fromUser({"Another language model started to solve this."})}), "tool_step: ");
    }

    void sideJobsAreKnownByTheirMarkers() {
        const Message question = fromUser({"refactor it"});
        QCOMPARE(classOf({question}, {{"x-claude-code-request-class", "main"}}), "human_turn: refactor it");
        QCOMPARE(classOf({question}, {{"x-claude-code-request-class", "auxiliary"}}), "side_job: auxiliary");
        QCOMPARE(classOf({question}, {{"x-claude-code-agent-id", "a1"}}), "side_job: subagent");
        QCOMPARE(classOf({question}, {{"x-parent-session-id", "s"}}), "side_job: subagent");
        QCOMPARE(classOf({question}, {{"x-codex-turn-metadata", "{\"thread_source\":\"thread_title\"}"}}),
                 "side_job: title");
        QCOMPARE(classOf({question}, {{"x-codex-turn-metadata", "{\"request_kind\":\"compaction\"}"}}),
                 "side_job: compaction");
        QCOMPARE(classOf({question, toolCallMessage(), toolResultMessage("x", {"CRITICAL: Respond with TEXT ONLY."})}),
                 "side_job: compaction");
        QCOMPARE(classOf(Request{.messages = {textMessage(Speaker::System, "You are a title generator."), question}}),
                 "side_job: title");
        QCOMPARE(classOf(Request{.messages = {question}, .maxTokens = 1}), "side_job: probe");
    }

    void codexMetadataTellsAPersonFromAProgram() {
        const auto with = [](const char* metadata) {
            return classOf({fromUser({"hi"})}, {{"x-codex-turn-metadata", metadata}});
        };
        QCOMPARE(with("{\"thread_source\":\"user\",\"request_kind\":\"turn\"}"), "human_turn: hi");
        QCOMPARE(with("{\"thread_source\":\"guardian_review\"}"), "side_job: approval");
        QCOMPARE(with("{\"thread_source\":\"memory_consolidation\"}"), "side_job: auxiliary");
        QCOMPARE(with("{\"thread_source\":\"user\",\"request_kind\":\"prewarm\"}"), "side_job: auxiliary");
        QCOMPARE(classOf({fromUser({"hi"})}, {{"x-openai-subagent", "review"}}), "side_job: subagent");
    }

    void openWebUiTasksAreSideJobs() {
        const auto of = [](const std::string& text) { return classOf(Request{.messages = {fromUser({text})}}); };
        const std::string task = "### Task:\nName it.\n<chat_history>" + std::string(900, 'x') + "</chat_history>\n";
        QCOMPARE(of(task), "side_job: chat_task");
        QCOMPARE(of(task + "<text>Go</text>  \n#### Output:\n"), "side_job: chat_task");
        QCOMPARE(of("### Task:\nDesign a cache"), "human_turn: ### Task:\nDesign a cache");
        QCOMPARE(of("### Task:\nRespond to the user query using the provided context.\n<context>a</context>\n"
                    "<user_query>hi</user_query>"),
                 "human_turn: hi");
    }

    void aiderIsRoutedByThePersonsWords() {
        const auto of = [](const std::string& system, const std::string& text) {
            return classOf(Request{.messages = {textMessage(Speaker::System, system), fromUser({text})}});
        };
        QCOMPARE(of("Edit code.\nRule one.\n\nRule two.\n", "a\n\nb\n\nRule one.\n\nRule two.\n"),
                 "human_turn: a\n\nb");
        QCOMPARE(of("Edit code.", "go on\n\nTo suggest changes to a file you MUST list it."), "human_turn: go on");
        QCOMPARE(of("Edit code.", "a\n\nReview my code."), "human_turn: a\n\nReview my code.");
        QCOMPARE(of("You are an expert software engineer that generates concise, one-line Git commit messages.", "+a"),
                 "side_job: commit_message");
    }

    void aSlashCommandIsRoutedByWhatWasTyped() {
        const std::string init = "<command-message>init</command-message>\n<command-name>/init</command-name>";
        QCOMPARE(classOf({fromUser({init, "Describe the architecture"})}), "human_turn: /init");
        QCOMPARE(classOf({fromUser({init + "<command-args>design it</command-args>",
                                    "<system-reminder>a</system-reminder>", "Describe the architecture"})}),
                 "human_turn: /init design it");
        QCOMPARE(classOf({fromUser({"<command-name>/model</command-name>",
                                    "<local-command-stdout>Set</local-command-stdout>", "design it"})}),
                 "human_turn: design it");
    }

    void workersSeeTheConversationAsText() {
        QCOMPARE(transcriptOf({.messages = {fromUser({"Just this"})}}, 1000).text, "Just this");
        Request request{.messages = {textMessage(Speaker::System, "Be brief"),
                                     fromUser({"# AGENTS.md instructions\nUse tabs", "oldest request"})}};
        for (int step = 0; step < 20; ++step) {
            request.messages.push_back(toolCallMessage(std::format("file{}", step)));
            request.messages.push_back(toolResultMessage("head " + std::string(40'000, 'x') + " tail"));
        }
        request.messages.push_back(textMessage(Speaker::Assistant, "Done"));
        request.messages.push_back(fromUser({"newest request"}));

        const std::string roomy = transcriptOf(request, 100'000).text;
        QVERIFY(roomy.contains("oldest request") && roomy.contains("[assistant calls Read]\nfile0"));
        QVERIFY(roomy.contains("[tool result]\nhead x") && roomy.contains("x tail"));
        for (const std::int64_t tokens : {2000, 4000, 9000}) {
            const std::string tight = transcriptOf(request, tokens).text;
            QCOMPARE_LE(estimateTokens(tight), tokens + 60);
            QVERIFY(tight.contains("Be brief") && tight.contains("Use tabs") && tight.contains("file19"));
            QVERIFY(tight.ends_with("newest request\n</latest_request>") && !tight.contains("oldest request"));
        }
    }

    void onlyTheSameQuestionHasTheSameKey() {
        const auto keyOf = [](std::vector<Message> messages, std::string model = "m", std::string_view id = "one") {
            return questionKey({.model = std::move(model), .messages = std::move(messages)}, id, 1);
        };
        const Message question = fromUser({"ab", "c"});
        const std::set<std::string> keys{keyOf({question}),
                                         keyOf({question}, "other"),
                                         keyOf({question}, "m", "two"),
                                         keyOf({fromUser({"a", "bc"})}),
                                         keyOf({Message{Speaker::Assistant, question.parts}}),
                                         keyOf({question, toolCallMessage()})};
        QCOMPARE(keys.size(), 6U);
        const Message billing = textMessage(Speaker::System, "x-anthropic-billing-header: cch=1");
        QCOMPARE(keyOf({billing, question}), keyOf({question}));
    }
};

FUSION_TEST(TurnTest)

} // namespace fusion

#include "turn_test.moc"
