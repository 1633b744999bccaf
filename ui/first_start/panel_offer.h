#pragma once

#include "core/upstream/models/model_info.h"
#include "ui/widgets/card.h"

class QCheckBox;
class QDoubleSpinBox;

namespace fusion {

class Banner;
class Label;
class PanelSummary;

/// The panel that a provider's models would give, what a request would cost, and a cap on a day's cost.
class PanelOffer : public Card {
    Q_OBJECT

public:
    PanelOffer();

    /// Says whether the models can fill the roles.
    bool present(const std::vector<ModelInfo>& models, const Settings& settings);
    void withdraw();
    /// In US dollars. Empty when the user wants none, or the models are free.
    std::optional<double> dailyCap() const;

private:
    Label* waiting_;
    PanelSummary* summary_;
    Label* cost_;
    Label* assumption_;
    Banner* caveat_;
    QWidget* capRow_;
    QCheckBox* capped_;
    QDoubleSpinBox* cap_;
};

} // namespace fusion
