#pragma once

#include "core/runs/decisions.h"
#include "ui/settings/draft.h"
#include "ui/widgets/card.h"

class QPushButton;
class QStackedWidget;

namespace fusion {

class EmptyState;
class Label;
class PanelSummary;
class ScoreTable;

/// Who would get each role under the draft, and why. It works only while it is in sight.
class RolePreview : public Card {
    Q_OBJECT

public:
    explicit RolePreview(Draft& draft);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void assign();
    void showTypicalCost(const Settings& settings);
    void fillTable(const Assignment& assignment);

    Draft& draft_;
    QPushButton* allScores_;
    QStackedWidget* views_;
    PanelSummary* summary_;
    QWidget* summaryArea_;
    ScoreTable* table_;
    EmptyState* nobody_;
    Label* typical_;
};

} // namespace fusion
