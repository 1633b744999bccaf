// The stages from the tools to the stored outputs.
#include "core/agents/contract/outputs.h"
#include "core/agents/execution/dialogue.h"
#include "core/agents/execution/execution.h"
#include "core/agents/execution/image_call.h"
#include "core/agents/execution/toolbox.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/upstream.h"

#include <QtConcurrentRun>

namespace fusion {
namespace {

using OutputValues = std::expected<json::value, std::string>;

std::vector<ToolCall> toolCallsIn(const Reply& reply) {
    std::vector<ToolCall> calls;
    for (const Part& part : reply.parts) {
        if (const auto* call = part.as<ToolCall>())
            calls.push_back(*call);
    }
    return calls;
}

QFuture<Result<OutputValues>> normalised(const std::vector<Slot>& outputs, const Reply& reply) {
    return QtConcurrent::run([outputs, text = textOf(reply.parts, "")] {
        return Result<OutputValues>(std::in_place, valuesInReply(outputs, text));
    });
}

} // namespace

void Execution::planToolUse() {
    if (servers_.empty())
        return skip(contract_.mcp ? Text::tr("No tools") : Text::tr("No mcp binding"));
    saveProgress();
    toolbox_ = std::make_unique<Toolbox>(*contract_.mcp, run_.governance, inputsRedactor(),
                                         services_.upstream.transport(), services_.channelKeeper);
    const auto planned = [this] {
        complete(Text::tr("Tools offered: %1, calls planned: %2")
                     .arg(toolbox_->tools().size(), toolCallsIn(dialogue_->reply()).size()));
    };
    toolbox_->open(servers_, onSuccess<void>([this, planned] {
                       if (toolbox_->tools().empty())
                           skip(Text::tr("No tools"));
                       else
                           dialogue_->askWithTools(stage_, toolbox_->tools(), onSuccess<void>(planned));
                   }));
}

void Execution::invokeTools() {
    if (holds<ToolCall>(dialogue_->reply().parts))
        callNextTool({});
    else if (toolSteps_ == 0)
        skip(Text::tr("No calls"));
    else
        complete(Text::tr("Calls: %1, steps: %2").arg(run_.governance.toolCalls.size(), toolSteps_));
}

/// The calls of one step go one after the other, since a later one may need what an earlier one did.
void Execution::callNextTool(std::vector<Part> results) {
    if (const std::vector<ToolCall> calls = toolCallsIn(dialogue_->reply()); results.size() < calls.size()) {
        toolbox_->call(calls[results.size()], onSuccess<ToolResult>([this, results](ToolResult result) {
                           std::vector<Part> more = results;
                           more.push_back({std::move(result)});
                           callNextTool(std::move(more));
                       }));
        return saveProgress();
    }
    dialogue_->addToolResults(std::move(results));
    if (++toolSteps_ < contract_.mcp->maxSteps)
        return dialogue_->askWithTools(stage_, toolbox_->tools(), onSuccess<void>([this] { invokeTools(); }));
    run_.governance.warn(Text::tr("The limit of %1 tool steps was reached.").arg(toolSteps_));
    invokeTools();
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
    if (toolbox_)
        toolbox_->close();
    if (!run_.governance.modelCalls.empty()) {
        if (!repliesInJson(contract_.outputs) && !trimmed(textOf(dialogue_->reply().parts)).empty())
            return answered();
        dialogue_->followUp(agentPrompt("conclude"));
    }
    dialogue_->askForResult(stage_, onSuccess<void>(answered));
}

void Execution::normaliseOutputs() {
    await(normalised(contract_.outputs, dialogue_->reply()), [this](OutputValues values) {
        values_ = std::move(values);
        complete(values_ ? std::string() : values_.error());
    });
}

void Execution::validateOutputs() {
    const auto check = [outputs = contract_.outputs, values = values_] -> Result<std::vector<std::string>> {
        return values ? outputViolations(outputs, *values) : std::vector{values.error()};
    };
    await(QtConcurrent::run(check), [this](const std::vector<std::string>& violations) { judgeOutputs(violations); });
}

void Execution::judgeOutputs(const std::vector<std::string>& violations) {
    if (dialogue_->reply().stopReason == StopReason::Length) {
        const std::string cutOff = Text::tr(
            "The reply was cut off at the model's output limit. Raise bindings.model.max_tokens, or ask for less.");
        run_.governance.warn(cutOff);
        // A second try would end at the same limit, and half a file must not pass for a whole one.
        if (!violations.empty() || std::ranges::contains(contract_.outputs, SlotType::File, &Slot::type))
            return fail({.kind = ErrorKind::MalformedReply, .message = cutOff});
    }
    if (violations.empty()) {
        outputs_ = outputItems(contract_.outputs, *values_);
        return complete(repaired_ ? Text::tr("Valid after one repair") : Text::tr("Valid"));
    }
    const std::string faults = joined(violations, "\n");
    if (std::exchange(repaired_, true)) {
        return fail(
            {.kind = ErrorKind::MalformedReply,
             .message = Text::tr("The reply does not fit the contract, even after one repair. %1").arg(faults)});
    }
    run_.governance.warn(
        Text::tr("The first reply did not fit the contract, so a repair was asked for. %1").arg(faults));
    dialogue_->followUp(agentPrompt("repair") + '\n' + faults);
    dialogue_->askForResult(stage_, onSuccess<void>([this] {
                                await(normalised(contract_.outputs, dialogue_->reply()), [this](OutputValues values) {
                                    values_ = std::move(values);
                                    validateOutputs();
                                });
                            }));
}

/// Pictures are made only now, so that none is paid for a reply that turns out to be invalid.
void Execution::persistOutputs() {
    const auto unmade = std::ranges::find_if(
        outputs_, [](const Item& output) { return output.type == SlotType::Image && !output.isFile(); });
    if (unmade != outputs_.end())
        return makeImage(*unmade);
    settling_ = true;
    await(services_.store.query(insertOutputs, run_.id, outputs_), [this] { complete({}); });
}

void Execution::makeImage(Item& output) {
    saveProgress();
    const ImageBinding& binding = *contract_.images;
    ImageCall::Options request{*settings_->provider(binding.model.substr(0, binding.model.find('/'))), binding,
                               std::string(output.value.as_string()), run_.id};
    imageCall_ = std::make_unique<ImageCall>(
        services_, std::move(request), [this, &output](Result<QByteArray> bytes, ModelUse use) {
            use.settingsVersion = settings_->version;
            run_.governance.modelCalls.push_back(std::move(use));
            if (!bytes)
                return fail(bytes.error());
            const std::string mediaType = imageMediaType(*bytes);
            output = fileItem({output.key, SlotType::Image}, replaced(mediaType, "image/", output.key + '.'), mediaType,
                              std::move(*bytes));
            persistOutputs();
        });
}

} // namespace fusion
