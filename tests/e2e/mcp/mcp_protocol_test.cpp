// The server's side of the protocol, with no process around it, and the parts that the client uses too.
#include "core/mcp/mcp_server.h"
#include "core/mcp/mirrored_headers.h"
#include "core/text/strings.h"
#include "tests/e2e/agent_rig.h"
#include "tests/runner/test_runner.h"

#include <QPointer>
#include <QTest>

namespace fusion {
namespace {

struct ServerRig {
    FakeClock clock;
    json::array sent;
    std::vector<McpToolCall> calls;
    QPointer<QObject> work;
    McpServer server{parseJson(resourceText("mcp.json")).value(), clock,
                     [this](McpToolCall call) {
                         calls.push_back(std::move(call));
                         auto started = std::make_unique<QObject>();
                         work = started.get();
                         return started;
                     },
                     [this](const json::value& message) { sent.push_back(message); }};
};

constexpr std::string_view statelessCall =
    R"({"id": "a", "method": "tools/call", "params": {"name": "review", "_meta": {
    "progressToken": 7, "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientInfo": {"name": "newer"}}}})";

} // namespace

class McpProtocolTest : public QObject {
    Q_OBJECT

private slots:
    void answers_data() {
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("pointer");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* method, const char* parameters) -> QTestData& {
            return QTest::newRow(name) << QString(R"({"id": 1, "method": "%1", "params": %2})").arg(method, parameters);
        };
        const char* stateless = R"({"_meta": {"io.modelcontextprotocol/protocolVersion": "2026-07-28"}})";
        const char* text = "/result/content/0/text";
        row("oldest", "initialize", R"({"protocolVersion": "2024-11-05"})")
            << "/result/protocolVersion" << "2024-11-05";
        row("unknown", "initialize", R"({"protocolVersion": "1999"})") << "/result/protocolVersion" << "2025-11-25";
        row("discovery", "server/discover", stateless) << "/result/supportedVersions/0" << "2026-07-28";
        row("stateless", "tools/list", stateless) << "/result/resultType" << "complete";
        row("cacheable", "prompts/list", stateless) << "/result/cacheScope" << "public";
        row("older form", "tools/list", "{}") << "/result/resultType" << "absent";
        row("future", "tools/list", R"({"_meta": {"io.modelcontextprotocol/protocolVersion": "2099-01-01"}})")
            << "/error/code" << "-32022";
        row("ping", "ping", "null") << "/result" << "{}";
        row("no method", "resources/list", "{}") << "/error/code" << "-32601";
        row("no tool", "tools/call", R"({"name": "x"})") << "/error/message" << "which are consult, review.";
        row("no prompt", "prompts/get", "{}") << "/error/code" << "-32602";
        row("listed prompt", "prompts/list", "{}") << "/result/prompts/1/text" << "absent";
        row("prompt", "prompts/get", R"({"name": "review", "arguments": {"focus": "locks"}})")
            << "/result/messages/0/content/text" << "\n\nFocus: locks";
        row("no question", "tools/call", R"({"name": "consult", "arguments": {"question": " "}})")
            << text << "`question` is required, and must not be empty.";
        row("wrong type", "tools/call", R"({"name": "review", "arguments": {"files": "a", "diff": null}})")
            << text << "`files` must be a list of strings.";
        row("misspelt", "tools/call", R"({"name": "review", "arguments": {"file": ["a"]}})")
            << text << "no argument `file`. The tool takes diff, focus, files.";
        QTest::newRow("not JSON") << "{" << "/error/code" << "-32700";
        QTest::newRow("no request") << "7" << "/error/code" << "-32600";
        QTest::newRow("batch") << R"([{"id": 1, "method": "ping"}, {"method": "x"}, {"id": 2, "method": "ping"}])"
                               << "/1/id" << "2";
    }

    void answers() {
        QFETCH(QString, message);
        QFETCH(QString, pointer);
        QFETCH(QString, expected);
        ServerRig rig;
        rig.server.read(message.toStdString());
        QCOMPARE(rig.sent.size(), 1U);
        QVERIFY2(textAt(rig.sent[0], pointer.toStdString()).ends_with(expected.toStdString()),
                 writeJson(rig.sent).c_str());
        QVERIFY(rig.calls.empty());
    }

    void progressGoesOnInSilenceAndEndsWithTheCall() {
        ServerRig rig;
        rig.server.read(statelessCall);
        QCOMPARE(rig.calls.at(0).host, "newer");
        rig.calls[0].progress("Thinking");
        rig.clock.advance(std::chrono::seconds(5));
        QCOMPARE(textAt(rig.sent, "/1/params"), R"({"progressToken":7,"progress":2,"message":"Thinking"})");
        rig.calls[0].done("Advice");
        rig.clock.advance(std::chrono::seconds(60));
        QCOMPARE(rig.sent.size(), 3U);
        QCOMPARE(textAt(rig.sent, "/2/result/resultType"), "complete");
    }

    void aCancelledCallIsEndedAndNotAnswered() {
        ServerRig rig;
        rig.server.read(statelessCall);
        rig.calls.at(0).progress("Thinking");
        rig.server.read(R"({"method": "notifications/cancelled", "params": {"requestId": "other"}})");
        QVERIFY(rig.work);
        rig.server.read(R"({"method": "notifications/cancelled", "params": {"requestId": "a"}})");
        QVERIFY(!rig.work);
        rig.clock.advance(std::chrono::seconds(60));
        QCOMPARE(rig.sent.size(), 1U);
    }

    void structuredData_data() {
        QTest::addColumn<QStringList>("texts");
        QTest::addColumn<QString>("data");
        QTest::addColumn<QString>("expected");
        QTest::newRow("empty text") << QStringList("") << R"({"a":1})" << R"({"a":1})";
        QTest::newRow("summary") << QStringList("1 row") << R"({"a":1})" << "1 row\n{\"a\":1}";
        QTest::newRow("same") << QStringList(R"({"b": 2, "a": 1})") << R"({"a":1,"b":2})" << R"({"b": 2, "a": 1})";
        QTest::newRow("within") << QStringList(R"(Got {"a":1}.)") << R"({"a":1})" << R"(Got {"a":1}.)";
        QTest::newRow("wrapped") << QStringList("sunny") << R"({"result":"sunny"})" << "sunny";
        QTest::newRow("list") << QStringList{"x", "2"} << R"({"result":["x",2]})" << "x\n2";
        QTest::newRow("part of it") << QStringList("x") << R"(["x","y"])" << "x\n[\"x\",\"y\"]";
    }

    void structuredData() {
        QFETCH(QStringList, texts);
        QFETCH(QString, data);
        QFETCH(QString, expected);
        json::array content;
        for (const QString& text : texts)
            content.push_back(json::object{{"type", "text"}, {"text", text.toStdString()}});
        QCOMPARE(mcpResultText(
                     json::object{{"content", content}, {"structuredContent", parseJson(data.toStdString()).value()}}),
                 expected.toStdString());
    }

    void toolsWithForbiddenHeaderMarksAreRefused() {
        for (const char* properties :
             {R"({"a": {"type": "string", "x-mcp-header": "A\r\nB"}})",
              R"({"a": {"type": "number", "x-mcp-header": "A"}})",
              R"({"a": {"type": "array", "items": {"type": "string", "x-mcp-header": "A"}}})",
              R"({"a": {"type": "string", "x-mcp-header": "A"}, "b": {"type": "string", "x-mcp-header": "a"}})"}) {
            const std::string tool = std::format(R"({{"name": "t", "inputSchema": {{"properties": {}}}}})", properties);
            QVERIFY2(!MirroredHeaders().learn(parseJson(tool).value()), properties);
        }
    }
};

FUSION_TEST(McpProtocolTest)

} // namespace fusion

#include "mcp_protocol_test.moc"
