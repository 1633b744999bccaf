#pragma once

#include "core/eval/evaluation.h"
#include "core/eval/kept_reports.h"
#include "ui/evaluate/results_card.h"

#include <QPointer>
#include <QTimer>
#include <QWidget>

class QComboBox;
class QProgressBar;
class QPushButton;
class QStackedWidget;
class QToolButton;

namespace fusion {

/// The evaluation under way, or one of the kept reports. Nothing is read or drawn while it is off screen.
class ReportsTab : public QWidget {
    Q_OBJECT

public:
    explicit ReportsTab(GatewayLink& link, QWidget* parent = nullptr);

    /// Shows it as it runs, and keeps its report when it ends.
    void follow(Evaluation& evaluation);
    void keep(Results results, bool tuning, const QString& status = {});

signals:
    void runWanted(const std::string& runId);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showLive();
    void listReports(const QString& wanted);
    void openChosen();
    void display(Result<FinishedReport> opened);
    void showControls();
    void exportPage();
    void deleteChosen();

    GatewayLink& link_;
    QComboBox* choice_;
    QToolButton* delete_;
    QPushButton* export_;
    QPushButton* stop_;
    QProgressBar* progress_;
    Banner* outcome_;
    QStackedWidget* content_;
    ResultsCard* results_;
    QTimer refresh_;
    QPointer<Evaluation> live_;
    std::vector<KeptReport> reports_;
    std::optional<FinishedReport> opened_;
    QString openedPath_;
    QString newest_; ///< The path of a report that has been kept and not yet shown.
    int keeping_ = 0;
};

} // namespace fusion
