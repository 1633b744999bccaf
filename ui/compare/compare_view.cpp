#include "ui/compare/compare_view.h"

#include "core/gateway/calls/eval_calls.h"
#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/compare/pick_tally.h"
#include "ui/theme/icons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/figures.h"

#include <QRandomGenerator>

using namespace Qt::StringLiterals;

namespace fusion {

CompareView::CompareView(GatewayLink& link, QWidget* parent)
    : QWidget(parent), link_(link), question_(new Label({}, TextStyle::Heading)),
      back_(new QPushButton(tintedIcon(u"undo"_s), tr("Back to the run"))), outcome_(new Banner),
      tie_(new QPushButton(tr("About the same"))), tally_(makeNote({})) {
    question_->setElided(true);
    connect(back_, &QPushButton::clicked, this, &CompareView::closed);
    setFocusProxy(back_);
    auto* heading = new QHBoxLayout;
    heading->addWidget(question_, 1);
    heading->addWidget(back_);
    auto* answers = new QHBoxLayout;
    answers->addWidget(makeSide(0, tr("Answer A"), tr("A is better")), 1);
    answers->addWidget(makeSide(1, tr("Answer B"), tr("B is better")), 1);
    connect(tie_, &QPushButton::clicked, this, [this] { pick(Pick::Tie); });
    auto* choices = new QHBoxLayout;
    choices->addStretch();
    for (QPushButton* button : {sides_[0].choose, tie_, sides_[1].choose})
        choices->addWidget(button);
    choices->addStretch();
    tally_->setAlignment(Qt::AlignCenter);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(heading);
    column->addWidget(outcome_);
    column->addLayout(answers, 1);
    column->addLayout(choices);
    column->addWidget(tally_);
}

QWidget* CompareView::makeSide(int index, const QString& name, const QString& choice) {
    Side& side = sides_.at(index);
    side = {new Label(name, TextStyle::Strong), new TextStack({name}), new QPushButton(choice)};
    side.title->setElided(true);
    side.title->setContentsMargins(8, 4, 8, 0);
    connect(side.choose, &QPushButton::clicked, this,
            [this, index] { pick(index == fusedSide_ ? Pick::Fusion : Pick::Alone); });
    auto* card = new Card;
    card->body()->setContentsMargins(4, 4, 4, 4);
    card->body()->addWidget(side.title);
    card->body()->addWidget(side.text, 1);
    return card;
}

void CompareView::compare(const Run& fused) {
    question_->setText(toQString(summarise(fused).title));
    await(tr("Waiting for the judge's model to answer alone…"));
    link_.call(calls::askJudgeAlone, fused)
        .then(this, [this, fused, round = round_](const Result<TrialOutcome>& alone) {
            if (round == round_)
                showAnswers(alone.transform([&](const TrialOutcome& outcome) { return BlindAnswers{fused, outcome}; }));
        });
}

void CompareView::askBlind(const std::string& question, const std::string& panel) {
    question_->hide();
    back_->hide();
    await(tr("Waiting for both answers…"));
    link_.call(calls::askBlind, question, panel).then(this, [this](const Result<BlindAnswers>& answers) {
        showAnswers(answers);
    });
}

void CompareView::await(const QString& note) {
    ++round_;
    fusedSide_ = QRandomGenerator::global()->bounded(2);
    outcome_->setMessage(Severity::Info, tr("One of these is the fused answer, and the other is from the judge's model "
                                            "alone. You learn which once you have picked."));
    for (const Side& side : sides_) {
        side.title->setText(side.text->view(0).accessibleName());
        side.title->setColour(Colour::Text);
        side.text->restart(false);
        side.text->display(0, note);
    }
    allowPicking(false);
    tally_->setText(PickTally::inFolder(link_.status().dataFolder));
}

/// Both at once: the one that came first would be the fused one.
void CompareView::showAnswers(const Result<BlindAnswers>& answers) {
    emit settled();
    if (!answers) {
        outcome_->setMessage(Severity::Error, toQString(answers.error().message));
        for (const Side& side : sides_)
            side.text->display(0, tr("There is nothing to compare."));
        return;
    }
    fused_ = answers->fused;
    alone_ = answers->alone;
    sides_.at(fusedSide_).text->view(0).setSourceText(fused_.answer);
    sides_.at(1 - fusedSide_).text->view(0).setSourceText(alone_.answer);
    for (const Side& side : sides_)
        side.text->display(0, tr("The answer is empty."));
    allowPicking(true);
}

void CompareView::pick(Pick choice) {
    setFocus();
    allowPicking(false);
    Label* fusedTitle = sides_.at(fusedSide_).title;
    fusedTitle->setText(tr("Fused · %1 · %2").arg(Figures::cost(fused_.cost()), Figures::duration(fused_.duration)));
    fusedTitle->setColour(Colour::Judge);
    sides_.at(1 - fusedSide_)
        .title->setText(tr("%1 alone · %2 · %3")
                            .arg(toQString(fused_.seat(role::judge)->model), Figures::cost(alone_.cost()),
                                 Figures::duration(alone_.latency)));
    Result<Journal> picks = openPicks(link_.status().dataFolder);
    const Result<void> saved =
        picks.and_then([&](Journal& journal) { return recordPick(journal, fused_, alone_, choice); });
    if (!saved)
        return outcome_->setMessage(Severity::Error, toQString(saved.error().message));
    const std::array words{tr("You found them about the same."), tr("You picked the fused answer."),
                           tr("You picked the model alone.")};
    outcome_->setMessage(Severity::Success, words.at(std::to_underlying(choice)));
    tally_->setText(PickTally::inFolder(link_.status().dataFolder));
}

void CompareView::allowPicking(bool allowed) {
    for (QPushButton* button : {sides_[0].choose, tie_, sides_[1].choose})
        button->setEnabled(allowed);
}

} // namespace fusion
