#include "ui/evaluate/results_card.h"

#include "core/eval/tune/tuning_report.h"
#include "core/text/text.h"
#include "ui/evaluate/answer_grid.h"
#include "ui/evaluate/report_view.h"
#include "ui/evaluate/save_panel_row.h"
#include "ui/widgets/label.h"

#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

namespace fusion {

FinishedReport FinishedReport::of(Results results, bool tuning) {
    FinishedReport report{.summary = summaryOf(results)};
    if (tuning) {
        if (Result<Tuning> found = tune(sheetOfResults(results))) {
            report.summary = summaryOf(*found, results.file);
            report.tuning = std::move(*found);
        } else {
            report.summary.verdict = Text::tr("Nothing can be recommended yet.");
            report.summary.remarks = {found.error().message};
        }
    }
    report.results = std::move(results);
    return report;
}

ResultsCard::ResultsCard(GatewayLink& link, Banner& outcome)
    : status_(new Label({}, TextStyle::Small, Colour::Muted)), save_(new SavePanelRow(link, outcome)),
      report_(new ReportView(save_)), answers_(new AnswerGrid) {
    auto* tabs = new QTabBar;
    auto* views = new QStackedWidget;
    for (QWidget* view : std::initializer_list<QWidget*>{report_, answers_}) {
        tabs->addTab(view->accessibleName());
        views->addWidget(view);
    }
    tabs->setAccessibleName(tr("Results"));
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    setFocusProxy(tabs);
    auto* heading = new QHBoxLayout;
    body()->setContentsMargins(4, 2, 4, 4);
    body()->setSpacing(0);
    body()->addLayout(heading);
    heading->addWidget(tabs, 1);
    heading->addWidget(status_);
    heading->addSpacing(8);
    body()->addWidget(views, 1);
    connect(tabs, &QTabBar::currentChanged, views, &QStackedWidget::setCurrentIndex);
    connect(answers_, &AnswerGrid::runWanted, this, &ResultsCard::runWanted);
}

void ResultsCard::begin(const Results& results) {
    save_->offer({});
    answers_->restart(results);
}

void ResultsCard::catchUp(const Results& results) {
    ReportSummary summary = summaryOf(results);
    // A verdict that one can watch would invite stopping at a lucky moment.
    summary.verdict = tr("The verdict comes when all have answered.").toStdString();
    summary.remarks.clear();
    summary.tables.resize(1);
    report_->setSummary(summary);
    answers_->catchUp(results);
}

void ResultsCard::display(const FinishedReport& report) {
    report_->setSummary(report.summary);
    answers_->restart(report.results);
    save_->offer(report.tuning);
}

void ResultsCard::setStatus(const QString& status) {
    status_->setText(status);
}

} // namespace fusion
