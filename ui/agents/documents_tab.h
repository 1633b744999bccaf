#pragma once

#include "core/agents/store/agent.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/card.h"

class QTreeWidget;

namespace fusion {

class AgentEditor;

/// The open agent's documents. Files can be dropped on it.
class DocumentsTab : public Card {
    Q_OBJECT

public:
    explicit DocumentsTab(AgentEditor& editor);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addFiles(const QStringList& paths);
    void conclude(const Result<AgentDocument>& outcome);
    void display(std::vector<AgentDocument> documents);

    AgentEditor& editor_;
    Banner* unused_;
    Banner* outcome_;
    QTreeWidget* list_;
    QPushButton* remove_;
    std::vector<AgentDocument> documents_;
    QStringList troubles_;
    int reading_ = 0;
};

} // namespace fusion
