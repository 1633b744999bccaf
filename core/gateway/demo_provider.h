#pragma once

#include "core/config/settings.h"
#include "core/runs/run.h"
#include "core/server/http_server.h"

namespace fusion {

/// A provider of scripted models on a loopback port, so that a newcomer without a key sees the real
/// pipeline work. The gateway owns it, on the gateway's thread.
class DemoProvider final : public HttpServer {
public:
    static Result<std::unique_ptr<DemoProvider>> start(Clock& clock, const Settings& current);

    const ProviderSettings& settings() const { return settings_; }

    /// Whether the user has added or removed a real provider since the demo began.
    bool isEndedBy(const Settings& settings) const;
    /// Gives every role to the scripted models, so that the demo spends nothing.
    void confine(Settings& settings) const;
    /// Takes the events of every run, by which it knows what each model is asked for.
    void follow(const RunEvent& event);

    std::int64_t maxBodyBytes() const override { return 64 << 20; }
    std::optional<Error> findFault(const RequestHead& /*head*/) const override { return std::nullopt; }
    void serve(HttpResponse& reply) override;

private:
    explicit DemoProvider(Clock& clock) : HttpServer(clock) {}

    ProviderSettings settings_;
    std::map<std::string, Run> liveRuns_;
    std::vector<std::string> realProviders_; ///< Their names when the demo began.
};

} // namespace fusion
