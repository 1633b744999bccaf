#include "core/protocol/attachments.h"

#include "core/chat/document_text.h"
#include "core/chat/tokens.h"
#include "core/protocol/extras.h"
#include "core/protocol/fitting/fitting.h"
#include "core/text/strings.h"

#include <algorithm>

namespace fusion {
namespace {

constexpr std::string_view pdfUrlStart = "data:application/pdf;base64,";

std::string_view firstGiven(std::initializer_list<std::string_view> texts) {
    const auto* found = std::ranges::find_if_not(texts, &std::string_view::empty);
    return found == texts.end() ? std::string_view() : *found;
}

std::string_view payloadOf(std::string_view data) {
    return data.starts_with("data:") ? data.substr(data.find(',') + 1) : data;
}

json::object messagesDocument(const AttachedFile& file) {
    json::object block{{"type", "document"}};
    if (file.pdf)
        block["source"] = {{"type", "base64"}, {"media_type", "application/pdf"}, {"data", payloadOf(file.data)}};
    else if (!file.url.empty())
        block["source"] = {{"type", "url"}, {"url", file.url}};
    else
        return {};
    if (!file.name.empty())
        block["title"] = file.name;
    return block;
}

json::object openAiFile(const AttachedFile& file, Protocol protocol) {
    json::object fields;
    if (!file.data.empty()) {
        // OpenAI refuses data without a name, and tells the file's type from it.
        std::string name(firstGiven({file.name, "document"}));
        fields["filename"] = file.pdf && !lowered(name).ends_with(".pdf") ? name + ".pdf" : name;
        fields["file_data"] = file.pdf ? std::string(pdfUrlStart).append(payloadOf(file.data)) : std::string(file.data);
    } else if (!file.id.empty()) {
        fields["file_id"] = file.id;
    } else if (!file.url.empty() && protocol == Protocol::Responses) {
        fields["file_url"] = file.url;
    } else {
        return {};
    }
    if (protocol == Protocol::Responses)
        return merged({{"type", "input_file"}}, fields);
    return {{"type", "file"}, {"file", std::move(fields)}};
}

/// Content is a string, or blocks that may hold content in turn.
void addContent(const json::value& content, std::vector<std::string>& texts, std::vector<Part>& images) {
    if (content.is_string() && !content.get_string().empty())
        texts.emplace_back(content.get_string());
    if (!content.is_array())
        return;
    for (const json::value& block : content.get_array()) {
        if (block.is_string() || member(block, "text").is_string()) {
            addContent(block.is_string() ? block : member(block, "text"), texts, images);
            continue;
        }
        const Part inner{OpaquePart{}, {.fields = without(block, {})}};
        std::vector<Part> plain = plainParts(inner);
        if (plain.empty())
            plain.push_back(noteOn(inner));
        for (Part& part : plain) {
            if (auto* text = part.as<TextPart>())
                texts.push_back(std::move(text->text));
            else
                images.push_back(std::move(part));
        }
    }
}

json::value withoutEncodedData(const json::value& value) {
    if (const json::object* members = value.if_object()) {
        json::object kept;
        for (const auto& field : *members) {
            if (field.key() != "cache_control" && !field.value().is_null())
                kept[field.key()] = withoutEncodedData(field.value());
        }
        return kept;
    }
    if (const json::array* items = value.if_array()) {
        json::array kept;
        std::ranges::transform(*items, std::back_inserter(kept), withoutEncodedData);
        return kept;
    }
    return value.is_string() && isEncodedData(value.get_string()) ? json::value("…") : value;
}

} // namespace

QByteArray AttachedFile::bytes() const {
    const std::string_view payload = payloadOf(data);
    const std::string_view head = data.substr(0, data.size() - payload.size());
    const QByteArray written = QByteArrayView(payload).toByteArray();
    return head.empty() || head.ends_with(";base64,") ? QByteArray::fromBase64(written)
                                                      : QByteArray::fromPercentEncoding(written);
}

AttachedFile attachedFileOf(const Part& part) {
    const json::value& source = extra(part.extras, "source");
    const auto field = [&](std::string_view key) {
        return firstGiven({stringAt(extra(part.extras, "file"), key), extraText(part.extras, key)});
    };
    AttachedFile file{.name = firstGiven({field("filename"), field("title")}),
                      .data = stringAt(source, "type") == "base64" ? stringAt(source, "data") : field("file_data"),
                      .url = firstGiven({stringAt(source, "url"), field("file_url")}),
                      .id = field("type") == "file" || field("type") == "input_file" ? field("file_id")
                                                                                     : std::string_view()};
    file.pdf = !file.data.empty() && (stringAt(source, "media_type") == "application/pdf" ||
                                      file.data.starts_with(pdfUrlStart) || payloadOf(file.data).starts_with("JVBER"));
    return file;
}

std::string_view attachmentName(const Part& part) {
    return firstGiven({attachedFileOf(part).name, extraText(part.extras, "type")});
}

std::vector<Part> fileParts(const Part& part, Protocol protocol) {
    const AttachedFile file = attachedFileOf(part);
    json::object fields = protocol == Protocol::Messages ? messagesDocument(file) : openAiFile(file, protocol);
    std::vector<Part> parts;
    if (fields.empty())
        return parts;
    if (const std::string_view context = extraText(part.extras, "context"); !context.empty())
        parts.push_back({TextPart{std::string(context)}});
    parts.push_back({OpaquePart{}, {protocol, std::move(fields)}});
    return parts;
}

std::vector<Part> plainParts(const Part& part) {
    const Extras& extras = part.extras;
    if (extraText(extras, "type") == "tool_reference")
        return {{TextPart{placeholder("tool_reference", extraText(extras, "tool_name"))}}};
    const AttachedFile file = attachedFileOf(part);
    const json::value& source = extra(extras, "source");
    std::vector<std::string> texts;
    std::vector<Part> parts;
    if (const std::optional<FileText>& read = part.as<OpaquePart>()->file; read && !read->text.empty()) {
        texts.push_back(read->text);
    } else if (extraText(extras, "type") == "image" && !file.url.empty()) {
        return {{ImagePart{.url = std::string(file.url)}}};
    } else if (!file.data.empty() && !file.pdf) {
        const QByteArray bytes = file.bytes();
        if (std::string mediaType = imageMediaType(bytes); !mediaType.empty())
            return {{ImagePart{.mediaType = std::move(mediaType), .base64 = bytes.toBase64().toStdString()}}};
        if (std::optional<std::string> text = decodedText(bytes))
            texts.push_back(std::move(*text));
    } else {
        addContent(member(source, stringAt(source, "type") == "text" ? "data" : "content"), texts, parts);
        addContent(extra(extras, "content"), texts, parts);
        addContent(extra(extras, "text"), texts, parts);
    }
    if (texts.empty())
        return parts;
    for (const char* key : {"context", "source"}) {
        if (const std::string_view about = extraText(extras, key); !about.empty())
            texts.emplace(texts.begin(), about);
    }
    const std::string text = "<attachment name=" + writeJson(json::value(attachmentName(part))) + ">\n" +
                             withTagsEscaped(joined(texts, "\n\n"), R"(/?\s*attachment)") + "\n</attachment>";
    parts.insert(parts.begin(), {TextPart{text}});
    return parts;
}

Part noteOn(const Part& part) {
    return {TextPart{placeholder("attachment", writeJson(withoutEncodedData(part.extras.fields)))}};
}

} // namespace fusion
