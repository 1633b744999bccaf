#pragma once

#include "core/agents/store/agent.h"
#include "ui/widgets/entry_section.h"

class QComboBox;

namespace fusion {

class AgentEditor;
class FactSheet;

/// The open agent's draft and versions. It compares any two, and rolls back.
class VersionsTab : public EntrySection {
    Q_OBJECT

public:
    explicit VersionsTab(AgentEditor& editor);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void follow();
    void showEntry(int index) override;
    void compare();
    /// Gives whether they differ.
    bool listChanges(const QString& title, const QString& before, const QString& after);

    AgentEditor& editor_;
    std::vector<AgentVersion> entries_; ///< The draft first.
    Label* title_;
    QComboBox* other_;
    QPushButton* restore_;
    QPushButton* rollBack_;
    FactSheet* sheet_;
};

} // namespace fusion
