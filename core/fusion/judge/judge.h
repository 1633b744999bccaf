#pragma once

#include "core/fusion/judge/advice.h"
#include "core/fusion/judge/answer_limit.h"
#include "core/fusion/judge/answer_splitter.h"
#include "core/fusion/judge/placeholder_restorer.h"
#include "core/fusion/judge/section_filter.h"
#include "core/fusion/panel/seat_call.h"

namespace fusion {

/// The model that writes the one reply: the judge with the panel's advice, or any model acting alone.
/// Of what it writes, only the client's part comes out. Its round owns it.
class Judge : public QObject {
    Q_OBJECT

public:
    struct Options {
        SeatSpec seat;
        ModelInfo model;
        Request request;
        std::string advice; ///< Empty when it acts alone.
        AnswerForm form;
        /// Puts back what earlier steps have left, as far as the model has room. Empty if they left nothing.
        std::function<void(Request&, const ModelInfo&)> restore;
        bool direct = false;  ///< The client named this very model, so nothing is added and there is no fallback.
        bool streams = false; ///< The client gets its text as it comes.
        std::optional<std::int64_t> inputTokens;
        std::optional<Milliseconds> retryWithin;
    };

    Judge(RunContext& context, Options options);

    void start() { call_->start(); }
    /// Stops the call, with no signal.
    void stop(StageState state, const std::optional<Error>& error = {}) { call_->stop(state, false, error); }
    const ModelInfo& model() const { return call_->model(); }

signals:
    void delta(const fusion::Delta& delta);
    /// The reply still holds the model's reasoning, which the client is not always to get.
    void finished(const fusion::Result<fusion::Reply>& result);

private:
    /// The stages between a judge's output and its public answer.
    struct AnswerFilter {
        AnswerSplitter splitter;
        std::optional<SectionFilter> sections;
        AnswerLimit limit;
        std::string answer;

        /// Gives what this adds to the answer.
        std::string pass(std::string text, bool last);
    };

    std::shared_ptr<const Request> prepare(const Options& options, Request request) const;
    void read(const Delta& piece);
    void filter(const AnswerSplitter::Output& output, bool last);
    void send(const Delta& piece);
    void sendText(std::string_view text) { send({Delta::Kind::Text, restorer_.read(text)}); }
    void conclude(Result<Reply> result);

    RunContext& context_;
    std::optional<AnswerFilter> freshFilter_;
    std::optional<AnswerFilter> filter_;
    PlaceholderRestorer restorer_;
    bool streaming_ = false;
    bool sentAnything_ = false;
    std::unique_ptr<SeatCall> call_;
};

} // namespace fusion
