#include "core/protocol/wire_format.h"

#include "core/protocol/chat_completions/chat_completions.h"
#include "core/protocol/fitting/fitting.h"
#include "core/protocol/messages/messages.h"
#include "core/protocol/openai_shapes.h"
#include "core/protocol/responses/responses.h"

namespace fusion {
namespace {

class FormatCodec final : public ClientCodec {
public:
    explicit FormatCodec(Protocol protocol) : protocol_(protocol) {}

    Result<Request> decodeRequest(std::string_view body) const override {
        return Fields::decode(body, protocol_, wireFormat(protocol_).readRequest);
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
