#pragma once

#include "core/agents/execution/dialogue.h"
#include "core/agents/execution/toolbox.h"

namespace fusion {

/// The mcp binding: the model calls tools and gets their results, until it answers or has used its steps.
/// The run's execution owns it.
class ToolLoop {
public:
    using Done = Dialogue::Done;

    /// `progressed` is called when a tool's call has started.
    ToolLoop(const AgentServices& services, const McpBinding& binding, Dialogue& dialogue, Governance& governance,
             Redactor redactor, std::function<void()> progressed);

    /// Connects to the servers, and lets the model choose its first calls if they offer any tool.
    void plan(const std::vector<McpServerSettings>& servers, Done done);
    /// Makes the planned calls, and those that follow.
    void run(Done done);
    /// No callback of a tool comes after this.
    void close() { toolbox_.close(); }

    std::size_t toolsOffered() const { return toolbox_.tools().size(); }
    std::vector<ToolCall> plannedCalls() const;
    int steps() const { return steps_; }
    /// It has learned the secrets in the calls and results so far.
    const Redactor& redactor() const { return toolbox_.redactor(); }

private:
    void takeStep();
    void callNext();

    Toolbox toolbox_;
    Dialogue& dialogue_;
    Governance& governance_;
    int maxSteps_;
    std::function<void()> progressed_;
    Done done_;
    std::vector<ToolCall> calls_; ///< Of this step.
    std::vector<Part> results_;
    int steps_ = 0;
};

} // namespace fusion
