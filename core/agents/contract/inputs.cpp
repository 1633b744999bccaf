#include "core/agents/contract/inputs.h"

#include "core/agents/contract/schema.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

using CheckedInput = std::expected<Item, std::string>;

CheckedInput checkedValue(const Slot& slot, const GivenInput& given) {
    json::value value = given.value;
    std::string warning;
    if (given.bytes) {
        const auto text = readPlainText(*given.bytes);
        if (!text)
            return std::unexpected(text.error());
        auto read = slot.isJson() ? parseJson(text->whole()) : json::value(text->whole());
        if (!read)
            return std::unexpected(Text::tr("is not valid JSON: %1.").arg(read.error()));
        value = std::move(*read);
        warning = text->warning;
    }
    if (!slot.isJson() && !value.is_string())
        return std::unexpected(Text::tr("must be text."));
    if (const std::vector<std::string> violations = schemaViolations(slot.schema, value); !violations.empty())
        return std::unexpected(Text::tr("does not fit its schema. %1").arg(joined(violations, " ")));
    Item item = valueItem(slot, std::move(value));
    item.warning = std::move(warning);
    return item;
}

CheckedInput checkedFile(const Slot& slot, const GivenInput& given) {
    const json::string* text = slot.type == SlotType::File ? given.value.if_string() : nullptr;
    if (!given.bytes && !text)
        return std::unexpected(Text::tr("must be a file: send it as multipart form data, or as base64."));
    const QByteArray bytes = given.bytes ? *given.bytes : QByteArray(text->data(), std::ssize(*text));
    if (slot.type == SlotType::Image) {
        if (std::string mediaType = imageMediaType(bytes); !mediaType.empty())
            return fileItem(slot, given.filename, std::move(mediaType), bytes);
        return std::unexpected(Text::tr("must be a PNG, JPEG, GIF or WebP image."));
    }
    return documentMediaType(bytes).transform(
        [&](std::string mediaType) { return fileItem(slot, given.filename, std::move(mediaType), bytes); });
}

/// An empty file is an input like any other, as the diff of a clean tree is.
bool isBlank(const Slot& slot, const GivenInput& given) {
    if (!given.fault.empty())
        return false;
    if (slot.type == SlotType::File)
        return !given.bytes && given.value.is_null();
    if (given.bytes)
        return given.bytes->trimmed().isEmpty();
    return given.value.is_null() ||
           (!slot.isJson() && given.value.is_string() && trimmed(given.value.get_string()).empty());
}

CheckedInput checkedInput(const Slot& slot, const GivenInput& given, int maxFileMb) {
    const std::int64_t size = given.bytes               ? given.bytes->size()
                              : given.value.is_string() ? std::ssize(given.value.get_string())
                                                        : 0;
    if (!given.fault.empty())
        return std::unexpected(given.fault);
    if (size > std::int64_t{maxFileMb} << 20) {
        return std::unexpected(
            Text::tr("is larger than %1 MB. Send less, or raise bindings.storage.max_file_mb.").arg(maxFileMb));
    }
    return slot.isFile() ? checkedFile(slot, given) : checkedValue(slot, given);
}

} // namespace

Result<std::vector<Item>> checkInputs(const Contract& contract, const std::vector<GivenInput>& given) {
    Faults faults;
    std::vector<Item> items;
    std::vector<std::string> keys;
    for (const Slot& slot : contract.inputs) {
        keys.push_back(slot.key);
        const auto found = std::ranges::find(given, slot.key, &GivenInput::key);
        if (std::ranges::count(given, slot.key, &GivenInput::key) > 1) {
            faults.add(slot.key, Text::tr("is given more than once."));
        } else if (found == given.end() || isBlank(slot, *found)) {
            if (slot.required)
                faults.add(slot.key, found == given.end() ? Text::tr("is required.") : Text::tr("must not be empty."));
        } else if (CheckedInput item = checkedInput(slot, *found, contract.storage.maxFileMb)) {
            items.push_back(std::move(*item));
        } else {
            faults.add(slot.key, item.error());
        }
    }
    for (const GivenInput& input : given) {
        if (!std::ranges::contains(keys, input.key)) {
            faults.add(input.key, keys.empty()
                                      ? Text::tr("is not an input. This agent takes none.")
                                      : Text::tr("is not an input. The inputs are %1.").arg(joined(keys, ", ")));
        }
    }
    if (!faults.empty())
        return std::unexpected(faults.error());
    return items;
}

std::string inputsDigest(const std::vector<GivenInput>& given) {
    std::vector<std::string> lines;
    lines.reserve(given.size());
    for (const GivenInput& input : given) {
        const std::string text =
            input.value.is_string() ? std::string(input.value.get_string()) : writeJson(input.value);
        lines.push_back(input.key + '=' + (input.bytes ? sha256Of(QByteArrayView(*input.bytes)) : sha256Of(text)));
    }
    std::ranges::sort(lines);
    return sha256Of(joined(lines, "\n"));
}

} // namespace fusion
