#include "ui/agents/agent_run_view.h"

#include "core/text/text.h"
#include "ui/agents/agent_controls.h"
#include "ui/agents/agent_editor.h"
#include "ui/agents/agent_words.h"
#include "ui/agents/run_record.h"
#include "ui/markdown/markdown_view.h"
#include "ui/pipeline/stage.h"
#include "ui/runs/runs_page.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/figures.h"
#include "ui/window/page.h"

#include <QMenu>
#include <QTabWidget>

using namespace Qt::StringLiterals;

namespace fusion {

AgentRunView::AgentRunView(AgentEditor& editor)
    : editor_(editor), glyph_(new IconLabel), title_(new Label({}, TextStyle::Heading)),
      cancel_(new QPushButton(tr("Cancel"))), open_(new QPushButton),
      delete_(makeIconButton(u"trash"_s, tr("Delete runs…"))),
      save_(makeIconButton(u"download"_s, tr("Save this output…"))), trouble_(new Banner),
      stages_(makeColumnList(tr("Stages"), {{}, {}})), panes_(new QTabWidget), record_(new RunRecord) {
    auto* heading = new QHBoxLayout;
    auto* columns = new QHBoxLayout;
    title_->setElided(true);
    heading->addWidget(glyph_);
    heading->addWidget(title_, 1);
    heading->addWidget(cancel_);
    heading->addWidget(open_);
    heading->addWidget(delete_);
    stages_->setHeaderHidden(true);
    stages_->setSelectionMode(QAbstractItemView::NoSelection);
    int longestName = 0;
    for (std::size_t stage = 0; stage < agentStageCount; ++stage)
        longestName =
            std::max(longestName, fontMetrics().horizontalAdvance(AgentWords::of(static_cast<AgentStage>(stage))));
    constexpr int glyphAndMargins = 56;
    stages_->setFixedWidth(longestName + fontMetrics().horizontalAdvance(Stages::word(StageState::Cancelled)) +
                           glyphAndMargins);
    setRowCount(*stages_, agentStageCount);
    panes_->setDocumentMode(true);
    panes_->tabBar()->setAccessibleName(tr("Outputs and record"));
    panes_->addTab(record_, record_->accessibleName());
    panes_->setCornerWidget(save_);
    columns->setSpacing(12);
    columns->addWidget(stages_);
    columns->addWidget(panes_, 1);
    body()->addLayout(heading);
    body()->addWidget(trouble_);
    body()->addLayout(columns, 1);

    connect(cancel_, &QPushButton::clicked, this, [this] { editor_.change(calls::cancelAgentRun, run_.id); });
    connect(open_, &QPushButton::clicked, this, [this] {
        if (auto* runs = qobject_cast<RunsPage*>(openPage(this, Page::Runs)))
            runs->openRun(mainCall()->runId);
    });
    connect(delete_, &QToolButton::clicked, this, &AgentRunView::offerDeletion);
    connect(save_, &QToolButton::clicked, this, &AgentRunView::saveOutput);
    connect(panes_, &QTabWidget::currentChanged, this,
            [this] { save_->setEnabled(panes_->currentWidget() != record_); });
    save_->setEnabled(false);
}

void AgentRunView::offerDeletion() {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // A newer run may take the view while the question is open.
    const QString started = AgentWords::ofTime(run_.createdAt);
    menu->addAction(tr("Delete this run"), this, [this, started, id = run_.id] {
        askBefore(this, tr("Delete the run of %1, with its inputs and outputs?").arg(started), tr("Delete"),
                  [this, id] { editor_.change(calls::deleteAgentRun, id); });
    });
    menu->addAction(tr("Delete all older runs"), this, [this, started, before = run_.createdAt] {
        askBefore(this, tr("Delete all runs before %1, with their inputs and outputs?").arg(started), tr("Delete"),
                  [this, before] { editor_.change(calls::deleteAgentRuns, before); });
    });
    menu->popup(delete_->mapToGlobal(delete_->rect().bottomLeft()));
}

const ModelUse* AgentRunView::mainCall() const {
    const ModelUse* main = nullptr;
    const auto fused = [](const ModelUse& use) { return use.route && isFused(*use.route); };
    for (const ModelUse& use : run_.governance.modelCalls) {
        if (!use.runId.empty() && (!main || fused(use) || !fused(*main)))
            main = &use;
    }
    return main;
}

void AgentRunView::setRun(const AgentRun& run) {
    const bool sameOutputs = run.id == run_.id && run.outputs.size() == run_.outputs.size();
    run_ = run;
    glyph_->setIcon(Stages::glyph(AgentWords::stateOf(run.status)));
    QStringList facts{AgentWords::of(run.status), AgentWords::ofVersion(run.versionNumber)};
    if (run.endedAt && run.status != AgentRunStatus::Interrupted)
        facts << Figures::duration(*run.endedAt - run.createdAt);
    title_->setText(facts.join(u" · "_s));
    cancel_->setVisible(!run.endedAt);
    delete_->setVisible(run.endedAt.has_value());
    const ModelUse* main = mainCall();
    open_->setVisible(main != nullptr);
    open_->setText(main && main->route && isFused(*main->route) ? tr("Open the fused run")
                                                                : tr("Open the model's run"));

    constexpr qsizetype longestBanner = 280;
    const std::vector<std::string>& warnings = run.governance.warnings;
    const bool failed = run.error && run.status != AgentRunStatus::Cancelled;
    const QString trouble = failed             ? toQString(run.error->message)
                            : warnings.empty() ? QString()
                                               : toQString(warnings.front());
    trouble_->setMessage(failed ? Severity::Error : Severity::Warning,
                         trouble.size() > longestBanner ? trouble.left(longestBanner) + u'…' : trouble);
    record_->setRun(run);
    showStages();
    if (!sameOutputs)
        showOutputs();
}

void AgentRunView::showStages() {
    for (const StageRecord& record : run_.stages) {
        QTreeWidgetItem& row = *stages_->topLevelItem(std::to_underlying(record.stage));
        const QString word = Stages::word(record.state);
        const QString result = record.result.empty() ? word : word + u": "_s + toQString(record.result);
        row.setIcon(0, Stages::glyph(record.state));
        row.setText(0, AgentWords::of(record.stage));
        row.setText(1, record.state == StageState::Done ? Figures::duration(record.duration.value_or(Milliseconds()))
                                                        : word);
        row.setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        row.setSizeHint(0, {0, fontMetrics().height() + 8});
        row.setDisabled(record.state == StageState::Skipped || record.state == StageState::Waiting);
        row.setToolTip(0, plainToolTip(result));
        row.setData(0, Qt::AccessibleDescriptionRole, result);
    }
}

void AgentRunView::showOutputs() {
    while (panes_->count() > 1)
        delete panes_->widget(0);
    for (const Item& output : run_.outputs) {
        auto* pane = new QWidget;
        auto* layout = new QVBoxLayout(pane);
        layout->setContentsMargins(0, 8, 0, 0);
        layout->addWidget(makeOutput(output));
        panes_->insertTab(panes_->count() - 1, pane, toQString(output.key));
    }
    panes_->setCurrentIndex(0);
}

QWidget* AgentRunView::makeOutput(const Item& output) {
    if (output.type == SlotType::Image) {
        auto* picture = new Label;
        picture->setAccessibleName(toQString(output.key));
        picture->setAlignment(Qt::AlignCenter);
        picture->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        fetch(output, picture, [this, picture](const Item& file) {
            const QImage image = QImage::fromData(file.bytes, file.mediaType.substr(std::size("image")).c_str());
            if (image.isNull())
                return picture->setText(tr("This image cannot be shown here. Save it to see it."));
            const int side = std::max(200, std::min(panes_->width(), panes_->height() - 40));
            picture->setPixmap(
                QPixmap::fromImage(image.scaled(side, side, Qt::KeepAspectRatio, Qt::SmoothTransformation)));
        });
        return picture;
    }
    auto* view = new MarkdownView;
    view->setAccessibleName(toQString(output.key));
    view->setRaw(output.isFile());
    if (output.isFile())
        fetch(output, view, [view](const Item& file) { view->setSourceText(file.bytes.toStdString()); });
    else if (output.type == SlotType::Text)
        view->setSourceText(std::string(output.value.as_string()));
    else
        view->setSourceText("```json\n" + writeIndentedJson(output.value) + "```");
    return view;
}

void AgentRunView::fetch(const Item& output, QObject* context, const std::function<void(const Item&)>& step) {
    editor_.query(calls::downloadOutput, context, step, run_.id, output.key);
}

void AgentRunView::saveOutput() {
    fetch(run_.outputs.at(panes_->currentIndex()), this, [this](const Item& file) {
        offerToSave(*this, tr("Save the output"), {}, toQString(file.filename), file.bytes.toStdString(), *trouble_);
    });
}

} // namespace fusion
