#include "core/protocol/dialect.h"

#include "core/protocol/fitting/effort.h"
#include "core/protocol/fitting/fitting.h"
#include "core/protocol/reading/failures.h"
#include "core/protocol/reading/phrases.h"
#include "core/text/text.h"

#include <functional>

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

/// Builds a dialect from those changes that alter the request, so that no refused request is sent again.
class Lesson {
public:
    Lesson(const Request& request, const Target& target, const Dialect& dialect)
        : request_(request), target_(target), learned_(dialect), sent_(encodeRequest(request, target, dialect)) {}

    const Dialect& learned() const { return learned_; }

    bool adopt(const std::function<void(Dialect&)>& change) {
        Dialect candidate = learned_;
        change(candidate);
        if (candidate == learned_)
            return false;
        Result<EncodedRequest> next = encodeRequest(request_, target_, candidate);
        if (next == sent_)
            return false;
        sent_ = std::move(next);
        learned_ = std::move(candidate);
        return true;
    }

    bool adopt(const Remedy& remedy) {
        if (!remedy.dropped.empty())
            return adopt([&](Dialect& next) { next.dropped.insert(remedy.dropped); });
        return std::ranges::any_of(remedy.adjustments, [this](Adjustment adjustment) {
            return adopt([adjustment](Dialect& next) { next.adjustments.insert(adjustment); });
        });
    }

private:
    const Request& request_;
    const Target& target_;
    Dialect learned_;
    Result<EncodedRequest> sent_;
};

/// A shorter limit than this cuts most answers off, and is paid for all the same.
std::optional<Dialect> withinBalance(const QString& words, Lesson lesson) {
    constexpr std::int64_t leastUseful = 2048;
    const auto affordable = numberIn("affordable_tokens", words);
    if (affordable >= leastUseful && lesson.adopt([&](Dialect& next) { next.roomTokens = affordable; }))
        return lesson.learned();
    return std::nullopt;
}

} // namespace

Dialect Dialect::lasting() const {
    Dialect kept = *this;
    kept.adjustments.erase(Adjustment::WithoutReasoning);
    kept.adjustments.erase(Adjustment::WithoutThinking);
    kept.adjustments.erase(Adjustment::WithoutSchemaFormat);
    kept.roomTokens.reset();
    return kept;
}

std::optional<Dialect> learnFromRefusal(const Error& error, const Request& request, const Target& target,
                                        const Dialect& dialect) {
    const QString words = toQString(error.field.empty() ? error.message : '`' + error.field + "` " + error.message);
    if (error.kind == ErrorKind::NoCredit && mentions("affordable_tokens", words))
        return withinBalance(words, {request, target, dialect});
    // Relays and chat templates report a refused request as their own failure.
    if (error.kind != ErrorKind::InvalidRequest && error.kind != ErrorKind::Provider)
        return std::nullopt;

    Lesson lesson(request, target, dialect);
    const auto fits = [&](const Remedy& remedy) {
        return (!remedy.after || dialect.needs(*remedy.after)) && words.contains(remedy.refusal);
    };
    bool explained = false;
    for (const Remedy& remedy : remedies()) {
        if (remedy.alone && fits(remedy) && lesson.adopt(remedy))
            return lesson.learned();
        explained = explained || (remedy.alone && !remedy.after && fits(remedy));
    }

    // Such a refusal quotes the schema, whose properties may be named like parameters.
    const bool ofSchema = mentions("schema_fault", words);
    if (!ofSchema) {
        const std::string effort = effortFor(request, target, dialect);
        if (const auto limit = outputLimit(request, target, dialect))
            lesson.adopt([&](Dialect& next) { next = withOutputLimit(next, words, *limit); });
        // Another level cures it, so no remedy need drop the parameter.
        if (const auto left = effortsAfterRefusal(words, effort, dialect.efforts);
            !left.empty() && lesson.adopt([&](Dialect& next) { next.efforts = left; }))
            return lesson.learned();
    }
    for (const Remedy& remedy : remedies()) {
        explained = explained || lesson.learned() != dialect;
        if (!(remedy.lastResort && explained) && (!ofSchema || remedy.curesSchemas) && fits(remedy)) {
            lesson.adopt(remedy);
            explained = explained || remedy.dropped.empty();
        }
    }
    for (const std::string& keyword : ofSchema ? schemaKeywordsIn(words) : std::vector<std::string>())
        lesson.adopt([&](Dialect& next) { next.keywords.insert(keyword); });
    return lesson.learned() == dialect ? std::nullopt : std::optional(lesson.learned());
}

} // namespace fusion
