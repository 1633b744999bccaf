#include "core/protocol/wire_format.h"

#include "core/protocol/chat_completions/chat_completions.h"
#include "core/protocol/fitting/fitting.h"
#include "core/protocol/messages/messages.h"
#include "core/protocol/openai_shapes.h"
#include "core/protocol/responses/responses.h"
#include "core/protocol/sse.h"

namespace fusion {
namespace {

class FormatCodec final : public ClientCodec {
public:
    explicit FormatCodec(Protocol protocol) : protocol_(protocol) {}

    Result<Request> readRequest(json::object body) const override {
        return Fields::decode(std::move(body), protocol_, wireFormat(protocol_).readRequest);
    }
    std::unique_ptr<ReplyWriter> replyWriter(const Request& request, const ReplyLabel& label) const override {
        return wireFormat(protocol_).replyWriter(request, label);
    }
    std::string encodeError(const Error& error) const override {
        return writeJson(wireFormat(protocol_).errorBody(error));
    }

private:
    Protocol protocol_;
};

} // namespace

Result<json::object> parseRequest(std::string_view body) {
    auto parsed = parseJson(withoutByteOrderMark(body));
    if (!parsed)
        return std::unexpected(invalidRequest(Text::tr("The request is not valid JSON: %1.").arg(parsed.error())));
    if (!parsed->is_object())
        return std::unexpected(invalidRequest(Text::tr("The request must be a JSON object.")));
    return std::move(parsed->get_object());
}

Result<Request> ClientCodec::decodeRequest(std::string_view body) const {
    return parseRequest(body).and_then([this](json::object&& parsed) { return readRequest(std::move(parsed)); });
}

const WireFormat& wireFormat(Protocol protocol) {
    static constexpr auto formats = std::to_array<WireFormat>({
        {"/chat/completions", readChatRequest, chatReplyWriter, openAiErrorBody, chatRequestBody, chatReplyDecoder},
        {"/messages", readMessagesRequest, messagesReplyWriter, messagesErrorBody, messagesRequestBody,
         messagesReplyDecoder},
        {"/responses", readResponsesRequest, responsesReplyWriter, openAiErrorBody, responsesRequestBody,
         responsesReplyDecoder},
    });
    static_assert(formats.size() == enumNames(Protocol{}).size());
    return formats[static_cast<std::size_t>(protocol)];
}

const ClientCodec& clientCodec(Protocol protocol) {
    static const std::array codecs{FormatCodec(Protocol::Chat), FormatCodec(Protocol::Messages),
                                   FormatCodec(Protocol::Responses)};
    static_assert(std::tuple_size_v<decltype(codecs)> == enumNames(Protocol{}).size());
    return codecs.at(static_cast<std::size_t>(protocol));
}

} // namespace fusion
