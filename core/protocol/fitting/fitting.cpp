#include "core/protocol/fitting/fitting.h"

#include "core/protocol/fitting/effort.h"
#include "core/protocol/fitting/steps.h"
#include "core/protocol/fitting/workarounds.h"
#include "core/text/strings.h"

#include <algorithm>

namespace fusion {
namespace {

constexpr std::int64_t leastResponsesTokens = 16;
// Messages demands a limit.
constexpr std::int64_t limitForUnknownModel = 8192;
constexpr std::int64_t highestDefaultLimit = 32000;

/// Saves a refused call where the family is known. Under any other name the refusal teaches the same.
Dialect withFamilyHabits(Dialect dialect, const Target& target) {
    if (target.family == "gemini")
        dialect.adjustments.insert({Adjustment::PlainSchemas, Adjustment::FillSignatures});
    if (isClaude(target) || target.protocol != Protocol::Chat)
        dialect.adjustments.insert(Adjustment::PlainCallIds);
    if (!target.vision)
        dialect.adjustments.insert(Adjustment::NoImages);
    return dialect;
}

bool endsWithUser(const Request& request) {
    return !request.messages.empty() && request.messages.back().speaker == Speaker::User;
}

} // namespace

Result<FittedRequest> fitRequest(const Request& request, const Target& target, const Dialect& dialect) {
    FittedRequest fitted{request, withFamilyHabits(dialect, target)};
    if (const auto tools = fitTools(fitted, target); !tools)
        return std::unexpected(tools.error());
    fitReasoning(fitted, target);
    if (const auto content = fitContent(fitted, target); !content)
        return std::unexpected(content.error());
    pairToolCalls(fitted, target);
    fitSpeakers(fitted, target);
    // Leaving out an empty question would ask the model to go on with its own last reply.
    if (endsWithUser(request) && !endsWithUser(fitted))
        fitted.messages.push_back(textMessage(Speaker::User, {}));
    if (const auto extras = fitExtras(fitted, target); !extras)
        return std::unexpected(extras.error());

    fitted.model = target.id;
    fitted.maxTokens = outputLimit(request, target, dialect);
    // Anthropic refuses a stream with a limit of 0, which only warms the cache.
    fitted.stream = ((target.stream && fitted.maxTokens != 0) || dialect.needs(Adjustment::AlwaysStream)) &&
                    !dialect.needs(Adjustment::NeverStream);
    fitted.reasoningEffort = effortFor(request, target, dialect);
    applyWorkarounds(fitted, target);
    return fitted;
}

std::optional<std::int64_t> outputLimit(const Request& request, const Target& target, const Dialect& dialect) {
    if (!request.maxTokens && target.protocol != Protocol::Messages)
        return dialect.roomTokens;
    std::int64_t limit =
        request.maxTokens.value_or(std::min(target.maxOutput.value_or(limitForUnknownModel), highestDefaultLimit));
    for (const auto& most : {target.maxOutput, dialect.mostTokens, dialect.roomTokens})
        limit = std::min(limit, most.value_or(limit));
    if (request.maxTokens == 0 && target.protocol == Protocol::Messages)
        return dialect.leastTokens.value_or(0);
    return std::max(limit,
                    dialect.leastTokens.value_or(target.protocol == Protocol::Responses ? leastResponsesTokens : 1));
}

std::string placeholder(std::string_view name, std::string_view subject) {
    static const json::value texts = parseJson(resourceText("placeholders.json")).value();
    return replaced(std::string(texts.at(name).as_string()), "%1", subject);
}

} // namespace fusion
