#include "ui/agents/run_tab.h"

#include "core/text/text.h"
#include "ui/agents/agent_controls.h"
#include "ui/agents/agent_editor.h"
#include "ui/agents/agent_run_view.h"
#include "ui/agents/agent_words.h"
#include "ui/agents/run_form.h"
#include "ui/pipeline/stage.h"
#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/fields.h"

#include <QStackedWidget>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

constexpr int runsInAPage = 30;

} // namespace

RunTab::RunTab(AgentEditor& editor)
    : editor_(editor), form_(new RunForm), version_(new ChoiceBox),
      start_(new QPushButton(tintedIcon(u"play"_s, Colour::Accent), tr("Run"))), refusal_(new Banner),
      list_(makeColumnList(tr("Runs of this agent"), {{}, {}})), older_(new QPushButton(tr("Show older runs"))),
      detail_(new QStackedWidget), view_(new AgentRunView(editor)) {
    auto* history = new Card;
    list_->setHeaderHidden(true);
    history->body()->setContentsMargins(8, 8, 8, 8);
    history->body()->addWidget(list_, 1);
    history->body()->addWidget(older_);
    auto* side = new QWidget;
    auto* column = new QVBoxLayout(side);
    side->setFixedWidth(fontMetrics().height() * 17);
    column->setContentsMargins({});
    column->setSpacing(cardSpacing);
    column->addWidget(makeFormCard(), 2);
    column->addWidget(history, 1);
    detail_->addWidget(new EmptyState(u"play"_s, tr("No runs yet"),
                                      tr("Fill in the form and run the draft. Runs from scripts show here too.")));
    detail_->addWidget(view_);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(cardSpacing);
    row->addWidget(side);
    row->addWidget(detail_, 1);

    pause_.setSingleShot(true);
    pause_.setInterval(std::chrono::milliseconds(50));
    connect(&pause_, &QTimer::timeout, this, &RunTab::reload);
    const auto reloadSoon = [this] {
        if (isVisible() && !pause_.isActive())
            pause_.start();
    };
    connect(&editor, &AgentEditor::runChanged, this, reloadSoon);
    connect(&editor, &AgentEditor::reloaded, this, reloadSoon);
    connect(&editor, &AgentEditor::changed, this, &RunTab::followAgent);
    connect(list_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* row) {
        chosenId_ = row && row != list_->topLevelItem(0) ? row->data(0, Qt::UserRole).toString().toStdString() : "";
        reload();
    });
    connect(older_, &QPushButton::clicked, this, [this] {
        listed_ += runsInAPage;
        reload();
    });
}

QWidget* RunTab::makeFormCard() {
    auto* card = new Card;
    auto* line = new QHBoxLayout;
    version_->setAccessibleName(tr("What to run"));
    version_->addItem(AgentWords::ofVersion(0));
    start_->setShortcut(Qt::CTRL | Qt::Key_Return);
    start_->setToolTip(tr("Start a run (Ctrl+Enter)"));
    line->addWidget(version_, 1);
    line->addWidget(start_);
    card->body()->addWidget(form_, 1);
    card->body()->addWidget(refusal_);
    card->body()->addLayout(line);
    connect(version_, &QComboBox::activated, this, &RunTab::followAgent);
    connect(start_, &QPushButton::clicked, this, &RunTab::start);
    return card;
}

void RunTab::showEvent(QShowEvent*) {
    followAgent();
    reload();
}

bool RunTab::runsDraft() const {
    return version_->currentIndex() == 0 || !editor_.published();
}

void RunTab::followAgent() {
    if (!isVisible())
        return;
    if (std::exchange(openId_, editor_.agent().id) != editor_.agent().id) {
        form_->clear();
        refusal_->clear();
        chosenId_.clear();
        listed_ = runsInAPage;
        version_->setCurrentIndex(0);
        display({}, {});
        reload();
    }
    const AgentVersion* published = editor_.published();
    if (!published)
        version_->removeItem(1);
    else if (version_->count() == 1)
        version_->addItem({});
    if (published)
        version_->setItemText(1, AgentWords::ofVersion(published->number));
    form_->setInputs(arrayAt(runsDraft() ? editor_.agent().draft : published->draft, "inputs"));
}

void RunTab::start() {
    form_->showFaults({});
    refusal_->clear();
    // A draft that equals the published version is run, and recorded, as that version.
    const bool asSnapshot = runsDraft() && editor_.differsFromPublished();
    editor_.save();
    editor_.link()
        .call(calls::startAgentRun, editor_.agent().id, form_->given(editor_.link().settings()->server.maxBodyMb),
              asSnapshot)
        .then(this, [this, id = editor_.agent().id](const Result<std::string>& started) {
            if (id != editor_.agent().id)
                return;
            refusal_->setMessage(Severity::Error,
                                 form_->showFaults(started ? QString() : toQString(started.error().message)));
            if (started)
                chosenId_.clear();
            reload();
        });
}

void RunTab::reload() {
    if (openId_.empty() || openId_ != editor_.agent().id)
        return;
    const auto show = [this, chosen = chosenId_](const AgentRunListing& listing) {
        if (chosen == chosenId_)
            display(listing.runs, listing.shown);
    };
    editor_.query(calls::listAgentRuns, this, show, listed_ + 1, chosenId_);
}

void RunTab::display(const std::vector<AgentRun>& runs, const std::optional<AgentRun>& shown) {
    const QSignalBlocker quiet(list_);
    setRowCount(*list_, std::min(static_cast<int>(runs.size()), listed_));
    older_->setVisible(std::ssize(runs) > listed_);
    for (int index = 0; index < list_->topLevelItemCount(); ++index) {
        const AgentRun& run = runs[index];
        QTreeWidgetItem* row = list_->topLevelItem(index);
        row->setIcon(0, Stages::glyph(AgentWords::stateOf(run.status)));
        row->setText(0, AgentWords::ofTime(run.createdAt));
        row->setText(1, AgentWords::ofVersion(run.versionNumber));
        row->setData(0, Qt::UserRole, toQString(run.id));
        row->setData(0, Qt::AccessibleDescriptionRole, AgentWords::of(run.status));
        if (run.id == shown->id)
            list_->setCurrentItem(row);
    }
    list_->parentWidget()->setVisible(shown.has_value());
    detail_->setCurrentIndex(shown ? 1 : 0);
    if (shown)
        view_->setRun(*shown);
}

} // namespace fusion
