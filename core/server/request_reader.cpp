#include "core/server/request_reader.h"

#include "core/text/text.h"

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

namespace fusion {
namespace {

namespace http = boost::beast::http;

Error bodyTooLarge(std::int64_t maxBytes) {
    return refusal(
        413, Text::tr("The request is larger than %1 MB. Send less, or raise server.max_body_mb.").arg(maxBytes >> 20));
}

Error headTooLarge() {
    return refusal(431, Text::tr("The request's headers are larger than 64 KB."));
}

Error malformed(const boost::system::error_code& failure) {
    if (failure == http::error::header_limit)
        return headTooLarge();
    return refusal(400, Text::tr("The request is not valid HTTP: %1.").arg(failure.message()));
}

bool hasBareLineFeed(std::string_view bytes) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    return line.size() < bytes.size() && line.contains(" HTTP/") && !line.ends_with('\r');
}

} // namespace

class RequestReader::Parser : public http::request_parser<http::string_body> {
public:
    /// Running out of bytes is no failure.
    boost::system::error_code take(std::string_view& bytes) {
        boost::system::error_code failure;
        bytes.remove_prefix(put(boost::asio::buffer(bytes), failure));
        return failure == http::error::need_more ? boost::system::error_code() : failure;
    }
};

RequestReader::RequestReader() : parser_(std::make_unique<Parser>()) {
    parser_->header_limit(maxHeadBytes);
    // A stranger is refused before the size is looked at.
    parser_->body_limit(boost::none);
}

RequestReader::~RequestReader() = default;

Result<bool> RequestReader::readHead(std::string_view& bytes) {
    if (hasBareLineFeed(bytes))
        return std::unexpected(refusal(400, Text::tr("The lines of an HTTP request must end with CR LF.")));
    if (const auto failure = parser_->take(bytes))
        return std::unexpected(malformed(failure));
    if (!parser_->is_header_done())
        return false;
    // Its body would be taken for the next request.
    if (!parser_->chunked() && parser_->get().count(http::field::transfer_encoding) > 0)
        return std::unexpected(malformed(http::error::bad_transfer_encoding));
    return true;
}

Result<bool> RequestReader::readBody(std::string_view& bytes, std::int64_t maxBytes) {
    if (std::cmp_greater(parser_->content_length().value_or(0), maxBytes))
        return std::unexpected(bodyTooLarge(maxBytes));
    for (std::size_t before = 0; !parser_->is_done() && !bytes.empty() && bytes.size() != before;) {
        before = bytes.size();
        parser_->body_limit(std::max<std::int64_t>(maxBytes - std::ssize(parser_->get().body()), 0));
        if (const auto failure = parser_->take(bytes))
            return std::unexpected(failure == http::error::body_limit ? bodyTooLarge(maxBytes) : malformed(failure));
    }
    // Only the line before a chunk, or a trailer, waits for its end.
    if (!parser_->is_done() && bytes.size() > maxHeadBytes)
        return std::unexpected(headTooLarge());
    return parser_->is_done();
}

RequestHead RequestReader::head() const {
    const http::request_header<>& parsed = parser_->get();
    RequestHead head{.method = parsed.method_string(),
                     .readsChunks = parsed.version() > 10,
                     .keepsAlive = parsed.version() > 10 && parser_->is_header_done() && parser_->keep_alive()};
    head.setTarget(parsed.target());
    for (const auto& field : parsed)
        head.addHeader(field.name_string(), field.value());
    return head;
}

bool RequestReader::hasLargeBody() const {
    return parser_->chunked() || parser_->content_length().value_or(0) > maxHeadBytes;
}

std::string RequestReader::takeBody() {
    return std::move(parser_->get().body());
}

Error refusal(int status, std::string message) {
    return {.kind = ErrorKind::InvalidRequest, .status = status, .message = std::move(message)};
}

} // namespace fusion
