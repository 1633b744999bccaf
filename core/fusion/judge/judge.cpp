#include "core/fusion/judge/judge.h"

#include "core/fusion/memory/replay.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

/// A judge that was paid a panel's advice must not end in silence.
std::optional<Error> silentJudgeFault(const Reply& reply) {
    if (reply.stopReason != StopReason::EndTurn || !isEmpty(reply))
        return std::nullopt;
    return Error{.kind = ErrorKind::MalformedReply, .message = Text::tr("The model wrote no answer.")};
}

} // namespace

Judge::Judge(RunContext& context, Options options) : context_(context), streaming_(options.streams) {
    if (options.form.headings) {
        freshFilter_ = AnswerFilter{.limit = AnswerLimit(options.request.maxTokens, options.request.stop)};
        if (options.form.onlySections)
            freshFilter_->sections.emplace(options.form.sections);
    }
    Request original = std::move(options.request);
    auto request =
        options.restore ? std::make_shared<const Request>(std::move(original)) : prepare(options, std::move(original));
    const auto brief = [this, options, request](const ModelInfo& model) {
        SeatCall::Briefing briefing{request, options.advice, options.inputTokens};
        if (options.restore) {
            Request restored = *request;
            options.restore(restored, model);
            briefing.request = prepare(options, std::move(restored));
        }
        filter_ = freshFilter_;
        restorer_ = PlaceholderRestorer(Redactor::of(context_.settings), briefing.request);
        return briefing;
    };
    const auto findFault = [advised = !options.advice.empty()](const Reply& reply) {
        return advised ? silentJudgeFault(reply) : std::nullopt;
    };
    const auto mayFallBack = [this, direct = options.direct](const Error& error) {
        return !direct && !sentAnything_ && error.kind != ErrorKind::ContextOverflow;
    };
    call_ = std::make_unique<SeatCall>(context_, SeatCall::Plan{options.seat, std::move(options.model),
                                                                context_.settings->judge.timeout, options.retryWithin,
                                                                brief, findFault, mayFallBack,
                                                                context_.settings->judge.thinkingTimeout});
    connect(call_.get(), &SeatCall::delta, this, &Judge::read);
    connect(call_.get(), &SeatCall::finished, this, &Judge::conclude);
}

std::shared_ptr<const Request> Judge::prepare(const Options& options, Request request) const {
    applyRoleDefaults(request, options.seat.role);
    if (options.seat.name == role::single && !options.seat.role.prompt.empty())
        request.messages.insert(request.messages.begin(), textMessage(Speaker::System, options.seat.role.prompt));
    if (!options.advice.empty())
        addAdvice(request.messages, options.advice);
    if (options.form.headings) {
        // The client's limits are for the public answer, and the filter applies them there.
        if (request.maxTokens)
            *request.maxTokens += context_.settings->panel.maxTokens;
        request.stop.clear();
    }
    return std::make_shared<const Request>(std::move(request));
}

void Judge::read(const Delta& piece) {
    if (piece.kind == Delta::Kind::Text && filter_) {
        filter(filter_->splitter.read(piece.text), false);
        if (filter_->limit.reached() && !call_->hasEnded()) {
            call_->stop(StageState::Done, filter_->limit.reached() == StopReason::Length);
            conclude(Reply{.usage = call_->lastUsage()});
        }
    } else if (piece.kind == Delta::Kind::Text) {
        sendText(piece.text);
    } else if (piece.kind == Delta::Kind::Reasoning && call_->seat() == role::single) {
        send(piece);
    } else if (piece.kind == Delta::Kind::Opaque || (piece.kind == Delta::Kind::EndOfText && !filter_)) {
        send({Delta::Kind::Text, restorer_.finish()});
        send(piece);
    }
}

void Judge::filter(const AnswerSplitter::Output& output, bool last) {
    if (!output.analysis.empty())
        context_.report(event::AnalysisWrote{output.analysis});
    sendText(filter_->pass(output.answer, last));
}

std::string Judge::AnswerFilter::pass(std::string text, bool last) {
    if (sections && !splitter.gaveWholeText()) {
        text = sections->read(text);
        text += last ? sections->finish() : "";
    }
    text = limit.read(text);
    text += last ? limit.finish() : "";
    answer += text;
    return text;
}

void Judge::send(const Delta& piece) {
    if (piece.text.empty() && piece.extras.fields.empty() && piece.kind != Delta::Kind::EndOfText)
        return;
    sentAnything_ = streaming_;
    emit delta(piece);
}

void Judge::conclude(Result<Reply> result) {
    if (result && filter_) {
        filter(filter_->splitter.finish(), true);
        // The start of the text may have turned out to be thoughts, which a client that does not stream is spared.
        if (const std::string text = textOf(result->parts, "");
            freshFilter_ && !text.empty() && text != call_->text()) {
            AnswerFilter& again = filter_.emplace(*freshFilter_);
            again.pass(again.splitter.read(text).answer, false);
            again.pass(again.splitter.finish().answer, true);
        }
        if (filter_->splitter.gaveWholeText())
            context_.report(
                event::Warned{Text::tr("The judge wrote no public answer, so the client got its whole text.")});
        std::erase_if(result->parts, [](const Part& part) { return !part.as<OpaquePart>(); });
        result->parts.push_back({TextPart{filter_->answer}});
        result->stopReason = filter_->limit.reached().value_or(result->stopReason);
        result->stopSequence = filter_->limit.stopSequence();
    }
    if (result) {
        send({Delta::Kind::Text, restorer_.finish()});
        result = restorer_.restore(std::move(*result));
    }
    emit finished(result);
}

} // namespace fusion
