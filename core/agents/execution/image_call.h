#pragma once

#include "core/agents/execution/agent_services.h"
#include "core/agents/store/agent_run.h"
#include "core/upstream/download.h"
#include "core/upstream/model_info.h"
#include "core/upstream/provider_queue.h"

namespace fusion {

/// The image_generation binding: one picture from a provider's /images/generations, counted in the ledger.
/// The run's execution owns it. Destroying it hangs up, and is safe inside `done`.
class ImageCall {
public:
    struct Order {
        ProviderSettings provider;
        ImageBinding binding;
        std::string prompt;
        std::string runId;
    };

    /// `done` gets the bytes of an image, and the record of the call.
    ImageCall(const AgentServices& services, Order order, std::function<void(Result<QByteArray>, ModelUse)> done);
    ~ImageCall();

private:
    void send();
    void read(const Result<HttpReply>& reply);
    void fetch(std::string_view url);
    void settle(Outcome outcome, const json::value& usage);
    void finish(Result<QByteArray> bytes);

    AgentServices services_;
    Order order_;
    ModelInfo model_;
    ModelUse use_;
    std::function<void(Result<QByteArray>, ModelUse)> done_;
    std::optional<ProviderQueue::Place> place_;
    Alarm turn_;
    std::optional<quint64> attempt_;
    std::unique_ptr<Download> download_;
};

} // namespace fusion
