// The stages from the tools to the stored outputs.
#include "core/agents/contract/outputs.h"
#include "core/agents/execution/execution.h"
#include "core/agents/execution/output_builder.h"
#include "core/agents/execution/tool_loop.h"
#include "core/agents/store/run_items.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {

void Execution::planToolUse() {
    if (!contract_.mcp || servers_.empty())
        return skip(contract_.mcp ? Text::tr("No tools") : Text::tr("No mcp binding"));
    saveProgress();
    tools_ = std::make_unique<ToolLoop>(services_, *contract_.mcp, *dialogue_, run_.governance, redactor_,
                                        [this] { saveProgress(); });
    tools_->plan(servers_, onSuccess<void>([this] {
                     if (tools_->toolsOffered() == 0)
                         return skip(Text::tr("No tools"));
                     complete(Text::tr("Tools offered: %1, calls planned: %2")
                                  .arg(tools_->toolsOffered(), tools_->plannedCalls().size()));
                 }));
}

void Execution::invokeTools() {
    if (!tools_ || tools_->plannedCalls().empty())
        return skip(Text::tr("No calls"));
    tools_->run(onSuccess<void>(
        [this] { complete(Text::tr("Calls: %1, steps: %2").arg(run_.governance.toolCalls.size(), tools_->steps())); }));
}

/// Tools and a JSON format never share a request: under a format, many models can no longer call a tool.
void Execution::invokeModel() {
    const auto answered = [this] {
        const ModelUse& use = run_.governance.modelCalls.back();
        std::vector<std::string> facts{use.models.rbegin()->second};
        if (use.route && isFused(*use.route))
            facts = {*use.route};
        if (use.jsonMode)
            facts.emplace_back(nameOf(*use.jsonMode));
        complete(joined(facts, ", "));
    };
    if (tools_)
        tools_->close();
    if (!run_.governance.modelCalls.empty()) {
        if (!repliesInJson(contract_.outputs) && !trimmed(textOf(dialogue_->reply().parts)).empty())
            return answered();
        dialogue_->followUp(agentPrompt("conclude"));
    }
    dialogue_->askForResult(stage_, onSuccess<void>(answered));
}

void Execution::normaliseOutputs() {
    builder_ =
        std::make_unique<OutputBuilder>(services_, settings_, contract_, *dialogue_, run_, [this] { saveProgress(); });
    builder_->normalise([this](const std::string& fault) { complete(fault); });
}

void Execution::validateOutputs() {
    builder_->validate(onSuccess<void>(
        [this] { complete(builder_->wasRepaired() ? Text::tr("Valid after one repair") : Text::tr("Valid")); }));
}

void Execution::persistOutputs() {
    builder_->makeImages(onSuccess<void>([this] {
        settling_ = true;
        await(inAgentPool(stageItems, services_.store.filesFolder(), builder_->outputs()), [this](StagedFiles files) {
            await(services_.store.query(insertOutputs, run_.id, builder_->outputs(), std::move(files)),
                  [this] { complete({}); });
        });
    }));
}

} // namespace fusion
