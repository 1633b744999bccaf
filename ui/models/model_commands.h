#pragma once

#include "core/upstream/models/model_catalogue.h"
#include "ui/models/standings.h"

// What the Models page asks of the gateway. Each runs on the gateway's thread.
namespace fusion {

class GatewayLink;

/// What the registry knows besides the models themselves.
struct ListState {
    bool loading = false;
    std::map<std::string, Error> errors; ///< By provider.
    CatalogueStatus catalogue;
};

QFuture<ListState> listState(GatewayLink& link);
void refreshLists(GatewayLink& link);
QFuture<Result<CatalogueStatus>> downloadCatalogue(GatewayLink& link);
QFuture<Result<void>> probeModel(GatewayLink& link, const std::string& name);

/// A pin would outrank the switch, so disabling a model also takes its pins away, and pinning one enables it.
QFuture<Result<void>> enableModel(GatewayLink& link, const ModelStanding& standing, bool enabled);
QFuture<Result<void>> pinModel(GatewayLink& link, const ModelStanding& standing, const std::string& role, bool pinned);

} // namespace fusion
