// What a client gets of a reply that ends badly, or that starts with thoughts.
#include "core/text/strings.h"
#include "tests/core/protocol/wire_scripts.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion::scripts {

class EndingsTest : public QObject {
    Q_OBJECT

private slots:
    void aCallIsPassedOnOnlyIfTheReasonAllowsIt_data() {
        QTest::addColumn<std::string>("reason");
        QTest::addColumn<std::string>("forMessages");
        QTest::addColumn<std::string>("forChat");
        const auto row = [](const char* reason, const std::string& forMessages, const std::string& forChat) {
            QTest::newRow(reason) << std::string(reason) << forMessages << forChat;
        };
        row("tool_use", "'tool_use' 'f'", "'tool_calls' 'f'");
        row("end_turn", "'tool_use' 'f'", "'tool_calls' 'f'");
        row("refusal", "'refusal' absent", "'content_filter' absent");
        for (const char* reason : {"schema_enforcement_failed", "server_timeout", "not_yet_invented"})
            row(reason, std::format("'{}' absent", reason), "'length' absent");
    }
    void aCallIsPassedOnOnlyIfTheReasonAllowsIt() {
        QFETCH(const std::string, reason);
        const auto reading =
            read(longForm("{'type':'message','content':[{'type':'tool_use','id':'a','name':'f','input':"
                          "{}}],'stop_reason':'" +
                          reason + "'}"),
                 targetFor(Protocol::Messages));
        const json::value messages = json::parse(written({.origin = Protocol::Messages}, reading));
        const json::value chat = json::parse(written({}, reading));
        QTEST(at(messages, "/stop_reason") + ' ' + at(messages, "/content/0/name"), "forMessages");
        QTEST(at(chat, "/choices/0/finish_reason") + ' ' + at(chat, "/choices/0/message/tool_calls/0/function/name"),
              "forChat");
        QCOMPARE(reading.reply->warnings.empty(), holds<ToolCall>(reading.reply->parts));
        const std::string stream = written({.origin = Protocol::Messages, .stream = true}, reading);
        QVERIFY(stream.contains("\"stop_reason\":" + writeJson(messages.at("stop_reason"))));
    }

    void aFilteredReplyOfAnyProtocolHasNoCall() {
        QCOMPARE(outline(read(fragment("'function':{'name':'f'}") + finish("content_filter")).reply), "refusal");
        QCOMPARE(
            outline(read(longForm("{'status':'incomplete','incomplete_details':{'reason':'content_filter'},'output'"
                                  ":[{'type':'function_call','name':'f','arguments':'{}'}]}"),
                         targetFor(Protocol::Responses))
                        .reply),
            "refusal");
    }

    void thoughtsThatTheTemplateOpenedAreNoPartOfTheAnswer_data() {
        QTest::addColumn<std::string>("text");
        QTest::addColumn<std::string>("answer");
        const auto row = [](const std::string& text, const std::string& answer = {}) {
            QTest::newRow(text.c_str()) << text << (answer.empty() ? text : answer);
        };
        row("Add them.\n</think>\n\n42", "42");
        row("Add them.</think>42", "42");
        row("把它们加起来。</think>\n42", "42");
        row("</think>\n\n42", "42");
        row("Hm.\n</think>\nIt ends with </think>.", "It ends with </think>.");
        row("The block ends with </think> and the answer follows.");
        row("Close it with `</think>`.\nThen answer.");
        row("Like so\n```\nthoughts\n</think>\n```\nDone.");
        row("The tag is:\n</think>\nThat is all.");
        row("It looks like this\n<think>\nthoughts\n</think>\nanswer");
        row("Here it is\n</think>");
        row(R"({"text":"Done.</think>42"})");
    }
    void thoughtsThatTheTemplateOpenedAreNoPartOfTheAnswer() {
        QFETCH(const std::string, text);
        const std::string stream =
            "data: {\"choices\":[{\"delta\":{\"content\":" + writeJson(json::value(text)) + "}}]}\n\n" + finish("stop");
        QTEST(textOf(read(stream).reply->parts), "answer");
        const Request aboutTheTag{.messages = {textMessage(Speaker::User, "What is </think>?")}};
        QCOMPARE(textOf(read(stream, targetFor(Protocol::Chat), aboutTheTag).reply->parts), text);
    }
};

FUSION_TEST(EndingsTest)

} // namespace fusion::scripts

#include "endings_test.moc"
