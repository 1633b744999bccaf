#include "ui/runs/run_view.h"

#include "ui/widgets/on_screen.h"

#include <QShortcut>

using namespace std::chrono_literals;

namespace fusion {

RunView::RunView(const RunFeed& feed, QWidget* parent)
    : QWidget(parent), feed_(feed), header_(new RunHeader), diagram_(new PipelineDiagram), waterfall_(new Waterfall),
      workers_(new WorkerRow), answer_(new AnswerCard), texts_(new QSplitter(Qt::Vertical)),
      details_(new StageDetails) {
    auto* pipeline = new Card;
    pipeline->body()->setContentsMargins(12, 8, 12, 8);
    pipeline->body()->addWidget(diagram_);
    pipeline->body()->addWidget(waterfall_);
    texts_->setChildrenCollapsible(false);
    texts_->addWidget(workers_);
    texts_->addWidget(answer_);
    texts_->setSizes({1000, 1000});

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(header_);
    column->addWidget(pipeline);
    column->addWidget(texts_, 1);
    column->addWidget(details_, 1);
    details_->hide();

    frames_.setSingleShot(true);
    frames_.setInterval(33ms);
    connect(&frames_, &QTimer::timeout, this, &RunView::catchUp);
    connect(&feed, &RunFeed::changed, this, &RunView::take);
    connect(diagram_, &PipelineDiagram::selectionChanged, this, &RunView::showSelection);
    const auto deselect = [this] { diagram_->select(std::nullopt); };
    connect(details_, &StageDetails::closed, this, deselect);
    new QShortcut(QKeySequence::Cancel, this, this, deselect);
    connect(answer_, &AnswerCard::enlarged, this, [this](bool on) {
        enlarged_ = on;
        catchUp();
    });
}

void RunView::setRun(std::shared_ptr<const Run> run) {
    run_ = std::move(run);
    const bool live = run_->status == RunStatus::Running;
    workers_->restart(live);
    answer_->restart(live);
    factsChanged_ = true;
    catchUp();
}

void RunView::take(const Run& run, const RunEvent& event) {
    if (&run != run_.get())
        return;
    if (const auto* taken = event.as<event::SeatTaken>()) {
        workers_->restartSeat(taken->seat);
        if (!isWorker(taken->seat))
            answer_->restartReply();
    }
    factsChanged_ = factsChanged_ || !onlyAddsText(event);
    if (event.as<event::Ended>())
        catchUp();
}

void RunView::catchUp() {
    if (!run_ || !isOnScreen(*this))
        return;
    const Milliseconds now = feed_.age(*run_);
    diagram_->setRun(*run_, now);
    waterfall_->setRun(*run_, now);
    workers_->catchUp(*run_);
    workers_->setVisible(!enlarged_ && !workers_->isEmpty());
    answer_->catchUp(*run_);
    if (std::exchange(factsChanged_, false)) {
        header_->setRun(*run_);
        showSelection();
    }
    if (run_->status == RunStatus::Running)
        frames_.start();
}

void RunView::showSelection() {
    const std::optional<Stage>& stage = diagram_->selected();
    if (stage && run_)
        details_->explain(*run_, *stage);
    texts_->setVisible(!stage);
    details_->setVisible(stage.has_value());
}

void RunView::showEvent(QShowEvent*) {
    onceOnScreen(*this, [this] { catchUp(); });
}

void RunView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        showSelection();
}

} // namespace fusion
