#include "ui/settings/replayer.h"

#include "core/gateway/calls/settings_calls.h"
#include "core/gateway/gateway_link.h"
#include "core/time/background.h"
#include "ui/widgets/figures.h"

using namespace Qt::StringLiterals;

namespace fusion {

QString signedDollars(double amount) {
    constexpr double nothing = 1e-9;
    if (std::abs(amount) < nothing)
        return Figures::dollars(0);
    return (amount < 0 ? u"−"_s : u"+"_s) + Figures::dollars(std::abs(amount));
}

DraftReplayer::DraftReplayer(Draft& draft, QObject* parent) : QObject(parent), draft_(draft) {
    connect(&draft, &Draft::changed, this, &DraftReplayer::replayAgain);
}

void DraftReplayer::load() {
    draft_.link().call(calls::pastTurns).then(this, [this](std::vector<PastTurn> turns) {
        turns_ = std::make_shared<const std::vector<PastTurn>>(std::move(turns));
        replayAgain();
    });
}

void DraftReplayer::replayAgain() {
    outdated_ = true;
    if (!turns_ || std::exchange(working_, true))
        return;
    outdated_ = false;
    inBackground([turns = turns_, models = draft_.link().models(), current = draft_.link().settings(),
                  edited = draft_.settingsForModelsAtHand()] {
        return replayDraft(*turns, *models, *current, edited);
    }).then(this, [this](DraftReplay replay) {
        working_ = false;
        replay_ = std::move(replay);
        emit replayed();
        if (outdated_)
            replayAgain();
    });
}

QString DraftReplayer::summary() const {
    if (!replay_)
        return {};
    if (replay_->changedTurns == 0)
        return tr("None of the last %1 turns would have another route or other models.").arg(replay_->turns.size());
    return tr("%1 of the last %2 turns would change. Estimated cost: %3 instead of %4 (%5).")
        .arg(replay_->changedTurns)
        .arg(replay_->turns.size())
        .arg(Figures::dollars(replay_->dollarsAfter), Figures::dollars(replay_->dollarsBefore),
             signedDollars(replay_->dollarsAfter - replay_->dollarsBefore));
}

} // namespace fusion
