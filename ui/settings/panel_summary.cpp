#include "ui/settings/panel_summary.h"

#include "core/text/text.h"
#include "ui/settings/price_words.h"

#include <QGridLayout>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

QString scoreText(int score) {
    return QString::number(score).replace(u'-', u'−');
}

void fillOrHide(Label* label, const QString& text) {
    label->setText(text);
    label->setHidden(text.isEmpty());
}

} // namespace

PanelSummary::PanelSummary(Detail detail) : detail_(detail) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 4, 0, 4);
    column->setSpacing(detail == Detail::Reasons ? 16 : 12);
    for (const char* name : role::builtIn)
        column->addWidget(seats_.emplace(name, makeSeat(name)).first->second.block);
    column->addStretch(1);
    setAssignment({});
}

PanelSummary::Seat PanelSummary::makeSeat(const std::string& name) {
    const auto line = [](TextStyle style, Colour ink) {
        auto* label = new Label({}, style, ink);
        label->setWordWrap(true);
        label->setMinimumWidth(1);
        return label;
    };
    const Seat seat{.block = new QWidget,
                    .model = line(TextStyle::Strong, Colour::Text),
                    .score = new Label({}, TextStyle::Strong),
                    .price = line(TextStyle::Small, Colour::Muted),
                    .reasons = line(TextStyle::Small, Colour::Text),
                    .next = line(TextStyle::Small, Colour::Muted),
                    .change = line(TextStyle::SmallStrong, Colour::Warn)};
    seat.model->setObjectName(toQString(name));
    auto* title = new Label(toQString(roleTitle(name)), TextStyle::Strong, colourOf(name));
    auto* grid = new QGridLayout(seat.block);
    for (const char* each : role::builtIn) {
        const int width = title->fontMetrics().horizontalAdvance(toQString(roleTitle(each)));
        grid->setColumnMinimumWidth(0, std::max(grid->columnMinimumWidth(0), width + 8));
    }
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    grid->addWidget(title, 0, 0, Qt::AlignTop);
    grid->addWidget(seat.model, 0, 1);
    grid->addWidget(seat.score, 0, 2, Qt::AlignTop);
    for (int row = 1; Label * label : {seat.price, seat.reasons, seat.next, seat.change}) {
        grid->addWidget(label, row++, 1, 1, 2);
        label->hide();
    }
    return seat;
}

void PanelSummary::setAssignment(const Assignment& assignment, const Assignment& before) {
    for (const auto& [role, seat] : seats_) {
        const auto choice = std::ranges::find(assignment, role, &RoleChoice::role);
        seat.block->setHidden(choice == assignment.end());
        if (choice == assignment.end())
            continue;
        seat.model->setText(toQString(choice->model));
        if (detail_ == Detail::Reasons)
            explainChoice(seat, *choice);
        const auto old = std::ranges::find(before, role, &RoleChoice::role);
        const bool moves = old != before.end() && old->model != choice->model;
        fillOrHide(seat.change, moves ? tr("Replaces %1 once applied").arg(toQString(old->model)) : QString());
    }
}

void PanelSummary::setPrices(const std::vector<SeatedModel>& seated) {
    for (const auto& [seat, model] : seated)
        fillOrHide(seats_.at(seat.name).price, PriceWords::ofModel(model));
}

void PanelSummary::explainChoice(const Seat& seat, const RoleChoice& choice) const {
    const std::vector<Candidate>& all = choice.candidates;
    const auto chosen = std::ranges::find(all, choice.model, &Candidate::model);
    const auto next = std::ranges::find_if(all, [&](const Candidate& other) { return other.model != choice.model; });
    const bool scored = !choice.pinned && chosen != all.end();
    seat.score->setText(scored ? scoreText(chosen->score) : QString());
    fillOrHide(seat.reasons, scored ? termsOf(*chosen) : tr("Pinned, whatever the scores"));
    if (next == all.end())
        return fillOrHide(seat.next, {});
    const QString sentence = scored && next < chosen ? tr("Busy or unhealthy: %1, %2 (%3)") : tr("Next: %1, %2 (%3)");
    fillOrHide(seat.next, sentence.arg(toQString(next->model), scoreText(next->score), termsOf(*next)));
}

QString PanelSummary::termsOf(const Candidate& candidate) const {
    QStringList terms;
    for (const ScoreTerm& term : candidate.terms)
        terms << toQString(explain(term));
    return terms.isEmpty() ? tr("no keyword matches") : terms.join(u" · "_s);
}

} // namespace fusion
