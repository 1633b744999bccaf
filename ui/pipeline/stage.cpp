#include "ui/pipeline/stage.h"

#include "core/text/text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/figures.h"

using namespace Qt::StringLiterals;

namespace fusion {

std::optional<Role> Stages::roleAt(const Run& run, Stage stage) {
    switch (stage) {
    case Stage::Architect: return Role::Architect;
    case Stage::Implementer: return Role::Implementer;
    case Stage::Critic: return Role::Critic;
    case Stage::Judge: return run.actingRole();
    default: return std::nullopt;
    }
}

StageFace Stages::face(const Run& run, Stage stage, Milliseconds now) {
    if (const std::optional<Role> role = roleAt(run, stage))
        return seatFace(run, *role, now);
    StageFace face = stepFace(run, stage);
    if (face.status.isEmpty())
        face.status = word(face.state);
    return face;
}

StageFace Stages::seatFace(const Run& run, Role role, Milliseconds now) {
    StageFace face{.title = toQString(roleTitle(role)), .colour = colourOf(role)};
    const Seat* seat = run.seat(role);
    if (!seat) {
        const bool mayCome = run.status == RunStatus::Running && run.seats.empty();
        face.state = mayCome ? StageState::Waiting : StageState::Skipped;
        face.status = word(face.state);
        return face;
    }
    face.state = seat->state;
    face.detail = toQString(seat->model);
    face.status = seat->cutOff ? tr("Cut off") : word(seat->state);
    if (seat->startedAt)
        face.status += u" · "_s + Figures::duration(seat->endedAt.value_or(now) - *seat->startedAt);
    if (seat->usage.output > 0)
        face.tokens = tr("%1 tokens").arg(Figures::tokens(seat->usage.output));
    return face;
}

StageFace Stages::stepFace(const Run& run, Stage stage) {
    const bool live = run.status == RunStatus::Running;
    const StageState unreached = live ? StageState::Waiting : StageState::Skipped;
    if (stage == Stage::Client)
        return {.title = tr("Client"), .state = StageState::Done, .detail = clientName(run.origin.client)};
    if (stage == Stage::Router) {
        if (!run.decision)
            return {.title = tr("Router"), .state = unreached};
        const QString keyword = toQString(run.decision->keyword);
        return {.title = tr("Router"),
                .state = StageState::Done,
                .detail = keyword.isEmpty() ? word(run.route) : u"%1 “%2”"_s.arg(word(run.route), keyword)};
    }
    if (stage == Stage::Assigner) {
        const std::size_t scored = run.assignment.empty() ? 0 : run.assignment.front().candidates.size();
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

QString Stages::word(Route route) {
    switch (route) {
    case Route::Single: return tr("Single");
    case Route::Fast: return tr("Fast");
    case Route::Critical: return tr("Critical");
    case Route::Direct: return tr("Direct");
    }
    std::unreachable();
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

QIcon Stages::glyph(StageState state, Colour own) {
    return tintedIcon(state == StageState::Retrying ? u"refresh"_s : toQString(nameOf(state)), colourFor(state, own));
}

} // namespace fusion
