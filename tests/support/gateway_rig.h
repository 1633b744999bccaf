#pragma once

#include "core/gateway/gateway.h"
#include "tests/support/client_call.h"
#include "tests/support/fake_clock.h"
#include "tests/support/fake_provider.h"
#include "tests/support/waiting.h"

#include <QTemporaryDir>

#include <list>

namespace fusion {

/// A configuration for a provider named fake with the models of roleModels(). Each role prefers the model of
/// its own name, and "spare" after that. Nothing is probed. The changes, in JSON, are laid over it; those
/// under "provider" go to the provider.
std::string rigConfiguration(const FakeProvider& provider, std::string_view changes = "{}");
std::vector<std::string> roleModels();

/// The body of a Chat Completions request with one message. The fields, in JSON, are added to it.
std::string chatBody(std::string_view model, std::string_view text, std::string_view fields = "{}");
constexpr std::string_view streamed = R"({"stream": true})";

/// A whole gateway on the test's own thread, between real sockets, with a fake provider and a fake clock.
class GatewayRig {
public:
    static constexpr std::string_view clientKey = "client-key-0123456789";
    static constexpr std::string_view adminKey = "admin-key-0123456789";

    /// Returns once the models are known.
    explicit GatewayRig(std::string_view changes = "{}");

    GatewayOptions options() const;
    void writeConfiguration(std::string_view changes) const;
    void start();
    void stop() { gateway.reset(); }
    int port() const;

    /// A call lives as long as the rig. These two add the key that the path needs.
    ClientCall& post(std::string_view path, std::string_view body, Headers headers = {});
    ClientCall& get(std::string_view path, Headers headers = {});
    ClientCall& send(std::string_view bytes) { return calls_.emplace_back(port(), bytes); }
    ClientCall& chat(std::string_view model, std::string_view text, std::string_view fields = "{}");

    /// Waits until the provider has had this many calls to the model, and gives the last of them.
    FakeCall& callTo(std::string_view model, std::size_t count = 1,
                     std::source_location caller = std::source_location::current());
    /// The newest run as it stands.
    Run newestRun() const { return runs.empty() ? Run() : runs.back(); }
    /// Waits until that run's seat is in this state.
    void awaitSeat(std::string_view role, StageState state,
                   std::source_location caller = std::source_location::current()) const;
    /// Waits until that run's seat has this much text.
    void awaitText(std::string_view role, std::string_view text,
                   std::source_location caller = std::source_location::current()) const;
    /// A run as its folder has it.
    Run savedRun(const ClientCall& call) const;

    FakeClock clock;
    FakeProvider provider{roleModels()};
    QTemporaryDir folder;
    std::vector<Run> runs; ///< Added up from the gateway's events, in the order of their starts.
    std::unique_ptr<Gateway> gateway;

private:
    std::list<ClientCall> calls_;
};

} // namespace fusion
