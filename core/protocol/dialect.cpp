#include "core/protocol/dialect.h"

#include "core/protocol/fitting/effort.h"
#include "core/protocol/fitting/fitting.h"
#include "core/protocol/reading/failures.h"
#include "core/protocol/reading/phrases.h"
#include "core/text/text.h"

namespace fusion {
namespace {

/// Providers word a range in every way, so this takes the highest number below the refused one that stands alone.
std::optional<std::int64_t> highestLimitIn(const QString& words, std::int64_t refused) {
    static const QRegularExpression candidate(
        R"((?<![\w./-])(\d{1,3}(?:,\d{3})+|\d{3,9})(?![\w-]|\.\d)(\s*\(exclusive\))?)");
    constexpr std::int64_t lowestPlausible = 512;
    std::optional<std::int64_t> highest;
    for (const QRegularExpressionMatch& match : candidate.globalMatch(words)) {
        const std::int64_t limit = match.captured(1).remove(',').toLongLong() - (match.hasCaptured(2) ? 1 : 0);
        if (limit >= lowestPlausible && limit < refused && limit > highest)
            highest = limit;
    }
    return highest;
}

Dialect withOutputLimit(Dialect dialect, const QString& words, std::int64_t refused) {
    if (const auto room = roomForOutput(words))
        dialect.roomTokens = room;
    else if (!mentions("output_limit", words))
        return dialect;
    else if (const auto least = numberIn("least_tokens", words); least > refused)
        dialect.leastTokens = least;
    else if (const auto most = highestLimitIn(words, refused))
        dialect.mostTokens = most;
    return dialect;
}

Dialect withRemedy(Dialect dialect, const Remedy& remedy) {
    if (remedy.adjustment)
        dialect.adjustments.insert(*remedy.adjustment);
    else
        dialect.dropped.insert(remedy.dropped);
    return dialect;
}

} // namespace

Dialect Dialect::lasting() const {
    Dialect kept = *this;
    kept.adjustments.erase(Adjustment::WithoutReasoning);
    kept.adjustments.erase(Adjustment::WithoutThinking);
    kept.roomTokens.reset();
    return kept;
}

std::optional<Dialect> learnFromRefusal(const Error& error, const Request& request, const Target& target,
                                        const Dialect& dialect) {
    // Relays and chat templates report a refused request as their own failure.
    if (error.kind != ErrorKind::InvalidRequest && error.kind != ErrorKind::Provider)
        return std::nullopt;
    const QString words = toQString(error.field.empty() ? error.message : '`' + error.field + "` " + error.message);

    Dialect learned = dialect;
    Result<EncodedRequest> sent = encodeRequest(request, target, dialect);
    const auto adoptIfItChanges = [&](Dialect candidate) {
        if (candidate == learned)
            return;
        if (auto next = encodeRequest(request, target, candidate); next != sent) {
            sent = std::move(next);
            learned = std::move(candidate);
        }
    };

    if (const auto limit = outputLimit(request, target, dialect))
        adoptIfItChanges(withOutputLimit(dialect, words, *limit));
    if (auto efforts = effortsAfterRefusal(words, effortFor(request, target, dialect)); !efforts.empty()) {
        // Another level cures it, so no remedy need drop the parameter.
        learned.efforts = std::move(efforts);
        if (encodeRequest(request, target, learned) != sent)
            return learned;
        learned.efforts = dialect.efforts;
    }
    bool explained = learned != dialect;
    for (const Remedy& remedy : remedies()) {
        if (!(remedy.lastResort && explained) && words.contains(remedy.refusal)) {
            adoptIfItChanges(withRemedy(learned, remedy));
            explained = learned != dialect || explained || remedy.adjustment;
        }
    }
    return learned == dialect ? std::nullopt : std::optional(learned);
}

} // namespace fusion
