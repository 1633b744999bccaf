#pragma once

#include "core/eval/trial.h"
#include "core/upstream/http/download.h"
#include "core/upstream/http/transport.h"

#include <list>

namespace fusion {

struct GatewayAccess {
    std::string url;
    std::string adminKey;
};

/// An evaluation's connection to the gateway. It lives on its creator's thread. Hanging up cancels the runs.
class TrialClient {
public:
    template <typename Value>
    using Taker = std::function<void(Result<Value>)>;

    TrialClient(Clock& clock, GatewayAccess gateway) : transport_(clock), gateway_(std::move(gateway)) {}

    void forecast(const Contestant& contestant, const std::vector<std::string>& prompts, Taker<TrialForecast> done);
    /// An error means that the gateway took no part. A run that failed is an outcome.
    void run(const TrialRequest& request, Taker<TrialOutcome> done);
    void hangUp() { calls_.clear(); }

private:
    void post(std::string_view path, const json::value& body, Taker<json::value> done);

    Transport transport_;
    GatewayAccess gateway_;
    std::list<std::optional<Download>> calls_;
};

} // namespace fusion
