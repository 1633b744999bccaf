#include "ui/gauge/budget_gauge.h"

#include "core/text/text.h"
#include "ui/widgets/figures.h"

#include <QBoxLayout>

using namespace Qt::StringLiterals;

namespace fusion {

BudgetGauge::BudgetGauge(Clock& clock, QWidget* parent)
    : QWidget(parent), clock_(clock), hour_(new BudgetMeter(tr("Hour"))), day_(new BudgetMeter(tr("Day"))),
      cost_(new Label({}, TextStyle::SmallStrong)), effect_(new Label({}, TextStyle::Small)) {
    setAccessibleName(tr("Budget"));
    auto* words = new QVBoxLayout;
    words->setSpacing(1);
    words->addWidget(cost_);
    words->addWidget(effect_);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(20);
    row->addWidget(hour_);
    row->addWidget(day_);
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
    hour_->setBudget(budget_.hour, budget_.reserved, clock_.now());
    day_->setBudget(budget_.day, budget_.reserved, clock_.now());
    cost_->setText(spending());

    const auto say = [this](const QString& text, Colour ink) {
        effect_->setText(text);
        effect_->setColour(ink);
    };
    if (budget_.refusing)
        say(tr("Limit reached: paid calls are refused"), Colour::Error);
    else if (!budget_.limitReason.empty())
        say(tr("Mark reached: one model answers"), Colour::Warn);
    else if (budget_.dayCost.unpricedCalls > 0)
        say(tr("Calls at an assumed price: %L1").arg(budget_.dayCost.unpricedCalls), Colour::Warn);
    else
        say(tr("Panels stop at the mark"), Colour::Muted);

    const bool counting = isVisible() && (budget_.hour.resetsAt || budget_.day.resetsAt);
    nextMinute_ = counting ? clock_.after(std::chrono::minutes(1), [this] { refresh(); }) : nullptr;
}

QString BudgetGauge::spending() const {
    // The strip has no room for the word, and would widen the window.
    const auto brief = [](const Cost& cost) {
        return (cost.unpricedCalls > 0 ? u"≈"_s : QString()) + Figures::dollars(cost.dollars);
    };
    QString text = tr("Day's cost: %1").arg(brief(budget_.dayCost));
    if (budget_.costLimit)
        text += u" / "_s + Figures::dollars(*budget_.costLimit);
    if (budget_.monthlyCostLimit)
        text +=
            u" · "_s + tr("Month: %1 / %2").arg(brief(budget_.monthCost), Figures::dollars(*budget_.monthlyCostLimit));
    if (budget_.tokenLimit)
        text += u" · "_s +
                tr("%1 / %2 tokens").arg(Figures::tokens(budget_.dayTokens), Figures::tokens(*budget_.tokenLimit));
    return text;
}

} // namespace fusion
