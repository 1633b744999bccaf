// Nothing that a client sent vanishes: it is carried, turned into text, or refused by name.
#include "core/text/strings.h"
#include "tests/core/protocol/wire_scripts.h"
#include "tests/runner/test_runner.h"

#include <QTest>

#include <format>
#include <random>

namespace fusion::scripts {
namespace {

/// Something that a client may send. Each # becomes a mark of its own, and each @ an id.
struct Sample {
    enum class Place { Part, ToolOutput, Reply, Entry, Tool, Field };

    Place place;
    std::string json;
    std::string refusedAs; ///< The name by which it may be refused, or stand in a note.
};

const std::vector<Sample>& samplesOf(Protocol protocol) {
    using enum Sample::Place;
    const std::string pdf = "'data:application/pdf;base64,JVBER#'";
    const std::string document = "{'type':'document','title':'#','context':'#','source':{'type':'base64','media_type':'"
                                 "application/pdf','data':'JVBER#'}}";
    static const std::array<std::vector<Sample>, 3> samples{{
        {{Part, "{'type':'text','text':'#'}"},
         {Part, "{'type':'image_url','image_url':{'url':'https://a.example/#'}}"},
         {Part, "{'type':'file','file':{'filename':'#.pdf','file_data':" + pdf + "}}"},
         {Part, "{'type':'file','file':{'file_id':'#'}}", "file"},
         {Part, "{'type':'input_audio','input_audio':{'data':'#','format':'wav'}}", "input_audio"},
         {Part, "{'type':'hologram','url':'#'}", "hologram"},
         {ToolOutput, "{'type':'text','text':'#'}"},
         {ToolOutput, "{'type':'image_url','image_url':{'url':'https://a.example/#'}}"},
         {Reply, "{'type':'refusal','refusal':'#'}"},
         {Reply, "{'type':'image_url','image_url':{'url':'https://a.example/#'}}"},
         {Reply, "{'type':'hologram','url':'#'}", "hologram"},
         {Entry, "{'role':'assistant','content':null,'refusal':'#'}"},
         {Entry, "{'role':'developer','content':'#'}"},
         {Entry, "{'role':'tool','tool_call_id':'@','content':'#'}"},
         {Tool, "{'type':'function','function':{'name':'#','description':'#','parameters':{'properties':{'#':{}}}}}"},
         {Tool, "{'type':'custom','custom':{'name':'#','format':{'grammar':{'definition':'#'}}}}"},
         {Tool, "{'type':'#'}"},
         {Field, "'provider':{'zdr':true,'data_collection':'#','ignore':['#']}"}},
        {{Part, "{'type':'text','text':'#'}"},
         {Part, "{'type':'image','source':{'type':'url','url':'https://a.example/#'}}"},
         {Part, "{'type':'image','source':{'type':'file','file_id':'#'}}", "image"},
         {Part, document},
         {Part, "{'type':'document','title':'#','source':{'type':'text','data':'#'}}"},
         {Part, "{'type':'document','source':{'type':'content','content':[{'type':'text','text':'#'},{'type':'image','"
                "source':{'type':'url','url':'#'}}]}}"},
         {Part, "{'type':'document','source':{'type':'url','url':'#'}}", "document"},
         {Part, "{'type':'search_result','source':'#','title':'#','content':[{'type':'text','text':'#'}]}"},
         {Part, "{'type':'container_upload','file_id':'#'}", "container_upload"},
         {ToolOutput, document},
         {ToolOutput, "{'type':'tool_reference','tool_name':'#'}"},
         {ToolOutput, "{'type':'browser_state','tabs':[{'url':'#'}]}"},
         {Reply, "{'type':'server_tool_use','id':'@','name':'web_search','input':{'query':'#'}}"},
         {Reply, "{'type':'web_search_tool_result','content':[{'type':'web_search_result','url':'#','title':'#'}]}"},
         {Reply, "{'type':'compaction','content':'#'}"},
         {Entry, "{'role':'system','content':'#'}"},
         {Tool, "{'name':'#','description':'#','input_schema':{'properties':{'#':{}}}}"},
         {Tool, "{'type':'bash_20990101','name':'#'}"},
         {Tool, "{'type':'web_search_20250305','name':'#'}"},
         {Tool, "{'type':'computer_20251124','name':'#'}", "computer_20251124"},
         {Field, "'inference_geo':'#'", "inference_geo"},
         {Field, "'provider':{'only':['#']}"}},
        {{Part, "{'type':'input_text','text':'#'}"},
         {Part, "{'type':'input_image','image_url':'https://a.example/#'}"},
         {Part, "{'type':'input_image','file_id':'#'}", "input_image"},
         {Part, "{'type':'input_file','filename':'#.pdf','file_data':" + pdf + "}"},
         {Part, "{'type':'input_file','file_url':'#'}", "input_file"},
         {ToolOutput, "{'type':'input_file','file_data':" + pdf + "}"},
         {ToolOutput, "{'type':'encrypted_content','encrypted_content':'#'}"},
         {Reply, "{'type':'output_text','text':'#'}"},
         {Reply, "{'type':'input_image','image_url':'https://a.example/#'}"},
         {Entry, "{'role':'developer','content':[{'type':'input_image','image_url':'https://a.example/#'}]}"},
         {Entry, "{'type':'agent_message','content':[{'type':'encrypted_content','encrypted_content':'#'}]}"},
         {Entry, "{'type':'additional_tools','role':'developer','tools':[{'type':'function','name':'#'}]}"},
         {Entry, "{'type':'function_call_output','output':'#'}"},
         {Entry, "{'type':'shell_call','call_id':'@','action':{'commands':['#']}},{'type':'shell_call_output','call_id'"
                 ":'@','output':[{'stdout':'#','stderr':'#'}]}"},
         {Entry, "{'type':'local_shell_call','call_id':'@','action':{'command':['#']}},{'type':'local_shell_call_"
                 "output','id':'@','output':'#'}"},
         {Entry, "{'type':'tool_search_call','execution':'client','call_id':'@','arguments':{'query':'#'}},{'type':'"
                 "tool_search_output','call_id':'@','tools':[{'type':'function','name':'#','description':'#'}]}"},
         {Entry, "{'type':'web_search_call','action':{'query':'#'}}"},
         {Entry, "{'type':'mcp_call','name':'#','arguments':'#','output':'#'}"},
         {Entry, "{'type':'mcp_approval_response','reason':'#'}", "mcp_approval_response"},
         {Entry, "{'type':'compaction','encrypted_content':'#'}", "compaction"},
         {Entry, "{'type':'telegram','content':[{'type':'input_text','text':'#'}]}"},
         {Tool, "{'type':'namespace','name':'#','tools':[{'type':'function','name':'#','description':'#'}]}"},
         {Tool, "{'type':'shell','environment':{'type':'local','skills':[{'name':'#'}]}}"},
         {Tool, "{'type':'#'}"},
         {Field, "'provider':{'data_collection':'#'}"}},
    }};
    return samples.at(static_cast<std::size_t>(protocol));
}

/// A request put together from samples, and the marks that it holds.
class MarkedRequest {
public:
    explicit MarkedRequest(Protocol protocol) : protocol_(protocol) {}

    void add(const Sample& sample) {
        std::string text = replaced(inPlace(sample), "@", std::format("id{}", marks.size()));
        for (std::size_t at = 0; (at = text.find('#')) != std::string::npos;)
            text.replace(at, 1, marks.emplace_back(std::format("mark{}x", marks.size())));
        if (sample.place == Sample::Place::Field)
            fields_ = ',' + text;
        else
            (sample.place == Sample::Place::Tool ? tools_ : history_).append(",").append(text);
        if (!sample.refusedAs.empty())
            refusable.push_back(sample.refusedAs);
    }

    bool hasField() const { return !fields_.empty(); }

    Request request() const {
        const char* tool = protocol_ == Protocol::Chat       ? "{'function':{'name':'f'}}"
                           : protocol_ == Protocol::Messages ? "{'name':'f'}"
                                                             : "{'type':'function','name':'f'}";
        return decoded(protocol_, std::format("'{}':[{{'role':'user','content':'hi'}}{}],'tools':[{}{}]{}",
                                              protocol_ == Protocol::Responses ? "input" : "messages", history_, tool,
                                              tools_, fields_));
    }

    std::vector<std::string> marks;
    std::vector<std::string> refusable;

private:
    std::string inPlace(const Sample& sample) const {
        constexpr std::array results{
            "{'role':'assistant','tool_calls':[{'id':'@','function':{'name':'f'}}]},{'role':'tool','tool_call_id':'@','"
            "content':[%]}",
            "{'role':'assistant','content':[{'type':'tool_use','id':'@','name':'f'}]},{'role':'user','content':[{'type'"
            ":'tool_result','tool_use_id':'@','content':[%]}]}",
            "{'type':'function_call','call_id':'@','name':'f'},{'type':'function_call_output','call_id':'@','output':[%"
            "]}"};
        switch (sample.place) {
        case Sample::Place::Part: return "{'role':'user','content':[" + sample.json + "]}";
        case Sample::Place::Reply: return "{'role':'assistant','content':[" + sample.json + "]}";
        case Sample::Place::ToolOutput:
            return replaced(results.at(static_cast<std::size_t>(protocol_)), "%", sample.json);
        default: return sample.json;
        }
    }

    Protocol protocol_;
    std::string history_;
    std::string tools_;
    std::string fields_;
};

} // namespace

class CarryingTest : public QObject {
    Q_OBJECT

    static void check(const MarkedRequest& marked, Protocol provider, const char* family) {
        const Request request = marked.request();
        const auto encoded = encodeRequest(request, targetFor(provider, family), {});
        if (!encoded) {
            const auto isNamed = [&](const std::string& name) { return encoded.error().message.contains(name); };
            QVERIFY2(provider != request.origin && encoded.error().status == 400 &&
                         std::ranges::any_of(marked.refusable, isNamed),
                     encoded.error().message.c_str());
            return;
        }
        for (const std::string& mark : marked.marks)
            QVERIFY2(encoded->body.contains(mark), (mark + " is not in " + encoded->body).c_str());
        const auto readAgain = clientCodec(provider).decodeRequest(encoded->body);
        QVERIFY2(readAgain.has_value(), encoded->body.c_str());
    }

private slots:
    void nothingVanishes_data() {
        QTest::addColumn<Protocol>("client");
        QTest::addColumn<Protocol>("provider");
        for (const Protocol client : allProtocols) {
            for (const Protocol provider : allProtocols)
                QTest::newRow(std::format("{} to {}", nameOf(client), nameOf(provider)).c_str()) << client << provider;
        }
    }
    void nothingVanishes() {
        QFETCH(const Protocol, client);
        QFETCH(const Protocol, provider);
        const std::vector<Sample>& samples = samplesOf(client);
        for (const Sample& sample : samples) {
            MarkedRequest alone(client);
            alone.add(sample);
            check(alone, provider, "other");
        }
        for (unsigned seed = 1; seed <= 200 && !QTest::currentTestFailed(); ++seed) {
            std::mt19937 random(seed);
            MarkedRequest mixed(client);
            for (auto count = 2 + random() % 6; count > 0; --count) {
                const Sample& sample = samples[random() % samples.size()];
                if (sample.place != Sample::Place::Field || !mixed.hasField())
                    mixed.add(sample);
            }
            check(mixed, provider, seed % 2 == 0 ? "claude" : "other");
        }
    }
};

FUSION_TEST(CarryingTest)

} // namespace fusion::scripts

#include "carrying_test.moc"
