#include "core/server/chat_reply.h"

#include "core/fusion/pipeline.h"
#include "core/fusion/turn/compaction_cue.h"
#include "core/server/http_response.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

/// A stream's status is held back this long, so that a quick failure keeps a real one.
constexpr std::chrono::seconds statusHoldTime{45};
constexpr std::chrono::seconds keepAliveInterval{10};

/// Codex hides the message of a 429, and opencode retries one whatever its headers say.
bool misreads429(const Headers& headers) {
    const auto agent = headers.find("user-agent");
    return headers.contains("x-codex-turn-metadata") ||
           (agent != headers.end() && (agent->second.starts_with("codex") || agent->second.starts_with("opencode")));
}

/// opencode also retries an error that has such a status anywhere in its words, as "$500.00" does. An invisible
/// word joiner parts the digits.
Error withoutStatusNumbers(Error error) {
    static const QRegularExpression status("(?<=4)(?=29)|(?<=5)(?=0[0234]|24)");
    error.message = toQString(error.message).replace(status, QString(QChar(0x2060))).toStdString();
    return error;
}

} // namespace

void tieToClient(Pipeline& pipeline, HttpResponse& reply) {
    reply.setHeader("x-fusion-run-id", pipeline.runId());
    QObject::connect(&reply, &HttpResponse::abandoned, &pipeline,
                     [&pipeline](const Error& reason) { pipeline.cancel(reason); });
}

ChatReply::Form ChatReply::formFor(const Request& request) {
    if (!request.stream)
        return {};
    return {true, takesCompactionCue(request), misreads429(request.headers)};
}

ChatReply::ChatReply(HttpResponse& reply, Pipeline& pipeline, std::unique_ptr<ReplyWriter> writer, Form form,
                     Clock& clock)
    : QObject(&reply), reply_(reply), pipeline_(&pipeline), writer_(std::move(writer)), form_(form), clock_(clock) {
    tieToClient(pipeline, reply);
    connect(&pipeline, &Pipeline::finished, this, &ChatReply::finish);
    if (!form.stream)
        return;
    connect(&pipeline, &Pipeline::delta, this, [this](const Delta& delta) {
        beginStream();
        reply_.write(writer_->write(delta));
        // A token leaves at once, but those of a burst share a packet.
        if (const SteadyTime now = clock_.steadyNow(); std::exchange(flushedAt_, now) != now)
            reply_.flush();
    });
    nextKeepAlive_ = clock.after(statusHoldTime, [this] { keepAlive(); });
}

void ChatReply::beginStream() {
    if (reply_.isStreaming())
        return;
    nameRoute();
    reply_.beginStream("text/event-stream");
    reply_.write(writer_->begin());
    nextKeepAlive_ = clock_.after(keepAliveInterval, [this] { keepAlive(); });
}

void ChatReply::keepAlive() {
    beginStream();
    reply_.write(writer_->keepAlive());
    nextKeepAlive_ = clock_.after(keepAliveInterval, [this] { keepAlive(); });
}

void ChatReply::finish(const Result<Reply>& result) {
    if (!result && result.error().kind == ErrorKind::ContextOverflow && form_.takesCompactionCue) {
        const Reply cue = compactionCue(result.error());
        beginStream();
        reply_.write(writer_->write({.text = textOf(cue.parts)}));
        return finish(cue);
    }
    if (!result && result.error().kind == ErrorKind::LimitReached && form_.misreads429) {
        beginStream();
        nextKeepAlive_.reset();
        return reply_.endStream(writer_->fail(withoutStatusNumbers(result.error())));
    }
    nameRoute();
    if (result && form_.stream)
        beginStream();
    nextKeepAlive_.reset();
    if (reply_.isStreaming())
        reply_.endStream(result ? writer_->finish(*result) : writer_->fail(result.error()));
    else if (result)
        reply_.send(200, writer_->whole(*result));
    else
        reply_.fail(result.error());
}

void ChatReply::nameRoute() {
    if (pipeline_ && !pipeline_->route().empty())
        reply_.setHeader("x-fusion-route", pipeline_->route());
    if (pipeline_ && pipeline_->agreement())
        reply_.setHeader("x-fusion-agreement", pipeline_->agreement()->text());
}

} // namespace fusion
