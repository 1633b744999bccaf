#include "ui/run_list/run_list_model.h"

#include "ui/run_list/turn_words.h"
#include "ui/widgets/figures.h"
#include "ui/widgets/label.h"

#include <ranges>

namespace fusion {
namespace {

RunListRow* groupOf(const RunListRow& row) {
    return static_cast<RunListRow*>(row.parent());
}

Cost plusDifference(Cost total, const Cost& more, const Cost& less) {
    return total += {more.dollars - less.dollars, more.unpricedCalls - less.unpricedCalls};
}

} // namespace

RunListRow::RunListRow(Kind kind, TurnSummary turn) : kind(kind), turn(std::move(turn)) {
    setFlags(kind == Kind::Turn ? Qt::ItemIsEnabled | Qt::ItemIsSelectable : Qt::ItemIsEnabled);
}

void RunListRow::setCost(const Cost& total) {
    cost = total;
    emitDataChanged();
}

QVariant RunListRow::data(int role) const {
    const auto title = [this] {
        if (kind != Kind::Conversation)
            return kind == Kind::Project ? TurnWords::project(turn.first) : TurnWords::title(turn.first);
        for (int row = rowCount(); row-- > 0;) {
            if (const RunSummary& first = static_cast<RunListRow*>(child(row))->turn.first; first.sideJob.empty())
                return TurnWords::conversation(first);
        }
        return TurnWords::conversation(turn.first);
    };
    const auto facts = [this] { return kind == Kind::Turn ? TurnWords::spoken(turn) : Figures::cost(cost); };
    switch (role) {
    case Qt::DisplayRole: return title();
    case Qt::AccessibleDescriptionRole: return facts();
    case Qt::ToolTipRole: {
        const QString path = QString::fromStdString(turn.first.project);
        return plainToolTip((kind == Kind::Project && !path.isEmpty() ? path : title()) + u'\n' + facts());
    }
    default: return QStandardItem::data(role);
    }
}

void RunListModel::removeAll() {
    turns_.clear();
    projects_.clear();
    conversations_.clear();
    clear();
}

void RunListModel::appendPage(const std::vector<TurnSummary>& page) {
    for (const TurnSummary& turn : page) {
        // Turns that began since the last page have pushed some of its rows into this one.
        if (!turns_.contains(turn.first.id))
            add(turn, false);
    }
}

RunListRow* RunListModel::add(const TurnSummary& turn, bool newest) {
    const RunSummary& run = turn.first;
    QStandardItem* parent = invisibleRootItem();
    const auto enter = [&](RunListRow*& row, RunListRow::Kind kind, const Cost& cost) {
        if (!row) {
            row = new RunListRow(kind, turn);
            row->cost = cost;
            parent->insertRow(newest ? 0 : parent->rowCount(), row);
        }
        parent = row;
    };
    enter(projects_[{run.project, run.client == evaluationClient}], RunListRow::Kind::Project, turn.projectCost);
    if (!run.conversationId.empty())
        enter(conversations_[{run.conversationId, run.project}], RunListRow::Kind::Conversation, turn.conversationCost);
    enter(turns_[run.id], RunListRow::Kind::Turn, turn.cost);
    return turns_[run.id];
}

void RunListModel::update(TurnSummary turn, bool mayAdd) {
    RunSummary& run = turn.first;
    RunListRow* row = turns_.contains(run.id) ? turns_.at(run.id) : nullptr;
    if (row) {
        run.project = row->turn.first.project;
    } else if (mayAdd && run.id == run.turnId) {
        // A request for a title names no project, and may come before or after the one that does.
        const auto sibling = conversations_.lower_bound({run.conversationId, ""});
        if (run.project.empty() && sibling != conversations_.end() && sibling->first.first == run.conversationId)
            run.project = sibling->first.second;
        const bool newProject = !projects_.contains({run.project, run.client == evaluationClient});
        const bool newConversation =
            !run.conversationId.empty() && !conversations_.contains({run.conversationId, run.project});
        moveIntoProject(run);
        row = add({.first = run}, true);
        if (newProject || newConversation)
            emit groupsAdded(run.id, newProject);
    } else {
        return;
    }
    const Cost before = row->cost;
    row->turn = std::move(turn);
    for (RunListRow* each = row; each; each = groupOf(*each))
        each->setCost(plusDifference(each->cost, row->turn.cost, before));
}

void RunListModel::moveIntoProject(const RunSummary& run) {
    const auto homeless = conversations_.find({run.conversationId, ""});
    if (run.project.empty() || homeless == conversations_.end())
        return;
    RunListRow* conversation = conversations_.extract(homeless).mapped();
    RunListRow* noProject = groupOf(*conversation);
    std::vector<TurnSummary> moved;
    for (int row = conversation->rowCount(); row-- > 0;) {
        moved.push_back(static_cast<RunListRow*>(conversation->child(row))->turn);
        turns_.erase(moved.back().first.id);
    }
    noProject->setCost(plusDifference(noProject->cost, {}, conversation->cost));
    noProject->removeRow(conversation->row());
    if (!noProject->hasChildren()) {
        std::erase_if(projects_, [&](const auto& project) { return project.second == noProject; });
        removeRow(noProject->row());
    }
    for (TurnSummary& turn : moved) {
        turn.first.project = run.project;
        add({.first = turn.first}, true);
        update(std::move(turn), false);
    }
}

void RunListModel::addEarlierCosts(const TurnSummary& saved, bool toProject) {
    const RunListRow* row = rowOf(saved.first.id);
    for (RunListRow* group = row ? groupOf(*row) : nullptr; group; group = groupOf(*group)) {
        if (group->kind == RunListRow::Kind::Conversation)
            group->setCost(plusDifference(saved.conversationCost, row->cost, saved.cost));
        else if (toProject)
            group->setCost(plusDifference(saved.projectCost, row->cost, saved.cost));
    }
}

const RunListRow& RunListModel::rowAt(const QModelIndex& index) const {
    return *static_cast<const RunListRow*>(itemFromIndex(index));
}

const RunListRow* RunListModel::rowOf(const std::string& turnId) const {
    const auto found = turns_.find(turnId);
    return found == turns_.end() ? nullptr : found->second;
}

const RunListRow* RunListModel::newestTurn() const {
    const auto rank = [](const RunListRow* row) {
        return std::pair(row->turn.first.kind != RequestKind::SideJob, row->turn.first.startedAt);
    };
    return turns_.empty() ? nullptr : std::ranges::max(turns_ | std::views::values, {}, rank);
}

} // namespace fusion
