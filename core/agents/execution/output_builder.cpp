#include "core/agents/execution/output_builder.h"

#include "core/agents/agent_pool.h"
#include "core/agents/contract/outputs.h"
#include "core/agents/contract/prompt.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {

OutputBuilder::OutputBuilder(const AgentServices& services, SettingsVersion settings, const Contract& contract,
                             Dialogue& dialogue, AgentRun& run, std::function<void()> progressed)
    : services_(services), settings_(std::move(settings)), contract_(contract), dialogue_(dialogue), run_(run),
      progressed_(std::move(progressed)) {}

void OutputBuilder::normalise(std::function<void(const std::string&)> done) {
    whenReady(inAgentPool(valuesInReply, contract_.outputs, textOf(dialogue_.reply().parts, "")), this,
              [this, done = std::move(done)](std::expected<json::value, std::string> values) {
                  values_ = std::move(values);
                  if (!cancelled_)
                      done(values_.error_or(""));
              });
}

void OutputBuilder::validate(const Done& done) {
    const auto check = [outputs = contract_.outputs, values = values_] {
        return values ? outputViolations(outputs, *values) : std::vector{values.error()};
    };
    whenReady(inAgentPool(check), this, [this, done](const std::vector<std::string>& violations) {
        if (!cancelled_)
            judge(violations, done);
    });
}

void OutputBuilder::judge(const std::vector<std::string>& violations, const Done& done) {
    const auto fail = [&](std::string message) {
        done(std::unexpected(Error{.kind = ErrorKind::MalformedReply, .message = std::move(message)}));
    };
    if (dialogue_.reply().stopReason == StopReason::Length) {
        const std::string cutOff = Text::tr(
            "The reply was cut off at the model's output limit. Raise bindings.model.max_tokens, or ask for less.");
        run_.governance.warn(cutOff);
        // A second try would end at the same limit, and half a file must not pass for a whole one.
        if (!violations.empty() || std::ranges::contains(contract_.outputs, SlotType::File, &Slot::type))
            return fail(cutOff);
    }
    if (violations.empty()) {
        outputs_ = outputItems(contract_.outputs, *values_);
        return done({});
    }
    const std::string faults = joined(violations, "\n");
    if (std::exchange(repaired_, true))
        return fail(Text::tr("The reply does not fit the contract, even after one repair. %1").arg(faults));
    run_.governance.warn(
        Text::tr("The first reply did not fit the contract, so a repair was asked for. %1").arg(faults));
    dialogue_.followUp(agentPrompt("repair") + '\n' + faults);
    dialogue_.askForResult(AgentStage::ValidateOutputs, [this, done](const Result<void>& replied) {
        if (replied)
            normalise([this, done](const std::string&) { validate(done); });
        else
            done(replied);
    });
}

void OutputBuilder::makeImages(const Done& done) {
    const auto unmade = std::ranges::find_if(
        outputs_, [](const Item& output) { return output.type == SlotType::Image && !output.isFile(); });
    if (unmade == outputs_.end() || !contract_.images)
        return done({});
    const ImageBinding& binding = *contract_.images;
    ImageCall::Options request{*settings_->provider(binding.model.substr(0, binding.model.find('/'))), binding,
                               std::string(unmade->value.as_string()), run_.id};
    progressed_();
    imageCall_ = std::make_unique<ImageCall>(
        services_, std::move(request), [this, done, &output = *unmade](Result<QByteArray> bytes, ModelUse use) {
            use.settingsVersion = settings_->version;
            run_.governance.modelCalls.push_back(std::move(use));
            if (!bytes)
                return Done(done)(std::unexpected(bytes.error()));
            const std::string mediaType = imageMediaType(*bytes);
            output = fileItem({output.key, SlotType::Image}, replaced(mediaType, "image/", output.key + '.'), mediaType,
                              std::move(*bytes));
            makeImages(Done(done));
        });
}

void OutputBuilder::cancel() {
    cancelled_ = true;
    imageCall_.reset();
}

} // namespace fusion
