#include "ui/usage/usage_page.h"

#include "core/gateway/calls/run_calls.h"
#include "core/gateway/gateway_link.h"
#include "ui/gauge/budget_words.h"
#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"
#include "ui/usage/day_chart.h"
#include "ui/usage/measure_tile.h"
#include "ui/usage/usage_breakdown.h"
#include "ui/usage/usage_csv.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/card.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/figures.h"
#include "ui/widgets/page_header.h"
#include "ui/window/page.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QStackedWidget>

using namespace Qt::StringLiterals;

namespace fusion {

UsagePage::UsagePage(GatewayLink& gateway, QWidget* parent)
    : QWidget(parent), gateway_(gateway), period_(new QComboBox),
      export_(new QPushButton(tintedIcon(u"download"_s), tr("Export CSV…"))), outcome_(new Banner),
      content_(new QStackedWidget), measures_(new QButtonGroup(this)), days_(new DayChart),
      models_(new UsageBreakdown(tr("By model"))), roles_(new UsageBreakdown(tr("By role"))),
      projects_(new UsageBreakdown(tr("By project"))), keys_(new UsageBreakdown(tr("By key"))),
      panelShare_(makeNote({}, TextStyle::Small)), reviews_(makeNote({}, TextStyle::Small)), shares_(makeNote({})) {
    period_->setAccessibleName(tr("Period"));
    for (const int days : {7, 30, 90})
        period_->addItem(tr("Last %1 days").arg(days), days);
    period_->setCurrentIndex(1);
    connect(period_, &QComboBox::currentIndexChanged, this, &UsagePage::load);
    export_->setEnabled(false);
    connect(export_, &QPushButton::clicked, this, &UsagePage::exportRows);
    auto* header = new PageHeader(tr("Usage"), tr("Every call to a provider, retries and health checks included."));
    header->addControl(period_);
    header->addControl(export_);
    outcome_->makeDismissible();

    auto* empty = new EmptyState(u"usage"_s, tr("No calls in this period"),
                                 tr("Ask a question, and its calls, cost and cache hits appear here."));
    connect(empty->addButton(tr("Ask a question")), &QPushButton::clicked, this,
            [this] { openPage(this, Page::Runs); });
    content_->addWidget(empty);
    content_->addWidget(makeCharts());
    content_->hide(); // Until it is known which of the two to show.

    QVBoxLayout* layout = makePageLayout(this);
    layout->addWidget(header);
    layout->addWidget(outcome_);
    layout->addWidget(shares_);
    layout->addWidget(content_, 1);
    layout->addStretch();

    // The budget changes twice with every call, which is too often to add the ledger up.
    reload_.setSingleShot(true);
    reload_.setInterval(std::chrono::seconds(1));
    connect(&reload_, &QTimer::timeout, this, &UsagePage::load);
    connect(&gateway, &GatewayLink::budgetChanged, this, [this] {
        if (isVisible() && !reload_.isActive())
            reload_.start();
    });
}

QWidget* UsagePage::makeCharts() {
    auto* tiles = new QHBoxLayout;
    for (const UsageMeasure measure : {UsageMeasure::Cost, UsageMeasure::Calls, UsageMeasure::CacheHits}) {
        auto* tile = new MeasureTile(measure);
        measures_->addButton(tile, std::to_underlying(measure));
        tiles->addWidget(tile, 1);
    }
    tiles->addWidget(makePanelCard(), 1);
    measures_->buttons().first()->setChecked(true);
    connect(measures_, &QButtonGroup::idToggled, this, &UsagePage::showRows);

    const auto inCard = [](const QString& title, QWidget* chart) {
        auto* card = new Card(title);
        card->body()->setSpacing(4);
        card->body()->addWidget(chart, 1);
        chart->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
        return card;
    };
    auto* overview = new QHBoxLayout;
    overview->addWidget(inCard(tr("By day"), days_), 1);
    overview->addWidget(inCard(projects_->accessibleName(), projects_), 1);
    auto* breakdowns = new QHBoxLayout;
    breakdowns->addWidget(inCard(models_->accessibleName(), models_), 3);
    breakdowns->addWidget(inCard(roles_->accessibleName(), roles_), 2);
    breakdowns->addWidget(inCard(keys_->accessibleName(), keys_), 2);

    auto* charts = new QWidget;
    auto* column = new QVBoxLayout(charts);
    column->setContentsMargins({});
    column->setSpacing(cardSpacing);
    column->addLayout(tiles);
    column->addLayout(overview, 1);
    column->addLayout(breakdowns, 1);
    return charts;
}

QWidget* UsagePage::makePanelCard() {
    auto* card = new Card;
    card->body()->setContentsMargins(16, 10, 16, 10);
    card->body()->setSpacing(2);
    card->body()->addWidget(new Label(tr("Panels"), TextStyle::SmallStrong, Colour::Muted));
    for (Label* line : {panelShare_, reviews_}) {
        line->setColour(Colour::Text);
        card->body()->addWidget(line);
    }
    card->body()->addStretch();
    return card;
}

void UsagePage::showEvent(QShowEvent*) {
    load();
}

/// The answers come in the order of the questions, so the last one is the newest.
void UsagePage::load() {
    const int days = period_->currentData().toInt();
    gateway_.usage(days).then(this, [this, days, today = QDate::currentDate()](std::vector<UsageRow> rows) {
        rows_ = std::move(rows);
        firstDay_ = today.addDays(1 - days);
        lastDay_ = today;
        showRows();
    });
    gateway_.call(calls::reviews, days).then(this, [this](const ReviewCount& count) { showReviews(count); });
    shares_->setText(BudgetWords::shares(gateway_.budget()).join(u'\n'));
    shares_->setHidden(shares_->text().isEmpty());
}

void UsagePage::showReviews(const ReviewCount& count) {
    reviews_->setText(count.ofEdits == 0
                          ? tr("No edit was reviewed")
                          : tr("Reviews changed %1 of %2 edits").arg(count.changedEdits).arg(count.ofEdits));
}

void UsagePage::showRows() {
    UsageTotals totals;
    for (const UsageRow& row : rows_)
        totals.add(row);
    for (QAbstractButton* tile : measures_->buttons())
        static_cast<MeasureTile*>(tile)->setTotals(totals);
    const auto measure = static_cast<UsageMeasure>(measures_->checkedId());
    days_->setDays(UsageGroups::byDay(rows_, firstDay_, lastDay_), measure);
    models_->setGroups(UsageGroups::byModel(rows_, measure), measure);
    roles_->setGroups(UsageGroups::byRole(rows_), measure);
    projects_->setGroups(UsageGroups::byProject(rows_, measure), measure);
    keys_->setGroups(UsageGroups::byKey(rows_, measure), measure);
    keys_->parentWidget()->setHidden(std::ranges::all_of(rows_, &std::string::empty, &UsageRow::keyName));
    panelShare_->setText(
        tr("Workers took %1 of the cost, %2")
            .arg(Figures::percent(totals.cost.dollars > 0 ? totals.workersDollars / totals.cost.dollars : 0),
                 Figures::dollars(totals.workersDollars)));
    export_->setEnabled(!rows_.empty());
    content_->setCurrentIndex(rows_.empty() ? 0 : 1);
    content_->show();
}

void UsagePage::exportRows() {
    offerToSave(*this, tr("Export usage"), tr("CSV files (*.csv)"),
                u"fusion-usage-%1.csv"_s.arg(lastDay_.toString(Qt::ISODate)), usageCsv(rows_), *outcome_);
}

} // namespace fusion
