#include "ui/run_list/run_list.h"

#include "core/gateway/gateway_link.h"
#include "ui/widgets/buttons.h"

#include <QBoxLayout>
#include <QScopedValueRollback>

using namespace Qt::StringLiterals;

namespace fusion {

RunList::RunList(GatewayLink& link, TurnFeed& turns, QWidget* parent)
    : QWidget(parent), link_(link), turns_(turns), model_(new RunListModel(this)),
      follow_(makeIconButton(u"follow"_s, tr("Follow the newest run"))), filters_(new RunFilters(link, follow_)),
      tree_(new RunTree(*model_)), older_(new QPushButton(tr("Show older turns"))),
      empty_(new EmptyState(u"search"_s, tr("No run matches"), tr("Try fewer words, or widen the filters."))) {
    follow_->setCheckable(true);
    follow_->setChecked(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(filters_);
    column->addWidget(tree_, 1);
    column->addWidget(empty_, 1);
    column->addWidget(older_);
    empty_->hide();
    older_->hide();

    const auto reload = [this] { loadPage(0); };
    connect(&turns, &TurnFeed::changed, this, &RunList::takeTurn);
    connect(&RunFeed::of(link), &RunFeed::changed, this, &RunList::takeRun);
    connect(&link, &GatewayLink::historyChanged, this, reload);
    connect(filters_, &RunFilters::changed, this, reload);
    connect(older_, &QPushButton::clicked, this, [this] { loadPage(nextOffset_); });
    connect(model_, &RunListModel::groupsAdded, this, &RunList::fetchEarlierCosts);
    connect(model_, &RunListModel::rowsInserted, this, &RunList::unfoldNewGroup);
    connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& now) {
        if (selecting_ || now.indexes().isEmpty())
            return;
        follow_->setChecked(false);
        select(model_->rowAt(now.indexes().first()).turn.first.id);
    });
    connect(tree_, &RunTree::clicked, follow_, [this] { follow_->setChecked(false); });
    connect(follow_, &QToolButton::clicked, this, [this](bool on) {
        if (on)
            followNewest();
    });
    // An answer can come at once, before anyone listens to selected().
    QMetaObject::invokeMethod(this, reload, Qt::QueuedConnection);
}

void RunList::followNewest() {
    follow_->setChecked(true);
    filters_->clear();
    // Also when it is the selected one, so that the view moves on with its steps again.
    turnId_.clear();
    if (const RunListRow* newest = model_->newestTurn())
        select(newest->turn.first.id);
}

void RunList::mark(const std::string& turnId) {
    if (turnId == turnId_)
        return;
    turnId_ = turnId;
    select(turnId);
}

void RunList::loadPage(int offset) {
    RunQuery wanted = filters_->query();
    wanted.offset = offset;
    const int number = offset == 0 ? ++newestQuery_ : newestQuery_;
    link_.turns(wanted).then(this, [this, wanted, number](const std::vector<TurnSummary>& page) {
        if (number != newestQuery_)
            return;
        nextOffset_ = wanted.offset + wanted.limit;
        older_->setVisible(std::cmp_equal(page.size(), wanted.limit));
        takePage(wanted.offset, page);
    });
}

void RunList::takePage(int offset, const std::vector<TurnSummary>& page) {
    if (offset > 0)
        return model_->appendPage(page);
    model_->removeAll();
    model_->appendPage(page);
    // The index may lag behind the runs in flight, and has none when records are off.
    for (const TurnSummary& turn : turns_.turns()) {
        const bool newer = page.empty() || turn.first.startedAt >= page.front().first.startedAt;
        model_->update(turn, admits(turn.first.client) && (newer || turn.status == RunStatus::Running));
    }
    updateEmptyState();
    const RunListRow* newest = follow_->isChecked() ? model_->newestTurn() : nullptr;
    select(newest ? newest->turn.first.id : turnId_);
}

bool RunList::admits(const std::string& client) const {
    return !filters_->areSet() && (client != evaluationClient || !filters_->query().withoutEvaluations);
}

void RunList::takeTurn(const std::string& turnId) {
    const TurnSummary turn = summariseTurn(*turns_.runsOf(turnId));
    // A row that moves to its project must not hand the selection on.
    const QScopedValueRollback guard(selecting_, true);
    model_->update(turn, turn.status == RunStatus::Running && admits(turn.first.client));
    updateEmptyState();
    if (turnId == turnId_ && !tree_->selectionModel()->hasSelection() && follow_->isChecked())
        select(turnId);
}

void RunList::takeRun(const Run& run, const RunEvent& event) {
    // A client asks for a title beside each turn, and that should not take the turn's place.
    if (event.as<event::Started>() && follow_->isChecked() && admits(run.origin.client) &&
        run.origin.kind != RequestKind::SideJob)
        select(run.origin.turnId);
}

void RunList::fetchEarlierCosts(const std::string& turnId, bool ofProject) {
    if (older_->isHidden())
        return;
    link_.turns({.turnId = turnId, .withGroupCosts = true})
        .then(this, [this, ofProject, number = newestQuery_](const std::vector<TurnSummary>& found) {
            if (!found.empty() && number == newestQuery_)
                model_->addEarlierCosts(found.front(), ofProject);
        });
}

/// Older conversations stay folded, so that more projects are in sight.
void RunList::unfoldNewGroup(const QModelIndex& parent, int row) {
    if (!parent.isValid() || model_->rowCount(parent) > 1)
        return;
    if (!parent.parent().isValid() || parent.row() == row || filters_->areSet())
        tree_->expand(parent);
}

void RunList::select(std::string turnId) {
    const QScopedValueRollback guard(selecting_, true);
    const RunListRow* row = model_->rowOf(turnId);
    for (const QStandardItem* group = row ? row->parent() : nullptr; group; group = group->parent())
        tree_->expand(group->index());
    tree_->setCurrentIndex(row ? row->index() : QModelIndex());
    if (turnId == turnId_)
        return;
    turnId_ = std::move(turnId);
    emit selected(turnId_);
}

void RunList::updateEmptyState() {
    const bool nothingFound = model_->turnCount() == 0 && filters_->areSet();
    empty_->setVisible(nothingFound);
    tree_->setVisible(!nothingFound);
}

} // namespace fusion
