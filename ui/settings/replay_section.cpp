#include "ui/settings/replay_section.h"

#include "core/text/json_fields.h"
#include "core/text/text.h"
#include "ui/pipeline/panel_words.h"
#include "ui/settings/form.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/figures.h"

#include <QHeaderView>
#include <QTreeWidget>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

/// The last column holds money.
QTreeWidget* makeReplayTable(const QString& name, const QStringList& titles, int stretching) {
    auto* table = new QTreeWidget;
    table->setAccessibleName(name);
    table->setHeaderLabels(titles);
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->setAllColumnsShowFocus(true);
    table->setFrameShape(QFrame::NoFrame);
    table->header()->setStretchLastSection(false);
    for (int column = 0; column < titles.size(); ++column)
        table->header()->setSectionResizeMode(column, column < stretching ? QHeaderView::Stretch
                                                                          : QHeaderView::ResizeToContents);
    table->headerItem()->setTextAlignment(table->columnCount() - 1, Qt::AlignRight | Qt::AlignVCenter);
    return table;
}

QTreeWidgetItem* makeReplayRow(const QStringList& cells) {
    auto* item = new QTreeWidgetItem(cells);
    item->setTextAlignment(item->columnCount() - 1, Qt::AlignRight | Qt::AlignVCenter);
    return item;
}

QString startOfQuestion(const std::string& question) {
    return toQString(question).left(200).simplified();
}

} // namespace

ReplaySection::ReplaySection(Draft& draft, DraftReplayer& replayer)
    : draft_(draft), replayer_(replayer), turn_(new Banner),
      keywords_(makeReplayTable(tr("Keywords that call a panel"), {tr("Keyword"), tr("Turns"), tr("If removed")}, 1)),
      remove_(new QPushButton(tr("Remove from the draft"))), summary_(new Label({}, TextStyle::Strong)),
      changes_(makeReplayTable(tr("Turns that would change"), {tr("Question"), tr("Change"), tr("Cost")}, 2)) {
    turn_->makeDismissible();
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->addWidget(turn_);
    column->addWidget(besideForm(makeKeywords(), makeChanges(), 4), 1);
    addWidget(
        new EmptyState(u"undo"_s, tr("No turns to replay yet"),
                       tr("Once clients have asked, your edits are tried here on their last %1 turns. No model is "
                          "called.")
                           .arg(turnsToReplay)));
    addWidget(content);
    connect(&replayer, &DraftReplayer::replayed, this, &ReplaySection::follow);
}

QWidget* ReplaySection::makeKeywords() {
    auto* card = new Card(keywords_->accessibleName());
    card->body()->addWidget(keywords_, 1);
    card->body()->addWidget(remove_, 0, Qt::AlignLeft);
    connect(remove_, &QPushButton::clicked, this, &ReplaySection::removeKeyword);
    connect(keywords_, &QTreeWidget::currentItemChanged, remove_,
            [this](const QTreeWidgetItem* item) { remove_->setEnabled(item != nullptr); });
    return card;
}

QWidget* ReplaySection::makeChanges() {
    auto* card = new Card(changes_->accessibleName());
    summary_->setWordWrap(true);
    summary_->setObjectName("replay");
    card->body()->addWidget(summary_);
    card->body()->addWidget(changes_, 1);
    card->body()->addWidget(
        makeNote(tr("Each turn keeps its tokens, at today's prices. No model is called."), TextStyle::Small));
    connect(changes_, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        emit runWanted(item->data(0, Qt::UserRole).toString().toStdString());
    });
    return card;
}

void ReplaySection::pointOut(const std::string& turnId) {
    pointedOut_ = turnId;
    replayer_.load();
}

void ReplaySection::showEvent(QShowEvent*) {
    if (pointedOut_.empty())
        follow();
}

void ReplaySection::follow() {
    const std::optional<DraftReplay>& replay = replayer_.replay();
    if (!isVisible() || !replay)
        return;
    setCurrentIndex(replay->turns.empty() ? 0 : 1);
    summary_->setText(draft_.isEdited()
                          ? replayer_.summary()
                          : tr("Edit keywords, penalties or panels, and see here what would have changed."));
    listKeywords(*replay);
    listChanges(*replay);
    explainTurn(*replay);
}

void ReplaySection::listKeywords(const DraftReplay& replay) {
    const QString current = keywords_->currentItem() ? keywords_->currentItem()->text(0) : QString();
    keywords_->clear();
    for (const KeywordCost& cost : replay.keywords) {
        QTreeWidgetItem* item =
            makeReplayRow({toQString(cost.keyword), QString::number(cost.turns), signedDollars(-cost.saving)});
        item->setToolTip(2, plainToolTip(tr("Without it, one model would have answered %1 of these %2 turns.")
                                             .arg(cost.freedTurns)
                                             .arg(cost.turns)));
        keywords_->addTopLevelItem(item);
        if (item->text(0) == current || keywords_->topLevelItemCount() == 1)
            keywords_->setCurrentItem(item);
    }
    remove_->setEnabled(keywords_->currentItem() != nullptr);
}

void ReplaySection::listChanges(const DraftReplay& replay) {
    QList<QTreeWidgetItem*> items;
    for (const ReplayedTurn& turn : replay.turns) {
        if (!turn.changes())
            continue;
        QTreeWidgetItem* item = makeReplayRow({startOfQuestion(turn.question), describeChange(turn),
                                               signedDollars(turn.after.dollars - turn.before.dollars)});
        item->setData(0, Qt::UserRole, toQString(turn.id));
        item->setToolTip(0, plainToolTip(Figures::moment(turn.startedAt) + u'\n' + item->text(0)));
        item->setToolTip(1, plainToolTip(item->text(1) + u'\n' + toQString(explain(turn.after.decision))));
        items << item;
    }
    changes_->clear();
    changes_->addTopLevelItems(items);
}

QString ReplaySection::describeChange(const ReplayedTurn& turn) const {
    if (turn.before.decision.route != turn.after.decision.route)
        return PanelWords::title(turn.before.decision.route) + u" → "_s + PanelWords::title(turn.after.decision.route);
    QStringList seats;
    for (const auto& [seat, model] : turn.after.models) {
        if (const auto old = turn.before.models.find(seat); old == turn.before.models.end() || old->second != model)
            seats << toQString(roleTitle(seat) + " → " + model);
    }
    return seats.isEmpty() ? tr("Fewer seats") : seats.join(u", "_s);
}

void ReplaySection::explainTurn(const DraftReplay& replay) {
    if (pointedOut_.empty())
        return;
    const auto turn = std::ranges::find(replay.turns, std::exchange(pointedOut_, {}), &ReplayedTurn::id);
    if (turn == replay.turns.end())
        return turn_->setMessage(Severity::Info,
                                 tr("That turn is not among the last %1 that have ended.").arg(turnsToReplay));
    const RouteDecision& decision = turn->after.decision;
    const auto keyword = std::ranges::find(replay.keywords, decision.keyword, &KeywordCost::keyword);
    if (keyword == replay.keywords.end()) {
        const QString reason = toQString(explain(decision));
        return turn_->setMessage(Severity::Info, isFused(decision.route)
                                                     ? tr("No keyword called that turn's panel. %1").arg(reason)
                                                     : tr("These settings give that turn one model. %1 A checkpoint, "
                                                          "under Panel and judge, can still call a panel.")
                                                           .arg(reason));
    }
    keywords_->setCurrentItem(keywords_->topLevelItem(static_cast<int>(keyword - replay.keywords.begin())));
    remove_->setFocus();
    turn_->setMessage(Severity::Info, tr("The keyword “%1” called that turn's panel. Without it, one model would have "
                                         "answered %2 of the last %3 turns instead of a panel (%4).")
                                          .arg(toQString(keyword->keyword), QString::number(keyword->freedTurns),
                                               QString::number(replay.turns.size()), signedDollars(-keyword->saving)));
}

void ReplaySection::removeKeyword() {
    const std::string keyword = keywords_->currentItem()->text(0).toStdString();
    turn_->clear();
    for (const auto& [key, list] : panelKeywordLists) {
        if (Keywords kept = draft_.settings().router.*list; std::erase(kept, keyword) > 0)
            draft_.set({"router", key}, toJson(kept));
    }
}

} // namespace fusion
