#include "core/agents/execution/tool_loop.h"

#include "core/text/text.h"
#include "core/upstream/upstream.h"

namespace fusion {

ToolLoop::ToolLoop(const AgentServices& services, const McpBinding& binding, Dialogue& dialogue, Governance& governance,
                   Redactor redactor, std::function<void()> progressed)
    : toolbox_(binding, governance, std::move(redactor), services.upstream.transport(), services.channelKeeper),
      dialogue_(dialogue), governance_(governance), maxSteps_(binding.maxSteps), progressed_(std::move(progressed)) {}

void ToolLoop::plan(const std::vector<McpServerSettings>& servers, Done done) {
    toolbox_.open(servers, [this, done = std::move(done)](const Result<void>& opened) {
        if (!opened || toolbox_.tools().empty())
            done(opened);
        else
            dialogue_.askWithTools(AgentStage::PlanToolUse, toolbox_.tools(), done);
    });
}

std::vector<ToolCall> ToolLoop::plannedCalls() const {
    std::vector<ToolCall> calls;
    for (const Part& part : dialogue_.reply().parts) {
        if (const auto* call = part.as<ToolCall>())
            calls.push_back(*call);
    }
    return calls;
}

void ToolLoop::run(Done done) {
    done_ = std::move(done);
    takeStep();
}

void ToolLoop::takeStep() {
    calls_ = plannedCalls();
    if (calls_.empty())
        done_({});
    else
        callNext();
}

/// The calls of one step go one after the other, since a later one may need what an earlier one did.
void ToolLoop::callNext() {
    if (results_.size() < calls_.size()) {
        toolbox_.call(ToolCall(calls_[results_.size()]), [this](Result<ToolResult> result) {
            if (!result)
                return done_(std::unexpected(result.error()));
            results_.push_back({std::move(*result)});
            callNext();
        });
        return progressed_();
    }
    dialogue_.addToolResults(std::exchange(results_, {}));
    if (++steps_ >= maxSteps_) {
        governance_.warn(Text::tr("The limit of %1 tool steps was reached.").arg(steps_));
        return done_({});
    }
    dialogue_.askWithTools(AgentStage::InvokeTools, toolbox_.tools(), [this](const Result<void>& replied) {
        if (replied)
            takeStep();
        else
            done_(replied);
    });
}

} // namespace fusion
