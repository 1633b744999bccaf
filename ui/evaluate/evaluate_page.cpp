#include "ui/evaluate/evaluate_page.h"

#include "core/eval/report_words.h"
#include "core/eval/task_file.h"
#include "core/eval/tune/model_matching.h"
#include "core/eval/tune/recorded_file.h"
#include "core/gateway/gateway_link.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/compare/blind_question.h"
#include "ui/evaluate/evaluation_form.h"
#include "ui/evaluate/reports_tab.h"
#include "ui/evaluate/save_panel_row.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/label.h"
#include "ui/widgets/page_header.h"

#include <QPushButton>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTabBar>

namespace fusion {

EvaluatePage::EvaluatePage(GatewayLink& link, QWidget* parent)
    : QWidget(parent), link_(link), tabs_(new QTabBar), views_(new QStackedWidget), purpose_(makeNote({})),
      form_(new EvaluationForm(link)), warning_(new Banner), status_(new Label), action_(makePrimaryButton({})),
      outcome_(new Banner), reports_(new ReportsTab(link)) {
    for (const QString& name : {tr("Compare arms"), tr("Tune"), tr("Reports"), tr("Ask blind")})
        tabs_->addTab(name);
    tabs_->setAccessibleName(tr("Evaluate"));
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->setUsesScrollButtons(false);
    auto* header = new PageHeader(tr("Evaluate"), tr("Find out whether the panel helps on your own tasks."));
    header->addControl(tabs_);
    views_->addWidget(makeSetUp());
    views_->addWidget(reports_);
    views_->addWidget(new BlindQuestion(link));
    QVBoxLayout* layout = makePageLayout(this);
    layout->addWidget(header);
    layout->addWidget(views_, 1);

    connect(tabs_, &QTabBar::currentChanged, this, &EvaluatePage::showTab);
    connect(action_, &QPushButton::clicked, this, &EvaluatePage::act);
    connect(reports_, &ReportsTab::runWanted, this, &EvaluatePage::runWanted);
    // An estimate is for one order, so it cannot start another.
    connect(form_, &EvaluationForm::edited, this, [this] {
        if (!isRunning())
            evaluation_.reset();
        outcome_->clear();
        showStage();
    });
    showTab(CompareTab);
    showStage();
}

EvaluatePage::~EvaluatePage() = default;

bool EvaluatePage::isRunning() const {
    return evaluation_ && evaluation_->stage() == Evaluation::Stage::Running;
}

QWidget* EvaluatePage::makeSetUp() {
    status_->setWordWrap(true);
    auto* row = new QHBoxLayout;
    auto* card = new Card;
    card->body()->addWidget(purpose_);
    card->body()->addWidget(form_);
    card->body()->addSpacing(8);
    card->body()->addWidget(warning_);
    card->body()->addLayout(row);
    row->addWidget(status_, 1);
    row->addSpacing(12);
    row->addWidget(action_, 0, Qt::AlignTop);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->addWidget(card);
    column->addWidget(outcome_);
    column->addStretch();
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(content);
    return area;
}

void EvaluatePage::showTab(int tab) {
    views_->setCurrentIndex(std::max(0, tab - TuneTab));
    if (tab > TuneTab)
        return;
    form_->setTuning(tab == TuneTab);
    purpose_->setText(tab == TuneTab ? tr("Each model answers every task once. From those answers, the best model, "
                                          "vote or cascade is worked out.")
                                     : tr("Each arm answers every task, and the answers are graded. An arm is a panel, "
                                          "a model, or saved settings."));
}

void EvaluatePage::act() {
    if (!evaluation_ || evaluation_->hasEnded()) {
        evaluation_.reset();
        const Result<void> prepared = prepare();
        outcome_->setMessage(Severity::Error, prepared ? QString() : toQString(prepared.error().message));
        return showStage();
    }
    if (evaluation_->stage() != Evaluation::Stage::Ready)
        return evaluation_->stop();
    reports_->follow(*evaluation_);
    tabs_->setCurrentIndex(KeptTab);
    tabs_->setFocus();
    evaluation_->start();
}

Result<void> EvaluatePage::prepare() {
    EvaluationOptions options = form_->options();
    const Result<TaskFile> file = openTaskFile(options.file, form_->taskOptions());
    if (file && options.forTuning && holdsRecordedAnswers(*file))
        return tuneOnRecorded(*file, options);
    Result<TaskSet> set = file.and_then([&](const TaskFile& read) { return tasksIn(read, form_->taskOptions()); });
    const auto arms =
        options.forTuning ? matchModels(options.arms, servedModels(link_), Matching::SameModel) : options.arms;
    if (!set || !arms)
        return std::unexpected(set ? arms.error() : set.error());
    options.tasks = std::move(set->tasks);
    options.notes = std::move(set->notes);
    options.arms = *arms;
    return Evaluation::open(std::move(options), {link_.status().url.toStdString(), link_.settings()->server.adminKey},
                            clock_)
        .transform([this](std::unique_ptr<Evaluation> opened) {
            evaluation_ = std::move(opened);
            connect(evaluation_.get(), &Evaluation::stageChanged, this, &EvaluatePage::showStage);
        });
}

/// It calls no model, so it needs no estimate.
Result<void> EvaluatePage::tuneOnRecorded(const TaskFile& file, const EvaluationOptions& options) {
    return recordedRowsIn(file, form_->taskOptions())
        .and_then([&](const std::vector<RecordedRow>& rows) {
            return resultsOfRecorded(rows, options.arms, *options.settings);
        })
        .transform([&](Results results) {
            results.file = file.name;
            results.redactor = Redactor::of(options.settings);
            reports_->keep(std::move(results), true);
            tabs_->setFocus();
            tabs_->setCurrentIndex(KeptTab);
        });
}

void EvaluatePage::showStage() {
    using enum Evaluation::Stage;
    const Evaluation::Stage stage = evaluation_ ? evaluation_->stage() : Complete;
    const bool busy = stage == Preparing || stage == Running;
    form_->setEnabled(!busy);
    action_->setText(busy ? tr("Stop") : stage == Ready ? tr("Start") : tr("Estimate"));
    const Outlook outlook = stage == Ready ? describeOutlook(*evaluation_) : Outlook();
    warning_->setMessage(Severity::Warning, toQString(outlook.warning));
    status_->setColour(stage == Ready ? Colour::Text : Colour::Muted);
    status_->setText(stage == Ready       ? toQString(joined(outlook.lines, "\n"))
                     : stage == Preparing ? tr("Finding out who would answer…")
                     : stage == Running   ? tr("It is under way. Reports shows how far it has come.")
                                          : tr("Estimate shows the calls and the cost before anything is spent."));
    if (stage == Failed && !evaluation_->hasStarted())
        outcome_->setMessage(Severity::Error, toQString(evaluation_->error().message));
}

} // namespace fusion
