#pragma once

#include "core/agents/store/agent_run.h"
#include "ui/widgets/banner.h"

#include <QTimer>

class QComboBox;
class QStackedWidget;
class QTreeWidget;

namespace fusion {

class AgentEditor;
class AgentRunView;
class RunForm;

/// Runs the open agent or its draft from a form, and shows its runs, wherever they were started.
class RunTab : public QWidget {
    Q_OBJECT

public:
    explicit RunTab(AgentEditor& editor);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeFormCard();
    void followAgent();
    bool runsDraft() const;
    void start();
    void reload();
    void display(const std::vector<AgentRun>& runs, const std::optional<AgentRun>& shown);

    AgentEditor& editor_;
    RunForm* form_;
    QComboBox* version_;
    QPushButton* start_;
    Banner* refusal_;
    QTreeWidget* list_;
    QPushButton* older_;
    QStackedWidget* detail_;
    AgentRunView* view_;
    std::string openId_;
    std::string chosenId_; ///< Empty while the newest run is followed.
    int listed_ = 0;
    QTimer pause_;
};

} // namespace fusion
