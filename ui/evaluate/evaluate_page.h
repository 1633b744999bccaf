#pragma once

#include "core/eval/evaluation.h"

#include <QWidget>

class QPushButton;
class QStackedWidget;
class QTabBar;

namespace fusion {

class Banner;
class EvaluationForm;
class GatewayLink;
class Label;
class ReportsTab;
struct TaskFile;

/// Compares arms or tunes a panel on graded tasks: first the estimate, then the calls, then the report. It also asks
/// a question blind.
class EvaluatePage : public QWidget {
    Q_OBJECT

public:
    enum Tab { CompareTab, TuneTab, KeptTab, BlindTab };

    explicit EvaluatePage(GatewayLink& link, QWidget* parent = nullptr);
    ~EvaluatePage() override;

    bool isRunning() const;

signals:
    void runWanted(const std::string& runId);

private:
    QWidget* makeSetUp();
    void showTab(int tab);
    void act();
    Result<void> prepare();
    Result<void> tuneOnRecorded(const TaskFile& file, const EvaluationOptions& options);
    void showStage();

    GatewayLink& link_;
    SystemClock clock_;
    QTabBar* tabs_;
    QStackedWidget* views_;
    Label* purpose_;
    EvaluationForm* form_;
    Banner* warning_;
    Label* status_;
    QPushButton* action_;
    Banner* outcome_;
    ReportsTab* reports_;
    std::unique_ptr<Evaluation> evaluation_;
};

} // namespace fusion
