#include "core/fusion/judge/acting_round.h"

#include "core/chat/tokens.h"
#include "core/fusion/panel/overlap.h"
#include "core/time/background.h"

namespace fusion {

ActingRound::ActingRound(RunContext& context, const RunPlan& plan, const Conversation& conversation, const Turn& turn,
                         AskActingModel step, Request request)
    : context_(context), plan_(plan), conversation_(conversation), turn_(turn), step_(std::move(step)),
      request_(std::move(request)), advice_{.ofTurn = conversation.lostAdvice()} {}

/// How far advisers' answers overlap decides what the judge is asked to do with them.
void ActingRound::start() {
    context_.report(event::RoundStarted{{step_.kind, {plan_.seating->acting->seat.name}}});
    if (step_.advice.answers.empty())
        return callJudge({});
    if (step_.advice.kind == RoundKind::Review)
        return advise(std::nullopt);

    std::vector<std::string> texts;
    std::ranges::transform(step_.advice.answers, std::back_inserter(texts), &SeatAnswer::text);
    inBackground(textOverlap, std::move(texts)).then(this, [this](double overlap) {
        const JudgeMode mode =
            overlap >= context_.settings->judge.convergenceThreshold ? JudgeMode::Synthesis : JudgeMode::Arbitration;
        context_.report(event::Compared{overlap, mode});
        advise(mode);
    });
}

void ActingRound::advise(std::optional<JudgeMode> mode) {
    // A revision keeps the form of its draft.
    AnswerForm form = mode ? answerFormFor(request_, turn_.humanText, context_.settings->judge)
                           : AnswerForm{.tools = !request_.tools.empty()};
    form.prompt = plan_.seating->acting->seat.role.prompt;
    form.occasion = step_.occasion;
    std::string& advice = form.occasion.empty() ? advice_.ofTurn : advice_.secondLook;
    advice = adviceFor(step_.advice.answers, mode, form, plan_.adviceRoom);
    context_.needs.tokens += estimateTokens(advice);
    callJudge(std::move(form));
}

void ActingRound::callJudge(AnswerForm form) {
    if (stopped_)
        return;
    // A provider's Retry-After beyond this is passed on, for the client to wait out.
    constexpr Milliseconds longestRetry = std::chrono::seconds(60);
    const auto& [seat, model] = *plan_.seating->acting;
    const bool bothAdvices = !advice_.secondLook.empty() && !advice_.ofTurn.empty();
    std::function<void(Request&, const ModelInfo&)> restore;
    if (conversation_.hasNotes() || bothAdvices) {
        restore = [this, bothAdvices](Request& request, const ModelInfo& seated) {
            conversation_.restore(request, seated, advice_);
            if (bothAdvices)
                addAdvice(request.messages, advice_.ofTurn);
        };
    }
    const bool grew = restore || !advice_.ofTurn.empty();
    judge_ = std::make_unique<Judge>(
        context_, Judge::Options{.seat = seat,
                                 .model = model,
                                 .request = std::move(request_),
                                 .advice = advice_.secondLook.empty() ? advice_.ofTurn : advice_.secondLook,
                                 .form = std::move(form),
                                 .restore = restore,
                                 .direct = plan_.routed.route == route::direct,
                                 .streams = context_.streams && !step_.held,
                                 .inputTokens = grew ? std::nullopt : std::optional(context_.needs.tokens),
                                 .retryWithin = std::min(context_.timeLeft(), longestRetry)});
    if (!step_.held)
        connect(judge_.get(), &Judge::delta, this, &RoundCall::delta);
    connect(judge_.get(), &Judge::finished, this, [this, name = seat.name](const Result<Reply>& reply) {
        RoundResult result{step_.kind, 1};
        if (reply)
            result.answers.push_back({name, judge_->model(), *reply, false, advice_});
        else
            result.error = reply.error();
        emit finished(result);
    });
    judge_->start();
}

RoundResult ActingRound::stop(const std::optional<Error>& failure) {
    stopped_ = true;
    if (judge_)
        judge_->stop(failure ? StageState::Failed : StageState::Cancelled, failure);
    return {step_.kind, 1, {}, failure};
}

} // namespace fusion
