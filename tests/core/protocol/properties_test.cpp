#include "tests/core/protocol/provider_replies.h"
#include "tests/core/protocol/wire_scripts.h"
#include "tests/runner/test_runner.h"
#include "tests/support/deltas.h"

#include <QTest>

#include <random>

namespace fusion::scripts {

namespace {

std::mt19937 dice;

/// Checks a property under fixed seeds, so that a failure repeats.
void forEachSeed(void (*check)()) {
    for (int seed = 1; seed <= 300; ++seed) {
        dice.seed(seed);
        check();
        if (QTest::currentTestFailed())
            return qInfo("The seed was %d", seed);
    }
}

int below(int count) {
    return static_cast<int>(dice() % count);
}

std::string anyFamily() {
    return std::array{"claude", "gemini", "other"}.at(below(3));
}

Protocol anyProtocol() {
    return allProtocols.at(below(allProtocols.size()));
}

std::string anyText() {
    constexpr std::array pieces{"a", " ", "测", "😀", "\n\n", "\r", "\"", "\\", "data: ", "</think>", "{}", "\x01"};
    std::string text = "x";
    for (int count = below(6); count > 0; --count)
        text += pieces.at(below(pieces.size()));
    return text;
}

void addRound(std::vector<Message>& messages) {
    messages.push_back(textMessage(Speaker::User, anyText()));
    if (below(3) == 0)
        messages.back().parts.push_back({below(2) ? ImagePart{.url = "https://a.example/i"}
                                                  : ImagePart{.mediaType = "image/png", .base64 = "QUJD"}});
    Message reply = textMessage(Speaker::Assistant, anyText());
    Message results;
    for (int count = below(3); count > 0; --count) {
        const std::string id = std::format("c{}_{}", messages.size(), count);
        reply.parts.push_back({ToolCall{
            .id = id, .name = "f", .arguments = writeJson(json::object{{"why", anyText()}, {"answer", 0.7}})}});
        results.parts.push_back({ToolResult{id, {{TextPart{anyText()}}}}});
    }
    messages.push_back(std::move(reply));
    if (!results.parts.empty())
        messages.push_back(std::move(results));
}

Request anyConversation() {
    Request request{
        .origin = anyProtocol(), .model = "model", .maxTokens = 16 + below(1000), .temperature = 0.7, .stream = true};
    request.messages.push_back(textMessage(Speaker::System, anyText()));
    for (int count = 1 + below(4); count > 0; --count)
        addRound(request.messages);
    const json::value schema = parsed("{'type':'object','properties':{'why':{},'answer':{}}}");
    request.tools.push_back({.name = "f", .description = anyText(), .schema = schema});
    request.toolChoice.mode = static_cast<ToolChoice::Mode>(below(4));
    if (request.toolChoice.mode == ToolChoice::Mode::Named)
        request.toolChoice = {ToolChoice::Mode::Named, "f", false};
    if (below(2))
        request.format = {.kind = OutputFormat::Kind::JsonSchema, .schema = schema};
    return request;
}

std::string essenceOf(const Request& request) {
    std::string text = std::format("{} {} {} {} ", *request.maxTokens, *request.temperature, request.stream,
                                   writeJson(request.format.schema));
    for (const Message& message : request.messages)
        text += std::format("{}: {}", static_cast<int>(message.speaker), outline(message.parts));
    for (const Tool& tool : request.tools)
        text += tool.name + tool.description + writeJson(tool.schema);
    return text;
}

std::string historySent(const Request& request, const Target& target) {
    const QString messages = QString::fromStdString(
        at(sent(request, target), target.protocol == Protocol::Responses ? "/input" : "/messages"));
    return messages.chopped(1).remove(",'cache_control':{'type':'ephemeral'}").toStdString();
}

/// Puts a value of any type at one place in the tree.
void damage(json::value& value) {
    if (value.is_object() && !value.get_object().empty() && below(8) > 0)
        return damage(value.get_object().begin()[below(value.get_object().size())].value());
    if (value.is_array() && !value.get_array().empty() && below(8) > 0)
        return damage(value.get_array()[below(value.get_array().size())]);
    const json::array others =
        parsed("[null,true,-1,1e300,9223372036854775807,'','text',[],[[]],[{}],{},{'type':7}]").as_array();
    value = others[below(others.size())];
}

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void anyChunkingGivesTheSameResult() {
        forEachSeed([] {
            const Target target = targetFor(anyProtocol());
            const std::string bytes = providerReply(target.protocol, below(2));
            std::vector<std::size_t> sizes(1 + below(8));
            std::ranges::generate(sizes, [] { return 1 + below(200); });
            const auto whole = read(bytes, target);
            const auto pieces = read(bytes, target, greeting(), sizes);
            QVERIFY(whole.reply.has_value() && pieces.reply == whole.reply);
            QVERIFY(withTextJoined(pieces.deltas) == withTextJoined(whole.deltas));
        });
    }

    void thinkTagsAreFoundHoweverTheTextIsCut() {
        forEachSeed([] {
            const std::string answer = anyText();
            const QString text = QString::fromStdString("\n<think>a</thin k></think>\n" + answer);
            const auto characters = text.toUcs4();
            std::string stream;
            for (qsizetype start = 0, size = 0; start < characters.size(); start += size) {
                size = std::min<qsizetype>(1 + below(9), characters.size() - start);
                const std::u32string piece(characters.begin() + start, characters.begin() + start + size);
                stream += delta("'content':" + writeJson(json::value(QString::fromStdU32String(piece).toStdString())));
            }
            QVERIFY(outline(read(stream + finish("stop")).reply) ==
                    "reasoning(a</thin k>) text(" + answer + ") end_turn");
        });
    }

    void encodingThenDecodingKeepsAConversation() {
        forEachSeed([] {
            const Request request = anyConversation();
            for (const Protocol protocol : allProtocols) {
                const Request back =
                    clientCodec(protocol).decodeRequest(encodeRequest(request, targetFor(protocol), {})->body).value();
                QCOMPARE(essenceOf(back), essenceOf(request));
                QVERIFY(back.toolChoice == request.toolChoice);
            }
        });
    }

    void aGrowingHistoryKeepsItsStart() {
        forEachSeed([] {
            Request request = anyConversation();
            const Target target = targetFor(anyProtocol(), anyFamily());
            request.messages.push_back(textMessage(below(2) ? Speaker::User : Speaker::System, anyText()));
            const std::string before = historySent(request, target);
            addRound(request.messages);
            QVERIFY(historySent(request, target).starts_with(before));
        });
    }

    void aDamagedRequestIsRefusedOrSentAsJson() {
        forEachSeed([] {
            const Protocol protocol = anyProtocol();
            json::value body = sent(anyConversation(), targetFor(protocol));
            damage(body);
            const auto request = clientCodec(protocol).decodeRequest(writeJson(body));
            QVERIFY(request.has_value() || request.error().status == 400);
            if (!request)
                return;
            const auto encoded = encodeRequest(*request, targetFor(anyProtocol(), anyFamily()), {});
            QVERIFY(encoded ? parseJson(encoded->body).has_value() : encoded.error().status == 400);
        });
    }

    void deltasAddUpToEvenADamagedReply() {
        forEachSeed([] {
            const Protocol protocol = anyProtocol();
            json::array events = eventsOf(providerReply(protocol, true));
            damage(events[below(events.size())]);
            std::string stream;
            for (const json::value& each : events)
                stream += "data: " + writeJson(each) + "\n\n";
            const auto reading = read(stream, targetFor(protocol));
            std::string text;
            for (const Delta& piece : reading.deltas)
                text += piece.kind == Delta::Kind::Text ? piece.text : "";
            QVERIFY(!reading.reply || textOf(reading.reply->parts, "") == text);
            QVERIFY(!eventsOf(written({.origin = anyProtocol(), .stream = true}, reading)).empty());
        });
    }
};

FUSION_TEST(PropertiesTest)

} // namespace fusion::scripts

#include "properties_test.moc"
