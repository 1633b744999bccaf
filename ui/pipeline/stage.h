#pragma once

#include "core/runs/run.h"
#include "ui/theme/colours.h"

#include <QCoreApplication>
#include <QIcon>

namespace fusion {

/// The places of the diagram. Judge is whichever model acts: the single one, when no panel meets.
enum class Stage { Client, Router, Assigner, Architect, Implementer, Critic, Judge, Reply };
constexpr std::array allStages{Stage::Client,      Stage::Router, Stage::Assigner, Stage::Architect,
                               Stage::Implementer, Stage::Critic, Stage::Judge,    Stage::Reply};

/// What one stage shows.
struct StageFace {
    QString title;
    StageState state = StageState::Waiting;
    QString detail; ///< The model, or the decision.
    QString status; ///< The state in a word, with the time taken.
    QString tokens;
    Colour colour = Colour::Muted;

    bool operator==(const StageFace&) const = default;
};

/// The words, glyphs and colours for a run's stages and states.
class Stages {
    Q_DECLARE_TR_FUNCTIONS(fusion::Stages)

public:
    /// `now` counts from the start of the run.
    static StageFace face(const Run& run, Stage stage, Milliseconds now);
    static std::optional<Role> roleAt(const Run& run, Stage stage);

    static QString word(StageState state);
    static QString word(RunStatus status);
    static QString word(Route route);
    static QString word(JudgeMode mode);
    /// The gateway's own clients are translated.
    static QString clientName(const std::string& client);
    static StageState stateOf(RunStatus status);
    /// `own` is the colour of a stage that is running.
    static Colour colourFor(StageState state, Colour own = Colour::Accent);
    static QIcon glyph(StageState state, Colour own = Colour::Accent);

private:
    static StageFace seatFace(const Run& run, Role role, Milliseconds now);
    static StageFace stepFace(const Run& run, Stage stage);
};

} // namespace fusion
