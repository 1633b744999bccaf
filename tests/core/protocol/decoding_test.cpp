#include "tests/core/protocol/wire_scripts.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion::scripts {

class DecodingTest : public QObject {
    Q_OBJECT

private slots:
    void namesTheFieldAtFault_data() {
        QTest::addColumn<Protocol>("protocol");
        QTest::addColumn<std::string>("members");
        QTest::addColumn<std::string>("field");
        Protocol protocol = Protocol::Chat;
        const auto row = [&](const std::string& field, const std::string& members) {
            QTest::newRow((std::string(nameOf(protocol)) + ' ' + members).c_str()) << protocol << members << field;
        };
        const std::string hi = "'messages':[{'role':'user','content':'hi'}],";
        for (const Protocol shared : {Protocol::Chat, Protocol::Messages}) {
            protocol = shared;
            row("messages", "'input':'hi'");
            row("messages", "'messages':[]");
            row("messages", "'messages':'hi'");
            row("messages[0]", "'messages':['hi']");
            row("messages[1].role", "'messages':[{'role':'user','content':'a'},{'role':'robot','content':'b'}]");
            row("messages[0].content", "'messages':[{'role':'user'}]");
            row("messages[0].content", "'messages':[{'role':'user','content':7}]");
            row("messages[0].content[0].type", "'messages':[{'role':'user','content':[{'text':'a'}]}]");
            row("messages[0].content[0].text", "'messages':[{'role':'user','content':[{'type':'text','text':1}]}]");
            row("model", hi + "'model':''");
            row("stream", hi + "'stream':'yes'");
            row("max_tokens", hi + "'max_tokens':-1");
            row("max_tokens", hi + "'max_tokens':1.5");
            row("max_tokens", hi + "'max_tokens':1e30");
            row("temperature", hi + "'temperature':'hot'");
            row("top_p", hi + "'top_p':2");
            row("tools", hi + "'tools':{}");
        }
        row("tools[0].name", hi + "'tools':[{'input_schema':{}}]");
        row("tool_choice.name", hi + "'tool_choice':{'type':'tool'}");
        row("messages[0].content[0].type", "'messages':[{'role':'user','content':[{'type':'tool_use'}]}]");
        row("messages[0].content[0].source.data",
            "'messages':[{'role':'user','content':[{'type':'image','source':{'type':'base64','media_type':'a'}}]}]");
        protocol = Protocol::Chat;
        row("n", hi + "'n':2");
        row("logprobs", hi + "'logprobs':true");
        row("functions", hi + "'functions':[]");
        row("stop", hi + "'stop':[1]");
        row("tool_choice", hi + "'tool_choice':'always'");
        row("tools[0].function.name", hi + "'tools':[{'type':'function','function':{}}]");
        row("response_format.json_schema", hi + "'response_format':{'type':'json_schema'}");
        row("messages[0].tool_call_id", "'messages':[{'role':'tool','content':'a'}]");
        protocol = Protocol::Responses;
        row("input", hi + "'store':false");
        row("input[0].call_id", "'input':[{'type':'function_call','name':'a'}]");
        row("input[0].id", "'input':[{'type':'item_reference','id':'a'}]");
        row("previous_response_id", "'input':'hi','previous_response_id':'resp_1'");
        row("background", "'input':'hi','background':true");
        row("tools[0].tools[0].name",
            "'input':'hi','tools':[{'type':'namespace','name':'a','tools':[{'type':'function'}]}]");
        row("text.format.type", "'input':'hi','text':{'format':{'type':'xml'}}");
    }
    void namesTheFieldAtFault() {
        QFETCH(Protocol, protocol);
        QFETCH(std::string, members);
        QFETCH(std::string, field);
        const auto request = clientCodec(protocol).decodeRequest(longForm("{'model':'m'," + members + '}'));
        QVERIFY(!request);
        QCOMPARE(request.error().status, 400);
        QCOMPARE(request.error().field, field);
        QVERIFY(request.error().message.starts_with(field + ' '));
    }

    void refusesWhatIsNoJsonObject() {
        for (const std::string& body : {std::string(), std::string("{"), std::string("[]"), std::string(300, '[')})
            QVERIFY(clientCodec(Protocol::Chat).decodeRequest(body).error().message.contains("JSON"));
    }

    void nullCountsAsAbsent() {
        QCOMPARE(greeting("'tools':null,'stop':null,'max_tokens':null,'tool_choice':null,'n':null"), greeting());
    }

    void readsAStepOfCodexAsOneReplyAndItsResults() {
        const Request request = decoded(
            Protocol::Responses,
            "'instructions':'base','input':[{'role':'developer','content':'rules'},{'role':'user','content':'go'},"
            "{'type':'reasoning','summary':[{'type':'summary_text','text':'plan'}]},"
            "{'type':'message','role':'assistant','content':[{'type':'output_text','text':'On it'}]},"
            "{'type':'function_call','call_id':'a','name':'find','namespace':'docs','arguments':'{}'},"
            "{'type':'custom_tool_call','call_id':'b','name':'patch','input':'+x'},"
            "{'type':'function_call_output','call_id':'a','output':'1'},"
            "{'type':'custom_tool_call_output','call_id':'b','output':[{'type':'input_text','text':'2'}]}]");
        QCOMPARE(request.messages.size(), 5U);
        QCOMPARE(request.messages[1].speaker, Speaker::System);
        QCOMPARE(outline(request.messages[3].parts),
                 "reasoning(plan) text(On it) call(a docs.find {}) custom(b patch +x) ");
        QCOMPARE(outline(request.messages[4].parts), "result(a text(1) ) result(b text(2) ) ");
    }

    void fieldsThatAreNotModelledSurviveWithinAProtocol_data() {
        QTest::addColumn<Protocol>("protocol");
        QTest::addColumn<std::string>("members");
        QTest::newRow("chat")
            << Protocol::Chat
            << std::string(
                   "'messages':[{'role':'user','name':'x_n','content':[{'type':'image_url','image_url':{'url':'u','x_d'"
                   ":1}}]},"
                   "{'role':'assistant','content':null,'tool_calls':[{'id':'a','type':'function','function':{'name':'f'"
                   ",'arguments':'{}'},'x_c':1}]},"
                   "{'role':'tool','tool_call_id':'a','content':'1','x_t':1}],"
                   "'tools':[{'type':'function','function':{'name':'f','parameters':{'type':'object','properties':{}},'"
                   "strict':true,'x_f':1}}],"
                   "'response_format':{'type':'json_schema','json_schema':{'name':'o','schema':{},'description':'x_o'}}"
                   ","
                   "'stream':true,'stream_options':{'include_usage':true,'x_s':1},'x_top':{'big':9007199254740993}");
        QTest::newRow("messages")
            << Protocol::Messages
            << std::string(
                   "'max_tokens':9,'system':[{'type':'text','text':'s','cache_control':{'type':'ephemeral','x_t':1}}],"
                   "'messages':[{'role':'user','content':[{'type':'x_document','source':{'type':'url','url':'u'}}]},"
                   "{'role':'assistant','content':[{'type':'x_server_call','id':'s'},{'type':'text','text':'a','x_c':[]"
                   "}]},"
                   "{'role':'user','content':[{'type':'text','text':'b'}]}],"
                   "'tools':[{'name':'f','input_schema':{'type':'object','properties':{}},'x_defer':true},{'type':'x_"
                   "search','name':'s'}],"
                   "'thinking':{'type':'adaptive','x_display':1},'output_config':{'effort':'max','format':{'type':'"
                   "json_schema','schema':{}}},"
                   "'stream':true,'x_context_management':{}");
        QTest::newRow("responses") << Protocol::Responses
                                   << std::string(
                                          "'input':[{'type':'message','role':'user','content':[{'type':'input_text','"
                                          "text':'a'},{'type':'x_file','id':'f'}]},"
                                          "{'type':'x_search_call','id':'s'},{'type':'message','role':'assistant','"
                                          "content':[{'type':'output_text','text':'b'}],'x_phase':1},"
                                          "{'type':'custom_tool_call','call_id':'a','name':'p','input':'+'},{'type':'"
                                          "custom_tool_call_output','call_id':'a','output':'1'}],"
                                          "'tools':[{'type':'custom','name':'p','format':{'type':'x_grammar'}},{'type':"
                                          "'x_search'},{'type':'namespace','name':'n',"
                                          "'description':'x_d','tools':[{'type':'function','name':'f','parameters':{'"
                                          "type':'object','properties':{}}}]}],"
                                          "'tool_choice':'auto','reasoning':{'effort':'xhigh','x_summary':1},'text':{'"
                                          "x_verbosity':1},'store':false,"
                                          "'include':['reasoning.encrypted_content'],'stream':true,'x_key':1");
    }
    void fieldsThatAreNotModelledSurviveWithinAProtocol() {
        QFETCH(Protocol, protocol);
        QFETCH(std::string, members);
        Request request = decoded(protocol, members);
        const json::value same = sent(request, targetFor(protocol));
        QVERIFY2(same == parsed("{'model':'model'," + members + '}'), writeJson(same).c_str());
        for (const Protocol other : allProtocols) {
            const std::string body = at(sent(request, targetFor(other)), "");
            QVERIFY2(other == protocol || !body.contains("'x_"), body.c_str());
        }
    }
};

FUSION_TEST(DecodingTest)

} // namespace fusion::scripts

#include "decoding_test.moc"
