#include "core/eval/comparison.h"

#include "core/eval/statistics.h"
#include "core/eval/trial_runs.h"
#include "core/fusion/judge/advice.h"
#include "core/protocol/client_codec.h"
#include "core/runs/run_history.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

void submitAlone(Dispatcher& dispatcher, const SettingsVersion& settings, const Run& fused,
                 const Result<std::string>& body, const std::function<void(Result<TrialOutcome>)>& settle) {
    const ClientCodec& codec = clientCodec(fromName<Protocol>(fused.origin.protocol).value_or(Protocol::Chat));
    Result<Request> request = body.and_then([&](const std::string& bytes) { return codec.decodeRequest(bytes); });
    if (!request)
        return settle(std::unexpected(request.error()));
    request->model = fused.seat(role::judge)->model;
    // The judge's headings would give the fused answer away, so both answers get them.
    if (const AnswerForm form = answerFormFor(*request, fused.origin.question, settings->judge); !form.sections.empty())
        request->messages.insert(request->messages.begin(), textMessage(Speaker::System, sectionInstructions(form)));
    dispatcher.submit({std::move(*request), *body, "comparison", settings}, [&](Pipeline& pipeline) {
        followTrial(pipeline, dispatcher, std::nullopt, [settle](TrialOutcome outcome) {
            if (outcome.ending == TrialEnding::Answered)
                settle(std::move(outcome));
            else
                settle(std::unexpected(Error{.message = outcome.reason}));
        });
    });
}

/// A future, and the function that gives it its value.
template <typename Value>
auto promised() {
    const auto promise = std::make_shared<QPromise<Result<Value>>>();
    promise->start();
    return std::pair(promise->future(), [promise](Result<Value> value) {
        promise->addResult(std::move(value));
        promise->finish();
    });
}

} // namespace

bool canBeCompared(const Run& run) {
    return run.status == RunStatus::Succeeded && run.hasRound(RoundKind::Advise) && !run.degraded &&
           run.origin.toolCount == 0 && run.origin.kind == RequestKind::HumanTurn;
}

QFuture<Result<TrialOutcome>> askJudgeAlone(Dispatcher& dispatcher, RunHistory& history,
                                            const SettingsVersion& settings, const Run& run) {
    const auto [future, settle] = promised<TrialOutcome>();
    history.requestBody(run.id).then(&dispatcher,
                                     [&dispatcher, settings, run, settle](const Result<std::string>& body) {
                                         submitAlone(dispatcher, settings, run, body, settle);
                                     });
    return future;
}

QFuture<Result<BlindAnswers>> askBlind(Dispatcher& dispatcher, const SettingsVersion& settings,
                                       const std::string& question, const std::string& panel) {
    const auto [future, settle] = promised<BlindAnswers>();
    Submission submission = questionFrom("comparison", question, panel);
    submission.trialSettings = settings;
    const auto goOn = [&dispatcher, settings, settle, body = submission.body](const Run& fused, const Result<Reply>&) {
        if (!canBeCompared(fused)) {
            return settle(std::unexpected(
                fused.error.value_or(Error{.message = Text::tr("The panel did not answer. %1")
                                                          .arg(fused.downgradeReason + joined(fused.warnings, " "))})));
        }
        submitAlone(dispatcher, settings, fused, body, [settle, fused](const Result<TrialOutcome>& alone) {
            settle(alone.transform([&](const TrialOutcome& outcome) { return BlindAnswers{fused, outcome}; }));
        });
    };
    dispatcher.submit(std::move(submission), [&](Pipeline& pipeline) { followRun(pipeline, dispatcher, goOn); });
    return future;
}

Result<Journal> openPicks(const QString& dataFolder) {
    return Journal::open(dataFolder + "/comparisons.jsonl");
}

Result<void> recordPick(Journal& picks, const Run& fused, const TrialOutcome& alone, Pick pick) {
    const bool priced = fused.cost().unpricedCalls == 0 && alone.unpricedCalls == 0;
    return picks.put(fused.id, json::object{{"pick", nameOf(pick)},
                                            {"alone_run_id", alone.runId},
                                            {"extra_usd", priced ? json::value(fused.cost().dollars - alone.dollars)
                                                                 : json::value()}});
}

Tally tallyOf(const Journal& picks) {
    Tally tally{.picks = {{Pick::Tie, 0}, {Pick::Fusion, 0}, {Pick::Alone, 0}}};
    double extra = 0;
    int priced = 0;
    for (const auto& [runId, entry] : picks.entries()) {
        ++tally.total;
        ++tally.picks[fromJson<Pick>(member(entry, "pick"))];
        if (const std::optional<double> dollars = numberAt(entry, "extra_usd")) {
            extra += *dollars;
            ++priced;
        }
    }
    if (priced > 0)
        tally.extraDollars = extra / priced;
    tally.p = exactSignTest(tally.picks[Pick::Fusion], tally.picks[Pick::Alone]);
    return tally;
}

} // namespace fusion
