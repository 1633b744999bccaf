#pragma once

#include "core/chat/error.h"
#include "core/chat/reply.h"
#include "core/chat/request.h"
#include "core/time/clock.h"

#include <functional>
#include <memory>

namespace fusion {

/// What marks a reply as one's own.
struct ReplyLabel {
    std::string id; ///< Unique, of letters, digits and dashes. A codec adds its own prefix.
    WallTime created;
    /// If set, a Responses writer marks its reply as stored, and gives it here before the client has it.
    std::function<void(const json::object& response)> keep;
};

/// Writes one reply to a client. Each streaming function returns whole server-sent events, perhaps none.
/// A stream is begin(), then any write() and keepAlive(), then exactly one finish() or fail().
class ReplyWriter {
public:
    virtual ~ReplyWriter() = default;

    virtual std::string begin() = 0;
    virtual std::string write(const Delta& delta) = 0;
    virtual std::string keepAlive() = 0;
    /// Sends what the deltas did not: tool calls, signatures, the stop reason and the usage.
    virtual std::string finish(const Reply& reply) = 0;
    virtual std::string fail(const Error& error) = 0;

    /// The whole body, for a client that asked for no stream.
    virtual std::string whole(const Reply& reply) = 0;
};

/// The side of a wire format that faces clients. It has no state and does no I/O.
class ClientCodec {
public:
    virtual ~ClientCodec() = default;

    /// An error names the field at fault.
    virtual Result<Request> readRequest(json::object body) const = 0;
    Result<Request> decodeRequest(std::string_view body) const;
    /// The writer copies what it needs from the request.
    virtual std::unique_ptr<ReplyWriter> replyWriter(const Request& request, const ReplyLabel& label) const = 0;
    virtual std::string encodeError(const Error& error) const = 0;
};

const ClientCodec& clientCodec(Protocol protocol);

Result<json::object> parseRequest(std::string_view body);

} // namespace fusion
