#include "ui/evaluate/reports_tab.h"

#include "core/eval/report_page.h"
#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "core/time/background.h"
#include "ui/theme/icons.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/fields.h"
#include "ui/widgets/figures.h"
#include "ui/widgets/on_screen.h"

#include <QFile>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace fusion {

ReportsTab::ReportsTab(GatewayLink& link, QWidget* parent)
    : QWidget(parent), link_(link), choice_(new ChoiceBox),
      delete_(makeIconButton(u"trash"_s, tr("Delete the report"))),
      export_(new QPushButton(tintedIcon(u"download"_s), tr("Export HTML…"))),
      stop_(new QPushButton(tintedIcon(u"stop"_s), tr("Stop"))), progress_(new QProgressBar), outcome_(new Banner),
      content_(new QStackedWidget), results_(new ResultsCard(link, *outcome_)) {
    choice_->setAccessibleName(tr("Kept reports"));
    choice_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    progress_->setAccessibleName(tr("Progress"));
    progress_->setTextVisible(false);
    progress_->setFixedHeight(8);
    outcome_->makeDismissible();
    content_->addWidget(
        new EmptyState(u"evaluate"_s, tr("Nothing evaluated yet"),
                       tr("Each evaluation and tuning leaves its report here, also one from the command line.")));
    content_->addWidget(results_);
    auto* row = new QHBoxLayout;
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row);
    row->addWidget(choice_, 1);
    row->addWidget(progress_, 1);
    for (QWidget* button : std::initializer_list<QWidget*>{stop_, export_, delete_})
        row->addWidget(button);
    column->addWidget(outcome_);
    column->addWidget(content_, 1);

    refresh_.setSingleShot(true);
    refresh_.setInterval(std::chrono::milliseconds(250));
    connect(&refresh_, &QTimer::timeout, this, &ReportsTab::showLive);
    connect(choice_, &QComboBox::activated, this, [this] {
        outcome_->clear();
        results_->setStatus({});
        openChosen();
    });
    connect(export_, &QPushButton::clicked, this, &ReportsTab::exportPage);
    connect(delete_, &QToolButton::clicked, this, &ReportsTab::deleteChosen);
    connect(results_, &ResultsCard::runWanted, this, &ReportsTab::runWanted);
    showControls();
}

void ReportsTab::showEvent(QShowEvent*) {
    onceOnScreen(*this, [this] { live_ ? showLive() : listReports(newest_.isEmpty() ? openedPath_ : newest_); });
}

void ReportsTab::follow(Evaluation& evaluation) {
    live_ = &evaluation;
    openedPath_.clear();
    outcome_->clear();
    opened_.reset();
    results_->begin(evaluation.results());
    content_->setCurrentIndex(1);
    connect(stop_, &QPushButton::clicked, &evaluation, &Evaluation::stop);
    connect(&evaluation, &Evaluation::progressed, this, [this] {
        if (isOnScreen(*this) && !refresh_.isActive())
            refresh_.start();
    });
    connect(&evaluation, &Evaluation::stageChanged, this, [this, &evaluation] {
        if (!evaluation.hasEnded())
            return;
        live_.clear();
        keep(evaluation.results(), evaluation.options().forTuning, toQString(describeProgress(evaluation)));
        outcome_->setMessage(evaluation.stage() == Evaluation::Stage::Failed ? Severity::Error : Severity::Warning,
                             toQString(describeEnding(evaluation)));
    });
    showControls();
    showLive();
}

void ReportsTab::showLive() {
    if (!live_ || !isOnScreen(*this))
        return;
    const Results& results = live_->results();
    results_->setStatus(toQString(describeProgress(*live_)));
    progress_->setMaximum(static_cast<int>(results.tasks.size() * results.resolved.arms.size()));
    progress_->setValue(live_->cellsDone());
    results_->catchUp(results);
}

void ReportsTab::keep(Results results, bool tuning, const QString& status) {
    ++keeping_;
    outcome_->clear();
    results_->setStatus(status);
    const auto shared = std::make_shared<const Results>(std::move(results));
    inBackground([shared, tuning, folder = link_.status().dataFolder] {
        return keepReport(folder, *shared, tuning, SystemClock().now());
    }).then(this, [this, shared, tuning](const Result<KeptReport>& kept) {
        --keeping_;
        openedPath_.clear();
        if (kept) {
            newest_ = kept->path;
            return listReports(newest_);
        }
        outcome_->setMessage(
            Severity::Error,
            tr("This report could not be kept, so export it. %1").arg(toQString(kept.error().message)));
        choice_->setCurrentIndex(-1);
        display(FinishedReport::of(maskedResults(*shared), tuning));
    });
}

void ReportsTab::listReports(const QString& wanted) {
    const bool showsUnkept = opened_ && wanted.isEmpty() && choice_->currentIndex() < 0;
    if (live_ || keeping_ > 0 || showsUnkept || !isOnScreen(*this))
        return;
    reports_ = keptReports(link_.status().dataFolder);
    choice_->clear();
    for (const KeptReport& report : reports_) {
        choice_->addItem((report.tuning ? tr("%1 · Tuning on %2 · Tasks: %3") : tr("%1 · Evaluation of %2 · Tasks: %3"))
                             .arg(Figures::moment(report.time), toQString(report.file).section('/', -1),
                                  QString::number(report.tasks)),
                         report.path);
    }
    choice_->setCurrentIndex(std::max(0, choice_->findData(wanted)));
    newest_.clear();
    if (reports_.empty())
        content_->setCurrentIndex(0);
    else
        openChosen();
    showControls();
}

void ReportsTab::openChosen() {
    const KeptReport report = reports_.at(choice_->currentIndex());
    if (std::exchange(openedPath_, report.path) == report.path)
        return;
    inBackground([report] {
        return readKeptReport(report.path).transform([&](Results results) {
            return FinishedReport::of(std::move(results), report.tuning);
        });
    }).then(this, [this, path = report.path](QFuture<Result<FinishedReport>> opened) {
        if (path == openedPath_)
            display(opened.takeResult());
    });
}

void ReportsTab::display(Result<FinishedReport> opened) {
    content_->setCurrentIndex(opened ? 1 : 0);
    if (opened) {
        results_->display(*opened);
        opened_ = std::move(*opened);
    } else {
        opened_.reset();
        outcome_->setMessage(Severity::Error, toQString(opened.error().message));
    }
    showControls();
}

void ReportsTab::showControls() {
    const bool hadFocus = stop_->hasFocus();
    choice_->setVisible(!live_ && !reports_.empty());
    delete_->setVisible(!live_ && choice_->currentIndex() >= 0);
    export_->setVisible(!live_ && opened_);
    progress_->setVisible(live_);
    stop_->setVisible(live_);
    if (hadFocus && !live_)
        results_->setFocus();
}

void ReportsTab::exportPage() {
    if (opened_) {
        offerToSave(*this, tr("Export the report"), tr("Web pages (*.html)"), u"fusion-evaluation.html"_s,
                    reportPage(opened_->summary, opened_->tuning ? Results() : opened_->results), *outcome_);
    }
}

void ReportsTab::deleteChosen() {
    askBefore(this, tr("Delete this report? Its answers stay, so evaluating the file again costs nothing."),
              tr("Delete"), [this, path = openedPath_] {
                  if (QFile file(path); !file.remove())
                      return outcome_->setMessage(Severity::Error, file.errorString());
                  opened_.reset();
                  openedPath_.clear();
                  outcome_->clear();
                  results_->setStatus({});
                  listReports({});
              });
}

} // namespace fusion
