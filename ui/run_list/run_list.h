#pragma once

#include "ui/run_list/run_feed.h"
#include "ui/run_list/run_filters.h"
#include "ui/run_list/run_tree.h"
#include "ui/run_list/turn_feed.h"
#include "ui/widgets/empty_state.h"

#include <QPushButton>

namespace fusion {

/// The history, with its search and filters. It follows the newest turn until the user selects one.
class RunList : public QWidget {
    Q_OBJECT

public:
    RunList(GatewayLink& link, TurnFeed& turns, QWidget* parent = nullptr);

    /// Clears the search, and selects each new turn again.
    void followNewest();
    void stopFollowing() { follow_->setChecked(false); }
    /// Selects the turn, with no signal. It need not be listed.
    void mark(const std::string& turnId);

signals:
    void selected(const std::string& turnId);

private:
    void loadPage(int offset);
    void takePage(int offset, const std::vector<TurnSummary>& page);
    bool admits(const std::string& client) const;
    void takeTurn(const std::string& turnId);
    void takeRun(const Run& run, const RunEvent& event);
    void fetchEarlierCosts(const std::string& turnId, bool ofProject);
    void unfoldNewGroup(const QModelIndex& parent, int row);
    /// By value, since it may be given turnId_ itself.
    void select(std::string turnId);
    void updateEmptyState();

    GatewayLink& link_;
    TurnFeed& turns_;
    RunListModel* model_;
    QToolButton* follow_;
    RunFilters* filters_;
    RunTree* tree_;
    QPushButton* older_;
    EmptyState* empty_;
    std::string turnId_;
    int newestQuery_ = 0;
    int nextOffset_ = 0;
    bool selecting_ = false;
};

} // namespace fusion
