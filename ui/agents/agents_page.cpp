#include "ui/agents/agents_page.h"

#include "core/text/text.h"
#include "core/time/background.h"
#include "ui/agents/access_tab.h"
#include "ui/agents/agent_controls.h"
#include "ui/agents/agent_editor.h"
#include "ui/agents/bindings_tab.h"
#include "ui/agents/documents_tab.h"
#include "ui/agents/draft_tab.h"
#include "ui/agents/run_tab.h"
#include "ui/agents/versions_tab.h"
#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/page_header.h"

#include <QTabWidget>

using namespace Qt::StringLiterals;

namespace fusion {

class AgentsPage::List : public EntrySection {
public:
    explicit List(AgentEditor& editor) : editor_(editor) {
        connect(&editor, &AgentEditor::changed, this, [this] {
            QStringList names;
            for (const Agent& agent : editor_.agents())
                names << toQString(agent.id == editor_.agent().id ? editor_.agent().name : agent.name);
            setEntries(names);
            const auto open = std::ranges::find(editor_.agents(), editor_.agent().id, &Agent::id);
            if (open != editor_.agents().end())
                selectEntry(static_cast<int>(open - editor_.agents().begin()));
        });
    }

private:
    void showEntry(int index) override {
        if (index >= 0 && index < std::ssize(editor_.agents()))
            editor_.open(editor_.agents()[index].id);
    }

    AgentEditor& editor_;
};

AgentsPage::AgentsPage(GatewayLink& link, QWidget* parent) : QWidget(parent), link_(link) {
    setAccessibleName(tr("Agents"));
}

void AgentsPage::showEvent(QShowEvent*) {
    if (editor_)
        return;
    editor_ = new AgentEditor(link_, this);
    outcome_ = new Banner;
    outcome_->makeDismissible();
    auto* another = new QPushButton(tintedIcon(u"plus"_s), tr("New agent"));
    auto* empty = new EmptyState(u"agents"_s, tr("No agents yet"),
                                 tr("An agent is a prompt with typed inputs and outputs. Publish it, and a script gets "
                                    "the whole panel behind one call."));
    list_ = new List(*editor_);
    list_->arrange(tr("Agents"), another, makeDetail(), empty, 11);
    QToolButton* plus = makeIconButton(u"plus"_s, tr("New agent"));
    listStandIn_ = new QWidget;
    auto* standIn = new QHBoxLayout(listStandIn_);
    standIn->setContentsMargins({});
    standIn->addWidget(list_->makeMenu());
    standIn->addWidget(plus);
    QVBoxLayout* layout = makePageLayout(this);
    layout->addWidget(makeHeader());
    layout->addWidget(outcome_);
    layout->addWidget(list_, 1);
    fitList();
    connect(editor_, &AgentEditor::changed, this, &AgentsPage::fitList);

    for (const QAbstractButton* button :
         std::array<QAbstractButton*, 3>{another, plus, empty->addButton(tr("Create an agent"))})
        connect(button, &QAbstractButton::clicked, this, &AgentsPage::create);
    connect(editor_, &AgentEditor::failed, this,
            [this](const Error& error) { outcome_->setMessage(Severity::Error, toQString(error.message)); });
    connect(editor_, &AgentEditor::opened, outcome_, &Banner::clear);
    pause_.setSingleShot(true);
    pause_.setInterval(std::chrono::milliseconds(300));
    connect(editor_, &AgentEditor::changed, &pause_, qOverload<>(&QTimer::start));
    connect(&pause_, &QTimer::timeout, this, &AgentsPage::checkDraft);
}

void AgentsPage::resizeEvent(QResizeEvent*) {
    if (editor_)
        fitList();
}

void AgentsPage::fitList() {
    const bool narrow = window()->width() < std::max(1100, 68 * fontMetrics().height());
    list_->setListVisible(!narrow);
    listStandIn_->setVisible(narrow && !editor_->agents().empty());
}

QWidget* AgentsPage::makeHeader() {
    auto* state = new Label({}, TextStyle::Body, Colour::Muted);
    auto* remove = new QPushButton(tintedIcon(u"trash"_s), tr("Delete"));
    QPushButton* publish = makePrimaryButton(tr("Publish"));
    auto* header = new PageHeader(tr("Agents"));
    header->addControl(listStandIn_);
    const std::array<QWidget*, 3> controls{state, remove, publish};
    for (QWidget* control : controls) {
        header->addControl(control);
        control->hide();
    }
    connect(publish, &QPushButton::clicked, this, &AgentsPage::publish);
    connect(remove, &QPushButton::clicked, this, [this] {
        askBefore(this,
                  tr("Delete “%1” with its documents and keys? Its runs stay in the records.")
                      .arg(toQString(editor_->agent().name)),
                  tr("Delete the agent"), [this, id = editor_->agent().id] {
                      if (id == editor_->agent().id)
                          editor_->change(calls::deleteAgent);
                  });
    });
    connect(editor_, &AgentEditor::changed, header, [=, this] {
        const Agent& agent = editor_->agent();
        const bool differs = editor_->differsFromPublished();
        for (QWidget* control : controls)
            control->setVisible(!agent.id.empty());
        state->setText(agent.publishedNumber == 0 ? tr("Not published yet")
                       : differs && editor_->published()
                           ? tr("The draft differs from version %1").arg(agent.publishedNumber)
                           : tr("Version %1 is published").arg(agent.publishedNumber));
        state->setColour(differs && editor_->published() ? Colour::Warn : Colour::Muted);
        publish->setEnabled(differs);
    });
    return header;
}

QWidget* AgentsPage::makeDetail() {
    tabs_ = new QTabWidget;
    faults_ = new Banner;
    tabs_->setDocumentMode(true);
    tabs_->tabBar()->setAccessibleName(tr("Parts of the agent"));
    const auto add = [this](const QString& title, QWidget* content) {
        auto* page = new QWidget;
        auto* layout = new QVBoxLayout(page);
        layout->setContentsMargins(0, cardSpacing, 0, 0);
        layout->addWidget(content);
        tabs_->addTab(page, title);
    };
    add(tr("Draft"), new DraftTab(*editor_));
    add(tr("Bindings"), new BindingsTab(*editor_));
    add(tr("Documents"), new DocumentsTab(*editor_));
    add(tr("Runs"), new RunTab(*editor_));
    add(tr("Versions"), new VersionsTab(*editor_));
    add(tr("Access"), new AccessTab(*editor_));
    // Below the fields, which then stay in place while the user types.
    auto* detail = new QWidget;
    auto* column = new QVBoxLayout(detail);
    column->setContentsMargins({});
    column->addWidget(tabs_, 1);
    column->addWidget(faults_);
    return detail;
}

void AgentsPage::create() {
    const json::value input{{"key", "text"}, {"type", "text"}, {"required", true}};
    const json::value output{{"key", "summary"}, {"type", "text"}};
    json::object draft{{"instructions", tr("Summarise this text in three sentences:\n\n{{text}}").toStdString()},
                       {"inputs", json::array(1, input)},
                       {"outputs", json::array(1, output)}};
    QString name = tr("New agent");
    for (int number = 2; std::ranges::contains(editor_->agents(), name.toStdString(), &Agent::name); ++number)
        name = tr("New agent %1").arg(number);
    const auto beginWithTheName = [this] { findChild<DraftTab*>()->setFocus(Qt::TabFocusReason); };
    connect(editor_, &AgentEditor::opened, this, beginWithTheName, Qt::SingleShotConnection);
    editor_->create({.name = name.toStdString(), .draft = json::value(std::move(draft))});
    tabs_->setCurrentIndex(0);
}

void AgentsPage::publish() {
    const auto proceed = [this, id = editor_->agent().id] {
        outcome_->clear();
        if (id == editor_->agent().id)
            editor_->change(calls::publishAgent);
    };
    if (editor_->agent().access != AccessMode::PublicAnonymous)
        return proceed();
    askBefore(this, tr("Anyone who reaches the gateway can run this agent on your credit."), tr("Publish for anyone"),
              proceed);
}

void AgentsPage::checkDraft() {
    inBackground(readContract, editor_->agent().draft)
        .then(this, [this, draft = editor_->agent().draft](const Result<Contract>& contract) {
            constexpr qsizetype mostLines = 3;
            if (draft != editor_->agent().draft)
                return;
            QStringList lines = contract ? QStringList() : toQString(contract.error().message).split(u'\n');
            if (const qsizetype more = lines.size() - mostLines; more > 0)
                lines = lines.first(mostLines) << tr("And %1 more.").arg(more);
            faults_->setMessage(Severity::Warning, lines.join(u'\n'));
        });
}

} // namespace fusion
