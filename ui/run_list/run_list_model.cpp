#include "ui/run_list/run_list_model.h"

#include "core/text/text.h"
#include "ui/pipeline/panel_words.h"
#include "ui/pipeline/stage.h"
#include "ui/widgets/label.h"

using namespace Qt::StringLiterals;

namespace fusion {

void RunListModel::clear() {
    beginResetModel();
    turns_.clear();
    byId_.clear();
    more_ = false;
    endResetModel();
}

void RunListModel::appendPage(const std::vector<TurnSummary>& page, bool more) {
    // Turns that began since the last page have pushed some of its rows into this one.
    std::vector<TurnSummary> fresh = page;
    std::erase_if(fresh, [this](const TurnSummary& turn) { return find(turn.first.id) != nullptr; });
    if (!fresh.empty()) {
        beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(fresh.size()) - 1);
        for (const TurnSummary& turn : fresh) {
            turns_.push_back({.summary = turn,
                              .place = turns_.empty() ? 0 : turns_.back().place + 1,
                              .known = turn.laterSteps == 0 ? Steps::Known : Steps::Unknown});
            byId_[turn.first.id] = &turns_.back();
        }
        endInsertRows();
    }
    more_ = more;
}

void RunListModel::setSteps(const std::string& turnId, std::vector<RunSummary> steps) {
    Turn* turn = find(turnId);
    if (!turn)
        return;
    // Those that are listed already came live, so they are newer and fresher.
    std::erase_if(
        steps, [turn](const RunSummary& step) { return std::ranges::contains(turn->steps, step.id, &RunSummary::id); });
    turn->known = Steps::Known;
    if (!steps.empty()) {
        beginInsertRows(indexOf(*turn), 0, static_cast<int>(steps.size()) - 1);
        turn->steps.insert(turn->steps.begin(), steps.begin(), steps.end());
        endInsertRows();
    }
    addUp(*turn);
}

void RunListModel::update(const RunSummary& run, bool mayAddTurn) {
    const bool first = run.turnId.empty() || run.turnId == run.id;
    Turn* turn = find(first ? run.id : run.turnId);
    if (!turn && first && mayAddTurn) {
        beginInsertRows({}, 0, 0);
        turns_.push_front(
            {.summary = {.first = run}, .place = turns_.empty() ? 0 : turns_.front().place - 1, .known = Steps::Known});
        turn = byId_[run.id] = &turns_.front();
        endInsertRows();
    }
    if (!turn)
        return;
    if (first)
        turn->summary.first = run;
    else
        updateStep(*turn, run);
    addUp(*turn);
    fetchMore(indexOf(*turn));
}

void RunListModel::updateStep(Turn& turn, const RunSummary& step) {
    const auto found = std::ranges::find(turn.steps, step.id, &RunSummary::id);
    const int row = static_cast<int>(found - turn.steps.begin());
    if (found != turn.steps.end()) {
        *found = step;
        emit dataChanged(index(row, 0, indexOf(turn)), index(row, 0, indexOf(turn)));
        return;
    }
    beginInsertRows(indexOf(turn), row, row);
    turn.steps.push_back(step);
    endInsertRows();
}

void RunListModel::addUp(Turn& turn) {
    TurnSummary& total = turn.summary;
    if (turn.known == Steps::Known) {
        total.laterSteps = static_cast<int>(turn.steps.size());
        total.usage = total.first.usage;
        total.cost = total.first.cost;
        for (const RunSummary& step : turn.steps) {
            total.usage += step.usage;
            total.cost += step.cost;
        }
    }
    emit dataChanged(indexOf(turn), indexOf(turn));
}

RunListModel::Turn* RunListModel::find(const std::string& turnId) const {
    const auto found = byId_.find(turnId);
    return found == byId_.end() ? nullptr : found->second;
}

const RunSummary& RunListModel::runAt(const QModelIndex& index) const {
    const auto* owner = static_cast<const Turn*>(index.constInternalPointer());
    return owner ? owner->steps[index.row()] : turns_[index.row()].summary.first;
}

const TurnSummary* RunListModel::turnAt(const QModelIndex& index) const {
    return index.isValid() && !index.constInternalPointer() ? &turns_[index.row()].summary : nullptr;
}

QModelIndex RunListModel::indexOf(const Turn& turn) const {
    return createIndex(turn.place - turns_.front().place, 0);
}

QModelIndex RunListModel::indexOf(const std::string& turnId, const std::string& runId) const {
    if (const Turn* turn = find(runId))
        return indexOf(*turn);
    const Turn* turn = find(turnId);
    if (!turn)
        return {};
    const auto step = std::ranges::find(turn->steps, runId, &RunSummary::id);
    return index(static_cast<int>(step - turn->steps.begin()), 0, indexOf(*turn));
}

QModelIndex RunListModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent))
        return {};
    return createIndex(row, column, parent.isValid() ? &turns_[parent.row()] : nullptr);
}

QModelIndex RunListModel::parent(const QModelIndex& child) const {
    const auto* owner = static_cast<const Turn*>(child.constInternalPointer());
    return owner ? indexOf(*owner) : QModelIndex();
}

int RunListModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid())
        return static_cast<int>(turns_.size());
    return turnAt(parent) ? static_cast<int>(turns_[parent.row()].steps.size()) : 0;
}

int RunListModel::columnCount(const QModelIndex&) const {
    return 1;
}

bool RunListModel::hasChildren(const QModelIndex& parent) const {
    return rowCount(parent) > 0 || (turnAt(parent) && turnAt(parent)->laterSteps > 0);
}

bool RunListModel::canFetchMore(const QModelIndex& parent) const {
    return parent.isValid() ? turnAt(parent) && turns_[parent.row()].known == Steps::Unknown : more_;
}

void RunListModel::fetchMore(const QModelIndex& parent) {
    if (!canFetchMore(parent))
        return;
    if (parent.isValid()) {
        turns_[parent.row()].known = Steps::Wanted;
        emit stepsWanted(runAt(parent).id);
    } else {
        more_ = false;
        emit pageWanted(rowCount());
    }
}

QVariant RunListModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const RunSummary& run = runAt(index);
    QString title = toQString(run.title);
    if (title.isEmpty())
        title = run.kind == RequestKind::ToolStep ? tr("Tool step") : tr("Request with no text");
    switch (role) {
    case Qt::DisplayRole: return title;
    case Qt::ToolTipRole: return plainToolTip(title + u'\n' + toQString(run.model));
    case Qt::AccessibleDescriptionRole: return u"%1, %2"_s.arg(Stages::word(run.status), PanelWords::title(run.route));
    default: return {};
    }
}

} // namespace fusion
