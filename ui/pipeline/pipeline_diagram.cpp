#include "ui/pipeline/pipeline_diagram.h"

#include "ui/pipeline/pipeline_edges.h"
#include "ui/theme/shapes.h"

#include <QPainter>

#include <ranges>

namespace fusion {

PipelineDiagram::PipelineDiagram(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Pipeline"));
    setMinimumWidth(32 * fontMetrics().height());
    setFixedHeight(pipelineHeight(fontMetrics().height()));
    setColumns({});
}

void PipelineDiagram::setRun(const Run& run, Milliseconds now) {
    if (std::vector<SeatColumn> columns = seatColumns(run); columns != seats_)
        setColumns(std::move(columns));
    for (std::size_t index = 0; index < stages_.size(); ++index) {
        const StageFace face = Stages::face(run, stages_[index], now);
        if (face.state != buttons_[index]->face().state || face.colour != buttons_[index]->face().colour)
            update();
        buttons_[index]->setFace(face, now);
    }
}

void PipelineDiagram::setColumns(std::vector<SeatColumn> columns) {
    seats_ = std::move(columns);
    stages_ = {{StageKind::Client}, {StageKind::Router}, {StageKind::Assigner}};
    for (const std::string& seat : seats_ | std::views::join)
        stages_.push_back({.seat = seat});
    stages_.push_back({StageKind::Reply});

    while (buttons_.size() < stages_.size()) {
        auto* button = new StageButton(this);
        connect(button, &StageButton::clicked, this, [this, index = buttons_.size()](bool checked) {
            select(checked ? std::optional(stages_.at(index)) : std::nullopt);
        });
        if (!buttons_.empty())
            setTabOrder(buttons_.back(), button);
        buttons_.push_back(button);
    }
    for (std::size_t index = 0; index < buttons_.size(); ++index)
        buttons_[index]->setVisible(index < stages_.size());
    arrange();
    select(std::ranges::contains(stages_, selected_) ? selected_ : std::nullopt);
}

void PipelineDiagram::select(const std::optional<Stage>& stage) {
    for (std::size_t index = 0; index < stages_.size(); ++index)
        buttons_[index]->setChecked(stages_[index] == stage);
    if (std::exchange(selected_, stage) != stage)
        emit selectionChanged();
}

void PipelineDiagram::resizeEvent(QResizeEvent*) {
    arrange();
}

void PipelineDiagram::arrange() {
    std::vector<int> counts;
    std::ranges::transform(seats_, std::back_inserter(counts),
                           [](const SeatColumn& column) { return static_cast<int>(column.size()); });
    layout_ = layOutPipeline(counts, width(), fontMetrics().height());
    for (auto button = buttons_.begin(); const PipelineColumn& column : layout_) {
        for (const QRect& box : column.boxes)
            (*button++)->setGeometry(box);
    }
    update();
}

void PipelineDiagram::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    std::vector<EdgeEnds> columns;
    for (auto button = buttons_.begin(); const PipelineColumn& column : layout_) {
        EdgeEnds& ends = columns.emplace_back();
        for (const QRect& box : column.boxes) {
            const StageFace& face = (*button++)->face();
            ends.push_back({box, face.state, face.colour});
        }
        if (column.frame.isNull())
            continue;
        drawBox(painter, column.frame, Qt::transparent, colour(Colour::Border), cornerRadius + 3);
        const auto furthest = std::ranges::max_element(ends, {}, &EdgeEnd::leadsOn);
        ends = {{column.frame, furthest->state, Colour::Muted}};
    }
    paintEdges(painter, columns);
}

} // namespace fusion
