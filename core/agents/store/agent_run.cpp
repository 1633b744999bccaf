#include "core/agents/store/agent_run.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <ranges>

namespace fusion {

void AgentRun::stop(AgentRunStatus outcome, const Error& reason, WallTime now) {
    status = outcome;
    endedAt = now;
    error = {reason.kind, reason.message, AgentStage::Finalise};
    constexpr std::size_t shownLog = 600;
    if (const QString words = toQString(lastBytes(reason.log, shownLog)).simplified(); !words.isEmpty()) {
        error->publicMessage = reason.message;
        error->message += ' ' + Text::tr("It last wrote: %1").arg(words);
    }
    for (StageRecord& record : stages | std::views::reverse) {
        if (record.state == StageState::Running) {
            error->stage = record.stage;
            record.state = outcome == AgentRunStatus::Failed ? StageState::Failed : StageState::Cancelled;
        } else if (record.state == StageState::Waiting) {
            error->stage = record.stage;
            record.state = StageState::Skipped;
        }
    }
}

} // namespace fusion
