#include "ui/compare/pick_tally.h"

#include "core/eval/statistics.h"
#include "ui/widgets/figures.h"

namespace fusion {

QString PickTally::inFolder(const QString& dataFolder) {
    return openPicks(dataFolder).transform(tallyOf).transform(describe).value_or(QString());
}

QString PickTally::describe(const Tally& tally) {
    if (tally.total == 0)
        return {};
    QStringList sentences{tr("Your blind picks: fusion %1, the model alone %2, the same %3.")
                              .arg(tally.picks.at(Pick::Fusion))
                              .arg(tally.picks.at(Pick::Alone))
                              .arg(tally.picks.at(Pick::Tie))};
    if (tally.p >= significanceLevel)
        sentences << tr("That is no clear difference.");
    if (!tally.extraDollars)
        sentences << tr("The extra cost is unknown.");
    else if (*tally.extraDollars >= 0)
        sentences << tr("Fusion cost %1 more a question.").arg(Figures::dollars(*tally.extraDollars));
    else
        sentences << tr("Fusion cost %1 less a question.").arg(Figures::dollars(-*tally.extraDollars));
    return sentences.join(u' ');
}

} // namespace fusion
