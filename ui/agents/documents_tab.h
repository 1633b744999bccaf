#pragma once

#include "core/agents/document_files.h"
#include "core/agents/store/agent.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/card.h"

#include <deque>

class QTreeWidget;

namespace fusion {

class AgentEditor;

/// The open agent's documents. Files and folders can be dropped on it.
class DocumentsTab : public Card {
    Q_OBJECT

public:
    explicit DocumentsTab(AgentEditor& editor);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addFiles(const QStringList& paths);
    void addNext();
    void conclude(const Result<AgentDocument>& outcome);
    void display(std::vector<AgentDocument> documents);

    AgentEditor& editor_;
    Banner* unused_;
    Banner* outcome_;
    QTreeWidget* list_;
    QPushButton* remove_;
    std::vector<AgentDocument> documents_;
    QStringList troubles_;
    /// Each with its agent's id. The first is being added.
    std::deque<std::pair<std::string, DocumentFile>> waiting_;
};

} // namespace fusion
