#pragma once

#include "ui/transcript/turn_transcript.h"
#include "ui/widgets/label.h"

#include <QTabBar>
#include <QToolButton>

namespace fusion {

/// Chooses between a turn's transcript, parts of it, and the texts of one step.
class TurnTabs : public QWidget {
    Q_OBJECT

public:
    explicit TurnTabs(QWidget* parent = nullptr);

    /// Back to the whole transcript, with no signal.
    void restart();
    /// A part that has no lines has no tab.
    void setLines(const std::vector<TranscriptLine>& lines);
    void setStep(int number, const Usage& usage, const Cost& cost);
    /// None on the step's tab.
    std::optional<TranscriptPart> part() const;

signals:
    void changed();
    void enlarged(bool on);

private:
    QTabBar* tabs_;
    Label* facts_;
};

} // namespace fusion
