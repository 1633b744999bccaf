#include "ui/runs/runs_page.h"

#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/compare/compare_view.h"
#include "ui/runs/demo_bar.h"
#include "ui/runs/run_markdown.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/page.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QShortcut>

using namespace Qt::StringLiterals;

namespace fusion {

RunsPage::RunsPage(GatewayLink& link, QWidget* parent)
    : QWidget(parent), link_(link), list_(new RunList(link)), trouble_(new Banner),
      empty_(new EmptyState(u"runs"_s, tr("No runs yet"),
                            tr("Ask a question below, or point a client at the endpoint above. Each request appears "
                               "here as it happens: the route, the workers and the judge."))),
      view_(new RunView(RunFeed::of(link))), comparison_(new CompareView(link)), ask_(new AskBox(link)) {
    trouble_->makeDismissible();
    QPushButton* connectClient = empty_->addButton(tr("Connect a client"));
    connect(connectClient, &QPushButton::clicked, this, [this] { openPage(this, Page::Connect); });
    connect(list_, &RunList::selected, connectClient, &QWidget::hide);
    auto* detail = new QWidget;
    auto* column = new QVBoxLayout(detail);
    column->setContentsMargins(4, 0, 0, 0);
    column->addWidget(trouble_);
    column->addWidget(empty_, 1);
    column->addWidget(view_, 1);
    column->addWidget(comparison_, 1);
    auto* demo = new DemoBar(link);
    column->addWidget(demo);
    column->addWidget(ask_);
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

    connect(list_, &RunList::selected, this, &RunsPage::load);
    connect(list_, &RunList::turnChanged, this, [this] { view_->header().setTurn(list_->selectedTurn()); });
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

void RunsPage::ask(const QString& text, const QString& model) {
    ask_->askAfresh(text, model);
}

void RunsPage::openRun(const std::string& runId) {
    list_->choose(runId);
}

// A focus proxy would make Tab skip all that lies before the ask box.
void RunsPage::focusInEvent(QFocusEvent*) {
    ask_->setFocus();
}

void RunsPage::load(const std::string& runId) {
    runId_ = runId;
    comparison_->hide();
    trouble_->clear();
    if (auto run = RunFeed::of(link_).find(runId))
        return display(std::move(run));
    link_.run(runId).then(this, [this, runId](Result<Run> saved) {
        if (runId != runId_)
            return;
        if (saved)
            return display(std::make_shared<Run>(std::move(*saved)));
        empty_->setText(tr("This run cannot be shown"), toQString(saved.error().message));
        view_->hide();
        empty_->show();
    });
}

void RunsPage::display(std::shared_ptr<const Run> run) {
    view_->setRun(std::move(run));
    empty_->hide();
    view_->show();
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
    link_.requestBody(runId_).then(this, [this, id = runId_](const Result<std::string>& body) {
        if (id == runId_)
            view_->answer().setRequest(body);
    });
}

void RunsPage::compare() {
    // The list would otherwise follow the new run, and show which answer is whose.
    const Run fused = *view_->run();
    list_->choose(fused.id);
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
    link_.masked(*view_->run()).then(this, [this](const Run& run) {
        offerToSave(*this, tr("Export as Markdown"), tr("Markdown (*.md)"), toQString(run.id) + u".md"_s,
                    RunMarkdown::document(run), *trouble_);
    });
}

} // namespace fusion
