#include "core/fusion/panel/worker.h"

#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

std::optional<Error> emptyAnswerFault(const Reply& reply) {
    if (reply.stopReason == StopReason::Refusal)
        return Error{.kind = ErrorKind::Refusal, .message = Text::tr("The model refused to answer.")};
    if (!isEmpty(reply))
        return std::nullopt;
    return Error{.kind = ErrorKind::MalformedReply,
                 .message = reply.stopReason == StopReason::Length
                                ? Text::tr("The model spent all its tokens on reasoning and wrote no answer. Raise "
                                           "panel.max_tokens.")
                                : Text::tr("The model wrote no answer.")};
}

double inSeconds(Milliseconds time) {
    return std::chrono::duration<double>(time).count();
}

} // namespace

Worker::Worker(RunContext& context, const SeatSpec& seat, const ModelInfo& model, const TimeLimits& limits, Brief brief)
    : context_(context), limits_(limits), advises_(!seat.answers || !seat.worker),
      deadline_(
          context.services.clock,
          [this] {
              cutOff(
                  Text::tr("It had written no answer when the panel's %1 s were up.").arg(inSeconds(limits_.deadline)));
          }),
      grace_(context.services.clock,
             [this] {
                 cutOff(
                     Text::tr("It was silent for %1 s after the others had finished.").arg(inSeconds(limits_.grace)));
             }),
      call_(context,
            {seat, model, limits.timeout, limits.deadline, std::move(brief), emptyAnswerFault, [this](const Error&) {
                 return !call_.hasOutput() && deadline_.left() > std::min(limits_.grace, limits_.deadline / 4);
             }}) {
    deadline_.set(limits.deadline);
    connect(&call_, &SeatCall::queueChanged, this, [this](bool queued) {
        deadline_.setPaused(queued);
        grace_.setPaused(queued);
    });
    const auto renewGrace = [this] {
        if (inGrace_)
            beginGrace();
    };
    connect(&call_, &SeatCall::delta, this, renewGrace);
    connect(&call_, &SeatCall::keptAlive, this, renewGrace);
    connect(&call_, &SeatCall::finished, this, [this](const Result<Reply>& result) {
        conclude(result, result && result->stopReason == StopReason::Length);
    });
}

void Worker::beginGrace() {
    if (hasEnded())
        return;
    inGrace_ = true;
    // A provider that is allowed a slow first token keeps that allowance.
    const auto slowStart = context_.settings->provider(call_.model().provider)->firstTokenTimeout;
    grace_.set(slowStart && !call_.hasOutput() ? std::max(*slowStart, limits_.grace) : limits_.grace);
}

void Worker::cutOff(std::string whyNoAnswer) {
    if (hasEnded())
        return;
    if (advises_ && !trimmed(call_.text()).empty()) {
        call_.stop(StageState::Done, true);
        return conclude(Reply{.parts = {{TextPart{call_.text()}}}}, true);
    }
    const Error error{ErrorKind::Timeout, 504, std::move(whyNoAnswer)};
    call_.stop(StageState::Failed, false, error);
    conclude(std::unexpected(error), true);
}

void Worker::conclude(const Result<Reply>& result, bool wasCutOff) {
    deadline_.setPaused(true);
    grace_.setPaused(true);
    if (result)
        answer_ = {call_.seat(), call_.model(), *result, wasCutOff};
    else
        error_ = result.error();
    emit finished();
}

} // namespace fusion
