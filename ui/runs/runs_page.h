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

protected:
    void focusInEvent(QFocusEvent* event) override;

private:
    void load(const std::string& runId);
    void display(std::shared_ptr<const Run> run);
    void perform(RunAction action);
    void loadRequest();
    void compare();
    void openFolder();
    void exportRun();

    GatewayLink& link_;
    RunList* list_;
    Banner* trouble_;
    EmptyState* empty_;
    RunView* view_;
    CompareView* comparison_;
    AskBox* ask_;
    std::string runId_;
};

} // namespace fusion
