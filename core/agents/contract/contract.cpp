#include "core/agents/contract/contract.h"

#include "core/agents/contract/object_reader.h"
#include "core/agents/contract/prompt.h"
#include "core/agents/contract/schema.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

constexpr std::size_t mostSlots = 64;

void readSlotSchema(ObjectReader& fields, Slot& slot) {
    slot.schema = fields.value("schema");
    if (slot.schema.is_null())
        return;
    if (const std::optional<std::string> fault = findSchemaFault(slot.schema))
        fields.refuse("schema", *fault);
}

void readFileFacts(ObjectReader& fields, Slot& slot) {
    static const QRegularExpression mediaType(R"(\A[\w.+-]+/[\w.+-]+\z)");
    slot.filename = slot.key + ".txt";
    slot.mediaType = "text/plain";
    fields.read("filename", slot.filename);
    fields.read("media_type", slot.mediaType);
    if (!toQString(slot.mediaType).contains(mediaType))
        fields.refuse("media_type", Text::tr("must be a media type, such as text/csv."));
}

std::vector<Slot> readSlots(ObjectReader& draft, const std::string& list, Faults& faults) {
    static const QRegularExpression keyForm(R"(\A[\p{L}_][\p{L}\p{N}_-]{0,63}\z)");
    const bool outputs = list == "outputs";
    const json::array& items = draft.list(list);
    std::vector<Slot> read;
    if (items.size() > mostSlots) {
        draft.refuse(list, Text::tr("has more than %1 slots.").arg(mostSlots));
        return read;
    }
    for (const json::value& item : items) {
        ObjectReader fields(item, std::format("{}[{}]", list, read.size()), faults);
        Slot slot;
        fields.read("key", slot.key);
        if (!toQString(slot.key).contains(keyForm))
            fields.refuse("key", Text::tr("must be up to 64 letters, digits, _ or -, and start with a letter."));
        else if (std::ranges::contains(read, slot.key, &Slot::key))
            fields.refuse("key", Text::tr("%1 is already the key of another slot.").arg(slot.key));
        slot.type = fields.choice<SlotType>("type", outputs ? outputTypes : inputTypes).value_or(SlotType::Text);
        fields.read("description", slot.description);
        slot.required = outputs;
        fields.read("required", slot.required);
        if (outputs && !slot.required)
            fields.refuse("required", Text::tr("cannot be false: a run gives every output."));
        if (slot.isJson())
            readSlotSchema(fields, slot);
        if (outputs && slot.type == SlotType::File)
            readFileFacts(fields, slot);
        fields.refuseOthers();
        read.push_back(std::move(slot));
    }
    return read;
}

void readBinding(ObjectReader& fields, ModelBinding& binding) {
    fields.read("model", binding.model);
    if (trimmed(binding.model).empty())
        fields.refuse("model", Text::tr("must name a model, such as fusion-fast."));
    fields.read("allow_downgrade", binding.allowDowngrade);
    binding.temperature = fields.number("temperature", 0, 2);
    binding.maxTokens = fields.whole("max_tokens", 16, 10'000'000);
}

void readBinding(ObjectReader& fields, RagBinding& binding) {
    fields.read("agent_id", binding.agentId);
    binding.topK = fields.whole("top_k", 1, 50).value_or(binding.topK);
    fields.read("query", binding.query);
}

void readBinding(ObjectReader& fields, McpBinding& binding) {
    fields.read("agent_id", binding.agentId);
    fields.read("allowed_tools", binding.allowedTools);
    binding.maxSteps = fields.whole("max_steps", 1, 100).value_or(binding.maxSteps);
    if (const std::optional<double> seconds = fields.number("timeout_s", 0.01, 3600))
        binding.timeout = std::chrono::round<Milliseconds>(std::chrono::duration<double>(*seconds));
    fields.read("allow_public", binding.allowPublic);
}

void readBinding(ObjectReader& fields, StorageBinding& binding) {
    binding.maxFileMb = fields.whole("max_file_mb", 1, 1024).value_or(binding.maxFileMb);
}

void readBinding(ObjectReader& fields, ImageBinding& binding) {
    fields.read("model", binding.model);
    if (!binding.model.contains('/'))
        fields.refuse("model", Text::tr("must name its provider, as in relay/some-model."));
    fields.read("size", binding.size);
}

template <typename Binding>
std::optional<Binding> bindingAt(ObjectReader& bindings, std::string_view key, Faults& faults) {
    if (bindings.value(key).is_null())
        return std::nullopt;
    ObjectReader fields(bindings.value(key), bindings.placeOf(key), faults);
    Binding binding;
    readBinding(fields, binding);
    fields.refuseOthers();
    return binding;
}

void checkTemplate(const std::string& place, std::string_view text, const Contract& contract, Faults& faults) {
    for (const std::string& key : keysInTemplate(text)) {
        if (!std::ranges::contains(contract.inputs, key, &Slot::key))
            faults.add(place, Text::tr("{{%1}} is not an input. Add the input, or write \\{{%1}}.").arg(key));
    }
}

} // namespace

Result<Contract> readContract(const json::value& draft) {
    Faults faults;
    Contract contract;
    ObjectReader fields(draft, {}, faults);
    fields.read("description", contract.description);
    fields.read("instructions", contract.instructions);
    contract.inputs = readSlots(fields, "inputs", faults);
    contract.outputs = readSlots(fields, "outputs", faults);

    ObjectReader bindings(fields.value("bindings"), "bindings", faults);
    contract.model = bindingAt<ModelBinding>(bindings, "model", faults).value_or(ModelBinding());
    contract.rag = bindingAt<RagBinding>(bindings, "rag", faults);
    contract.mcp = bindingAt<McpBinding>(bindings, "mcp", faults);
    contract.storage = bindingAt<StorageBinding>(bindings, "storage", faults).value_or(StorageBinding());
    contract.images = bindingAt<ImageBinding>(bindings, "image_generation", faults);
    bindings.refuseOthers();
    fields.refuseOthers();

    if (trimmed(contract.instructions).empty())
        faults.add("instructions", Text::tr("must say what the agent is to do."));
    if (arrayAt(draft, "outputs").empty())
        faults.add("outputs", Text::tr("must hold at least one output."));
    if (!contract.images && std::ranges::contains(contract.outputs, SlotType::Image, &Slot::type))
        faults.add("bindings.image_generation", Text::tr("is needed for an image output."));
    checkTemplate("instructions", contract.instructions, contract, faults);
    checkTemplate("bindings.rag.query", contract.rag ? contract.rag->query : "", contract, faults);
    if (!faults.empty())
        return std::unexpected(faults.error());
    return contract;
}

} // namespace fusion
