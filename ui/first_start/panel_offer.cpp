#include "ui/first_start/panel_offer.h"

#include "core/fusion/seating/assigner.h"
#include "core/fusion/seating/typical_cost.h"
#include "core/text/text.h"
#include "ui/settings/panel_summary.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/figures.h"

#include <QCheckBox>
#include <QDoubleSpinBox>

using namespace Qt::StringLiterals;

namespace fusion {

PanelOffer::PanelOffer()
    : Card(tr("2. Meet your panel")),
      waiting_(makeNote(tr("Once a provider is connected, the models that would take each role appear here."))),
      summary_(new PanelSummary(PanelSummary::Detail::Models)), cost_(new Label({}, TextStyle::Strong)),
      assumption_(makeNote(toQString(typicalAssumption()), TextStyle::Small)), caveat_(new Banner),
      capRow_(new QWidget), capped_(new QCheckBox(tr("Limit a day's cost to"))), cap_(new QDoubleSpinBox) {
    waiting_->setAlignment(Qt::AlignCenter);
    cost_->setWordWrap(true);
    capped_->setChecked(true);
    cap_->setAccessibleName(tr("Daily cap"));
    cap_->setPrefix(u"US$ "_s);
    cap_->setRange(0.01, 10'000);
    cap_->setValue(5);
    connect(capped_, &QCheckBox::toggled, cap_, &QWidget::setEnabled);
    auto* row = new QHBoxLayout(capRow_);
    row->setContentsMargins({});
    row->addWidget(capped_);
    row->addWidget(cap_);
    row->addStretch(1);

    body()->addWidget(waiting_, 1);
    body()->addWidget(summary_, 1);
    body()->addWidget(cost_);
    body()->addWidget(assumption_);
    body()->addWidget(caveat_);
    body()->addWidget(capRow_);
    withdraw();
}

bool PanelOffer::present(const std::vector<ModelInfo>& models, const Settings& settings) {
    const Assigner assigner(models, settings);
    const PanelSpec& panel = *settings.panelNamed(route::fast);
    const Result<Assignment> assignment = assigner.assign(builtInSeats(settings));
    if (!assignment) {
        caveat_->setMessage(Severity::Error, toQString(assignment.error().message));
        return false;
    }
    std::set<std::string> families;
    bool unpriced = false;
    for (const RoleChoice& choice : *assignment) {
        const ModelInfo model = assigner.find(choice.model).value();
        unpriced = unpriced || !model.price;
        if (isWorker(choice.role))
            families.insert(model.family);
    }
    QStringList caveats;
    if (families.size() < panel.workers.size())
        caveats << tr("Some workers are of one family, so they will think alike. Add more models later in Settings.");
    if (unpriced)
        caveats << tr("A model with no known price counts at an assumed one. Enter its price in Settings.");
    caveat_->setMessage(Severity::Info, caveats.join(u' '));
    summary_->setAssignment(*assignment);
    const auto dollars = [&](const std::vector<SeatSpec>& seats) {
        return typicalCost(seats, models, settings).value_or(TypicalCost()).usual;
    };
    const double alone = dollars({roleSeat(role::single, settings)});
    const double together = dollars(panelSeats(panel, settings));
    const bool free = alone + together == 0;
    cost_->setText(free ? tr("These models cost nothing to call.")
                        : tr("A typical request costs about %1 with one model, and %2 with the panel.")
                              .arg(Figures::dollars(alone), Figures::dollars(together)));
    cost_->show();
    assumption_->setHidden(free);
    waiting_->hide();
    summary_->show();
    capRow_->setHidden(std::ranges::all_of(models, &ModelInfo::local));
    return true;
}

void PanelOffer::withdraw() {
    waiting_->show();
    summary_->hide();
    cost_->hide();
    assumption_->hide();
    caveat_->clear();
    capRow_->hide();
}

std::optional<double> PanelOffer::dailyCap() const {
    return !capRow_->isHidden() && capped_->isChecked() ? std::optional(cap_->value()) : std::nullopt;
}

} // namespace fusion
