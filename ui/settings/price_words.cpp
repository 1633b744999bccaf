#include "ui/settings/price_words.h"

#include "core/budget/prices.h"
#include "ui/widgets/figures.h"

namespace fusion {

QString PriceWords::ofModel(const ModelInfo& model) {
    if (isFree(model))
        return tr("Free");
    if (!model.price)
        return tr("Price unknown");
    return tr("%1 in, %2 out for a million tokens")
        .arg(Figures::dollars(model.price->input), Figures::dollars(model.price->output));
}

QString PriceWords::ofRequest(const TypicalCost& cost) {
    const QString usual = Figures::cost({cost.usual, cost.assumed ? 1 : 0});
    return cost.most > cost.usual ? tr("%1, or up to %2").arg(usual, Figures::dollars(cost.most)) : usual;
}

} // namespace fusion
