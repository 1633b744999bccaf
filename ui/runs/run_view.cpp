#include "ui/runs/run_view.h"

#include "ui/widgets/enlarge_button.h"
#include "ui/widgets/on_screen.h"

#include <QShortcut>

using namespace std::chrono_literals;

namespace fusion {

RunView::RunView(GatewayLink& link, TurnFeed& turns, QWidget* parent)
    : QWidget(parent), feed_(RunFeed::of(link)), turns_(turns), header_(new RunHeader), pipeline_(new PipelineCard),
      tabs_(new TurnTabs), transcriptCard_(new Card), transcript_(new TranscriptView(link)), workers_(new WorkerRow),
      answer_(new AnswerCard), texts_(new QSplitter(Qt::Vertical)), details_(new StageDetails) {
    transcriptCard_->body()->setContentsMargins(4, 4, 4, 4);
    transcriptCard_->body()->addWidget(transcript_);
    texts_->setChildrenCollapsible(false);
    texts_->addWidget(workers_);
    texts_->addWidget(answer_);
    texts_->setSizes({1000, 1000});

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(header_);
    column->addWidget(pipeline_);
    auto* panes = new QVBoxLayout;
    column->addLayout(panes, 1);
    panes->setSpacing(2);
    panes->addWidget(tabs_);
    for (QWidget* pane : QWidgetList{transcriptCard_, texts_, details_})
        panes->addWidget(pane, 1);
    arrange();

    frames_.setSingleShot(true);
    frames_.setInterval(33ms);
    connect(&frames_, &QTimer::timeout, this, &RunView::catchUp);
    connect(&feed_, &RunFeed::changed, this, &RunView::take);
    connect(&turns, &TurnFeed::changed, this, [this](const std::string& turnId) {
        if (!run_ || turnId != run_->origin.turnId)
            return;
        factsChanged_ = true;
        if (!frames_.isActive() && isOnScreen(*this))
            frames_.start();
    });
    PipelineDiagram* diagram = &pipeline_->diagram();
    connect(diagram, &PipelineDiagram::selectionChanged, this, &RunView::arrange);
    connect(details_, &StageDetails::closed, this, [this, diagram] {
        EnlargeButton::releaseWithin(*details_);
        diagram->select(std::nullopt);
    });
    new QShortcut(QKeySequence::Cancel, this, this, [this, diagram] {
        if (!EnlargeButton::releaseWithin(*this))
            diagram->select(std::nullopt);
    });
    connect(tabs_, &TurnTabs::changed, this, [this] {
        EnlargeButton::releaseWithin(*texts_);
        restartTranscript();
        arrange();
    });
    const auto letEnlarge = [this]<typename Pane>(Pane* pane) {
        connect(pane, &Pane::enlarged, this, [this, pane](bool on) {
            enlarged_.removeAll(pane);
            if (on)
                enlarged_ << pane;
            arrange();
            emit enlarged(!enlarged_.isEmpty());
        });
    };
    letEnlarge(tabs_);
    letEnlarge(workers_);
    letEnlarge(answer_);
    letEnlarge(details_);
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
    if (event.as<event::Ended>()) {
        factsChanged_ = true;
        catchUp();
    }
}

void RunView::catchUp() {
    if (!run_ || !isOnScreen(*this))
        return;
    pipeline_->setRun(*run_, feed_.age(*run_));
    workers_->catchUp(*run_);
    answer_->catchUp(*run_);
    if (std::exchange(factsChanged_, false)) {
        showTurn();
        arrange();
    }
    if (run_->status == RunStatus::Running)
        frames_.start();
}

void RunView::showTurn() {
    turns_.want(run_->origin.turnId);
    const std::vector<RunSummary>* known = turns_.runsOf(run_->origin.turnId);
    // The feed has forgotten the turn that is on show, and is fetching it again.
    if (!known && std::ranges::contains(runIds_, run_->id))
        return;
    const std::vector<RunSummary> alone = known ? std::vector<RunSummary>() : std::vector{summarise(*run_)};
    const std::vector<RunSummary>& runs = known ? *known : alone;
    const TurnSummary turn = summariseTurn(runs);
    runIds_.clear();
    std::ranges::transform(runs, std::back_inserter(runIds_), &RunSummary::id);
    header_->setRun(*run_, runs);
    pipeline_->setPanelMet(turn.panels > 0 && turn.first.kind == RequestKind::HumanTurn);

    hasTranscript_ = turn.laterSteps > 0 || !turn.first.outline.calls.empty();
    turnIsLive_ = turn.status == RunStatus::Running;
    lines_ = hasTranscript_ ? TurnTranscript::linesOf(runs) : std::vector<TranscriptLine>();
    if (std::exchange(first_, turn.first).id != first_.id) {
        tabs_->restart();
        restartTranscript();
    } else {
        transcript_->setLines(lines_);
    }
    tabs_->setLines(lines_);
    const auto step = std::ranges::find(runs, run_->id, &RunSummary::id) - runs.begin();
    tabs_->setStep(static_cast<int>(step) + 1, run_->usage(), run_->cost());
    if (hasTranscript_ && tabs_->part())
        EnlargeButton::releaseWithin(*texts_);
    if (!hasTranscript_)
        EnlargeButton::releaseWithin(*tabs_);
}

void RunView::restartTranscript() {
    if (const std::optional<TranscriptPart> part = tabs_->part()) {
        transcript_->restart(first_.project, *part, turnIsLive_);
        transcript_->setLines(lines_);
    }
}

void RunView::arrange() {
    const std::optional<Stage>& stage = pipeline_->diagram().selected();
    if (stage && run_)
        details_->explain(*run_, *stage);
    const bool tells = hasTranscript_ && tabs_->part();
    const bool oneText = enlarged_.contains(workers_) || enlarged_.contains(answer_);
    header_->setVisible(enlarged_.isEmpty());
    pipeline_->setVisible(enlarged_.isEmpty());
    details_->setVisible(stage.has_value());
    tabs_->setVisible(!stage && hasTranscript_ && !oneText);
    transcriptCard_->setVisible(!stage && tells);
    texts_->setVisible(!stage && !tells);
    workers_->setVisible(!workers_->isEmpty() && !enlarged_.contains(answer_));
    answer_->setVisible(!enlarged_.contains(workers_));
}

void RunView::showEvent(QShowEvent*) {
    onceOnScreen(*this, [this] { catchUp(); });
}

void RunView::resizeEvent(QResizeEvent*) {
    pipeline_->arrange();
}

void RunView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        arrange();
}

} // namespace fusion
