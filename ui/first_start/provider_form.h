#pragma once

#include "core/text/json.h"
#include "core/upstream/calls/provider_check.h"
#include "ui/widgets/card.h"

class QComboBox;
class QFormLayout;
class QLineEdit;

namespace fusion {

class GatewayLink;
class Label;
class ProviderCheckBanner;

/// The little that a first provider needs, and the button that tries it.
class ProviderForm : public Card {
    Q_OBJECT

public:
    explicit ProviderForm(GatewayLink& link);

    /// Lists either the local servers' presets or the hosted services'.
    void offer(bool local);
    void focusKey() const;
    /// As an item of `providers`, with a name that none of the others has.
    json::value provider() const;

signals:
    /// The last test no longer speaks for what the form holds.
    void edited();
    void tested(const fusion::ProviderReport& report);

private:
    QWidget* makeOffers();
    void choosePreset();
    void forget();
    void test();

    GatewayLink& link_;
    QFormLayout* fields_;
    QComboBox* preset_;
    QLineEdit* address_;
    QLineEdit* key_;
    QWidget* offers_;
    Label* note_;
    ProviderCheckBanner* check_;
    bool local_ = false;
};

} // namespace fusion
