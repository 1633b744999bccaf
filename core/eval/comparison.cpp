#include "core/eval/comparison.h"

#include "core/eval/statistics.h"
#include "core/eval/trial_runs.h"
#include "core/fusion/judge/advice.h"
#include "core/protocol/client_codec.h"
#include "core/runs/run_history.h"

namespace fusion {

bool canBeCompared(const Run& run) {
    return run.status == RunStatus::Succeeded && run.hasRound(RoundKind::Advise) && !run.degraded &&
           run.origin.toolCount == 0 && run.origin.kind == RequestKind::HumanTurn;
}

QFuture<Result<TrialOutcome>> askJudgeAlone(Dispatcher& dispatcher, RunHistory& history, SettingsVersion settings,
                                            const Run& run) {
    const auto promise = std::make_shared<QPromise<Result<TrialOutcome>>>();
    const auto settle = [promise](Result<TrialOutcome> outcome) {
        promise->addResult(std::move(outcome));
        promise->finish();
    };
    const auto ask = [&dispatcher, settings = std::move(settings), origin = run.origin,
                      judge = run.seat(role::judge)->model, settle](const Result<std::string>& body) {
        const ClientCodec& codec = clientCodec(fromName<Protocol>(origin.protocol).value_or(Protocol::Chat));
        Result<Request> request = body.and_then([&](const std::string& bytes) { return codec.decodeRequest(bytes); });
        if (!request)
            return settle(std::unexpected(request.error()));
        request->model = judge;
        // The judge's headings would give the fused answer away, so both answers get them.
        if (const AnswerForm form = answerFormFor(*request, origin.question, settings->judge); !form.sections.empty())
            request->messages.insert(request->messages.begin(),
                                     textMessage(Speaker::System, sectionInstructions(form)));
        dispatcher.submit({std::move(*request), *body, "comparison", settings}, [&](Pipeline& pipeline) {
            followTrial(pipeline, dispatcher, std::nullopt, [settle](TrialOutcome outcome) {
                if (outcome.ending == TrialEnding::Answered)
                    settle(std::move(outcome));
                else
                    settle(std::unexpected(Error{.message = outcome.reason}));
            });
        });
    };
    promise->start();
    history.requestBody(run.id).then(&dispatcher, ask);
    return promise->future();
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
