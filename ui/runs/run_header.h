#pragma once

#include "core/runs/run_summary.h"
#include "ui/widgets/banner.h"

#include <QToolButton>

namespace fusion {

enum class RunAction { Cancel, JudgeNow, RunAgain, Compare, OpenFolder, Export };

/// A turn's question, totals and error, and the warnings of one of its runs and what can be done with that.
class RunHeader : public QWidget {
    Q_OBJECT

public:
    explicit RunHeader(QWidget* parent = nullptr);

    /// `turn` has the runs of the run's turn, oldest first.
    void setRun(const Run& run, const std::vector<RunSummary>& turn);

signals:
    void triggered(fusion::RunAction action);

private:
    static QString factsOf(const Run& run);
    void showTrouble(const Run& run, const std::vector<RunSummary>& turn);

    Label* title_;
    Label* facts_;
    QPushButton* judgeNow_;
    QPushButton* cancel_;
    QPushButton* runAgain_;
    QPushButton* compare_;
    Banner* error_;
    Banner* warnings_;
};

} // namespace fusion
