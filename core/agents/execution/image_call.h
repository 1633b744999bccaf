#pragma once

#include "core/agents/execution/agent_services.h"
#include "core/agents/store/agent_run.h"
#include "core/upstream/calls/admission.h"
#include "core/upstream/calls/key_choice.h"
#include "core/upstream/http/download.h"
#include "core/upstream/models/model_info.h"

namespace fusion {

/// The image_generation binding: one picture from a provider's /images/generations, counted in the ledger.
/// The run's execution owns it. Destroying it hangs up, and is safe inside `done`.
class ImageCall {
public:
    struct Options {
        ProviderSettings provider;
        ImageBinding binding;
        std::string prompt;
        std::string runId;
    };

    /// `done` gets the bytes of an image, and the record of the call.
    ImageCall(const AgentServices& services, Options options, std::function<void(Result<QByteArray>, ModelUse)> done);
    ~ImageCall();

private:
    void ask();
    void send();
    void read(const Result<HttpReply>& reply);
    void fetch(std::string_view url);
    Usage assumedUsage() const;
    void settle(Outcome outcome, const json::value& usage);
    void finish(Result<QByteArray> bytes);

    AgentServices services_;
    Options options_;
    ModelInfo model_;
    ModelUse use_;
    std::function<void(Result<QByteArray>, ModelUse)> done_;
    ModelInfo reserved_; ///< The model as it reserves, before anybody knows how the picture is billed.
    Admission admission_;
    KeyChoice keys_;
    bool open_ = false;
    std::unique_ptr<Download> download_;
};

} // namespace fusion
