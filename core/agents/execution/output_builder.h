#pragma once

#include "core/agents/execution/dialogue.h"
#include "core/agents/execution/image_call.h"

namespace fusion {

/// Makes a run's outputs from its model's last reply: reads the values, checks them, asks for one repair, and has
/// the pictures made. The run's execution owns it.
class OutputBuilder : public QObject {
public:
    using Done = Dialogue::Done;

    /// `progressed` is called before a picture is asked for. The contract and the run outlive the builder.
    OutputBuilder(const AgentServices& services, SettingsVersion settings, const Contract& contract, Dialogue& dialogue,
                  AgentRun& run, std::function<void()> progressed);

    /// `done` gets why the reply holds no values, or nothing.
    void normalise(std::function<void(const std::string& fault)> done);
    void validate(const Done& done);
    /// Comes last, so that no picture is paid for a reply that turns out to be invalid.
    void makeImages(const Done& done);
    /// No callback comes after this.
    void cancel();

    const std::vector<Item>& outputs() const { return outputs_; }
    bool wasRepaired() const { return repaired_; }

private:
    void judge(const std::vector<std::string>& violations, const Done& done);

    AgentServices services_;
    SettingsVersion settings_;
    const Contract& contract_;
    Dialogue& dialogue_;
    AgentRun& run_;
    std::function<void()> progressed_;
    std::expected<json::value, std::string> values_;
    std::vector<Item> outputs_;
    std::unique_ptr<ImageCall> imageCall_;
    bool repaired_ = false;
    bool cancelled_ = false;
};

} // namespace fusion
