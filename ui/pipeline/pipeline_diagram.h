#pragma once

#include "ui/pipeline/pipeline_layout.h"
#include "ui/pipeline/seat_columns.h"
#include "ui/pipeline/stage_button.h"

namespace fusion {

/// The way that a request takes, round by round, with the state of each stage. At most one stage is selected.
class PipelineDiagram : public QWidget {
    Q_OBJECT

public:
    explicit PipelineDiagram(QWidget* parent = nullptr);

    void setRun(const Run& run, Milliseconds now);
    void select(const std::optional<Stage>& stage);
    const std::optional<Stage>& selected() const { return selected_; }

signals:
    void selectionChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void setColumns(std::vector<SeatColumn> columns);
    void arrange();

    std::vector<SeatColumn> seats_;
    std::vector<Stage> stages_;         ///< Column by column.
    std::vector<StageButton*> buttons_; ///< One for each stage, and hidden spares.
    std::vector<PipelineColumn> layout_;
    std::optional<Stage> selected_;
};

} // namespace fusion
