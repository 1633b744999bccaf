#pragma once

#include "core/agents/store/agent_run.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/card.h"

class QTabWidget;
class QToolButton;
class QTreeWidget;

namespace fusion {

class AgentEditor;
class RunRecord;

/// One run of an agent: its stages as they happen, its outputs and its record.
class AgentRunView : public Card {
    Q_OBJECT

public:
    explicit AgentRunView(AgentEditor& editor);

    void setRun(const AgentRun& run);

private:
    void offerDeletion();
    void showStages();
    void showOutputs();
    QWidget* makeOutput(const Item& output);
    void saveOutput();
    /// Takes the step with the output's bytes, unless the context has gone.
    void fetch(const Item& output, QObject* context, const std::function<void(const Item&)>& step);
    /// The request behind the run that is most worth a look: the one that a panel answered, else the last.
    const ModelUse* mainCall() const;

    AgentEditor& editor_;
    AgentRun run_;
    IconLabel* glyph_;
    Label* title_;
    QPushButton* cancel_;
    QPushButton* open_;
    QToolButton* delete_;
    QToolButton* save_;
    Banner* trouble_;
    QTreeWidget* stages_;
    QTabWidget* panes_;
    RunRecord* record_;
};

} // namespace fusion
