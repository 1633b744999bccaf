#pragma once

#include "core/text/json.h"
#include "core/upstream/calls/provider_check.h"
#include "ui/widgets/banner.h"

namespace fusion {

class GatewayLink;

/// Tests an item of `providers` that need not be saved yet, by the path that real calls take, and says how it went.
class ProviderCheckBanner : public Banner {
    Q_OBJECT

public:
    explicit ProviderCheckBanner(GatewayLink& link);

    void start(const json::value& provider);
    /// Clears the outcome, and drops the answer to a test that is under way.
    void forget();

signals:
    void finished(const fusion::ProviderReport& report);

private:
    GatewayLink& link_;
    int attempt_ = 0;
};

} // namespace fusion
