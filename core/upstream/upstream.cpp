#include "core/upstream/upstream.h"

#include "core/text/strings.h"
#include "core/upstream/http/transport.h"

namespace fusion {

Upstream::Upstream(Clock& clock, SpendingGate* gate)
    : clock_(clock), gate_(gate), transport_(std::make_unique<Transport>(clock)), instanceId_(randomHex(16)) {}

Upstream::~Upstream() {
    // Checks under way are children, and need the transport to hang up. Whoever listened is gone by now.
    blockSignals(true);
    qDeleteAll(QObjectList(children()));
}

Dialect& Upstream::dialect(const ProviderSettings& provider, const ModelInfo& model) {
    return dialects_[{provider.baseUrl, model.id, model.protocol}];
}

} // namespace fusion
