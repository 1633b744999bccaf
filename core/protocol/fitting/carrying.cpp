#include "core/protocol/extras.h"
#include "core/protocol/fitting/steps.h"
#include "core/protocol/shapes.h"

#include <ranges>

namespace fusion {
namespace {

constexpr std::string_view cacheMark = "cache_control";

/// Makes the extras the target's. Of another protocol's, only one field may stay.
void adopt(Extras& extras, const Target& target, std::string_view carried = {}) {
    if (std::exchange(extras.protocol, target.protocol) == target.protocol)
        return;
    json::value value = extra(extras, carried);
    extras.fields.clear();
    if (!value.is_null())
        extras.fields[carried] = std::move(value);
}

template <typename Visit>
void forEachExtras(std::vector<Part>& parts, const Visit& visit) {
    for (Part& part : parts) {
        visit(part.extras);
        if (auto* result = part.as<ToolResult>())
            forEachExtras(result->content, visit);
    }
}

/// Marks the system prompt, the newest input, and the input before the last reply, which the previous request
/// wrote to the cache: the provider looks back only a few blocks from each mark.
void addCacheMarks(std::vector<Message>& messages, bool oneOff) {
    // Writing to the cache costs extra, which only a later hit earns back.
    int inputsLeft = oneOff ? 0 : 2;
    bool endsInput = true;
    for (Message& message : messages | std::views::reverse) {
        const bool input = message.speaker == Speaker::User;
        if (message.speaker == Speaker::System || (input && endsInput && inputsLeft-- > 0))
            message.parts.back().extras.fields[cacheMark] = json::object{{"type", "ephemeral"}};
        endsInput = !input;
    }
}

} // namespace

Result<void> fitExtras(FittedRequest& request, const Target& target) {
    if (request.extras.protocol != target.protocol) {
        Result<Extras> shared = sharedFields(request.extras, target.protocol, target.name);
        if (!shared)
            return std::unexpected(shared.error());
        request.extras = std::move(*shared);
    }
    const bool refused = request.dialect.needs(Adjustment::NoCacheMarks);
    const bool wanted = takesCacheMarks(target, request.dialect);
    bool marked = false;
    const auto fit = [&](Extras& extras, std::string_view carried) {
        adopt(extras, target, carried);
        if (refused)
            extras.fields.stable_erase(cacheMark);
        marked = marked || extras.fields.contains(cacheMark);
    };

    fit(request.extras, {});
    // The two OpenAI protocols mean the same by a strict tool, and Anthropic does not.
    const bool strictCarries = request.origin != Protocol::Messages && target.protocol != Protocol::Messages;
    for (Tool& tool : request.tools)
        fit(tool.extras, strictCarries && extra(tool.extras, "strict") == true ? "strict" : "");
    for (Message& message : request.messages) {
        fit(message.extras, {});
        forEachExtras(message.parts, [&](Extras& extras) { fit(extras, wanted ? cacheMark : ""); });
    }
    if (wanted && !marked)
        addCacheMarks(request.messages, request.oneOff);
    request.cacheMarks = wanted || marked;
    return {};
}

} // namespace fusion
