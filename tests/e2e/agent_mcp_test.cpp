// The mcp binding against scripted servers. tests/clients has it against the reference server.
#include "core/platform/other_process.h"
#include "core/platform/system.h"
#include "core/storage/database.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "tests/e2e/agent_rig.h"
#include "tests/runner/test_runner.h"
#include "tests/support/placeholders.h"
#include "tests/support/stand_in.h"
#include "tests/support/system.h"

#include <QProcessEnvironment>
#include <QScopeGuard>
#include <QTest>

#include <ranges>

using namespace std::chrono_literals;

namespace fusion {

class AgentMcpTest : public QObject {
    Q_OBJECT

private slots:
    void onlyAllowedToolsAreOfferedAndCalledOverStdio();
    void theModelGetsAToolsSecretAndTheRecordDoesNot();
    void atTheStepLimitTheModelMustAnswer();
    void aRunUnderWayShowsEveryStepAndSavesEachByItself();
    void aServerThatDiesOrCannotStartEndsTheRun();
    void aServerThatHangsEndsTheRunAndIsKilled();
    void serversAreInheritedUnlessAnotherAgentIsNamed();
    void publicRunsGetToolsOnlyIfTheBindingSaysSo();
    void streamableHttpKeepsASessionRenewsItAndEndsIt();
    void anHttpServerThatBreaksOffFailsAndOneThatIsCancelledIsTold();
    void publicCallersDoNotReadAServersLog();
    void aServerOfTheStatelessRevisionNeedsNoHandshake();
    void aServerWithOnlyHttpAndSseIsUsedAtItsOwnAddressOnly();
    void aProgramGetsTheProxyVariablesUnlessItHasItsOwn();
};

#ifndef Q_MOC_RUN
namespace {

constexpr std::string_view stdioServerScript = R"sh(
echo $$ >pid
echo "$https_proxy $HTTPS_PROXY $no_proxy $NO_PROXY $all_proxy $ALL_PROXY" >proxies
echo "Starting up"
while read -r line; do
    echo "$line" >>heard
    id=${line##*:}
    reply() { echo "{\"jsonrpc\":\"2.0\",\"result\":$1,\"id\":$id"; }
    case $line in
    *'"initialize"'*) reply '{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"sh","version":"1"}}' ;;
    *cursor*) reply '{"tools":[{"name":"hang"},{"name":"die"},{"name":"erase"}]}' ;;
    *tools/list*) reply '{"tools":[{"name":"look","inputSchema":{"type":"object"}}],"nextCursor":"2"}' ;;
    *'"look"'*) echo '{"jsonrpc":"2.0","id":"p","method":"ping"}'
        reply "{\"content\":[{\"type\":\"text\",\"text\":\"Seen: $COLOUR $API_TOKEN $FUSION_TEST_KEY.\"}]}" ;;
    *'"hang"'*) trap '' TERM; touch hanging; exec sleep 600 ;;
    *'"die"'*) echo "Out of memory" >&2; exit 3 ;;
    esac
done
)sh";

std::string stdioServer(const std::string& variables) {
    return (onWindows ? R"({"command": "./npx", "env": )"
                      : R"({"command": "/bin/sh", "args": ["server.sh"], "env": )") +
           variables + '}';
}

struct ToolRig : AgentRig {
    explicit ToolRig(const std::string& server = stdioServer(R"({"COLOUR": "red", "API_TOKEN": "token-0123456789"})"))
        : AgentRig(R"({"mcp_servers": {"box": )" + server + "}}") {
        writeRecordFile(folder.filePath("server.sh"), stdioServerScript).value();
        writeStandIn(folder.filePath("npx.cmd"), "serve");
    }

    /// An agent whose model calls these tools, one in each step, and then answers.
    std::string agentCalling(const std::vector<std::string>& tools, std::string_view binding = {},
                             std::string_view outputs = {}) {
        provider.onCall([tools](FakeCall& call) {
            const auto step = (arrayAt(call.body, "messages").size() - 2) / 2;
            if (step < tools.size() && textAt(call.body, "/tool_choice") != "none")
                call.toolCall(tools[step], R"({"at": "sky"})", "call_" + std::to_string(step)).finish();
            else
                call.answer(R"({"done":true})");
        });
        return published(
            draftWith(std::format(R"({{{}"bindings": {{"mcp": {{{}"allowed_tools": ["look", "box/h*", "die"]}}}}}})",
                                  outputs, binding)),
            R"({"mcp_servers": ["box"], "public_access_mode": "public_anonymous"})");
    }

    std::string file(const char* name) const { return readFile(folder.filePath(name)).value_or(""); }
    bool serverLives() const { return !processIdentity(std::stoi(file("pid"))).empty(); }
};

/// A streamable HTTP server that answers calls as a stream of events, and anything else as JSON.
void serveMcp(FakeCall& call, const std::string& session) {
    const std::string_view method = stringAt(call.body, "method");
    const auto answer = [&](std::string_view result) {
        return std::format(R"({{"jsonrpc": "2.0", "id": {}, "result": {}}})", textAt(call.body, "/id"), result);
    };
    if (method == "initialize")
        call.respond(200, answer(R"({"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}})"),
                     {{"mcp-session-id", session}});
    else if (call.header("mcp-session-id") != session)
        call.respond(404, "");
    else if (method == "tools/list")
        call.respond(200, answer(R"({"tools": [{"name": "look"}, {"name": "hang"}, {"name": "die"}]})"));
    else if (const std::string tool = textAt(call.body, "/params/name"); tool == "look")
        call.raw("id: 1\ndata:\n\n")
            .raw("data: " +
                 answer(R"({"content": [{"type": "text", "text": "Looked."}], "structuredContent": {"sky": "blue"}})") +
                 "\n\n")
            .end();
    else if (tool == "die")
        call.raw(": working\n\n").end();
    else if (tool != "hang")
        call.respond(202, "");
}

std::string methodsHeard(const FakeProvider& server) {
    std::vector<std::string> methods;
    methods.reserve(server.calls().size());
    for (const FakeCall* call : server.calls())
        methods.emplace_back(call->method == "POST" ? stringAt(call->body, "method") : call->method);
    return joined(methods, " ");
}

std::string serverAt(const FakeProvider& server) {
    return std::format(R"({{"url": "{}/mcp", "headers": {{"Authorization": "Bearer token-0123456789"}}}})",
                       server.baseUrl());
}

} // namespace

void AgentMcpTest::onlyAllowedToolsAreOfferedAndCalledOverStdio() {
    qputenv("FUSION_TEST_KEY", "the gateway's own");
    ToolRig rig;
    const json::value run = rig.run(rig.agentCalling({"look", "erase"}));
    const json::value& context = run.at("governance_context");
    QCOMPARE(stageLetters(run), "dddddssdddddddd");
    QCOMPARE(textAt(context, "/mcp_servers/0/tools"), R"(["look","hang","die"])");
    QCOMPARE(outline(textAt(context, "/tool_calls/0/result")), "Seen: red @ .");
    QCOMPARE(outline(textAt(rig.provider.lastCall().body, "/messages/3/content")), "Seen: red @ .");
    QCOMPARE(textAt(context, "/tool_calls/1/result"), "This tool is not allowed.");
    QCOMPARE(rig.provider.calls().size(), 3U);
    QTRY_VERIFY(!rig.serverLives());
    QVERIFY(rig.file("heard").contains(R"("arguments":{"at":"sky"})") && !rig.file("heard").contains("erase"));
    QVERIFY(rig.file("heard").contains(R"({"jsonrpc":"2.0","id":"p","result":{}})"));
}

void AgentMcpTest::theModelGetsAToolsSecretAndTheRecordDoesNot() {
    ToolRig rig(stdioServer(R"({"COLOUR": "DB_PASSWORD=dummy2xyz"})"));
    const json::value run = rig.run(rig.agentCalling({"look"}));
    QVERIFY(textAt(rig.provider.lastCall().body, "/messages/3/content").starts_with("Seen: DB_PASSWORD=dummy2xyz "));
    QVERIFY(outline(textAt(run, "/governance_context/tool_calls/0/result")).starts_with("Seen: DB_PASSWORD=@ "));
}

void AgentMcpTest::aRunUnderWayShowsEveryStepAndSavesEachByItself() {
    ToolRig rig;
    const std::string agent = rig.agentCalling({"look", "look", "look", "hang"});
    const std::string path =
        agent + "/fusion-runs/" + textAt(rig.ask("POST", agent + "/fusion-runs?wait=false"), "/id");
    waitUntil([&] { return QFile::exists(rig.folder.filePath("hanging")); });
    const json::value live = rig.ask("GET", path).at("governance_context");
    QCOMPARE(arrayAt(live, "tool_calls").size(), 4U);
    QVERIFY(textAt(live, "/tool_calls/2/result").starts_with("Seen: red") &&
            textAt(live, "/model_calls/3/tokens") != "0");
    const auto saved = [&](const char* sql) { return Database(rig.options().dataFolder + "/gateway.db").integer(sql); };
    QCOMPARE(saved("SELECT count(*) FROM fusion_runs WHERE governance_context LIKE '%Seen%'"), 0);
    QCOMPARE(rig.ask("POST", path + "/cancel").at("governance_context"), live);
    QCOMPARE(saved("SELECT count(*) FROM fusion_run_steps"), 0);
    killProcess(std::stoi(rig.file("pid")));
}

void AgentMcpTest::atTheStepLimitTheModelMustAnswer() {
    ToolRig rig;
    const json::value run = rig.run(rig.agentCalling({"look", "look", "look"}, R"("max_steps": 2,)",
                                                     R"("outputs": [{"key": "a", "type": "structured_json"}],)"));
    QCOMPARE(textAt(run, "/output_item_list/0/value/done"), "true");
    QCOMPARE(arrayAt(run.at("governance_context"), "tool_calls").size(), 2U);
    QVERIFY(warningsOf(run).contains("limit of 2 tool steps"));
    QCOMPARE(textAt(rig.provider.calls()[1]->body, "/response_format"), "absent");
    QCOMPARE(textAt(rig.provider.calls()[2]->body, "/response_format/type"), "json_schema");
}

void AgentMcpTest::aServerThatDiesOrCannotStartEndsTheRun() {
    ToolRig rig;
    const json::value run = rig.run(rig.agentCalling({"look", "die"}));
    QCOMPARE(textAt(run, "/error/message"),
             "The MCP server box failed. It exited with status 3. It last wrote: Starting up Out of memory");
    QCOMPARE(stageLetters(run), "dddddssddfsssss");
    QCOMPARE(textAt(run, "/governance_context/tool_calls/1/failed"), "true");
    ToolRig absent(R"({"command": "./absent"})");
    QVERIFY(textAt(absent.run(absent.agentCalling({})), "/error/message").contains("./absent cannot be started"));
    QVERIFY(absent.provider.calls().empty());
}

void AgentMcpTest::aServerThatHangsEndsTheRunAndIsKilled() {
    ToolRig rig;
    ClientCall& call = rig.startRun(rig.agentCalling({"hang"}, R"("timeout_s": 7,)"));
    waitUntil([&] { return QFileInfo::exists(rig.folder.filePath("hanging")); });
    rig.clock.advance(7s);
    QVERIFY(textAt(call.wait().document(), "/error/message").contains("did not answer tools/call within 7 s"));
    rig.clock.advance(2s);
    QVERIFY(rig.serverLives());
    rig.clock.advance(2s);
    waitUntil([&] { return !rig.serverLives(); });
}

void AgentMcpTest::serversAreInheritedUnlessAnotherAgentIsNamed() {
    ToolRig rig;
    const std::string owner = rig.agentCalling({"look"});
    const auto runWith = [&](const std::string& binding, std::string_view fields) {
        return rig.run(
            rig.published(draftWith(R"({"bindings": {"mcp": {"allowed_tools": ["*"])" + binding + "}}}"), fields));
    };
    QCOMPARE(
        textAt(runWith(R"(, "agent_id": ")" + owner.substr(8) + '"', "{}"), "/governance_context/tool_calls/0/server"),
        "box");
    rig.provider.onCall({});
    QVERIFY(warningsOf(runWith("", "{}")).contains("names no MCP server"));
    QVERIFY(textAt(runWith("", R"({"mcp_servers": ["touch"]})"), "/error/message").contains("no MCP server “touch”"));
}

void AgentMcpTest::publicRunsGetToolsOnlyIfTheBindingSaysSo() {
    ToolRig rig;
    const json::value without = rig.run("/public" + rig.agentCalling({}));
    QVERIFY(warningsOf(without).contains("allow_public") && rig.file("pid").empty());
    QCOMPARE(textAt(rig.provider.lastCall().body, "/tools"), "absent");
    QCOMPARE(stageLetters(rig.run("/public" + rig.agentCalling({"look"}, R"("allow_public": true,)"))),
             "dddddssdddddddd");
}

void AgentMcpTest::streamableHttpKeepsASessionRenewsItAndEndsIt() {
    FakeProvider server;
    server.onCall([&](FakeCall& call) { serveMcp(call, server.calls().size() <= 3 ? "first" : "second"); });
    ToolRig rig(serverAt(server));
    QCOMPARE(textAt(rig.run(rig.agentCalling({"look"})), "/governance_context/tool_calls/0/result"),
             "Looked.\n{\"sky\":\"blue\"}");
    QTRY_COMPARE(methodsHeard(server), "initialize notifications/initialized tools/list tools/call "
                                       "initialize notifications/initialized tools/call DELETE");
    for (const FakeCall* call : server.calls()) {
        const bool opening = stringAt(call->body, "method") == "initialize";
        QCOMPARE(call->header("mcp-protocol-version"), opening ? "" : "2025-11-25");
        QCOMPARE(call->header("mcp-session-id").empty(), opening);
        QCOMPARE(call->header("accept"), "application/json, text/event-stream");
        QCOMPARE(call->header("authorization"), "Bearer token-0123456789");
    }
}

void AgentMcpTest::anHttpServerThatBreaksOffFailsAndOneThatIsCancelledIsTold() {
    FakeProvider server;
    server.onCall([](FakeCall& call) { serveMcp(call, "one"); });
    ToolRig rig(serverAt(server));
    QVERIFY(textAt(rig.run(rig.agentCalling({"die"})), "/error/message").contains("without an answer"));
    QTRY_VERIFY(methodsHeard(server).ends_with("DELETE"));

    const std::string runs = rig.agentCalling({"hang"}) + "/fusion-runs";
    const std::string id = textAt(rig.ask("POST", runs + "?wait=false"), "/id");
    QTRY_VERIFY(methodsHeard(server).ends_with("tools/call"));
    QCOMPARE(stageLetters(rig.ask("POST", runs + '/' + id + "/cancel")), "dddddssddcsssss");
    QTRY_VERIFY(methodsHeard(server).ends_with("tools/call notifications/cancelled DELETE"));

    server.onCall([](FakeCall& call) { call.respond(401, "Bad " + call.header("authorization")); });
    QVERIFY(outline(textAt(rig.run(rig.agentCalling({})), "/error/message")).ends_with("status 401: Bad Bearer @"));
}

void AgentMcpTest::aServerOfTheStatelessRevisionNeedsNoHandshake() {
    FakeProvider server;
    server.onCall([](FakeCall& call) {
        const auto answer = [&](int status, std::string_view rest) {
            call.respond(status, std::format(R"({{"id": {}, {}}})", textAt(call.body, "/id"), rest));
        };
        const std::string method = textAt(call.body, "/method");
        if (method == "initialize")
            answer(400, R"("error": {"code": -32022, "data": {"supported": ["2026-07-28"]}})");
        else if (method == "server/discover")
            answer(200, R"("result": {"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}})");
        else if (method == "tools/list")
            answer(200,
                   R"("result": {"tools": [{"name": "die", "inputSchema": {"x-mcp-header": "Bad"}}, {"name": "look",
                "inputSchema": {"properties": {"at": {"type": "string", "x-mcp-header": "Place"}}}}]})");
        else if (textAt(call.body, "/params/requestState") != "again")
            answer(200, R"("result": {"resultType": "input_required", "requestState": "again"})");
        else
            answer(200, R"("result": {"resultType": "complete", "content": [{"type": "text", "text": "Blue."}]})");
    });
    ToolRig rig(serverAt(server));
    const json::value context = rig.run(rig.agentCalling({"look"})).at("governance_context");
    QCOMPARE(textAt(context, "/tool_calls/0/result"), "Blue.");
    QCOMPARE(textAt(context, "/mcp_servers/0/protocol_version"), "2026-07-28");
    QCOMPARE(textAt(context, "/mcp_servers/0/tools"), R"(["look"])");
    QCOMPARE(methodsHeard(server), "initialize server/discover tools/list tools/call tools/call");
    for (const FakeCall* call : server.calls() | std::views::drop(1)) {
        QCOMPARE(call->header("mcp-protocol-version"), "2026-07-28");
        QCOMPARE(call->header("mcp-method"), textAt(call->body, "/method"));
        QCOMPARE(textAt(call->body, "/params/_meta/io.modelcontextprotocol~1protocolVersion"), "2026-07-28");
        QCOMPARE(textAt(call->body, "/params/_meta/io.modelcontextprotocol~1clientCapabilities"), "{}");
    }
    QCOMPARE(server.lastCall().header("mcp-name"), "look");
    QCOMPARE(server.lastCall().header("mcp-param-place"), "sky");
}

void AgentMcpTest::aServerWithOnlyHttpAndSseIsUsedAtItsOwnAddressOnly() {
    FakeProvider server;
    const FakeProvider other;
    std::string endpoint = "messages?session=1";
    server.onList([&](FakeCall& call) { call.raw("event: endpoint\ndata: " + endpoint + "\n\n"); });
    server.onCall([&](FakeCall& call) {
        if (call.path != "/v1/messages?session=1")
            return call.respond(405, "No POST here");
        call.respond(202, "Accepted");
        // One result that does for the handshake, the list and the call.
        if (const std::string id = textAt(call.body, "/id"); id != "absent") {
            server.listCalls().back()->raw(
                "event: message\ndata: {\"id\": " + id +
                R"(, "result": {"protocolVersion": "2024-11-05", "capabilities": {"tools": {}}, )"
                R"("tools": [{"name": "look"}], "content": [{"type": "text", "text": "Blue."}]}})"
                "\n\n");
        }
    });
    ToolRig rig(serverAt(server));
    const std::string agent = rig.agentCalling({"look"});
    QCOMPARE(textAt(rig.run(agent), "/governance_context/tool_calls/0/result"), "Blue.");
    QCOMPARE(methodsHeard(server), "initialize initialize notifications/initialized tools/list tools/call");
    QCOMPARE(server.lastCall().header("authorization"), "Bearer token-0123456789");
    waitUntil([&] { return server.listCalls().back()->hungUp; });

    endpoint = other.baseUrl();
    QVERIFY(textAt(rig.run(agent), "/error/message").contains("another address"));
    QCOMPARE(other.connectionCount(), 0);
    server.onList([](FakeCall& call) { call.respond(404, ""); });
    QVERIFY(textAt(rig.run(agent), "/error/message").ends_with("status 405: No POST here"));
}

void AgentMcpTest::aProgramGetsTheProxyVariablesUnlessItHasItsOwn() {
    skipOnWindows("The names of variables have no case.");
    const QProcessEnvironment before = QProcessEnvironment::systemEnvironment();
    const std::array names{"https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY", "all_proxy"};
    const auto restore = qScopeGuard([&] {
        for (const char* name : names)
            before.contains(name) ? qputenv(name, before.value(name).toUtf8()) : qunsetenv(name);
    });
    std::ranges::for_each(names, qunsetenv);
    const FakeProvider proxy;
    qputenv("https_proxy", proxy.baseUrl());
    qputenv("all_proxy", proxy.baseUrl());
    qputenv("NO_PROXY", "127.0.0.1");
    ToolRig rig(stdioServer(R"({"ALL_PROXY": "own"})"));
    rig.run(rig.agentCalling({}));
    QCOMPARE(rig.file("proxies"), std::format("{0} {0} 127.0.0.1 127.0.0.1  own\n", proxy.baseUrl()));
}
#endif

void AgentMcpTest::publicCallersDoNotReadAServersLog() {
    ToolRig rig;
    const std::string agent = rig.agentCalling({"die"}, R"("allow_public": true,)");
    const json::value run = rig.run("/public" + agent);
    QCOMPARE(textAt(run, "/error/message"), "The MCP server box failed. It exited with status 3.");
    QVERIFY(!writeJson(run).contains("Out of memory"));
    QVERIFY(textAt(rig.ask("GET", agent + "/fusion-runs/" + textAt(run, "/id")), "/error/message")
                .ends_with("Out of memory"));
}

FUSION_TEST(AgentMcpTest)

} // namespace fusion

#include "agent_mcp_test.moc"
