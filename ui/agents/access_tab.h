#pragma once

#include "core/agents/store/agent.h"
#include "ui/widgets/banner.h"

class QTreeWidget;

namespace fusion {

class AgentEditor;

/// Who may run the open agent, its keys, and a command that calls it.
class AccessTab : public QWidget {
    Q_OBJECT

public:
    explicit AccessTab(AgentEditor& editor);

private:
    QWidget* makeModeCard();
    QWidget* makeExampleCard();
    QWidget* makeKeysCard();
    QString example() const;
    void createKey(const QString& name);
    void display(std::vector<AgentKey> keys);
    /// Null unless a key that can be revoked is selected.
    const AgentKey* selectedKey() const;

    AgentEditor& editor_;
    Banner* newKey_;
    QTreeWidget* list_;
    QPushButton* revoke_;
    std::vector<AgentKey> keys_;
    QString secret_; ///< Of the key that was just made.
};

} // namespace fusion
