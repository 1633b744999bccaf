#include "core/fusion/turn/compaction_cue.h"

#include "core/fusion/turn/client_markers.h"

#include <ranges>

namespace fusion {
namespace {

constexpr std::string_view cueStart = "Fusion Gateway: the conversation has to be compacted";

} // namespace

bool takesCompactionCue(const Request& request) {
    if (request.origin != Protocol::Responses || request.tools.empty() || !compactsOnlyByUsage(request.headers))
        return false;
    // A history that has just been compacted holds no reply.
    const auto newestFirst = request.messages | std::views::reverse;
    const auto reply = std::ranges::find(newestFirst, Speaker::Assistant, &Message::speaker);
    return reply != newestFirst.end() && !textOf(reply->parts).contains(cueStart);
}

Reply compactionCue(const Error& overflow) {
    // More than any window that the client may assume. As cached tokens they stay out of the total that it shows.
    constexpr std::int64_t full = 4'000'000;
    return {.parts = {{TextPart{std::format("{} ({}).", cueStart, overflow.message)}}},
            .usage = {.input = full, .cachedInput = full},
            .extras = {Protocol::Responses, {{"end_turn", false}}}};
}

} // namespace fusion
