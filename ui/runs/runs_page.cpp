#include "ui/runs/runs_page.h"

#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/compare/compare_view.h"
#include "ui/runs/demo_bar.h"
#include "ui/runs/masked_runs.h"
#include "ui/runs/run_markdown.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/enlarge_button.h"
#include "ui/window/page.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QShortcut>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

/// The run whose pipeline stands for the turn: the newest that is live, or that failed, or in which the panel met.
const RunSummary& mostTellingOf(const std::vector<RunSummary>& runs) {
    const auto weight = [](const RunSummary& run) {
        return std::tuple(run.status == RunStatus::Running && run.kind != RequestKind::SideJob,
                          run.status == RunStatus::Failed, run.outline.panel.has_value());
    };
    const RunSummary* telling = &runs.front();
    for (const RunSummary& run : runs) {
        if (weight(run) >= weight(*telling) && weight(run) != std::tuple(false, false, false))
            telling = &run;
    }
    return *telling;
}

} // namespace

RunsPage::RunsPage(GatewayLink& link, QWidget* parent)
    : QWidget(parent), link_(link), turns_(new TurnFeed(link, this)), list_(new RunList(link, *turns_)),
      trouble_(new Banner),
      empty_(new EmptyState(u"runs"_s, tr("No runs yet"),
                            tr("Ask a question below, or point a client at the endpoint above. Each request appears "
                               "here as it happens: the route, the workers and the judge."))),
      view_(new RunView(link, *turns_)), comparison_(new CompareView(link)), ask_(new AskBox(link)) {
    trouble_->makeDismissible();
    offerNextStep();
    auto* detail = new QWidget;
    auto* column = new QVBoxLayout(detail);
    column->setContentsMargins(4, 0, 0, 0);
    column->addWidget(trouble_);
    column->addWidget(empty_, 1);
    column->addWidget(view_, 1);
    column->addWidget(comparison_, 1);
    auto* demo = new DemoBar(link);
    auto* foot = new QWidget;
    auto* asking = new QVBoxLayout(foot);
    asking->setContentsMargins({});
    asking->addWidget(demo);
    asking->addWidget(ask_);
    column->addWidget(foot);
    comparison_->hide();
    view_->hide();

    auto* halves = new QSplitter;
    halves->setChildrenCollapsible(false);
    halves->addWidget(list_);
    halves->addWidget(detail);
    halves->setStretchFactor(1, 1);
    halves->setSizes({18 * fontMetrics().height(), 1});
    auto* page = new QVBoxLayout(this);
    page->setContentsMargins(12, 12, 12, 12);
    page->addWidget(halves);

    connect(list_, &RunList::selected, this, &RunsPage::openTurn);
    connect(turns_, &TurnFeed::changed, this, &RunsPage::followTurn);
    connect(turns_, &TurnFeed::missing, this, [this](const std::string& turnId) {
        if (turnId == turnId_ && runId_.empty())
            load(turnId);
    });
    connect(&view_->transcript(), &TranscriptView::runChosen, this, &RunsPage::openRun);
    connect(&view_->pipeline(), &PipelineCard::panelQuestioned, this, &RunsPage::questionPanel);
    connect(view_, &RunView::enlarged, this, [this, foot](bool on) {
        list_->setHidden(on);
        foot->setHidden(on);
    });
    connect(comparison_, &CompareView::closed, this, [this] {
        comparison_->hide();
        view_->show();
    });
    connect(ask_, &AskBox::asked, this, [this] { list_->followNewest(); });
    connect(demo, &DemoBar::asked, this, &RunsPage::ask);
    connect(&view_->header(), &RunHeader::triggered, this, &RunsPage::perform);
    connect(&view_->answer(), &AnswerCard::requestWanted, this, &RunsPage::loadRequest);
    new QShortcut(Qt::CTRL | Qt::Key_L, this, this, [this] { ask_->setFocus(Qt::ShortcutFocusReason); });
}

void RunsPage::offerNextStep() {
    QPushButton* next = empty_->addButton({});
    const auto hasProvider = [this] { return !link_.settings()->providers.empty(); };
    const auto name = [=] { next->setText(hasProvider() ? tr("Connect a client") : tr("Set up a provider")); };
    name();
    connect(&link_, &GatewayLink::settingsChanged, next, name);
    connect(next, &QPushButton::clicked, this,
            [=, this] { openPage(this, hasProvider() ? Page::Connect : Page::FirstStart); });
    connect(list_, &RunList::selected, next, &QWidget::hide);
}

void RunsPage::ask(const QString& text, const QString& model) {
    ask_->askAfresh(text, model);
}

void RunsPage::openRun(const std::string& runId) {
    turnId_.clear();
    list_->stopFollowing();
    load(runId);
}

// A focus proxy would make Tab skip all that lies before the ask box.
void RunsPage::focusInEvent(QFocusEvent*) {
    ask_->setFocus();
}

void RunsPage::openTurn(const std::string& turnId) {
    turnId_ = turnId;
    runId_.clear();
    if (turns_->runsOf(turnId))
        followTurn(turnId);
    else
        turns_->want(turnId);
}

void RunsPage::followTurn(const std::string& turnId) {
    if (turnId != turnId_)
        return;
    const RunSummary& telling = mostTellingOf(*turns_->runsOf(turnId));
    if (runId_.empty() || (telling.status == RunStatus::Running && telling.id != runId_))
        load(telling.id);
}

void RunsPage::load(const std::string& runId) {
    if (runId == runId_ && view_->isVisible())
        return;
    runId_ = runId;
    comparison_->hide();
    trouble_->clear();
    RunFeed::of(link_).fetch(runId, *this, [this, runId](const SharedRun& run) {
        if (runId != runId_)
            return;
        if (run) {
            view_->setRun(*run);
            list_->mark((*run)->origin.turnId);
        } else if (view_->isVisible() && turnId_.empty() && view_->transcript().hasFocus()) {
            // The rest of the transcript can still be read.
            return trouble_->setMessage(Severity::Warning, toQString(run.error().message));
        } else {
            empty_->setText(tr("This run cannot be shown"), toQString(run.error().message));
            EnlargeButton::releaseWithin(*view_);
        }
        empty_->setHidden(run.has_value());
        view_->setHidden(!run);
    });
}

void RunsPage::questionPanel() {
    const std::string& turnId = view_->run()->origin.turnId;
    RunFeed::of(link_).fetch(turnId, *this, [this, turnId](const SharedRun& first) {
        if (first)
            emit panelQuestioned(turnId, toQString((*first)->origin.question));
        else
            trouble_->setMessage(Severity::Error, toQString(first.error().message));
    });
}

void RunsPage::perform(RunAction action) {
    const std::string& id = view_->run()->id;
    switch (action) {
    case RunAction::Cancel: return link_.cancel(id);
    case RunAction::JudgeNow: return link_.judgeNow(id);
    case RunAction::Compare: return compare();
    case RunAction::OpenFolder: return openFolder();
    case RunAction::Export: return exportRun();
    case RunAction::RunAgain:
        link_.runAgain(id).then(this, [this](const Result<std::string>& started) {
            if (started)
                list_->followNewest();
            else
                trouble_->setMessage(Severity::Error, toQString(started.error().message));
        });
    }
}

void RunsPage::loadRequest() {
    const std::string& id = view_->run()->id;
    link_.requestBody(id).then(this, [this, id](const Result<std::string>& body) {
        if (id == runId_)
            view_->answer().setRequest(body);
    });
}

void RunsPage::compare() {
    // The list would otherwise follow the new run, and show which answer is whose.
    const Run fused = *view_->run();
    list_->stopFollowing();
    view_->hide();
    comparison_->show();
    comparison_->compare(fused);
}

void RunsPage::openFolder() {
    const QString folder = link_.runFolder(view_->run()->id);
    if (!QFileInfo::exists(folder))
        trouble_->setMessage(Severity::Warning, tr("This run has no folder: it is not saved yet, or records are off."));
    else if (!QDesktopServices::openUrl(QUrl::fromLocalFile(folder)))
        trouble_->setMessage(Severity::Warning, tr("No file manager could open %1.").arg(folder));
}

void RunsPage::exportRun() {
    readMaskedRuns(link_, view_->runIds(), *this, [this](const std::vector<Run>& runs) {
        offerToSave(*this, tr("Export as Markdown"), tr("Markdown (*.md)"), toQString(runs.front().id) + u".md"_s,
                    runs.size() > 1 ? RunMarkdown::transcript(runs) : RunMarkdown::document(runs.front()), *trouble_);
    });
}

} // namespace fusion
