#include "core/runs/progress.h"

#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

QString tenthsOfSeconds(Milliseconds time) {
    return QString::number(std::chrono::duration<double>(time).count(), 'f', 1);
}

std::string seatEndLine(const event::SeatEnded& ended, const Seat& seat) {
    const std::string role = roleTitle(ended.seat);
    if (ended.error)
        return Text::tr("%1 failed: %2").arg(role, ended.error->message);
    if (ended.state != StageState::Done || !isWorker(ended.seat))
        return {};
    return (ended.cutOff ? Text::tr("%1 was cut off after %2 s and %3 tokens")
                         : Text::tr("%1 finished after %2 s and %3 tokens"))
        .arg(role, tenthsOfSeconds(*seat.endedAt - seat.startedAt.value_or(*seat.endedAt)), seat.usage.output);
}

} // namespace

std::string describeCost(const Cost& cost) {
    std::string dollars = writtenDollars(cost.dollars);
    if (cost.unpricedCalls == 0)
        return dollars;
    return cost.dollars > 0 ? Text::tr("%1 (assumed)").arg(dollars) : std::string(Text::tr("cost unknown"));
}

std::string describeStance(const Seat& seat) {
    if (!seat.stance)
        return {};
    const std::array words{Text::tr("Approves"), Text::tr("Objects"), Text::tr("Winning answer"),
                           Text::tr("Other answer")};
    const std::string word = words.at(std::to_underlying(*seat.stance));
    return seat.finalAnswer.empty() ? word : word + " · " + seat.finalAnswer;
}

std::string progressLine(const RunEvent& event, const Run& run) {
    if (const auto* routed = event.as<event::Routed>()) {
        return Text::tr("Route: %1. %2")
            .arg(routed->route, routed->downgradeReason.empty() ? explain(routed->decision) : routed->downgradeReason);
    }
    if (const auto* taken = event.as<event::SeatTaken>())
        return Text::tr("%1: %2").arg(roleTitle(taken->seat), taken->model);
    if (const auto* changed = event.as<event::SeatChanged>(); changed && changed->state == StageState::Retrying)
        return Text::tr("%1 is retrying").arg(roleTitle(changed->seat));
    if (const auto* ended = event.as<event::SeatEnded>())
        return seatEndLine(*ended, run.seats.at(ended->seat));
    if (const auto* compared = event.as<event::Compared>()) {
        return (compared->mode == JudgeMode::Synthesis ? Text::tr("Text overlap %1, so the judge merges the answers")
                                                       : Text::tr("Text overlap %1, so the judge arbitrates"))
            .arg(QString::number(compared->overlap, 'f', 2));
    }
    if (const auto* weighed = event.as<event::Weighed>())
        return Text::tr("%1: %2").arg(roleTitle(weighed->seat), describeStance(run.seats.at(weighed->seat)));
    if (const auto* decided = event.as<event::Decided>(); decided && decided->agreement)
        return Text::tr("Agreement %1. The reply comes from %2")
            .arg(decided->agreement->text(), run.seats.at(decided->seat).model);
    if (const auto* warned = event.as<event::Warned>())
        return Text::tr("Warning: %1").arg(warned->message);
    if (event.as<event::Ended>() && run.status == RunStatus::Succeeded) {
        return Text::tr("Run %1: %2 s, %3 tokens, %4")
            .arg(run.id, tenthsOfSeconds(run.duration), run.usage().total(), describeCost(run.cost()));
    }
    return {};
}

} // namespace fusion
