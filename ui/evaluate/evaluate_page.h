#pragma once

#include "core/eval/evaluation.h"

#include <QTimer>
#include <QWidget>

class QProgressBar;
class QPushButton;
class QStackedWidget;

namespace fusion {

class AnswerGrid;
class Banner;
class EvaluationForm;
class GatewayLink;
class Label;
class ReportView;

/// Runs graded tasks through fusion and its baselines: first the estimate, then the calls, then the report.
class EvaluatePage : public QWidget {
    Q_OBJECT

public:
    explicit EvaluatePage(GatewayLink& link, QWidget* parent = nullptr);
    ~EvaluatePage() override;

    bool isRunning() const;

signals:
    void runWanted(const std::string& runId);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeControls();
    QWidget* makeResults();
    void act();
    void prepare();
    void showStage();
    void showResults();
    void exportPage();

    GatewayLink& link_;
    SystemClock clock_;
    EvaluationForm* form_;
    Label* status_;
    QProgressBar* progress_;
    QPushButton* action_;
    QPushButton* export_;
    Banner* outcome_;
    QStackedWidget* content_;
    ReportView* report_;
    AnswerGrid* answers_;
    Label* tally_;
    QTimer refresh_;
    std::unique_ptr<Evaluation> evaluation_;
    Results shown_; ///< It outlasts its evaluation, until the next one starts.
};

} // namespace fusion
