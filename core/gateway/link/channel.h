#pragma once

#include "core/gateway/link/call.h"
#include "core/gateway/link/news.h"

namespace fusion {

/// A call on its way. `answered` is called once at most.
struct PendingCall {
    std::string_view name;
    Parcel arguments;
    std::function<void(const Result<Parcel>& answer)> answered;
};

/// One way to reach a gateway. It carries calls out in their order, and keeps answers and news in the order in
/// which the gateway gave them. A ChannelThread owns it, on that thread.
class Channel : public QObject {
public:
    virtual void send(PendingCall call) = 0;
    /// Takes the step once nothing that the user began would be lost by quitting.
    virtual void drain(std::function<void()> step) = 0;
    /// Takes the step once the calls so far have reached the gateway.
    virtual void flush(std::function<void()> step) = 0;
};

/// A channel's first news is Connected, or else Lost.
using ChannelOpener = Result<std::unique_ptr<Channel>> (*)(const GatewayOptions& options, Clock& clock, NewsSink tell);

/// Runs a gateway on the calling thread.
Result<std::unique_ptr<Channel>> openLocalChannel(const GatewayOptions& options, Clock& clock, NewsSink tell);
/// Speaks to whichever process has the data folder, and looks for another when that one goes.
Result<std::unique_ptr<Channel>> openRemoteChannel(const GatewayOptions& options, Clock& clock, NewsSink tell);

} // namespace fusion
