#pragma once

#include "core/runs/run.h"
#include "ui/theme/colours.h"

#include <QWidget>

namespace fusion {

/// When one model was at work, from the start of the run.
struct WaterfallLane {
    int row = 0; ///< Its seat's place in the diagram.
    QString title;
    Colour colour = Colour::Muted;
    Milliseconds start{};
    Milliseconds firstToken{}; ///< The end, for a model that has written nothing.
    Milliseconds end{};

    bool operator==(const WaterfallLane&) const = default;
};

std::vector<WaterfallLane> waterfallLanes(const Run& run, Milliseconds now);

/// A bar for each model on the run's time line: pale until its first token, solid while it streams.
class Waterfall : public QWidget {
    Q_OBJECT

public:
    explicit Waterfall(QWidget* parent = nullptr);

    void setRun(const Run& run, Milliseconds now);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<WaterfallLane> lanes_;
    int rows_ = 0;
    Milliseconds span_{};
};

} // namespace fusion
