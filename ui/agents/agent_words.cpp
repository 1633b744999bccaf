#include "ui/agents/agent_words.h"

#include "ui/widgets/figures.h"

namespace fusion {

QString AgentWords::of(AgentStage stage) {
    switch (stage) {
    case AgentStage::LoadSnapshot: return tr("Load the snapshot");
    case AgentStage::ValidateContract: return tr("Validate the contract");
    case AgentStage::ValidateInputs: return tr("Validate the inputs");
    case AgentStage::PersistInputs: return tr("Save the inputs");
    case AgentStage::ResolveBindings: return tr("Resolve the bindings");
    case AgentStage::PrepareFiles: return tr("Prepare files");
    case AgentStage::RetrieveContext: return tr("Retrieve context");
    case AgentStage::BuildPrompt: return tr("Build the prompt");
    case AgentStage::PlanToolUse: return tr("Plan tool use");
    case AgentStage::InvokeTools: return tr("Call tools");
    case AgentStage::InvokeModel: return tr("Call the model");
    case AgentStage::NormaliseOutputs: return tr("Normalise the outputs");
    case AgentStage::ValidateOutputs: return tr("Validate the outputs");
    case AgentStage::PersistOutputs: return tr("Save the outputs");
    case AgentStage::Finalise: return tr("Finalise");
    }
    std::unreachable();
}

QString AgentWords::of(AgentRunStatus status) {
    switch (status) {
    case AgentRunStatus::Queued: return tr("Queued");
    case AgentRunStatus::Running: return tr("Running");
    case AgentRunStatus::Succeeded: return tr("Succeeded");
    case AgentRunStatus::Failed: return tr("Failed");
    case AgentRunStatus::Cancelled: return tr("Cancelled");
    case AgentRunStatus::Interrupted: return tr("Interrupted");
    }
    std::unreachable();
}

QString AgentWords::of(AccessMode mode) {
    switch (mode) {
    case AccessMode::AdminOnly: return tr("Only the admin key");
    case AccessMode::PublicApiKey: return tr("Callers with a key");
    case AccessMode::PublicAnonymous: return tr("Anyone");
    }
    std::unreachable();
}

QString AgentWords::of(SlotType type) {
    switch (type) {
    case SlotType::Text: return tr("Text");
    case SlotType::Json:
    case SlotType::StructuredJson: return QStringLiteral("JSON");
    case SlotType::File: return tr("File");
    case SlotType::Image: return tr("Image");
    }
    std::unreachable();
}

QString AgentWords::of(JsonMode mode) {
    switch (mode) {
    case JsonMode::Native: return tr("Native structured output");
    case JsonMode::JsonObject: return tr("JSON mode");
    case JsonMode::Prompt: return tr("In the prompt only");
    }
    std::unreachable();
}

QString AgentWords::ofVersion(int number) {
    return number == 0 ? tr("Draft") : tr("Version %1").arg(number);
}

QString AgentWords::ofTime(WallTime time) {
    return Figures::moment(time);
}

StageState AgentWords::stateOf(AgentRunStatus status) {
    switch (status) {
    case AgentRunStatus::Queued: return StageState::Waiting;
    case AgentRunStatus::Running: return StageState::Running;
    case AgentRunStatus::Succeeded: return StageState::Done;
    case AgentRunStatus::Failed: return StageState::Failed;
    case AgentRunStatus::Cancelled:
    case AgentRunStatus::Interrupted: return StageState::Cancelled;
    }
    std::unreachable();
}

} // namespace fusion
