#include "ui/run_list/run_filters.h"

#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/pipeline/panel_words.h"
#include "ui/pipeline/stage.h"
#include "ui/theme/icons.h"
#include "ui/widgets/buttons.h"

#include <QGridLayout>
#include <QShortcut>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

/// The other outcomes have a RunStatus as their data.
enum OutcomeChoice { WithFailedTool = -1, WithChangedEdit = -2 };

} // namespace

RunFilters::RunFilters(GatewayLink& link, QWidget* beside, QWidget* parent)
    : QWidget(parent), link_(link), search_(new QLineEdit), route_(new QComboBox), outcome_(new QComboBox),
      evaluations_(makeIconButton(u"evaluate"_s, tr("Show the runs of evaluations"))) {
    search_->setPlaceholderText(tr("Search runs"));
    search_->setAccessibleName(tr("Search runs"));
    search_->setClearButtonEnabled(true);
    search_->addAction(tintedIcon(u"search"_s), QLineEdit::LeadingPosition);
    route_->setAccessibleName(tr("Route"));
    offerRoutes();
    outcome_->setAccessibleName(tr("Outcome"));
    outcome_->addItem(tr("Any outcome"));
    for (const RunStatus status :
         {RunStatus::Succeeded, RunStatus::Failed, RunStatus::Cancelled, RunStatus::Interrupted})
        outcome_->addItem(Stages::word(status), static_cast<int>(status));
    outcome_->addItem(tr("A tool failed"), WithFailedTool);
    outcome_->addItem(tr("Edit revised"), WithChangedEdit);
    evaluations_->setCheckable(true);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(4);
    grid->addWidget(search_, 0, 0, 1, 2);
    grid->addWidget(beside, 0, 2);
    grid->addWidget(route_, 1, 0);
    grid->addWidget(outcome_, 1, 1);
    grid->addWidget(evaluations_, 1, 2);
    grid->setColumnStretch(0, 5);
    grid->setColumnStretch(1, 6);
    for (QComboBox* filter : {route_, outcome_}) {
        const int arrowAndMargins = 40;
        filter->setMinimumWidth(fontMetrics().horizontalAdvance(filter->itemText(0)) + arrowAndMargins);
        filter->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(filter, &QComboBox::currentIndexChanged, this, &RunFilters::changed);
    }
    connect(search_, &QLineEdit::textChanged, this, &RunFilters::changed);
    connect(evaluations_, &QToolButton::toggled, this, &RunFilters::changed);
    connect(&link_, &GatewayLink::settingsChanged, this, &RunFilters::offerRoutes);
    new QShortcut(QKeySequence::Find, this, this, [this] { search_->setFocus(Qt::ShortcutFocusReason); });
}

void RunFilters::offerRoutes() {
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

RunQuery RunFilters::query() const {
    const int outcome = outcome_->currentData().toInt();
    RunQuery query{.text = search_->text().trimmed().toStdString(),
                   .failedTool = outcome == WithFailedTool,
                   .changedEdit = outcome == WithChangedEdit,
                   .withoutEvaluations = !evaluations_->isChecked(),
                   .withGroupCosts = true};
    if (route_->currentIndex() > 0)
        query.route = route_->currentData().toString().toStdString();
    if (outcome_->currentIndex() > 0 && outcome >= 0)
        query.status = static_cast<RunStatus>(outcome);
    return query;
}

bool RunFilters::areSet() const {
    return !search_->text().trimmed().isEmpty() || route_->currentIndex() > 0 || outcome_->currentIndex() > 0;
}

void RunFilters::clear() {
    search_->clear();
    route_->setCurrentIndex(0);
    outcome_->setCurrentIndex(0);
}

} // namespace fusion
