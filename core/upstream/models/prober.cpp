#include "core/upstream/models/prober.h"

#include <ranges>

namespace fusion {

std::unique_ptr<ModelCall> oneWordCall(Upstream& upstream, const ProviderSettings& provider, const ModelInfo& model,
                                       std::string role, Milliseconds timeout) {
    auto request = std::make_shared<Request>();
    request->messages = {textMessage(Speaker::User, "Say OK.")};
    request->maxTokens = 16;
    return std::make_unique<ModelCall>(
        upstream, provider, model, std::move(request),
        CallOptions{.purpose = {.role = std::move(role)}, .silenceTimeout = timeout, .thinkingTimeout = timeout});
}

QFuture<Result<void>> Prober::probe(const ProviderSettings& provider, const ModelInfo& model, Milliseconds timeout) {
    auto probe = std::ranges::find(probes_, model.name, [](const Probe& other) { return other.model.name; });
    if (probe == probes_.end()) {
        probe =
            probes_.insert(probe, {model, oneWordCall(upstream_, provider, model, std::string(probeRole), timeout)});
        connect(probe->call.get(), &ModelCall::finished, this,
                [this, probe](const Result<Reply>& reply) { finish(probe, reply.transform([](const Reply&) {})); });
        startWaiting();
    }
    // A promise for each asker, since a future takes only one continuation.
    probe->promises.emplace_back().start();
    return probe->promises.back().future();
}

void Prober::cancelProvider(const std::string& provider) {
    std::erase_if(probes_, [&](const Probe& probe) { return probe.model.provider == provider; });
    startWaiting();
}

void Prober::finish(std::list<Probe>::iterator probe, const Result<void>& result) {
    Probe ended = std::move(*probe);
    probes_.erase(probe);
    for (QPromise<Result<void>>& promise : ended.promises) {
        promise.addResult(result);
        promise.finish();
    }
    startWaiting();
}

void Prober::startWaiting() {
    constexpr int atOnce = 4;
    for (Probe& probe : probes_ | std::views::take(atOnce)) {
        if (!std::exchange(probe.started, true))
            probe.call->start();
    }
}

} // namespace fusion
