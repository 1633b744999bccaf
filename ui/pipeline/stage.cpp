#include "ui/pipeline/stage.h"

#include "core/text/text.h"
#include "ui/pipeline/panel_words.h"
#include "ui/pipeline/seat_columns.h"
#include "ui/theme/icons.h"
#include "ui/widgets/figures.h"

using namespace Qt::StringLiterals;

namespace fusion {

StageFace Stages::face(const Run& run, const Stage& stage, Milliseconds now) {
    StageFace face = stage.kind == StageKind::Seat ? seatFace(run, stage.seat, now) : stepFace(run, stage.kind);
    if (face.status.isEmpty())
        face.status = word(face.state);
    return face;
}

QString Stages::seatTitle(const Run& run, std::string_view seat) {
    if (isDraft(run, seat))
        return toQString(roleTitle(draftSeat));
    return isActingSeat(seat) && run.seat(draftSeat) ? tr("Revision") : toQString(roleTitle(seat));
}

StageFace Stages::seatFace(const Run& run, const std::string& name, Milliseconds now) {
    StageFace face{.title = seatTitle(run, name), .colour = colourOf(name, run.assignment)};
    const Seat* seat = run.seat(name);
    if (!seat)
        return face;
    face.state = seat->state;
    face.detail = toQString(seat->model);
    face.status = seat->cutOff ? tr("Cut off") : word(seat->state);
    if (seat->state == StageState::Skipped && run.status == RunStatus::Succeeded)
        face.status = tr("Not needed");
    if (seat->stance) {
        face.status = stanceWord(run, name, *seat->stance);
        face.stance = colourFor(*seat->stance);
    }
    if (seat->startedAt)
        face.status += u" · "_s + Figures::duration(seat->endedAt.value_or(now) - *seat->startedAt);
    if (seat->usage.output > 0)
        face.tokens = tr("%1 tokens").arg(Figures::tokens(seat->usage.output));
    return face;
}

QString Stages::stanceWord(const Run& run, const std::string& name, Stance stance) {
    switch (stance) {
    case Stance::Approves: return tr("Approves");
    case Stance::Objects: return tr("Objects");
    case Stance::Agrees: return name == run.decidedSeat ? tr("Chosen") : tr("Agrees");
    case Stance::Differs: return tr("Differs");
    }
    std::unreachable();
}

StageFace Stages::stepFace(const Run& run, StageKind stage) {
    const bool live = run.status == RunStatus::Running;
    const StageState unreached = live ? StageState::Waiting : StageState::Skipped;
    if (stage == StageKind::Client)
        return {.title = tr("Client"), .state = StageState::Done, .detail = clientName(run.origin.client)};
    if (stage == StageKind::Router) {
        if (!run.decision)
            return {.title = tr("Router"), .state = unreached};
        if (!run.downgradeReason.empty())
            return {.title = tr("Router"), .state = StageState::Done, .detail = tr("Downgraded")};
        const QString keyword = toQString(run.decision->keyword);
        return {.title = tr("Router"),
                .state = StageState::Done,
                .detail = keyword.isEmpty() ? PanelWords::title(run.route)
                                            : u"%1 “%2”"_s.arg(PanelWords::title(run.route), keyword)};
    }
    if (stage == StageKind::Assigner) {
        const std::size_t scored =
            run.assignment.empty() ? 0 : run.assignment.front().candidates.size() + run.assignment.front().unlisted;
        if (scored == 0)
            return {.title = tr("Assigner"), .state = run.seats.empty() ? unreached : StageState::Skipped};
        return {.title = tr("Assigner"), .state = StageState::Done, .detail = tr("%1 scored").arg(scored)};
    }
    if (live)
        return {.title = tr("Reply"), .state = run.answer.empty() ? StageState::Waiting : StageState::Running};
    return {.title = tr("Reply"),
            .state = stateOf(run.status),
            .detail = Figures::duration(run.duration),
            .status = word(run.status)};
}

QString Stages::word(StageState state) {
    switch (state) {
    case StageState::Waiting: return tr("Waiting");
    case StageState::Running: return tr("Running");
    case StageState::Retrying: return tr("Retrying");
    case StageState::Done: return tr("Done");
    case StageState::Failed: return tr("Failed");
    case StageState::Cancelled: return tr("Cancelled");
    case StageState::Skipped: return tr("Skipped");
    }
    std::unreachable();
}

QString Stages::word(RunStatus status) {
    return status == RunStatus::Interrupted ? tr("Interrupted") : word(stateOf(status));
}

QString Stages::word(JudgeMode mode) {
    return mode == JudgeMode::Synthesis ? tr("Synthesis") : tr("Arbitration");
}

QString Stages::clientName(const std::string& client) {
    constexpr auto ownClients =
        std::to_array<const char*>({QT_TR_NOOP("window"), QT_TR_NOOP("command line"), QT_TR_NOOP("agent"),
                                    QT_TR_NOOP("comparison"), QT_TR_NOOP("evaluation")});
    return std::ranges::contains(ownClients, client) ? tr(client.c_str()) : toQString(client);
}

StageState Stages::stateOf(RunStatus status) {
    switch (status) {
    case RunStatus::Running: return StageState::Running;
    case RunStatus::Succeeded: return StageState::Done;
    case RunStatus::Failed: return StageState::Failed;
    case RunStatus::Cancelled:
    case RunStatus::Interrupted: return StageState::Cancelled;
    }
    std::unreachable();
}

Colour Stages::colourFor(StageState state, Colour own) {
    switch (state) {
    case StageState::Running: return own;
    case StageState::Retrying: return Colour::Warn;
    case StageState::Done: return Colour::Ok;
    case StageState::Failed: return Colour::Error;
    default: return Colour::Muted;
    }
}

Colour Stages::colourFor(Stance stance) {
    return stance == Stance::Approves || stance == Stance::Agrees ? Colour::Ok : Colour::Warn;
}

QIcon Stages::glyph(StageState state, Colour own) {
    return tintedIcon(state == StageState::Retrying ? u"refresh"_s : toQString(nameOf(state)), colourFor(state, own));
}

} // namespace fusion
