#include "core/protocol/reading/phrases.h"
#include "tests/core/protocol/wire_scripts.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion::scripts {

class DialectTest : public QObject {
    Q_OBJECT

    /// A tool step that holds most of what a provider can refuse.
    static Request step() {
        Request request =
            decoded(Protocol::Chat,
                    "'messages':[{'role':'system','content':'s'},{'role':'user','content':[{'type':'image_url','image_"
                    "url':{'url':'u'}}]},"
                    "{'role':'user','content':'b'},{'role':'assistant','reasoning_content':'plan','content':'c'},{'"
                    "role':'user','content':'d'},"
                    "{'role':'assistant','tool_calls':[{'id':'f.g:0','function':{'name':'f','arguments':'{}'}}]},"
                    "{'role':'tool','tool_call_id':'f.g:0','content':'1'}],"
                    "'tools':[{'function':{'name':'f','parameters':{'propertyNames':{},'properties':{'strict':{}}},'"
                    "strict':true}}],"
                    "'response_format':{'type':'json_object'},'temperature':0.3,'top_p':0.9,'max_tokens':64000,'"
                    "reasoning_effort':'low',"
                    "'stop':'x','user':'u','store':true,'thinking':{}");
        request.model = "relay/model";
        return request;
    }

    static std::optional<Dialect> learned(const std::string& message, const Request& request, const Target& target,
                                          const Dialect& dialect = {}) {
        const std::string body = writeJson(json::object{{"error", json::object{{"message", message}}}});
        return learnFromRefusal(failure(400, body, request, target), request, target, dialect);
    }

private slots:
    void learnsUnderAnyName_data() {
        QTest::addColumn<std::string>("message");
        QTest::addColumn<std::string>("pointer");
        QTest::addColumn<std::string>("expected");
        const auto row = [](const std::string& message, const std::string& pointer, const std::string& expected) {
            QTest::newRow((message + pointer).c_str()) << message << pointer << expected;
        };
        row("temperature must be 1", "/temperature", "absent");
        row("invalid temperature: only 1 is allowed for k2-thinking", "/thinking", "{}");
        row("`temperature` may only be 1 when thinking is enabled", "/thinking", "{}");
        row("Unrecognized request arguments supplied: top_p, stream_options", "/top_p", "absent");
        row("Unknown parameter: 'stream_options.include_usage'", "/stream_options", "absent");
        row("Unsupported parameter: 'stop'", "/stop", "absent");
        row("Unknown name \"store\": Cannot find field", "/store", "absent");
        row("This model does not support parameter reasoningEffort", "/reasoning_effort", "absent");
        row("'reasoning_effort' does not support 'low' with this model. Supported values are: 'medium' and 'high'.",
            "/reasoning_effort", "'medium'");
        row("reasoning_effort: Input should be 'none' or 'high'", "/reasoning_effort", "'high'");
        row("Unknown field strict", "/tools/0/function",
            "{'name':'f','parameters':{'propertyNames':{},'properties':{'strict':{}},'type':'object'}}");
        row("'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
            "/max_completion_tokens", "64000");
        row("max_tokens has to lie in [1, 8192]", "/max_tokens", "8192");
        row("max_tokens: 64000 > 32000, which is the maximum for model-20250514", "/max_tokens", "32000");
        row("max_tokens is too large: 64000. This model supports at most 16,384 completion tokens.", "/max_tokens",
            "16384");
        row("maxOutputTokens is 64000 but the range is from 1 (inclusive) to 8193 (exclusive)", "/max_tokens", "8192");
        row("max_tokens参数非法：限制数值范围[1,4096]", "/max_tokens", "4096");
        row("The maximum context length is 32768 tokens. However, you requested 64100 tokens (100 in the messages, "
            "64000 in the completion).",
            "/max_tokens", "32668");
        row("This model does not support successive user or assistant messages", "/messages/1/content/1/text", "'b'");
        row("Conversation roles must alternate user/assistant/user", "/messages/2/role", "'assistant'");
        row("System role not supported", "/messages/0/role", "'user'");
        row("unknown variant `image_url`, expected `text`", "/messages/1/content",
            "'[An image was here. This model cannot see images.]'");
        row("thinking is enabled but reasoning_content is missing in assistant tool call message",
            "/messages/5/reasoning_content", "' '");
        row("The `reasoning_content` in the thinking mode must be passed back to the API.",
            "/messages/3/reasoning_content", "'plan'");
        row("The reasoning_content is an intermediate result and will not be included", "/messages/3/reasoning_content",
            "absent");
        row("Function call is missing a thought_signature",
            "/messages/5/tool_calls/0/extra_content/google/thought_signature", "'skip_thought_signature_validator'");
        row("Unknown name \"propertyNames\" at 'tools[0].function_declarations[0]'",
            "/tools/0/function/parameters/propertyNames", "absent");
        row("messages.1.content.0.tool_use.id: String should match pattern", "/messages/6/tool_call_id",
            "'f_g_0_0_6c86958b62'");
        row("Tool call id was f.g:0 but must be a-z, A-Z, 0-9, with a length of 9.", "/messages/6/tool_call_id",
            "'6c86958b6'");
        row("Your organization must be verified to stream this model", "/stream", "false");
    }
    void learnsUnderAnyName() {
        QFETCH(std::string, message);
        QFETCH(std::string, pointer);
        QFETCH(std::string, expected);
        const Target target = targetFor(Protocol::Chat);
        const auto dialect = learned(message, step(), target);
        QVERIFY(dialect);
        const json::value body = sent(step(), target, *dialect);
        QCOMPARE(at(body, pointer), expected);
        QCOMPARE(at(body, "/tools/0/function/name"), "'f'");
        QCOMPARE(at(body, "/response_format/type"), "'json_object'");
    }

    void learnsNothingElse_data() {
        QTest::addColumn<std::string>("message");
        for (const std::string message :
             {"This model does not support tools", "response_format is unavailable", "seed is not supported",
              "The last role must be 'user'", "Please stop and include a valid image", "k2-thinking is retired"})
            QTest::newRow(message.c_str()) << message;
    }
    void learnsNothingElse() {
        QFETCH(std::string, message);
        QVERIFY(!learned(message, step(), targetFor(Protocol::Chat)));
    }

    void neverRepeatsARefusedRequest() {
        const Target target = targetFor(Protocol::Chat);
        for (const char* message : {"temperature must be 1", "thinking is enabled but reasoning_content is missing"})
            QVERIFY(!learned(message, step(), target, learned(message, step(), target).value()));
    }

    void readsTheParameterFromAnyShape() {
        const Target target = targetFor(Protocol::Chat);
        for (const char* body :
             {"{'error':{'message':'Unsupported value','param':'top_p'}}", "top_p is not allowed",
              "{'detail':[{'loc':['body','top_p'],'msg':'Extra inputs','input':{'temperature':1}}]}"})
            QCOMPARE(learnFromRefusal(failure(422, longForm(body)), step(), target, {}), Dialect{.dropped = {"top_p"}});
        const Error inStream = read(dataEvent("{'error':{'code':400,'message':'top_p is not allowed'}}")).reply.error();
        QVERIFY(learnFromRefusal(inStream, step(), target, {}));
        QVERIFY(!learnFromRefusal(failure(429, "top_p"), step(), target, {}));
    }

    void streamsToAModelThatOnlyStreams() {
        Target target = targetFor(Protocol::Chat);
        target.stream = false;
        const auto dialect = learned("This model only support stream mode", greeting(), target);
        QCOMPARE(at(sent(greeting(), target, dialect.value()), "/stream"), "true");
    }

    void raisesALimitThatIsTooLow() {
        const Request probe = greeting("'max_tokens':1");
        QCOMPARE(at(sent(probe, targetFor(Protocol::Responses)), "/max_output_tokens"), "16");
        QCOMPARE(
            learned("Invalid 'max_output_tokens': Expected a value >= 16, but got 1", probe, targetFor(Protocol::Chat))
                ->leastTokens,
            16);
    }

    void sendsPlainStringsOnceCacheMarksAreRefused() {
        const Target target = targetFor(Protocol::Chat, "claude");
        const Dialect dialect = learned("cache_control: Extra inputs are not permitted", greeting(), target).value();
        QCOMPARE(at(sent(greeting(), target, dialect), "/messages/0/content"), "'hi'");
    }

    void retriesOnceWithoutThinkingBlocksAndForgetsIt() {
        const Target target = targetFor(Protocol::Messages);
        Request request =
            decoded(Protocol::Messages, "'thinking':{'type':'adaptive'},'context_management':{},'messages':[{'role':'"
                                        "user','content':'a'},{'role':'assistant','content':"
                                        "[{'type':'thinking','thinking':'t','signature':'s'},{'type':'tool_use','id':'"
                                        "a','name':'f','input':{}}]}]");
        request.model = target.name;
        const std::string refusal = "messages.1.content.0: Invalid `signature` in `thinking` block";
        const Dialect first = learned(refusal, request, target).value();
        QCOMPARE(at(sent(request, target, first), "/messages/1/content/0/type"), "'tool_use'");
        QVERIFY(!learned(refusal, request, target, first));

        const Dialect second =
            learned("Expected `thinking` or `redacted_thinking`, but found `tool_use`", request, target, first).value();
        QCOMPARE(at(sent(request, target, second), "/thinking"), "absent");
        QCOMPARE(at(sent(request, target, second), "/context_management"), "absent");
        QCOMPARE(second.lasting(), Dialect());
    }

    void flattensTheToolsOfCodexForAPlainResponsesServer() {
        const Target target = targetFor(Protocol::Responses);
        const Request request =
            decoded(Protocol::Responses, "'input':'a','tools':[{'type':'web_search'},{'type':'namespace','name':'n','"
                                         "tools':[{'type':'custom','name':'p'}]}]");
        const json::value body =
            sent(request, target, learned("'type' of tool must be 'function'", request, target).value());
        QCOMPARE(at(body, "/tools/0/type") + at(body, "/tools/0/name") + at(body, "/tools/1"),
                 "'function''n__p'absent");
    }

    void everyRemedyIsWellFormed() {
        for (const Remedy& remedy : remedies())
            QVERIFY2(remedy.refusal.isValid() && remedy.adjustments.empty() != remedy.dropped.empty(),
                     qPrintable(remedy.refusal.pattern()));
    }
};

FUSION_TEST(DialectTest)

} // namespace fusion::scripts

#include "dialect_test.moc"
