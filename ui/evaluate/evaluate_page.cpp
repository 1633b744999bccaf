#include "ui/evaluate/evaluate_page.h"

#include "core/eval/report_page.h"
#include "core/eval/report_words.h"
#include "core/eval/task_file.h"
#include "core/gateway/gateway_link.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/compare/pick_tally.h"
#include "ui/evaluate/answer_grid.h"
#include "ui/evaluate/evaluation_form.h"
#include "ui/evaluate/report_view.h"
#include "ui/theme/icons.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/label.h"
#include "ui/widgets/on_screen.h"
#include "ui/widgets/page_header.h"

#include <QProgressBar>
#include <QStackedWidget>
#include <QTabBar>

using namespace Qt::StringLiterals;

namespace fusion {

EvaluatePage::EvaluatePage(GatewayLink& link, QWidget* parent)
    : QWidget(parent), link_(link), form_(new EvaluationForm(link)), status_(makeNote({})), progress_(new QProgressBar),
      action_(makePrimaryButton({})), export_(new QPushButton(tintedIcon(u"download"_s), tr("Export HTML…"))),
      outcome_(new Banner), content_(new QStackedWidget), report_(new ReportView), answers_(new AnswerGrid),
      tally_(makeNote({}, TextStyle::Small)) {
    auto* header = new PageHeader(tr("Evaluate"), tr("Find out whether the panel helps on your own tasks."));
    header->addControl(export_);
    export_->setEnabled(false);
    outcome_->makeDismissible();
    content_->addWidget(new EmptyState(u"evaluate"_s, tr("Nothing evaluated yet"),
                                       tr("Each arm answers every task, and the answers are graded. Press Estimate to "
                                          "see the calls and the cost before anything is spent.")));
    content_->addWidget(makeResults());

    QVBoxLayout* layout = makePageLayout(this);
    layout->addWidget(header);
    layout->addWidget(makeControls());
    layout->addWidget(outcome_);
    layout->addWidget(content_, 1);
    layout->addWidget(tally_);

    refresh_.setSingleShot(true);
    refresh_.setInterval(std::chrono::milliseconds(250));
    connect(&refresh_, &QTimer::timeout, this, &EvaluatePage::showResults);
    connect(action_, &QPushButton::clicked, this, &EvaluatePage::act);
    connect(export_, &QPushButton::clicked, this, &EvaluatePage::exportPage);
    connect(answers_, &AnswerGrid::runWanted, this, &EvaluatePage::runWanted);
    // An estimate is for one order, so it cannot start another.
    connect(form_, &EvaluationForm::edited, this, [this] {
        evaluation_.reset();
        showStage();
    });
    showStage();
}

EvaluatePage::~EvaluatePage() = default;

bool EvaluatePage::isRunning() const {
    return evaluation_ && evaluation_->stage() == Evaluation::Stage::Running;
}

QWidget* EvaluatePage::makeControls() {
    progress_->setAccessibleName(tr("Progress"));
    progress_->setTextVisible(false);
    progress_->setFixedHeight(8);
    auto* words = new QVBoxLayout;
    words->setSpacing(4);
    words->addWidget(status_);
    words->addWidget(progress_);
    auto* row = new QHBoxLayout;
    row->addLayout(words, 1);
    row->addSpacing(12);
    row->addWidget(action_, 0, Qt::AlignBottom);
    auto* card = new Card;
    card->body()->addWidget(form_);
    card->body()->addLayout(row);
    return card;
}

QWidget* EvaluatePage::makeResults() {
    auto* tabs = new QTabBar;
    auto* views = new QStackedWidget;
    for (QWidget* view : std::initializer_list<QWidget*>{report_, answers_}) {
        tabs->addTab(view->accessibleName());
        views->addWidget(view);
    }
    tabs->setAccessibleName(tr("Results"));
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    connect(tabs, &QTabBar::currentChanged, views, &QStackedWidget::setCurrentIndex);
    auto* card = new Card;
    card->body()->setContentsMargins(4, 2, 4, 4);
    card->body()->setSpacing(0);
    card->body()->addWidget(tabs);
    card->body()->addWidget(views, 1);
    return card;
}

void EvaluatePage::showEvent(QShowEvent*) {
    tally_->setText(PickTally::inFolder(link_.status().dataFolder));
    tally_->setVisible(!tally_->text().isEmpty());
    showResults();
}

void EvaluatePage::act() {
    if (!evaluation_ || evaluation_->hasEnded())
        return prepare();
    if (evaluation_->stage() != Evaluation::Stage::Ready)
        return evaluation_->stop();
    answers_->restart(evaluation_->results());
    content_->setCurrentIndex(1);
    evaluation_->start();
}

void EvaluatePage::prepare() {
    evaluation_.reset();
    outcome_->clear();
    EvaluationOptions options = form_->options();
    options.settings = link_.settings();
    auto opened = loadTasks(options.file).and_then([&](TaskSet set) {
        options.tasks = std::move(set.tasks);
        return Evaluation::open(std::move(options),
                                {link_.status().url.toStdString(), link_.settings()->server.adminKey}, clock_);
    });
    if (opened) {
        evaluation_ = std::move(*opened);
        connect(evaluation_.get(), &Evaluation::stageChanged, this, &EvaluatePage::showStage);
        connect(evaluation_.get(), &Evaluation::progressed, this, [this] {
            if (isOnScreen(*this) && !refresh_.isActive())
                refresh_.start();
        });
    } else {
        outcome_->setMessage(Severity::Error, toQString(opened.error().message));
    }
    showStage();
}

void EvaluatePage::showStage() {
    using enum Evaluation::Stage;
    const Evaluation::Stage stage = evaluation_ ? evaluation_->stage() : Complete;
    const bool busy = stage == Preparing || stage == Running;
    form_->setEnabled(!busy);
    progress_->setVisible(stage == Running);
    action_->setText(busy ? tr("Stop") : stage == Ready ? tr("Start") : tr("Estimate"));
    if (stage == Ready)
        status_->setText(toQString(joined(describeOutlook(*evaluation_), "\n")));
    else
        status_->setText(stage == Preparing ? tr("Finding out who would answer…") : QString());
    if (evaluation_ && evaluation_->hasEnded())
        outcome_->setMessage(stage == Failed ? Severity::Error : Severity::Warning,
                             toQString(describeEnding(*evaluation_)));
    showResults();
}

void EvaluatePage::showResults() {
    if (!evaluation_ || !evaluation_->hasStarted())
        return;
    shown_ = evaluation_->results();
    status_->setText(toQString(describeProgress(*evaluation_)));
    progress_->setMaximum(static_cast<int>(shown_.tasks.size() * shown_.resolved.arms.size()));
    progress_->setValue(evaluation_->cellsDone());
    report_->setResults(shown_);
    answers_->catchUp(shown_);
    export_->setEnabled(true);
}

void EvaluatePage::exportPage() {
    offerToSave(*this, tr("Export the report"), tr("Web pages (*.html)"), u"fusion-evaluation.html"_s,
                reportPage(shown_), *outcome_);
}

} // namespace fusion
