#include "ui/runs/worker_pane.h"

#include "core/runs/progress.h"
#include "core/text/text.h"
#include "ui/pipeline/seat_columns.h"
#include "ui/pipeline/stage.h"
#include "ui/runs/run_markdown.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/enlarge_button.h"

#include <QPainter>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

enum WorkerText { WrittenText, ReasoningText };

} // namespace

WorkerPane::WorkerPane(QWidget* parent)
    : Card({}, {}, parent), title_(new Label({}, TextStyle::Strong, colour_)),
      model_(new Label({}, TextStyle::Small, Colour::Muted)),
      reasoning_(makeIconButton(u"sparkle"_s, tr("Show the reasoning"))),
      stance_(new Label({}, TextStyle::SmallStrong)), texts_(new TextStack({QString(), tr("Reasoning")})),
      trouble_(new Label({}, TextStyle::Small)) {
    stance_->setElided(true);
    stance_->setContentsMargins(8, 0, 8, 2);
    model_->setElided(true);
    model_->setContentsMargins(8, 0, 0, 0);
    trouble_->setElided(true);
    trouble_->setContentsMargins(8, 4, 8, 2);
    reasoning_->setCheckable(true);
    connect(reasoning_, &QToolButton::clicked, this, [this] {
        userChose_ = true;
        display();
    });

    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(8, 0, 0, 0);
    heading->addWidget(title_);
    heading->addWidget(model_, 1);
    heading->addWidget(reasoning_);
    texts_->addButtonsTo(*heading);
    auto* enlarge = new EnlargeButton;
    connect(enlarge, &QToolButton::toggled, this, &WorkerPane::enlarged);
    heading->addWidget(enlarge);
    heading->setSpacing(0);
    body()->setContentsMargins(4, 6, 4, 4);
    body()->setSpacing(0);
    body()->addLayout(heading);
    body()->addWidget(stance_);
    body()->addWidget(texts_, 1);
    body()->addWidget(trouble_);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void WorkerPane::restart(bool live) {
    texts_->restart(live);
    toolCalls_ = 0;
    userChose_ = false;
}

void WorkerPane::catchUp(const Run& run, const std::string& name) {
    const Seat* seat = run.seat(name);
    if (const QString title = Stages::seatTitle(run, name); title != accessibleName()) {
        setAccessibleName(title);
        texts_->view(WrittenText).setAccessibleName(title);
        title_->setText(title_->fontMetrics().elidedText(title, Qt::ElideRight, 8 * title_->fontMetrics().height()));
    }
    if (const Colour ink = colourOf(name, run.assignment); std::exchange(colour_, ink) != ink) {
        title_->setColour(ink);
        update();
    }
    model_->setText(toQString(seat->model).section(u'/', -1));
    stance_->setText(toQString(describeStance(*seat)).simplified());
    stance_->setVisible(seat->stance.has_value());
    if (seat->stance)
        stance_->setColour(Stages::colourFor(*seat->stance));
    showTexts(*seat);

    const QString error = seat->error ? toQString(seat->error->message) : QString();
    const bool wrote = !seat->text.empty() || !seat->reasoning.empty();
    const QString cutOff =
        roundOf(run, name) == RoundKind::Advise ? tr("Cut off. The judge got this much.") : tr("Cut off.");
    trouble_->setText(seat->cutOff ? cutOff : error);
    trouble_->setColour(seat->cutOff ? Colour::Warn : Colour::Error);
    trouble_->setVisible(wrote && !trouble_->text().isEmpty());
    if (!error.isEmpty())
        note_ = error;
    else if (seat->state == StageState::Retrying)
        note_ = tr("The call failed. Trying again…");
    else
        note_ = seat->endedAt || run.status != RunStatus::Running ? tr("It wrote nothing.")
                                                                  : tr("Waiting for the first words…");
    display();
}

void WorkerPane::showTexts(const Seat& seat) {
    MarkdownView& written = texts_->view(WrittenText);
    // The calls come once the text is whole.
    if (seat.toolCalls.empty())
        written.extendTo(seat.text);
    else if (std::exchange(toolCalls_, seat.toolCalls.size()) != seat.toolCalls.size())
        written.setSourceText(RunMarkdown::written(seat));
    texts_->view(ReasoningText).extendTo(seat.reasoning);
    reasoning_->setVisible(!seat.reasoning.empty());
    if (!userChose_)
        reasoning_->setChecked(written.sourceText().empty() && !seat.reasoning.empty());
}

void WorkerPane::display() {
    texts_->display(reasoning_->isChecked() ? ReasoningText : WrittenText, note_);
}

void WorkerPane::paintEvent(QPaintEvent* event) {
    Card::paintEvent(event);
    QPainter painter(this);
    painter.setClipRect(0, 0, width(), 3);
    drawBox(painter, rect(), colour(colour_));
}

} // namespace fusion
