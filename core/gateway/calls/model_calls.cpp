#include "core/gateway/calls/model_calls.h"

#include "core/gateway/gateway.h"
#include "core/gateway/link/call_table.h"

namespace fusion {

void handleModelCalls(CallTable& table) {
    table.on(calls::listState, [](Gateway& gateway) {
        ModelRegistry& registry = gateway.registry();
        return ListState{registry.loading(), registry.listErrors(), registry.catalogue().status()};
    });
    table.on(calls::refreshLists, [](Gateway& gateway) { gateway.registry().refresh(); });
    table.on(calls::downloadCatalogue, [](Gateway& gateway) { return gateway.registry().catalogue().download(); });
    table.on(calls::probeModel,
             [](Gateway& gateway, const std::string& model) { return gateway.registry().probe(model); });
}

} // namespace fusion
