#include "ui/settings/role_preview.h"

#include "core/fusion/seating/assigner.h"
#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/pipeline/score_table.h"
#include "ui/settings/form.h"
#include "ui/settings/panel_summary.h"
#include "ui/settings/price_words.h"
#include "ui/widgets/empty_state.h"

#include <QStackedWidget>

using namespace Qt::StringLiterals;

namespace fusion {

RolePreview::RolePreview(Draft& draft)
    : Card(tr("Who gets each role")), draft_(draft), allScores_(new QPushButton(tr("All scores"))),
      views_(new QStackedWidget), summary_(new PanelSummary(PanelSummary::Detail::Reasons)),
      summaryArea_(new Form({{summary_}})), table_(new ScoreTable), nobody_(new EmptyState(u"models"_s, {}, {})),
      typical_(makeNote({})) {
    allScores_->setCheckable(true);
    addControl(allScores_);
    for (QWidget* view : std::initializer_list<QWidget*>{summaryArea_, table_, nobody_})
        views_->addWidget(view);
    summaryArea_->setBackgroundRole(QPalette::Base);
    views_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    body()->addWidget(views_, 1);
    body()->addWidget(typical_);
    typical_->setToolTip(plainToolTip(toQString(typicalAssumption())));
    connect(allScores_, &QPushButton::toggled, this, &RolePreview::assign);
    connect(&draft, &Draft::changed, this, &RolePreview::assign);
    connect(&draft.link(), &GatewayLink::modelsChanged, this, &RolePreview::assign);
}

void RolePreview::showEvent(QShowEvent*) {
    assign();
}

void RolePreview::assign() {
    if (!isVisible())
        return;
    const GatewayLink& link = draft_.link();
    const Settings settings = draft_.settingsForModelsAtHand();
    const Result<Assignment> assignment = Assigner(*link.models(), settings).assign(builtInSeats(settings));
    allScores_->setVisible(assignment.has_value());
    showTypicalCost(settings);
    if (!assignment) {
        if (link.models()->empty())
            nobody_->setText(tr("No models yet"), tr("Add a provider, test it and apply. Its models are scored here."));
        else
            nobody_->setText(tr("The roles cannot be filled"), toQString(assignment.error().message));
        views_->setCurrentWidget(nobody_);
    } else if (allScores_->isChecked()) {
        fillTable(*assignment);
        views_->setCurrentWidget(table_);
    } else {
        summary_->setAssignment(
            *assignment,
            Assigner(*link.models(), *link.settings()).assign(builtInSeats(*link.settings())).value_or(Assignment()));
        summary_->setPrices(seatByScore(builtInSeats(settings), Assigner(*link.models(), settings)));
        views_->setCurrentWidget(summaryArea_);
    }
}

void RolePreview::showTypicalCost(const Settings& settings) {
    const std::vector<ModelInfo>& models = *draft_.link().models();
    const auto alone = typicalCost({roleSeat(role::single, settings)}, models, settings);
    const auto fused = typicalCost(panelSeats(*settings.panelNamed(route::fast), settings), models, settings);
    typical_->setVisible(alone && fused);
    if (alone && fused)
        typical_->setText(tr("A typical request: %1 with one model, %2 with the panel.")
                              .arg(PriceWords::ofRequest(*alone), PriceWords::ofRequest(*fused)));
}

void RolePreview::fillTable(const Assignment& assignment) {
    std::vector<int> open;
    for (int row = 0; row < table_->topLevelItemCount(); ++row) {
        if (table_->topLevelItem(row)->isExpanded())
            open.push_back(row);
    }
    table_->setAssignment(assignment);
    for (const int row : open)
        table_->topLevelItem(row)->setExpanded(true);
}

} // namespace fusion
