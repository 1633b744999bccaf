#pragma once

#include "core/upstream/calls/model_call.h"

#include <QFuture>
#include <QPromise>

#include <list>

namespace fusion {

/// A call, not yet started, that asks a model for one word and is not retried.
std::unique_ptr<ModelCall> oneWordCall(Upstream& upstream, const ProviderSettings& provider, const ModelInfo& model,
                                       std::string role, Milliseconds timeout);

constexpr std::string_view probeRole = "probe";

/// Runs probes, a few at a time. ModelRegistry owns it.
class Prober : public QObject {
    Q_OBJECT

public:
    explicit Prober(Upstream& upstream) : upstream_(upstream) {}

    /// A model that is being probed already is not asked twice.
    QFuture<Result<void>> probe(const ProviderSettings& provider, const ModelInfo& model, Milliseconds timeout);
    void cancelProvider(const std::string& provider);

private:
    struct Probe {
        ModelInfo model;
        std::unique_ptr<ModelCall> call;
        std::vector<QPromise<Result<void>>> promises;
        bool started = false;
    };

    void finish(std::list<Probe>::iterator probe, const Result<void>& result);
    void startWaiting();

    Upstream& upstream_;
    std::list<Probe> probes_;
};

} // namespace fusion
