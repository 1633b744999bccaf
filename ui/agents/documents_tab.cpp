#include "ui/agents/documents_tab.h"

#include "core/text/text.h"
#include "core/time/background.h"
#include "ui/agents/agent_controls.h"
#include "ui/agents/agent_editor.h"
#include "ui/agents/agent_words.h"
#include "ui/theme/icons.h"
#include "ui/widgets/dialogs.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>

using namespace Qt::StringLiterals;

namespace fusion {

DocumentsTab::DocumentsTab(AgentEditor& editor)
    : Card(tr("Documents"), tr("Text, Markdown, CSV, PDF and Word files, in English or Chinese. Drop files or folders "
                               "here. Every version searches the documents as they are now.")),
      editor_(editor), unused_(new Banner), outcome_(new Banner),
      list_(makeColumnList(tr("List of documents"), {tr("Name"), tr("Passages"), tr("Size"), tr("Added")})),
      remove_(new QPushButton(tintedIcon(u"trash"_s), tr("Remove"))) {
    auto* add = new QPushButton(tintedIcon(u"plus"_s), tr("Add documents…"));
    auto* addFolder = new QPushButton(tintedIcon(u"folder"_s), tr("Add a folder…"));
    setAcceptDrops(true);
    addControl(remove_);
    addControl(addFolder);
    addControl(add);
    outcome_->makeDismissible();
    body()->addWidget(unused_);
    body()->addWidget(outcome_);
    body()->addWidget(list_, 1);

    connect(add, &QPushButton::clicked, this, [this] {
        chooseFiles(this, tr("Add documents"), true, {}, [this](const QStringList& paths) { addFiles(paths); });
    });
    connect(addFolder, &QPushButton::clicked, this, [this] {
        auto* dialog = new QFileDialog(this, tr("Add documents"), QDir::homePath());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::Directory);
        connect(dialog, &QFileDialog::filesSelected, this, &DocumentsTab::addFiles);
        dialog->open();
    });
    connect(list_, &QTreeWidget::itemSelectionChanged, this,
            [this] { remove_->setEnabled(!list_->selectedItems().isEmpty()); });
    connect(remove_, &QPushButton::clicked, this, [this] {
        const AgentDocument& document = documents_.at(list_->indexOfTopLevelItem(list_->selectedItems().first()));
        askBefore(this, tr("Remove %1? Published versions stop searching it too.").arg(toQString(document.filename)),
                  tr("Remove"), [this, id = document.id] {
                      editor_.change(calls::deleteDocument, id);
                      list_->clearSelection();
                  });
    });
    connect(unused_->addRemedy(tr("Search them")), &QPushButton::clicked, this, [this] {
        editor_.setInDraft({"bindings", "rag"}, json::object());
        editor_.refreshFields();
        unused_->clear();
    });
    connect(&editor, &AgentEditor::opened, this, [this] {
        outcome_->clear();
        display({});
    });
    connect(&editor, &AgentEditor::reloaded, this, [this] {
        editor_.query(calls::listDocuments, this,
                      [this](const std::vector<AgentDocument>& documents) { display(documents); });
    });
}

void DocumentsTab::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasUrls() && std::ranges::all_of(event->mimeData()->urls(), &QUrl::isLocalFile))
        event->acceptProposedAction();
}

void DocumentsTab::dropEvent(QDropEvent* event) {
    QStringList paths;
    std::ranges::transform(event->mimeData()->urls(), std::back_inserter(paths), &QUrl::toLocalFile);
    addFiles(paths);
}

/// The documents in a folder are named by their paths, which start with its name.
void DocumentsTab::addFiles(const QStringList& paths) {
    const auto find = [paths] {
        std::vector<DocumentFile> files;
        for (const QString& path : paths) {
            const QFileInfo place(QDir::cleanPath(path));
            std::ranges::move(findDocumentFiles(place.dir(), place.fileName()), std::back_inserter(files));
        }
        return files;
    };
    outcome_->setMessage(Severity::Info, tr("Reading…"));
    inBackground(find).then(this, [this, id = editor_.agent().id](const std::vector<DocumentFile>& files) {
        const bool idle = waiting_.empty();
        for (const DocumentFile& file : files)
            waiting_.emplace_back(id, file);
        if (files.empty())
            troubles_ << tr("There are no files to add.");
        if (idle)
            addNext();
    });
}

void DocumentsTab::addNext() {
    constexpr qsizetype mostTroubles = 8;
    if (waiting_.empty()) {
        const qsizetype more = troubles_.size() - mostTroubles;
        const QString shown = std::exchange(troubles_, {}).mid(0, mostTroubles).join(u'\n');
        return outcome_->setMessage(Severity::Warning, more > 0 ? shown + u'\n' + tr("And %1 more.").arg(more) : shown);
    }
    inBackground(readChosenFile, waiting_.front().second.path, editor_.link().settings()->server.maxBodyMb)
        .then(this, [this](const Result<QByteArray>& bytes) {
            if (!bytes)
                return conclude(std::unexpected(bytes.error()));
            const auto& [id, file] = waiting_.front();
            editor_.link()
                .call(calls::addDocument, id, file.name, *bytes)
                .then(this, [this](const Result<AgentDocument>& outcome) { conclude(outcome); });
        });
}

void DocumentsTab::conclude(const Result<AgentDocument>& outcome) {
    if (!outcome || !outcome->warning.empty())
        troubles_ << toQString(outcome ? outcome->warning : outcome.error().message);
    waiting_.pop_front();
    addNext();
}

void DocumentsTab::display(std::vector<AgentDocument> documents) {
    documents_ = std::move(documents);
    setRowCount(*list_, static_cast<int>(documents_.size()));
    for (int row = 0; const AgentDocument& document : documents_) {
        QTreeWidgetItem& item = *list_->topLevelItem(row++);
        item.setText(0, toQString(document.filename));
        item.setText(1, QString::number(document.passages));
        item.setText(2, locale().formattedDataSize(document.size, 1, QLocale::DataSizeTraditionalFormat));
        item.setText(3, AgentWords::ofTime(document.createdAt));
    }
    remove_->setEnabled(!list_->selectedItems().isEmpty());
    const bool unused = !documents_.empty() && member(member(editor_.agent().draft, "bindings"), "rag").is_null();
    unused_->setMessage(Severity::Info, unused ? tr("The draft does not search these documents.") : QString());
}

} // namespace fusion
