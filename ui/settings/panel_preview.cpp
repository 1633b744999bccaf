#include "ui/settings/panel_preview.h"

#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/pipeline/panel_words.h"
#include "ui/settings/price_words.h"
#include "ui/widgets/fact_sheet.h"

#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

namespace fusion {

PanelPreview::PanelPreview(Draft& draft)
    : Card(tr("Who would sit")), draft_(draft), sheet_(new FactSheet), prompts_(new QPushButton(tr("Prompts"))),
      question_(new QLineEdit), try_(new QPushButton) {
    sheet_->setAccessibleName(tr("Who would sit"));
    prompts_->setMenu(new QMenu(prompts_));
    question_->setAccessibleName(tr("Question for this panel"));
    question_->setPlaceholderText(question_->accessibleName());
    addControl(prompts_);
    body()->addWidget(sheet_, 1);
    body()->addWidget(question_);
    body()->addWidget(try_, 0, Qt::AlignRight);

    connect(&draft, &Draft::changed, this, &PanelPreview::follow);
    connect(&draft.link(), &GatewayLink::modelsChanged, this, &PanelPreview::follow);
    connect(question_, &QLineEdit::textChanged, this, &PanelPreview::follow);
    connect(question_, &QLineEdit::returnPressed, try_, &QPushButton::click);
    connect(try_, &QPushButton::clicked, this, &PanelPreview::startTrial);
    connect(&draft, &Draft::applied, this, [this](const Result<Publication>& outcome) {
        if (std::exchange(waitsForApply_, false) && outcome)
            emit trialWanted(question_->text(), toQString(model_));
    });
}

void PanelPreview::setPanel(const QString& name) {
    model_ = (name.startsWith(route::prefix) ? "" : route::prefix) + name.toStdString();
    setHidden(name.isEmpty());
    follow();
}

void PanelPreview::showEvent(QShowEvent*) {
    follow();
}

void PanelPreview::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        follow();
}

void PanelPreview::follow() {
    if (!isVisible())
        return;
    const Settings settings = draft_.settingsForModelsAtHand();
    const PanelSpec* panel = draft_.fault() ? nullptr : settings.panelNamed(model_);
    const std::vector<SeatSpec> seats = panel ? panelSeats(*panel, settings) : std::vector<SeatSpec>();
    const std::vector<SeatedModel> seated = seatByScore(seats, Assigner(*draft_.link().models(), settings));
    try_->setText(draft_.isEdited() ? tr("Apply and try it") : tr("Try it"));
    try_->setEnabled(!seated.empty() && !question_->text().trimmed().isEmpty());
    offerPrompts(seats);
    sheet_->clear();
    if (!panel)
        return sheet_->paragraph(tr("Choose a strategy and its workers, and their models appear here."), Colour::Muted);
    sheet_->paragraph(PanelWords::effect(*panel), Colour::Muted);
    if (seated.empty())
        return sheet_->paragraph(tr("There are no models for these seats yet."), Colour::Warn);
    for (const auto& [seat, model] : seated) {
        sheet_->paragraph(toQString(roleTitle(seat.name) + " · " + model.name), Colour::Text, TextStyle::Strong);
        sheet_->paragraph(PriceWords::ofModel(model), Colour::Muted, TextStyle::Small);
    }
    sheet_->paragraph(tr("A typical request: %1").arg(PriceWords::ofRequest(typicalCost(seated, settings))));
    sheet_->moveCursor(QTextCursor::Start);
}

/// Voters get the client's own request, and so have no prompt.
void PanelPreview::offerPrompts(const std::vector<SeatSpec>& seats) {
    prompts_->menu()->clear();
    for (const SeatSpec& seat : seats) {
        if (!seat.role.name.empty() && !(seat.worker && seat.answers)) {
            prompts_->menu()->addAction(
                toQString(roleTitle(seat.role.name)).replace('&', "&&"), this,
                [this, key = "roles." + seat.role.name + ".prompt"] { emit settingWanted(key); });
        }
    }
    prompts_->setHidden(prompts_->menu()->isEmpty());
}

void PanelPreview::startTrial() {
    waitsForApply_ = draft_.isEdited();
    if (waitsForApply_)
        draft_.apply(OtherChanges::Keep);
    else
        emit trialWanted(question_->text(), toQString(model_));
}

} // namespace fusion
