#include "core/protocol/reading/failures.h"
#include "core/protocol/reading/reply_assembler.h"
#include "core/protocol/sse.h"
#include "core/protocol/wire_format.h"
#include "core/text/strings.h"

namespace fusion {
namespace {

/// Providers keep a slow plain reply alive with blank lines or with the comments of a stream.
std::string_view withoutKeepAlives(std::string_view body) {
    body = trimmed(withoutByteOrderMark(body));
    while (body.starts_with(':'))
        body = trimmed(body.substr(std::min(body.find('\n'), body.size())));
    return body;
}

/// Finds out from the bytes whether they are events or one body, and hands either to the protocol's decoder.
class AnyFormReader final : public ReplyReader {
public:
    AnyFormReader(std::shared_ptr<const Request> request, Target target, std::string unique)
        : request_(std::move(request)), target_(std::move(target)), unique_(std::move(unique)),
          reply_(*request_, target_), decoder_(wireFormat(target_.protocol).replyDecoder(reply_)) {}

    std::vector<Delta> read(std::string_view bytes) override {
        for (const SseEvent& event : events_.read(bytes)) {
            if (!readEvent(event))
                error_ = notAnApiReply(event.data, target_);
        }
        if (!streamed_)
            body_ += bytes;
        return reply_.takeDeltas();
    }

    bool done() const override { return reply_.ended() || error_; }

    Ending finish() override {
        // The last event may lack its blank line. If it lacks more, the stream was cut.
        for (const SseEvent& event : events_.read("\n\n"))
            readEvent(event);
        if (!streamed_)
            readBody(withoutKeepAlives(body_));
        if (!error_ && !reply_.whole())
            error_ = cutShort(target_);
        if (error_)
            return {reply_.takeDeltas(), std::unexpected(*error_)};
        Reply reply = reply_.finish(unique_);
        finalUsage_ = reply.usage;
        return {reply_.takeDeltas(), std::move(reply)};
    }

    Usage usage() const override { return finalUsage_ ? *finalUsage_ : reply_.usage(); }

private:
    /// False if the event is broken JSON, and so a part of the reply is lost.
    bool readEvent(const SseEvent& event) {
        streamed_ = true;
        if (done())
            return true;
        const std::string_view data = trimmed(event.data);
        if (data == "[DONE]") {
            reply_.end();
            return true;
        }
        std::array<unsigned char, 4096> buffer;
        json::monotonic_resource memory(buffer.data(), buffer.size());
        const auto parsed = parseJson(data, &memory);
        if (event.name == "error" || (parsed && reportsFailure(*parsed))) {
            error_ = reportedFailure(parsed.value_or(json::value(data)), *request_, target_);
        } else if (parsed) {
            const std::string_view type = stringAt(*parsed, "type");
            decoder_->readEvent(type.empty() ? event.name : type, *parsed);
            noteFailure();
        }
        return parsed || error_ || !data.starts_with('{');
    }

    void readBody(std::string_view body) {
        if (body.empty())
            return;
        const auto parsed = parseJson(body);
        if (parsed && reportsFailure(*parsed))
            error_ = reportedFailure(*parsed, *request_, target_);
        else if (parsed && decoder_->readBody(*parsed))
            reply_.end();
        else if (parsed && isProbe() && (member(*parsed, "usage").is_object() || member(*parsed, "choices").is_array()))
            reply_.stop(StopReason::Length);
        else
            error_ = notAnApiReply(body, target_);
        noteFailure();
    }

    /// With next to no room for output, some providers return no choice at all.
    bool isProbe() const {
        constexpr std::int64_t mostProbeTokens = 16;
        return request_->maxTokens && *request_->maxTokens <= mostProbeTokens;
    }

    void noteFailure() {
        if (!reply_.failure().is_null())
            error_ = reportedFailure(reply_.failure(), *request_, target_);
    }

    std::shared_ptr<const Request> request_;
    Target target_;
    std::string unique_;
    ReplyAssembler reply_;
    std::unique_ptr<ReplyDecoder> decoder_;
    SseParser events_;
    std::string body_;
    bool streamed_ = false;
    std::optional<Error> error_;
    std::optional<Usage> finalUsage_;
};

} // namespace

std::unique_ptr<ReplyReader> replyReader(std::shared_ptr<const Request> request, Target target, std::string unique) {
    return std::make_unique<AnyFormReader>(std::move(request), std::move(target), std::move(unique));
}

} // namespace fusion
