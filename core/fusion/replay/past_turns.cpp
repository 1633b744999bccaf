#include "core/fusion/replay/past_turns.h"

#include "core/runs/run_folder.h"
#include "core/runs/run_summary.h"
#include "core/storage/database.h"
#include "core/storage/storage.h"
#include "core/time/background.h"

#include <QtConcurrentMap>

#include <ranges>
#include <set>

namespace fusion {
namespace {

std::vector<PastTurn> indexedTurns(Database& database) {
    std::vector<PastTurn> turns;
    database.forEach(
        "SELECT id, started_at FROM runs WHERE id = turn_id AND kind = 'human_turn' AND status <> 'running'"
        " AND client <> ? ORDER BY started_at DESC LIMIT ?",
        [&](const Row& row) { turns.push_back({row.text(0), WallTime(Milliseconds(row.integer(1)))}); },
        evaluationClient, turnsToReplay);
    if (turns.empty())
        return turns;
    database.forEach(
        "SELECT turn_id, role, sum(ledger.input_tokens), sum(ledger.cached_tokens), sum(ledger.output_tokens)"
        " FROM ledger JOIN runs ON runs.id = run_id WHERE ledger.started_at >= ? AND kind <> 'side_job' AND client <> ?"
        " GROUP BY turn_id, role",
        [&](const Row& row) {
            if (const auto turn = std::ranges::find(turns, row.text(0), &PastTurn::id); turn != turns.end())
                turn->usage[row.text(1)] = {
                    .input = row.integer(2), .cachedInput = row.integer(3), .output = row.integer(4)};
        },
        turns.back().startedAt, evaluationClient);
    return turns;
}

std::vector<PastTurn> withQuestions(std::vector<PastTurn> turns, const QString& root) {
    // This runs in the global pool, whose threads could all be waiting here.
    QThreadPool pool;
    const auto runs = QtConcurrent::blockingMapped<std::vector<Run>>(
        &pool, turns, [&root](const PastTurn& turn) { return readRunOutline(root, turn.id).value_or(Run()); });
    std::set<std::string> conversations;
    for (const auto& [turn, run] : std::views::zip(turns, runs) | std::views::reverse) {
        const RunOrigin& origin = run.origin;
        turn.question = origin.question;
        turn.requestedModel = origin.requestedModel;
        turn.hasTools = origin.toolCount > 0;
        turn.followsAnswer = (!origin.conversationId.empty() && !conversations.insert(origin.conversationId).second) ||
                             run.decision.value_or(RouteDecision()).rule == RouteRule::Pushback;
        for (const Seat& seat : run.seats | std::views::values)
            turn.promptTokens = std::max(turn.promptTokens, seat.usage.input);
    }
    std::erase_if(turns, [](const PastTurn& turn) { return turn.requestedModel.empty(); });
    return turns;
}

} // namespace

QFuture<std::vector<PastTurn>> loadPastTurns(Storage& storage, const QString& root) {
    return onThisThread(storage.query(indexedTurns)).then(QtFuture::Launch::Async, [root](std::vector<PastTurn> turns) {
        return withQuestions(std::move(turns), root);
    });
}

} // namespace fusion
