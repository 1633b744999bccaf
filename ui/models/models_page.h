#pragma once

#include "ui/models/model_commands.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QPushButton;
class QStackedWidget;

namespace fusion {

class Banner;
class EmptyState;
class Label;
class ModelsFilter;
class ModelsTable;
class PageHeader;

/// Every model with its health, speed, price and role scores. It follows the gateway only while shown.
class ModelsPage : public QWidget {
    Q_OBJECT

public:
    explicit ModelsPage(GatewayLink& gateway, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeList();
    QWidget* makeTable();
    void follow();
    void showStandings(Standings standings);
    void showListState(const ListState& state);
    void applyFilter();
    void showMatches();
    void probe(const ModelStanding& standing);
    void download();
    void reportIfFailed(QFuture<Result<void>> change);

    GatewayLink& gateway_;
    bool scoring_ = false;
    bool outdated_ = false;
    bool justShown_ = false;
    std::vector<std::string> probed_; ///< Their probes have ended, but the table does not show how yet.
    ModelsTable* table_;
    ModelsFilter* filter_;
    PageHeader* header_;
    QPushButton* download_;
    Banner* problems_; ///< Why the roles cannot be filled.
    Banner* outcome_;  ///< How the user's last command went.
    QStackedWidget* content_;
    EmptyState* noModels_;
    QPushButton* tryAgain_ = nullptr;
    QStackedWidget* matches_;
    QLineEdit* search_;
    QComboBox* show_;
    Label* count_;
};

} // namespace fusion
