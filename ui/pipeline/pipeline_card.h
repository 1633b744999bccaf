#pragma once

#include "ui/pipeline/pipeline_diagram.h"
#include "ui/pipeline/waterfall.h"
#include "ui/widgets/card.h"

#include <QToolButton>

namespace fusion {

class PipelineLine;

/// The diagram and the timeline, which fold to one line. In a low window they start folded.
class PipelineCard : public Card {
    Q_OBJECT

public:
    explicit PipelineCard(QWidget* parent = nullptr);

    void setRun(const Run& run, Milliseconds now);
    PipelineDiagram& diagram() const { return *diagram_; }
    /// Offers to say that the turn needed no panel.
    void setPanelMet(bool met);
    /// As if the user had chosen it.
    void setFolded(bool folded);
    /// For when the window has another size.
    void arrange();

signals:
    void folded(bool on);
    void panelQuestioned();

private:
    PipelineDiagram* diagram_;
    Waterfall* waterfall_;
    PipelineLine* line_;
    QToolButton* question_;
    QToolButton* fold_;
    std::optional<bool> chosen_;
};

} // namespace fusion
