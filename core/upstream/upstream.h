#pragma once

#include "core/config/secrets/redactor.h"
#include "core/protocol/dialect.h"
#include "core/upstream/calls/key_record.h"
#include "core/upstream/calls/provider_queue.h"
#include "core/upstream/calls/spending_gate.h"

#include <QObject>

namespace fusion {

class Transport;

/// What all model calls share: the transport, each provider's queue and keys, and what models have refused so far.
/// The gateway owns it, on the gateway's thread, and it outlives every call.
class Upstream : public QObject {
    Q_OBJECT

public:
    /// With no gate, calls are neither booked nor limited.
    explicit Upstream(Clock& clock, SpendingGate* gate = nullptr);
    ~Upstream() override;

    Clock& clock() const { return clock_; }
    SpendingGate* gate() const { return gate_; }
    Transport& transport() { return *transport_; }
    ProviderQueue& queue(const ProviderSettings& provider) { return queues_[provider.name]; }
    KeyRecord& keys() { return keys_; }
    /// How requests to this model are adjusted, from what it has refused.
    Dialect& dialect(const ProviderSettings& provider, const ModelInfo& model);
    quint64 nextAttemptNumber() { return ++attempts_; }

    void setRedactor(Redactor redactor) { redactor_ = std::move(redactor); }
    /// For a provider's errors, which may repeat a refused key. The provider need not be in the settings yet.
    Redactor redactorFor(const ProviderSettings& provider) const { return redactor_.knowing(provider); }

    /// Sent with every call in the header `x-fusion-via`, after those that the client's request held,
    /// so that the server can refuse a request that has been through this gateway.
    const std::string& instanceId() const { return instanceId_; }

signals:
    /// Every attempt is announced once by each of these, with a number that pairs them. That holds
    /// for one whose ModelCall is destroyed, too.
    void attemptStarted(quint64 number, const fusion::ModelInfo& model, const fusion::CallPurpose& purpose);
    /// One that is `resent` at once, adjusted or with another key, says nothing of the model's health.
    void attemptEnded(quint64 number, const fusion::ModelInfo& model, const fusion::Attempt& attempt, bool resent);

private:
    Clock& clock_;
    SpendingGate* gate_;
    std::unique_ptr<Transport> transport_;
    std::string instanceId_;
    Redactor redactor_;
    std::map<std::string, ProviderQueue> queues_;
    KeyRecord keys_;
    std::map<std::tuple<std::string, std::string, Protocol>, Dialect> dialects_;
    quint64 attempts_ = 0;
};

} // namespace fusion
