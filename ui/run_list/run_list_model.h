#pragma once

#include "core/runs/run_summary.h"

#include <QStandardItemModel>

#include <map>

namespace fusion {

/// A project, a conversation or a turn.
class RunListRow : public QStandardItem {
public:
    enum class Kind { Project, Conversation, Turn };

    RunListRow(Kind kind, TurnSummary turn);

    QVariant data(int role) const override;
    void setCost(const Cost& total);

    const Kind kind;
    TurnSummary turn; ///< Of a project or a conversation, the turn with which it entered the list.
    Cost cost;        ///< Of all its runs, listed or not.
};

/// Projects, their conversations and their turns, the newest of each first. A turn that is in no conversation lies
/// directly in its project. Evaluations are a project of their own.
class RunListModel : public QStandardItemModel {
    Q_OBJECT

public:
    using QStandardItemModel::QStandardItemModel;

    void removeAll();
    /// Adds older turns, which were found with the costs of their groups.
    void appendPage(const std::vector<TurnSummary>& page);
    /// Takes a turn's newest state. One that is not listed is added only with `mayAdd`.
    void update(TurnSummary turn, bool mayAdd);
    /// Answers groupsAdded(), with the turn as the index has it.
    void addEarlierCosts(const TurnSummary& saved, bool toProject);

    int turnCount() const { return static_cast<int>(turns_.size()); }
    const RunListRow& rowAt(const QModelIndex& index) const;
    /// Null if it is not listed.
    const RunListRow* rowOf(const std::string& turnId) const;
    /// Side jobs are passed over while there is another.
    const RunListRow* newestTurn() const;

signals:
    /// A live turn has brought a conversation or a project into the list, whose earlier costs are not known.
    void groupsAdded(const std::string& turnId, bool project);

private:
    RunListRow* add(const TurnSummary& turn, bool newest);
    void moveIntoProject(const RunSummary& run);

    std::map<std::string, RunListRow*> turns_;
    std::map<std::pair<std::string, bool>, RunListRow*> projects_;             ///< By name, and whether of evaluations.
    std::map<std::pair<std::string, std::string>, RunListRow*> conversations_; ///< By id and project.
};

} // namespace fusion
