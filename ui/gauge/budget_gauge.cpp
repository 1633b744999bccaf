#include "ui/gauge/budget_gauge.h"

#include "ui/gauge/budget_words.h"
#include "ui/widgets/figures.h"

#include <QBoxLayout>

namespace fusion {

BudgetGauge::BudgetGauge(Clock& clock, QWidget* parent)
    : QWidget(parent), clock_(clock), meter_(new BudgetMeter), cost_(new Label({}, TextStyle::SmallStrong)),
      effect_(new Label({}, TextStyle::Small)) {
    setAccessibleName(tr("Budget"));
    cost_->setElided(true);
    effect_->setElided(true);
    auto* words = new QVBoxLayout;
    words->setSpacing(1);
    words->addWidget(cost_);
    words->addWidget(effect_);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(20);
    row->addWidget(meter_);
    row->addLayout(words);
}

void BudgetGauge::setBudget(const BudgetStatus& budget) {
    budget_ = budget;
    refresh();
}

void BudgetGauge::showEvent(QShowEvent*) {
    refresh();
}

void BudgetGauge::refresh() {
    const std::vector<BudgetReading> readings = BudgetReading::of(budget_);
    meter_->setReading(readings.front(), clock_.now());
    QStringList details;
    for (const BudgetReading& reading : readings)
        details << reading.describe(clock_.now());
    meter_->setToolTip(plainToolTip((details + BudgetWords::shares(budget_)).join(u'\n')));
    cost_->setText(BudgetWords::spending(budget_));

    const auto say = [this](const QString& text, Colour ink) {
        effect_->setText(text);
        effect_->setColour(ink);
    };
    if (budget_.team && !budget_.team->problem.empty())
        say(tr("The team's store cannot be reached"), budget_.refusing ? Colour::Error : Colour::Warn);
    else if (budget_.refusing)
        say(tr("Limit reached: paid calls are refused"), Colour::Error);
    else if (!budget_.limitReason.empty())
        say(tr("Mark reached: one model answers"), Colour::Warn);
    else if (budget_.dayAssumed > 0)
        say(tr("%1 of it at an assumed price").arg(Figures::dollars(budget_.dayAssumed)), Colour::Warn);
    else if (budget_.allowance != Allowance())
        say(tr("The limits are raised for today"), Colour::Muted);
    else if (!budget_.costLimit && !budget_.monthlyCostLimit)
        say(tr("No cost limit is set"), Colour::Muted);
    else
        say(tr("Panels stop at the mark"), Colour::Muted);

    const bool counting = isVisible() && (budget_.hour.resetsAt || budget_.day.resetsAt);
    nextMinute_ = counting ? clock_.after(std::chrono::minutes(1), [this] { refresh(); }) : nullptr;
}

} // namespace fusion
