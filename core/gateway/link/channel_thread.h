#pragma once

#include "core/gateway/link/channel.h"

#include <QThread>

namespace fusion {

/// Runs a channel on a thread of its own, and brings its news and answers to the thread that started it.
/// A GatewayLink owns it. News that is still on its way goes with it.
class ChannelThread : public QObject {
public:
    /// Returns once the channel is connected. No news is delivered before the caller's event loop runs.
    static Result<std::unique_ptr<ChannelThread>> start(ChannelOpener open, const GatewayOptions& options,
                                                        NewsSink deliver);
    ~ChannelThread() override;

    /// The channel's first news, which is not delivered.
    const news::Connected& first() const { return first_; }
    void send(PendingCall call);
    void drain(std::function<void()> step);

private:
    ChannelThread() = default;

    std::unique_ptr<QThread> thread_;
    Channel* channel_ = nullptr;
    news::Connected first_;
};

} // namespace fusion
