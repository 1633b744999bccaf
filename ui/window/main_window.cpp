#include "ui/window/main_window.h"

#include "core/gateway/gateway_link.h"
#include "ui/agents/agents_page.h"
#include "ui/ask/question_field.h"
#include "ui/connect/connect_page.h"
#include "ui/evaluate/evaluate_page.h"
#include "ui/first_start/first_start_page.h"
#include "ui/models/models_page.h"
#include "ui/runs/runs_page.h"
#include "ui/settings/settings_page.h"
#include "ui/theme/icons.h"
#include "ui/usage/usage_page.h"
#include "ui/window/notices.h"
#include "ui/window/page_area.h"
#include "ui/window/sidebar.h"
#include "ui/window/status_bar.h"

#include <QDropEvent>
#include <QScreen>

using namespace Qt::StringLiterals;

namespace fusion {

MainWindow::MainWindow(GatewayLink& link)
    : sidebar_(new Sidebar), notices_(new Notices(link, this)), runs_(new RunsPage(link)) {
    setWindowTitle(u"Fusion Gateway"_s);
    setWindowIcon(logoIcon());
    setAcceptDrops(true);
    auto* row = new QHBoxLayout(this);
    auto* column = new QVBoxLayout;
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(sidebar_);
    row->addLayout(column, 1);
    column->addWidget(new StatusBar(link));
    column->addWidget(notices_);
    auto* pages = new PageArea;
    stack_ = &pages->stack();
    column->addWidget(pages, 1);

    connect(sidebar_, &Sidebar::chosen, this, &MainWindow::showPage);
    addPages(link);
    constexpr QSize roomForTheFrame(16, 48);
    resize(QSize(1400, 900).boundedTo(screen()->availableSize() - roomForTheFrame));
    stack_->currentWidget()->setFocus();
}

void MainWindow::addPages(GatewayLink& link) {
    addPage(Page::Runs, runs_);
    addPage(Page::Connect, new ConnectPage(link));
    addPage(Page::Models, new ModelsPage(link));
    addPage(Page::Agents, new AgentsPage(link));
    addPage(Page::Usage, new UsagePage(link));
    auto* settings = new SettingsPage(link);
    addPage(Page::Settings, settings);
    connect(settings, &SettingsPage::trialWanted, this, [this](const QString& question, const QString& model) {
        showPage(Page::Runs)->setFocus();
        runs_->ask(question, model);
    });
    connect(settings, &SettingsPage::runWanted, this, [this](const std::string& runId) {
        showPage(Page::Runs);
        runs_->openRun(runId);
    });
    connect(runs_, &RunsPage::panelQuestioned, this, [this, settings](const std::string& turnId) {
        showPage(Page::Settings);
        settings->replayTurn(turnId);
    });
    auto* evaluate = new EvaluatePage(link);
    addPage(Page::Evaluate, evaluate);
    connect(evaluate, &EvaluatePage::runWanted, this, [this](const std::string& runId) {
        showPage(Page::Runs);
        runs_->openRun(runId);
    });
    auto* firstStart = new FirstStartPage(link);
    addPage(Page::FirstStart, firstStart);
    connect(firstStart, &FirstStartPage::finished, this, [this](const QString& question) {
        showPage(Page::Runs)->setFocus();
        if (!question.isEmpty())
            runs_->ask(question, u"fusion-fast"_s);
    });
    showPage(link.settings()->providers.empty() ? Page::FirstStart : Page::Runs);
}

void MainWindow::addPage(Page page, QWidget* widget) {
    pages_[page] = widget;
    widget->setAccessibleName(sidebar_->titleOf(page));
    stack_->addWidget(widget);
}

QWidget* MainWindow::showPage(Page page) {
    stack_->setCurrentWidget(pages_.at(page));
    sidebar_->mark(page);
    return stack_->currentWidget();
}

Page MainWindow::currentPage() const {
    return std::ranges::find(pages_, stack_->currentWidget(), [](const auto& each) { return each.second; })->first;
}

AskBox& MainWindow::askBox() const {
    return *runs_->findChild<AskBox*>();
}

void MainWindow::resizeEvent(QResizeEvent*) {
    sidebar_->fitTo(size());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    // A file manager would delete what it thinks was moved.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(askBox().isVisible() && QuestionField::holdsAttachments(*event->mimeData()));
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    askBox().attach(*event->mimeData());
}

QWidget* openPage(const QWidget* from, Page page) {
    auto* window = qobject_cast<MainWindow*>(from->window());
    return window ? window->showPage(page) : nullptr;
}

} // namespace fusion
