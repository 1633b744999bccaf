#pragma once

#include "core/runs/run.h"
#include "ui/theme/colours.h"

#include <QCoreApplication>
#include <QIcon>

namespace fusion {

enum class StageKind { Client, Router, Assigner, Seat, Reply };

/// One place of the diagram.
struct Stage {
    StageKind kind = StageKind::Seat;
    std::string seat;

    bool operator==(const Stage&) const = default;
};

/// What one stage shows.
struct StageFace {
    QString title;
    StageState state = StageState::Waiting;
    QString detail; ///< The model, or the decision.
    QString status; ///< The state in a word, with the time taken.
    QString tokens;
    Colour colour = Colour::Muted;
    std::optional<Colour> stance; ///< The status then says what became of the answer.

    bool operator==(const StageFace&) const = default;
};

/// The words, glyphs and colours for a run's stages and states.
class Stages {
    Q_DECLARE_TR_FUNCTIONS(fusion::Stages)

public:
    /// `now` counts from the start of the run.
    static StageFace face(const Run& run, const Stage& stage, Milliseconds now);
    static QString seatTitle(const Run& run, std::string_view seat);

    static QString word(StageState state);
    static QString word(RunStatus status);
    static QString word(JudgeMode mode);
    /// The gateway's own clients are translated.
    static QString clientName(const std::string& client);
    static StageState stateOf(RunStatus status);
    /// `own` is the colour of a stage that is running.
    static Colour colourFor(StageState state, Colour own = Colour::Accent);
    static Colour colourFor(Stance stance);
    static QIcon glyph(StageState state, Colour own = Colour::Accent);

private:
    static StageFace seatFace(const Run& run, const std::string& name, Milliseconds now);
    static QString stanceWord(const Run& run, const std::string& name, Stance stance);
    static StageFace stepFace(const Run& run, StageKind stage);
};

} // namespace fusion
