#pragma once

#include "ui/usage/usage_groups.h"

#include <QTimer>
#include <QWidget>

class QButtonGroup;
class QComboBox;
class QPushButton;
class QStackedWidget;

namespace fusion {

class Banner;
class DayChart;
class GatewayLink;
class Label;
class UsageBreakdown;

struct ReviewCount;

/// Charts of the ledger by day, project, model, role and key. It reads the ledger only while shown.
class UsagePage : public QWidget {
    Q_OBJECT

public:
    explicit UsagePage(GatewayLink& gateway, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeCharts();
    QWidget* makePanelCard();
    void load();
    void showRows();
    void showReviews(const ReviewCount& count);
    void exportRows();

    GatewayLink& gateway_;
    std::vector<UsageRow> rows_;
    QDate firstDay_;
    QDate lastDay_;
    QTimer reload_;
    QComboBox* period_;
    QPushButton* export_;
    Banner* outcome_;
    QStackedWidget* content_;
    QButtonGroup* measures_;
    DayChart* days_;
    UsageBreakdown* models_;
    UsageBreakdown* roles_;
    UsageBreakdown* projects_;
    UsageBreakdown* keys_;
    Label* panelShare_;
    Label* reviews_;
    Label* shares_;
};

} // namespace fusion
