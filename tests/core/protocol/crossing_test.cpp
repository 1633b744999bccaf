// The form that files, tools and fields take in another protocol.
#include "core/text/strings.h"
#include "tests/core/protocol/wire_scripts.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion::scripts {

class CrossingTest : public QObject {
    Q_OBJECT

    static Request withPart(Protocol protocol, const std::string& part) {
        return decoded(protocol, (protocol == Protocol::Responses ? "'input'" : "'messages'") +
                                     (":[{'role':'user','content':[" + part + "]}]"));
    }
    static std::string firstPart(const Request& request, Protocol provider, const Dialect& dialect = {}) {
        return at(sent(request, targetFor(provider), dialect),
                  provider == Protocol::Responses ? "/input/0/content/0" : "/messages/0/content/0");
    }
    static std::string pdfIn(Protocol protocol) {
        const std::string data = "'filename':'a.pdf','file_data':'data:application/pdf;base64,JVBERi0x'";
        if (protocol == Protocol::Messages)
            return "{'type':'document','source':{'type':'base64','media_type':'application/pdf','data':'JVBERi0x'},'"
                   "title':'a.pdf'}";
        return protocol == Protocol::Chat ? "{'type':'file','file':{" + data + "}}"
                                          : "{'type':'input_file'," + data + '}';
    }
    static ReplyReader::Ending calling(const Request& request, const std::string& name, const std::string& arguments) {
        return read(fragment("'function':{'name':'" + name + "','arguments':'" + arguments + "'}") + finish("stop"),
                    targetFor(Protocol::Chat), request);
    }

private slots:
    void aPdfTakesEachProtocolsForm() {
        for (const Protocol client : allProtocols) {
            for (const Protocol provider : allProtocols)
                QCOMPARE(firstPart(withPart(client, pdfIn(client)), provider), pdfIn(provider));
        }
    }

    void aFileThatIsTextOrAnImageGoesAsSuch() {
        const auto asMessages = [](const std::string& url) {
            return firstPart(
                withPart(Protocol::Chat, "{'type':'file','file':{'filename':'n','file_data':'" + url + "'}}"),
                Protocol::Messages);
        };
        QCOMPARE(asMessages("data:text/csv;base64,YSxi"),
                 "{'type':'text','text':'<attachment name=`n`>\\na,b\\n</attachment>'}");
        QCOMPARE(asMessages("data:image/png;base64,iVBORw0KGgoAAAAN"),
                 "{'type':'image','source':{'type':'base64','media_type':'image/png','data':'iVBORw0KGgoAAAAN'}}");
    }

    void aProviderThatRefusesFilesGetsTheText_data() {
        QTest::addColumn<QString>("words");
        for (const char* words : {"messages[0]: unknown variant `file`, expected `text`",
                                  "Invalid value: file. Supported values are: text, image_url, video_url and video.",
                                  "Unsupported chat content part type: 'file'. Supported types: text",
                                  "unsupported content[].type", "invalid message format", "PDF input is not supported"})
            QTest::newRow(words) << words;
    }
    void aProviderThatRefusesFilesGetsTheText() {
        QFETCH(const QString, words);
        const Target target = targetFor(Protocol::Chat);
        const Error refusal = invalidRequest(words.toStdString());
        for (const Protocol client : allProtocols) {
            Request request = withPart(client, pdfIn(client));
            std::optional<FileText>& file = request.messages[0].parts[0].as<OpaquePart>()->file;
            file = FileText{.text = "Rent: 912"};
            const Dialect learned = learnFromRefusal(refusal, request, target, {}).value_or(Dialect());
            QCOMPARE(at(sent(request, target, learned), "/messages/0/content"),
                     "'<attachment name=`a.pdf`>\\nRent: 912\\n</attachment>'");
            file = FileText{.fault = "is a scan."};
            QVERIFY(encodeRequest(request, target, learned).error_or(Error()).message.ends_with("a.pdf is a scan."));
        }
        QVERIFY(!learnFromRefusal(refusal, greeting(), target, {}));
    }

    void aConvertedFileKeepsItsCacheMarkOnlyForClaude() {
        const Request request =
            withPart(Protocol::Messages, "{'cache_control':{'ttl':'1h'}," + pdfIn(Protocol::Messages).substr(1));
        const auto mark = [&](const char* family) {
            return at(sent(request, targetFor(Protocol::Chat, family)), "/messages/0/content/0/cache_control");
        };
        QCOMPARE(mark("claude") + mark("other"), "{'ttl':'1h'}absent");
    }

    void toolsOfResponsesBecomeFunctionsAndReturnAsTheirItems() {
        Request request = decoded(Protocol::Responses, "'input':'a','tools':[{'type':'shell'},{'type':'apply_patch'}]");
        QCOMPARE(at(sent(request, targetFor(Protocol::Chat)), "/tools/0/function/parameters/required"), "['commands']");
        QCOMPARE(at(sent(request, targetFor(Protocol::Messages)), "/tools/1/name"), "'apply_patch'");
        QCOMPARE(at(sent(request, targetFor(Protocol::Responses)), "/tools"),
                 "[{'type':'shell'},{'type':'apply_patch'}]");
        QCOMPARE(json::parse(written(request, calling(request, "shell", "{`commands`:[`ls`]}"))).at("output"),
                 parsed("[{'id':'sh_run_0','type':'shell_call','call_id':'call_u_0','status':'completed','action':{'"
                        "commands':['ls'],'timeout_ms':null,'max_output_length':null}}]"));
        request.stream = true;
        const json::array events =
            eventsOf(written(request, calling(request, "apply_patch", "{`type`:`delete_file`,`path`:`a`}")));
        QCOMPARE(events[events.size() - 2].at("item"),
                 parsed("{'id':'apc_run_0','type':'apply_patch_call','call_id':'call_u_0','status':'completed','"
                        "operation':{'type':'delete_file','path':'a'}}"));
    }

    void suchACallKeepsItsSignature() {
        Request request = decoded(Protocol::Responses, "'input':'a','tools':[{'type':'shell'}]");
        const std::string call = fragment("'function':{'name':'shell'},'extra_content':{'google':'g'}");
        request.messages.push_back(
            {Speaker::Assistant, read(call + finish("stop"), targetFor(Protocol::Chat), request).reply->parts});
        QCOMPARE(at(sent(request, targetFor(Protocol::Chat)), "/messages/1/tool_calls/0/extra_content"),
                 "{'google':'g'}");
    }

    void theirOutputsBecomeResults() {
        const std::string items =
            "[{'type':'apply_patch_call','call_id':'a','status':'completed','operation':{'path':'p'}},"
            "{'type':'apply_patch_call_output','call_id':'a','status':'failed','output':'No such file'}]";
        const Request request = decoded(Protocol::Responses, "'tools':[{'type':'apply_patch'}],'input':" + items);
        QCOMPARE(at(sent(request, targetFor(Protocol::Messages)), "/messages"),
                 "[{'role':'assistant','content':[{'type':'tool_use','id':'a','name':'apply_patch','input':{'path':'p'}"
                 "}]},{'role':'user','content':[{'type':'tool_result','tool_use_id':'a','content':'No such "
                 "file','is_error':true}]}]");
        QCOMPARE(sent(request, targetFor(Protocol::Responses)).at("input"), parsed(items));
        const json::value plain =
            sent(request, targetFor(Protocol::Responses), {.adjustments = {Adjustment::PlainTools}});
        QCOMPARE(at(plain, "/tools/0/type") + at(plain, "/input/0/type") + at(plain, "/input/1/type"),
                 "'function''function_call''function_call_output'");
    }

    void aShellThatTheProviderRunsIsNoCallOfTheClients() {
        const std::string call = "{'type':'shell_call','call_id':'a','action':{'commands':[]},'environment':{'type':'";
        const auto outcome = [](const std::string& items) {
            return outline(read(longForm("{'output':[" + items + "]}"), targetFor(Protocol::Responses)).reply);
        };
        const std::string hosted = call + "container_reference'}},{'type':'shell_call_output','call_id':'a'}";
        QCOMPARE(outcome(call + "local'}}"), "call(a shell {'commands':[]}) tool_calls");
        QCOMPARE(outcome(hosted), "opaque opaque end_turn");
        QCOMPARE(outline(decoded(Protocol::Responses, "'input':[" + hosted + ']').messages.at(0).parts),
                 "opaque opaque ");
        const Request request = decoded(
            Protocol::Responses, "'input':'a','tools':[{'type':'shell','environment':{'type':'container_auto'}}]");
        QCOMPARE(at(sent(request, targetFor(Protocol::Chat)), "/tools"), "absent");
    }

    void toolsOfMessagesBecomeFunctions_data() {
        QTest::addColumn<std::string>("type");
        QTest::addColumn<std::string>("parameter");
        for (const auto& [type, parameter] : {std::pair{"bash_20241022", "restart"},
                                              {"bash_20250124", "command"},
                                              {"text_editor_20250124", "new_str"},
                                              {"text_editor_20250728", "insert_text"},
                                              {"text_editor_20310101", "view_range"},
                                              {"memory_20250818", "new_path"}})
            QTest::newRow(type) << std::string(type) << std::string(parameter);
    }
    void toolsOfMessagesBecomeFunctions() {
        QFETCH(const std::string, type);
        QFETCH(const std::string, parameter);
        const Request request =
            decoded(Protocol::Messages,
                    "'messages':[{'role':'user','content':'a'}],'tools':[{'type':'" + type + "','name':'n'}]");
        QCOMPARE_NE(
            at(sent(request, targetFor(Protocol::Chat)), "/tools/0/function/parameters/properties/" + parameter),
            "absent");
        QCOMPARE(at(sent(request, targetFor(Protocol::Responses)), "/tools/0/name"), "'n'");
        QCOMPARE(at(json::parse(written(request, calling(request, "n", "{`command`:`view`}"))), "/content"),
                 "[{'type':'tool_use','id':'call_u_0','name':'n','input':{'command':'view'}}]");
    }

    void additionalToolsJoinTheOthersOnce() {
        const Request request = decoded(
            Protocol::Responses,
            "'tools':[{'type':'function','name':'a'}],'input':[{'type':'additional_tools','role':'developer','tools':[{"
            "'type':'function','name':'b'},{'type':'function','name':'a','description':'new'}]},{'role':'user','"
            "content':'go'}]");
        const json::value body = sent(request, targetFor(Protocol::Messages));
        QCOMPARE(at(body, "/tools/0/description") + at(body, "/tools/1/name") + at(body, "/tools/2"), "'new''b'absent");
    }

    void anAgentsMessageIsInputForAnyModel() {
        const Request request =
            decoded(Protocol::Responses,
                    "'input':[{'type':'agent_message','author':'/root','content':[{'type':'input_text','text':'"
                    "Payload:'},{'type':'encrypted_content','encrypted_content':'Count'}]}]");
        QCOMPARE(at(sent(request, targetFor(Protocol::Chat)), "/messages"),
                 "[{'role':'user','content':'Payload:\\n\\nCount'}]");
        QCOMPARE(at(sent(request, targetFor(Protocol::Responses)), "/input"),
                 "[{'type':'message','role':'user','content':[{'type':'input_text','text':'Payload:'},{'type':'input_"
                 "text','text':'Count'}]}]");
    }

    void anOutputWithoutACallIsText() {
        const Request request =
            decoded(Protocol::Responses, "'input':[{'type':'function_call_output','name':'clock','output':'noon'}]");
        QCOMPARE(at(sent(request, targetFor(Protocol::Chat)), "/messages"),
                 "[{'role':'user','content':'[The result of an earlier tool call, clock:]\\n\\nnoon'}]");
    }

    void fieldsThatBothOpenAiProtocolsHaveAreCarried() {
        const std::string shared = "'prompt_cache_key':'k','service_tier':'flex','safety_identifier':'s','store':false";
        const Request chat = greeting(shared + ",'verbosity':'low','response_format':{'type':'json_object'}");
        const json::value toResponses = sent(chat, targetFor(Protocol::Responses));
        const json::value toChat =
            sent(decoded(Protocol::Responses, shared + ",'input':'a','text':{'verbosity':'low'}"),
                 targetFor(Protocol::Chat));
        const json::value fields = parsed('{' + shared + '}');
        for (const auto& field : fields.as_object()) {
            QCOMPARE(member(toChat, field.key()), field.value());
            QCOMPARE(member(toResponses, field.key()), field.value());
            QVERIFY(member(sent(chat, targetFor(Protocol::Messages)), field.key()).is_null());
        }
        QCOMPARE(at(toResponses, "/text"), "{'format':{'type':'json_object'},'verbosity':'low'}");
        QCOMPARE(at(toChat, "/verbosity") + at(toChat, "/text"), "'low'absent");
        QCOMPARE(
            at(sent(decoded(Protocol::Responses, "'input':'a','store':true"), targetFor(Protocol::Chat)), "/store"),
            "absent");
    }
};

FUSION_TEST(CrossingTest)

} // namespace fusion::scripts

#include "crossing_test.moc"
