#include "ui/run_list/run_list.h"

#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/pipeline/panel_words.h"
#include "ui/pipeline/stage.h"
#include "ui/theme/icons.h"
#include "ui/widgets/buttons.h"

#include <QScopedValueRollback>
#include <QShortcut>

using namespace Qt::StringLiterals;

namespace fusion {

RunList::RunList(GatewayLink& link, QWidget* parent)
    : QWidget(parent), link_(link), feed_(RunFeed::of(link)), model_(new RunListModel(this)), search_(new QLineEdit),
      route_(new QComboBox), status_(new QComboBox), follow_(makeIconButton(u"follow"_s, tr("Follow the newest run"))),
      tree_(new RunTree(*model_)),
      empty_(new EmptyState(u"search"_s, tr("No run matches"), tr("Try fewer words, or widen the filters."))) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    buildFilters();
    column->addWidget(tree_, 1);
    column->addWidget(empty_, 1);
    empty_->hide();

    connect(&feed_, &RunFeed::changed, this, &RunList::take);
    connect(&link, &GatewayLink::historyChanged, this, [this] { loadPage(0); });
    connect(model_, &RunListModel::dataChanged, this, &RunList::turnChanged);
    connect(model_, &RunListModel::pageWanted, this, &RunList::loadPage);
    connect(model_, &RunListModel::stepsWanted, this, [this](const std::string& turnId) {
        link_.steps(turnId).then(
            this, [this, turnId](std::vector<RunSummary> steps) { model_->setSteps(turnId, std::move(steps)); });
    });
    connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& now) {
        if (selecting_ || now.isEmpty())
            return;
        const RunSummary run = model_->runAt(now.indexes().first());
        follow_->setChecked(false);
        select(run.turnId, run.id);
    });
    connect(tree_, &RunTree::clicked, follow_, [this] { follow_->setChecked(false); });
    connect(follow_, &QToolButton::clicked, this, [this](bool on) {
        if (on)
            followNewest();
    });
    // An answer can come at once, before anyone listens to selected().
    QMetaObject::invokeMethod(this, [this] { loadPage(0); }, Qt::QueuedConnection);
}

void RunList::buildFilters() {
    search_->setPlaceholderText(tr("Search runs"));
    search_->setAccessibleName(tr("Search runs"));
    search_->setClearButtonEnabled(true);
    search_->addAction(tintedIcon(u"search"_s), QLineEdit::LeadingPosition);
    follow_->setCheckable(true);
    follow_->setChecked(true);
    route_->setAccessibleName(tr("Route"));
    route_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    route_->setMinimumContentsLength(8);
    offerRoutes();
    connect(&link_, &GatewayLink::settingsChanged, this, &RunList::offerRoutes);
    status_->setAccessibleName(tr("Outcome"));
    status_->addItem(tr("Any outcome"));
    for (const RunStatus status :
         {RunStatus::Succeeded, RunStatus::Failed, RunStatus::Cancelled, RunStatus::Interrupted})
        status_->addItem(Stages::word(status), static_cast<int>(status));

    for (const auto& [left, right] : {std::pair<QWidget*, QWidget*>(search_, follow_), {route_, status_}}) {
        auto* row = new QHBoxLayout;
        row->addWidget(left);
        row->addWidget(right);
        static_cast<QVBoxLayout*>(layout())->addLayout(row);
    }
    const auto reload = [this] { loadPage(0); };
    connect(search_, &QLineEdit::textChanged, this, reload);
    connect(route_, &QComboBox::currentIndexChanged, this, reload);
    connect(status_, &QComboBox::currentIndexChanged, this, reload);
    new QShortcut(QKeySequence::Find, this, this, [this] { search_->setFocus(Qt::ShortcutFocusReason); });
}

void RunList::offerRoutes() {
    const QSignalBlocker sameFilter(route_);
    const QString chosen = route_->currentData().toString();
    QStringList routes;
    for (const PanelSpec& panel : link_.settings()->panels)
        routes << toQString(panel.name);
    // The runs of a panel outlive it.
    routes << toQString(route::direct) << chosen;
    routes.removeDuplicates();
    routes.removeAll(QString());
    route_->clear();
    route_->addItem(tr("Any route"));
    for (const QString& name : routes)
        route_->addItem(PanelWords::title(name.toStdString()), name);
    route_->setCurrentIndex(std::max(0, route_->findData(chosen)));
}

void RunList::followNewest() {
    follow_->setChecked(true);
    search_->clear();
    route_->setCurrentIndex(0);
    status_->setCurrentIndex(0);
    selectFirst();
}

void RunList::choose(const std::string& runId) {
    follow_->setChecked(false);
    select({}, runId);
}

const TurnSummary* RunList::selectedTurn() const {
    return model_->turnAt(model_->indexOf({}, turnId_.empty() ? runId_ : turnId_));
}

RunQuery RunList::query() const {
    RunQuery query{.text = search_->text().trimmed().toStdString()};
    if (route_->currentIndex() > 0)
        query.route = route_->currentData().toString().toStdString();
    if (status_->currentIndex() > 0)
        query.status = static_cast<RunStatus>(status_->currentData().toInt());
    return query;
}

bool RunList::isFiltered() const {
    const RunQuery wanted = query();
    return !wanted.text.empty() || wanted.route || wanted.status;
}

void RunList::loadPage(int offset) {
    RunQuery wanted = query();
    wanted.offset = offset;
    const int number = offset == 0 ? ++newestQuery_ : newestQuery_;
    link_.turns(wanted).then(this, [this, wanted, number](const std::vector<TurnSummary>& page) {
        if (number == newestQuery_)
            takePage(wanted.offset, page, std::cmp_equal(page.size(), wanted.limit));
    });
}

void RunList::takePage(int offset, const std::vector<TurnSummary>& page, bool more) {
    if (offset > 0)
        return model_->appendPage(page, more);
    model_->clear();
    model_->appendPage(page, more);
    // The index may lag behind the runs in flight, and has none when records are off.
    for (const auto& run : feed_.runs()) {
        const bool newer = page.empty() || run->origin.startedAt >= page.front().first.startedAt;
        model_->update(summarise(*run), !isFiltered() && (newer || run->status == RunStatus::Running));
    }
    updateEmptyState();
    if (follow_->isChecked())
        selectFirst();
    else
        select(turnId_, runId_);
}

void RunList::take(const Run& run, const RunEvent& event) {
    if (onlyAddsText(event))
        return;
    model_->update(summarise(run), !isFiltered() && event.as<event::Started>());
    updateEmptyState();
    // A client asks for a title beside each turn, and that should not take the turn's place.
    if (event.as<event::Started>() && follow_->isChecked() && !isFiltered() && run.origin.kind != RequestKind::SideJob)
        select(run.origin.turnId, run.id);
}

void RunList::select(const std::string& turnId, const std::string& runId) {
    const QScopedValueRollback guard(selecting_, true);
    const QModelIndex index = model_->indexOf(turnId, runId);
    if (index.parent().isValid())
        tree_->expand(index.parent());
    tree_->setCurrentIndex(index);
    turnId_ = turnId;
    if (std::exchange(runId_, runId) != runId)
        emit selected(runId_);
    emit turnChanged();
}

void RunList::selectFirst() {
    if (model_->rowCount() > 0) {
        const std::string id = model_->runAt(model_->index(0, 0)).id;
        select(id, id);
    }
}

void RunList::updateEmptyState() {
    const bool nothingFound = model_->rowCount() == 0 && isFiltered();
    empty_->setVisible(nothingFound);
    tree_->setVisible(!nothingFound);
}

} // namespace fusion
