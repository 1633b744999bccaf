#pragma once

#include "ui/widgets/fields.h"

namespace fusion {

class GatewayLink;

/// Chooses who answers: the router, a panel, or a real model. The choice stays for as long as it is on offer.
class ModelChoice : public ChoiceBox {
    Q_OBJECT

public:
    explicit ModelChoice(GatewayLink& link);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

private:
    void offer();

    GatewayLink& link_;
    QList<std::pair<QString, QString>> offered_; ///< Each name with its tooltip. No name stands for a separator.
};

} // namespace fusion
