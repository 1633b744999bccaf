#include "core/upstream/calls/exchange.h"

#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/http/download.h"
#include "core/upstream/http/transport.h"

namespace fusion {
namespace {

/// Enough for any error. A failure that sends more is judged by this much.
constexpr std::size_t failureBodyLimit = 256 << 10;

} // namespace

Exchange::Exchange(Upstream& upstream, Call call, HttpRequest request)
    : upstream_(upstream), call_(std::move(call)), number_(upstream.nextAttemptNumber()),
      start_(upstream.clock().steadyNow()), reader_(replyReader(call_.request, call_.target, randomHex(16))),
      transfer_(std::make_unique<Transfer>(upstream.transport(), std::move(request))),
      silence_(upstream.clock(), [this] { giveUp(); }),
      silenceLimit_(call_.provider.firstTokenTimeout.value_or(call_.options.silenceTimeout)), lastOutput_(start_),
      lastBytes_(start_) {
    connect(transfer_.get(), &Transfer::received, this, &Exchange::read);
    connect(transfer_.get(), &Transfer::ended, this, &Exchange::transferEnded);
    awaitBytes();
    emit upstream_.attemptStarted(number_, call_.model, call_.options.purpose);
}

Exchange::~Exchange() {
    if (!closed_)
        cancel();
}

Attempt Exchange::cancel() {
    return close(Outcome::Cancelled, std::nullopt, usageSoFar());
}

void Exchange::read(std::string_view bytes) {
    if (!transfer_->statusIsSuccess()) {
        failureBody_ += bytes;
        if (failureBody_.size() > failureBodyLimit)
            transferEnded({});
        return;
    }
    const std::vector<Delta> deltas = reader_->read(bytes);
    if (deltas.empty() && !reader_->done()) {
        lastBytes_ = upstream_.clock().steadyNow();
        awaitBytes();
        emit keptAlive();
    } else if (pass(deltas) && reader_->done()) {
        finishReading({});
    }
}

void Exchange::transferEnded(const Result<void>& outcome) {
    metStaleConnection_ = transfer_->metStaleConnection();
    if (transfer_->statusIsSuccess())
        return finishReading(outcome);
    // A status says more than the broken connection or the silence that followed it.
    const bool statusTells = transfer_->status() >= 400 && !outcome && outcome.error().retryable;
    if (!outcome && !statusTells)
        return end(std::unexpected(outcome.error()));
    // Secrets go before the codec shortens the text, which could leave half of one.
    const std::string body = upstream_.redactorFor(call_.provider).mask(std::move(failureBody_));
    end(std::unexpected(classifyFailure({transfer_->status(), transfer_->headers(), body, upstream_.clock().now()},
                                        *call_.request, call_.target)));
}

void Exchange::finishReading(const Result<void>& outcome) {
    ReplyReader::Ending ending = reader_->finish();
    // A reply that was whole before its connection broke is good.
    if (!outcome && (!ending.reply || !outcome.error().retryable))
        return end(std::unexpected(outcome.error()));
    if (pass(ending.deltas))
        end(std::move(ending.reply));
}

bool Exchange::pass(const std::vector<Delta>& deltas) {
    if (deltas.empty())
        return true;
    lastOutput_ = lastBytes_ = upstream_.clock().steadyNow();
    firstToken_ = firstToken_.value_or(lastOutput_ - start_);
    silenceLimit_ = call_.options.silenceTimeout;
    awaitBytes();
    const QPointer<Exchange> alive(this);
    return std::ranges::all_of(deltas, [&](const Delta& piece) {
        emit delta(piece);
        return alive && !closed_;
    });
}

/// Any bytes end a silence, since a model that hides its thinking sends only keep-alives. But so does a relay for as
/// long as its own upstream hangs, so the time without output has a limit too.
void Exchange::awaitBytes() {
    if (silenceLimit_ > Milliseconds::zero())
        silence_.restart(std::min(silenceLimit_, thinkingLimit() - (lastBytes_ - lastOutput_)));
    else
        silence_.setPaused(true);
}

Milliseconds Exchange::thinkingLimit() const {
    return std::max(call_.options.thinkingTimeout.value_or(Milliseconds::max()), silenceLimit_);
}

void Exchange::giveUp() {
    const auto inSeconds = [](Milliseconds time) { return std::chrono::duration<double>(time).count(); };
    Error error = noAnswerError(*transfer_, silenceLimit_);
    if (thinkingLimit() - (lastBytes_ - lastOutput_) < silenceLimit_) {
        error.message = Text::tr("%1 kept the connection alive for %2 s and wrote nothing.")
                            .arg(transfer_->destination(), inSeconds(thinkingLimit()));
        // A second try would think, and be billed, as long again.
        error.retryable = false;
    } else if (firstToken_) {
        error.message = Text::tr("%1 fell silent for %2 s in the middle of its reply.")
                            .arg(transfer_->destination(), inSeconds(silenceLimit_));
    }
    transferEnded(std::unexpected(std::move(error)));
}

void Exchange::end(Result<Reply> result) {
    if (result && reader_->done())
        upstream_.transport().retire(std::move(transfer_));
    if (!result)
        result.error().message = upstream_.redactorFor(call_.provider).mask(std::move(result.error().message));
    const bool resent = !result && !firstToken_ && call_.resends(result.error());
    if (resent)
        result.error().retryable = true;
    const QPointer<Exchange> alive(this);
    const Attempt attempt = result ? close(Outcome::Succeeded, std::nullopt, result->usage)
                                   : close(Outcome::Failed, result.error(), usageSoFar(result.error()), resent);
    if (alive)
        emit ended(attempt, result, resent);
}

Attempt Exchange::close(Outcome outcome, std::optional<Error> error, const Usage& usage, bool resent) {
    closed_ = true;
    transfer_.reset();
    silence_.setPaused(true);
    Attempt attempt{.model = call_.model.name,
                    .outcome = outcome,
                    .error = std::move(error),
                    .duration = upstream_.clock().steadyNow() - start_,
                    .firstToken = firstToken_,
                    .usage = usage,
                    .key = call_.key};
    call_.admission.settle(attempt, call_.model.price);
    emit upstream_.attemptEnded(number_, ModelInfo(call_.model), attempt, resent);
    return attempt;
}

/// A provider bills the input of a call that it has taken, even if no token comes back.
Usage Exchange::usageSoFar(const std::optional<Error>& error) const {
    // Some providers send their 401 or 429 inside a 200.
    const bool turnedDown = error && error->status / 100 == 4;
    return firstToken_ || (transfer_->mayBeBilled() && !turnedDown) ? reader_->usage() : Usage{};
}

} // namespace fusion
