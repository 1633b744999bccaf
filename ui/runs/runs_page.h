#pragma once

#include "ui/ask/ask_box.h"
#include "ui/run_list/run_list.h"
#include "ui/runs/run_view.h"

namespace fusion {

class CompareView;

/// The list of runs, the selected run, and the ask box. It joins them to the gateway.
class RunsPage : public QWidget {
    Q_OBJECT

public:
    explicit RunsPage(GatewayLink& link, QWidget* parent = nullptr);

    /// Asks as the ask box does, and shows the run.
    void ask(const QString& text, const QString& model);
    void openRun(const std::string& runId);

signals:
    /// The user says of a turn that it should not have had a panel.
    void panelQuestioned(const std::string& turnId, const QString& question);

protected:
    void focusInEvent(QFocusEvent* event) override;

private:
    void offerNextStep();
    void openTurn(const std::string& turnId);
    void followTurn(const std::string& turnId);
    void load(const std::string& runId);
    void questionPanel();
    void perform(RunAction action);
    void loadRequest();
    void compare();
    void openFolder();
    void exportRun();

    GatewayLink& link_;
    TurnFeed* turns_;
    RunList* list_;
    Banner* trouble_;
    EmptyState* empty_;
    RunView* view_;
    CompareView* comparison_;
    AskBox* ask_;
    std::string turnId_; ///< Until the user picks one of its runs, the view moves on to each new one.
    std::string runId_;
};

} // namespace fusion
