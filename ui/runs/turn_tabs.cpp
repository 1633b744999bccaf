#include "ui/runs/turn_tabs.h"

#include "ui/widgets/enlarge_button.h"
#include "ui/widgets/figures.h"

#include <QBoxLayout>

namespace fusion {
namespace {

/// The tabs before it are those of TranscriptPart.
constexpr int stepTab = 4;

} // namespace

TurnTabs::TurnTabs(QWidget* parent)
    : QWidget(parent), tabs_(new QTabBar), facts_(new Label({}, TextStyle::Small, Colour::Muted)) {
    tabs_->setAccessibleName(tr("Parts of the turn"));
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->setUsesScrollButtons(false);
    while (tabs_->count() <= stepTab)
        tabs_->addTab(tr("Transcript"));
    facts_->setElided(true);
    auto* enlarge = new EnlargeButton;
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 4, 0);
    row->addWidget(tabs_);
    row->addWidget(facts_, 1);
    row->addWidget(enlarge);
    connect(tabs_, &QTabBar::currentChanged, this, &TurnTabs::changed);
    connect(enlarge, &QToolButton::toggled, this, &TurnTabs::enlarged);
}

void TurnTabs::restart() {
    const QSignalBlocker notTheUser(tabs_);
    tabs_->setCurrentIndex(0);
}

void TurnTabs::setLines(const std::vector<TranscriptLine>& lines) {
    for (const auto& [part, title] : {std::pair(TranscriptPart::Changes, tr("Changes (%1)")),
                                      {TranscriptPart::Failures, tr("Failures (%1)")},
                                      {TranscriptPart::Panel, tr("Panel (%1)")}}) {
        const auto count =
            std::ranges::count_if(lines, [&](const TranscriptLine& line) { return TurnTranscript::isIn(line, part); });
        const int tab = std::to_underlying(part);
        tabs_->setTabVisible(tab, count > 0 || tab == tabs_->currentIndex());
        tabs_->setTabText(tab, title.arg(count));
    }
}

void TurnTabs::setStep(int number, const Usage& usage, const Cost& cost) {
    tabs_->setTabText(stepTab, tr("Step %1").arg(number));
    const QString tokens = tr("%1 tokens in, %2 out").arg(Figures::tokens(usage.input), Figures::tokens(usage.output));
    facts_->setText(usage.total() > 0 ? Figures::cost(cost) + "  ·  " + tokens : QString());
}

std::optional<TranscriptPart> TurnTabs::part() const {
    const int tab = tabs_->currentIndex();
    return tab == stepTab ? std::nullopt : std::optional(static_cast<TranscriptPart>(tab));
}

} // namespace fusion
