#include "core/gateway/gateway.h"
#include "core/gateway/link/call_table.h"
#include "core/gateway/link/channel.h"

namespace fusion {
namespace {

class LocalChannel final : public Channel {
public:
    LocalChannel(std::unique_ptr<Gateway> gateway, const NewsSink& tell) : gateway_(std::move(gateway)) {
        followGateway(*gateway_, *gateway_, tell);
    }

    void send(PendingCall call) override {
        CallTable::find(call.name)->run(*gateway_, call.arguments, *this, call.answered);
    }

    void drain(std::function<void()> step) override {
        connect(gateway_.get(), &Gateway::drained, this, std::move(step));
        gateway_->drain();
    }

    void flush(std::function<void()> step) override { step(); }

private:
    std::unique_ptr<Gateway> gateway_;
};

} // namespace

Result<std::unique_ptr<Channel>> openLocalChannel(const GatewayOptions& options, Clock& clock, NewsSink tell) {
    return Gateway::open(options, clock).transform([tell = std::move(tell)](std::unique_ptr<Gateway> gateway) {
        return std::unique_ptr<Channel>(std::make_unique<LocalChannel>(std::move(gateway), tell));
    });
}

} // namespace fusion
