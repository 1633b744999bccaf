#include "core/agents/contract/prompt.h"

#include "core/agents/contract/outputs.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <ranges>

namespace fusion {
namespace {

std::string expanded(std::string_view text, const std::function<std::string(const std::string&)>& valueOf) {
    static const QRegularExpression placeholder(R"((\\?)(\{\{\s*([\p{L}_][\p{L}\p{N}_-]*)\s*\}\}))");
    const QString source = toQString(text);
    std::string result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(source)) {
        result += source.sliced(copied, match.capturedStart() - copied).toStdString();
        result += match.capturedLength(1) ? match.captured(2).toStdString() : valueOf(match.captured(3).toStdString());
        copied = match.capturedEnd();
    }
    return result + source.sliced(copied).toStdString();
}

/// Quoted text cannot close its own quotation. An opening tag stays, because HTML has <input> too.
std::string quotation(std::string_view tag, std::string_view attributes, const std::string& text) {
    return std::format("<{0} {1}>\n{2}{3}</{0}>", tag, attributes,
                       withTagsEscaped(text, std::format(R"(/\s*{}\s*>)", tag)), text.ends_with('\n') ? "" : "\n");
}

std::string replyForm(const std::vector<Slot>& outputs) {
    const auto about = [](const Slot& slot) {
        return agentPrompt(std::format("output_{}", nameOf(slot.type))) +
               (slot.description.empty() ? "" : " " + slot.description);
    };
    std::string form =
        outputs.size() == 1 ? agentPrompt("one_output") + ' ' + about(outputs.front()) : agentPrompt("several_outputs");
    for (const Slot& slot : outputs | std::views::take(outputs.size() > 1 ? outputs.size() : 0))
        form += std::format("\n- \"{}\": {}", slot.key, about(slot));
    return repliesInJson(outputs) ? form + "\n\n" + agentPrompt("schema") + '\n' + writeJson(replySchema(outputs))
                                  : form;
}

} // namespace

std::string agentPrompt(std::string_view name) {
    return std::string(trimmed(resourceText(std::format("prompts/agent_{}.md", name))));
}

std::vector<std::string> keysInTemplate(std::string_view text) {
    std::vector<std::string> keys;
    expanded(text, [&](const std::string& key) {
        if (!std::ranges::contains(keys, key))
            keys.push_back(key);
        return std::string();
    });
    return keys;
}

std::string filledTemplate(std::string_view text, const InputTexts& texts) {
    return expanded(text, [&](const std::string& key) { return texts.contains(key) ? texts.at(key) : ""; });
}

std::string retrievalQuery(const Contract& contract, const InputTexts& texts) {
    if (contract.rag && !contract.rag->query.empty())
        return filledTemplate(contract.rag->query, texts);
    // Only the start of a query counts, so what a person typed comes before any file.
    std::vector<std::string> pieces;
    for (const SlotType type : {SlotType::Text, SlotType::Json, SlotType::File}) {
        for (const Slot& slot : contract.inputs) {
            if (slot.type == type && texts.contains(slot.key))
                pieces.push_back(texts.at(slot.key));
        }
    }
    return pieces.empty() ? filledTemplate(contract.instructions, {}) : joined(pieces, "\n");
}

std::vector<Message> promptFor(const Contract& contract, const std::vector<Item>& inputs, InputTexts texts,
                               const std::vector<Passage>& passages) {
    const std::vector<std::string> named = keysInTemplate(contract.instructions);
    std::string appendix;
    std::vector<Part> images;
    for (const Item& input : inputs) {
        std::string& text = texts[input.key];
        if (input.type == SlotType::Image) {
            images.push_back({ImagePart{.mediaType = input.mediaType, .base64 = input.bytes.toBase64().toStdString()}});
            text = std::format("[attached image {}]", images.size());
        }
        const bool isNamed = std::ranges::contains(named, input.key);
        if (input.type == SlotType::File)
            text = '\n' +
                   quotation("input", std::format(R"(key="{}" filename="{}")", input.key, input.filename), text) + '\n';
        else if (!isNamed)
            text = '\n' + quotation("input", std::format(R"(key="{}")", input.key), text) + '\n';
        if (!isNamed)
            appendix += text;
    }
    if (contract.rag)
        appendix += '\n' + agentPrompt(passages.empty() ? "no_passages" : "passages") + '\n';
    for (const Passage& passage : passages)
        appendix += '\n' + quotation("passage", std::format(R"(source="{}")", passage.source()), passage.text) + '\n';

    Message task = textMessage(Speaker::User, filledTemplate(contract.instructions, texts) +
                                                  (appendix.empty() ? "" : '\n' + appendix));
    std::ranges::move(images, std::back_inserter(task.parts));
    return {textMessage(Speaker::System, agentPrompt("rules") + "\n\n" + replyForm(contract.outputs)), std::move(task)};
}

} // namespace fusion
