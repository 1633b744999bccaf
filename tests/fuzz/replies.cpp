#include "core/protocol/client_codec.h"
#include "core/protocol/sse.h"
#include "tests/fuzz/fuzzing.h"
#include "tests/support/deltas.h"

namespace fusion {
namespace {

Request askingRequest() {
    return {.model = "m",
            .messages = {textMessage(Speaker::User, "hi")},
            .tools = {{.name = "f"},
                      {.kind = Tool::Kind::Custom, .name = "p", .toolNamespace = "n"},
                      {.kind = Tool::Kind::ServerSide,
                       .name = "apply_patch",
                       .extras = {Protocol::Responses, {{"type", "apply_patch"}}}}},
            .maxTokens = 64000,
            .temperature = 0.3,
            .stop = {"END"},
            .extras = {Protocol::Messages, {{"thinking", json::object{{"type", "adaptive"}}}}}};
}

ReplyReader::Ending readReply(const std::vector<std::string_view>& pieces, const Target& target) {
    const auto reader = replyReader(std::make_shared<Request>(askingRequest()), target, "u");
    std::vector<Delta> deltas;
    for (const std::string_view piece : pieces)
        std::ranges::move(reader->read(piece), std::back_inserter(deltas));
    ReplyReader::Ending ending = reader->finish();
    ending.deltas.insert(ending.deltas.begin(), deltas.begin(), deltas.end());
    return ending;
}

void passOn(const ReplyReader::Ending& reading, Protocol protocol) {
    const ClientCodec& codec = clientCodec(protocol);
    const auto writer = codec.replyWriter(askingRequest(), {});
    std::string stream = writer->begin();
    for (const Delta& delta : reading.deltas)
        stream += writer->write(delta);
    stream += reading.reply ? writer->finish(*reading.reply) : writer->fail(reading.reply.error());
    for (const SseEvent& event : SseParser().read(stream))
        require(event.data == "[DONE]" || parseJson(event.data));
    if (!reading.reply)
        return;
    require(parseJson(codec.replyWriter(askingRequest(), {})->whole(*reading.reply)).has_value());
    Request next = askingRequest();
    next.messages.push_back({Speaker::Assistant, reading.reply->parts});
    const auto encoded = encodeRequest(next, {.protocol = protocol, .name = "p/m"}, {});
    require(encoded ? parseJson(encoded->body).has_value() : encoded.error().status == 400);
}

void readAsFailure(std::string_view body, const Target& target) {
    const Error error = classifyFailure({.status = 400, .body = body}, askingRequest(), target);
    require(parseJson(clientCodec(target.protocol).encodeError(error)).has_value());
    require(learnFromRefusal(error, askingRequest(), target, {}) != Dialect());
}

/// Any JSON may be a schema that a provider refuses.
void fitAsSchema(std::string_view input) {
    Request request = askingRequest();
    request.tools.front().schema = parseJson(input).value_or(nullptr);
    request.format = {.kind = OutputFormat::Kind::JsonSchema, .schema = json::value(request.tools.front().schema)};
    const Dialect dialect{
        .adjustments = {Adjustment::StrictSchemas, Adjustment::ObjectSchemas, Adjustment::PlainPatterns},
        .keywords = {"oneOf", "format"}};
    require(encodeRequest(request, {}, dialect).has_value());
}

} // namespace

/// A provider's bytes read the same in any chunking, and whatever they hold reaches every client as JSON.
void fuzz(std::string_view input) {
    for (const Protocol provider : fuzzedProtocols) {
        const Target target{.protocol = provider, .name = "p/m"};
        const auto whole = readReply({input}, target);
        const auto pieces = readReply(cutAnywhere(input), target);
        require(whole.reply == pieces.reply && withTextJoined(whole.deltas) == withTextJoined(pieces.deltas));
        std::string text;
        for (const Delta& delta : whole.deltas)
            text += delta.kind == Delta::Kind::Text ? delta.text : "";
        // Thoughts with no opening tag leave the text only once it is whole.
        const std::string answer = whole.reply ? textOf(whole.reply->parts, "") : text;
        require(text.contains("</think>") ? text.ends_with(answer) : text == answer);
        for (const Protocol client : fuzzedProtocols)
            passOn(whole, client);
    }
    readAsFailure(input, {});
    fitAsSchema(input);
}

} // namespace fusion
