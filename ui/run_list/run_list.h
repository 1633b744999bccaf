#pragma once

#include "ui/run_list/run_feed.h"
#include "ui/run_list/run_tree.h"
#include "ui/widgets/empty_state.h"

#include <QComboBox>
#include <QLineEdit>
#include <QToolButton>

namespace fusion {

/// The history, with its search and filters. It follows the newest run until the user selects one.
class RunList : public QWidget {
    Q_OBJECT

public:
    explicit RunList(GatewayLink& link, QWidget* parent = nullptr);

    /// Clears the search, and selects each new run again.
    void followNewest();
    /// As if the user had picked it. The run need not be listed.
    void choose(const std::string& runId);

    /// The turn of the selected run. Null if it is not listed.
    const TurnSummary* selectedTurn() const;

signals:
    /// Another turn is selected, or a turn's totals have changed.
    void turnChanged();
    void selected(const std::string& runId);

private:
    void buildFilters();
    void offerRoutes();
    RunQuery query() const;
    bool isFiltered() const;
    void loadPage(int offset);
    void takePage(int offset, const std::vector<TurnSummary>& page, bool more);
    void take(const Run& run, const RunEvent& event);
    void select(const std::string& turnId, const std::string& runId);
    void selectFirst();
    void updateEmptyState();

    GatewayLink& link_;
    RunFeed& feed_;
    RunListModel* model_;
    QLineEdit* search_;
    QComboBox* route_;
    QComboBox* status_;
    QToolButton* follow_;
    RunTree* tree_;
    EmptyState* empty_;
    std::string turnId_;
    std::string runId_;
    int newestQuery_ = 0;
    bool selecting_ = false;
};

} // namespace fusion
