#include "ui/ask/model_choice.h"

#include "core/fusion/routing/model_names.h"
#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/pipeline/panel_words.h"
#include "ui/widgets/label.h"

#include <QAbstractItemView>

namespace fusion {

ModelChoice::ModelChoice(GatewayLink& link) : link_(link) {
    setAccessibleName(tr("Model"));
    setMaxVisibleItems(16);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    connect(this, &QComboBox::currentTextChanged, this, [this](const QString& name) {
        setToolTip(plainToolTip(name));
        updateGeometry();
    });
    connect(&link, &GatewayLink::settingsChanged, this, &ModelChoice::offer);
    connect(&link, &GatewayLink::modelsChanged, this, &ModelChoice::offer);
    offer();
}

/// As wide as the choice, and not as the longest of some hundred names.
QSize ModelChoice::sizeHint() const {
    const int line = fontMetrics().height();
    return {std::min(fontMetrics().horizontalAdvance(currentText()), 12 * line) + 3 * line,
            ChoiceBox::sizeHint().height()};
}

void ModelChoice::offer() {
    decltype(offered_) offers{{toQString(autoModel), tr("The router decides whether the panel meets.")}};
    for (const PanelSpec& panel : link_.settings()->panels)
        offers.emplace_back(toQString(panel.name), PanelWords::effect(panel));
    const qsizetype panels = offers.size();
    for (const ModelInfo& model : *link_.models()) {
        if (model.chat && model.enabled)
            offers.emplace_back(toQString(model.name), tr("This model answers alone."));
    }
    std::sort(offers.begin() + panels, offers.end());
    if (offers.size() > panels)
        offers.emplace(panels);
    // The list of models changes with each call's speed, which must not disturb an open menu.
    if (std::exchange(offered_, offers) == offers)
        return;
    const QString chosen = currentText();
    clear();
    for (const auto& [name, effect] : offered_) {
        if (name.isEmpty()) {
            insertSeparator(count());
        } else {
            addItem(name);
            setItemData(count() - 1, effect, Qt::ToolTipRole);
        }
    }
    setCurrentIndex(chosen.isEmpty() ? 0 : std::max(0, findText(chosen)));
    view()->setMinimumWidth(view()->sizeHintForColumn(0) + 2 * fontMetrics().height());
}

} // namespace fusion
