#pragma once

#include "core/chat/error.h"
#include "core/chat/reply.h"
#include "core/chat/request.h"
#include "core/protocol/dialect.h"
#include "core/time/clock.h"

#include <memory>

// The side of the wire formats that faces providers, with no I/O and no clock. One attempt is:
// encodeRequest() and send it; on 2xx feed a replyReader(), else classifyFailure(); and after an error,
// try again if learnFromRefusal() gives a dialect. Errors quote the provider: the caller removes secrets.
namespace fusion {

/// The model that a request is fitted to.
struct Target {
    Protocol protocol = Protocol::Chat;
    std::string id;   ///< As the provider knows it.
    std::string name; ///< provider/id: the issuer of its reasoning and tool calls.
    std::string family;
    std::optional<std::int64_t> contextWindow;
    std::optional<std::int64_t> maxOutput;
    bool vision = true; ///< If not, a note stands in for each image.
    bool stream = true;
    std::string url;          ///< The endpoint, which errors name.
    bool cutsPrompts = false; ///< It is known to drop what does not fit, so less evidence of that will do.
    json::object extraBody;   ///< The user's merge patch for every request.
};

/// What follows a base URL that ends in its version: "/chat/completions", "/messages" or "/responses".
std::string_view endpointPath(Protocol protocol);

/// The key, if any, and the protocol's version, as every call needs them, that for the model list too.
Headers providerHeaders(Protocol protocol, std::string_view apiKey);

struct EncodedRequest {
    Headers headers; ///< To send besides providerHeaders(): the content type, and the client's that apply.
    std::string body;

    bool operator==(const EncodedRequest&) const = default;
};

/// The same arguments give the same bytes. An error means that this model cannot serve the request.
Result<EncodedRequest> encodeRequest(const Request& request, const Target& target, const Dialect& dialect);

/// Reads the body of one 2xx reply: events or plain JSON, whichever was asked for and however labelled.
class ReplyReader {
public:
    virtual ~ReplyReader() = default;

    /// Takes the next bytes, cut anywhere.
    virtual std::vector<Delta> read(std::string_view bytes) = 0;
    /// The final event or an error has come, so more bytes would change nothing.
    virtual bool done() const = 0;

    struct Ending {
        std::vector<Delta> deltas; ///< Those that had to wait for the end, such as all of a plain reply's.
        Result<Reply> reply;       ///< With usage, estimated and marked if the provider reported none.
    };
    /// Called once, when the body has ended. A stream that was cut short is an error.
    virtual Ending finish() = 0;

    /// What has been used so far, for the record of an attempt that failed or was cancelled.
    virtual Usage usage() const = 0;
};

/// The ids of the reply's tool calls are made from `unique`: letters and digits, such as randomHex(16).
std::unique_ptr<ReplyReader> replyReader(std::shared_ptr<const Request> request, Target target, std::string unique);

/// A reply whose status is not 2xx.
struct HttpFailure {
    int status = 0;
    Headers headers;
    std::string_view body;
    WallTime now; ///< For a Retry-After that is a date.
};

/// The error is `retryable` if waiting may help. An overflow is in the words that clients recognise.
Error classifyFailure(const HttpFailure& failure, const Request& request, const Target& target);

/// The dialect to try next, if the error, from classifyFailure() or a reader, names something that this
/// request holds and that can be adjusted. Remember its lasting() part for the model.
std::optional<Dialect> learnFromRefusal(const Error& error, const Request& request, const Target& target,
                                        const Dialect& dialect);

/// For the run: where a request in this dialect promises less than the client asked for.
std::vector<std::string> warningsOf(const Dialect& dialect, const Request& request, const Target& target);

} // namespace fusion
