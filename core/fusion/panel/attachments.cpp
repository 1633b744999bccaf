#include "core/fusion/panel/attachments.h"

#include "core/chat/document_text.h"
#include "core/protocol/extras.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

/// An attachment in no protocol's terms. It has text, bytes, or neither if only the provider can fetch it.
struct AttachedFile {
    std::string name;
    std::string text;
    QByteArray bytes;
};

std::string textOfBlocks(const json::value& content) {
    if (!content.is_array())
        return content.is_string() ? std::string(content.as_string()) : "";
    std::vector<std::string> texts;
    for (const json::value& block : content.as_array())
        texts.emplace_back(stringAt(block, "text"));
    return joined(texts, "\n\n");
}

/// Of base64, or of a data URL.
QByteArray bytesOfData(std::string_view data) {
    const std::size_t comma = data.starts_with("data:") ? data.find(',') : std::string_view::npos;
    if (comma == std::string_view::npos)
        return QByteArray::fromBase64(QByteArrayView(data).toByteArray());
    const QByteArray payload = QByteArrayView(data.substr(comma + 1)).toByteArray();
    return data.substr(0, comma).ends_with(";base64") ? QByteArray::fromBase64(payload)
                                                      : QByteArray::fromPercentEncoding(payload);
}

AttachedFile attachedFileOf(const Extras& extras) {
    const json::value& chatFile = extra(extras, "file");
    const json::value& source = extra(extras, "source");
    AttachedFile file;
    for (const std::string_view name : {stringAt(chatFile, "filename"), extraText(extras, "filename"),
                                        extraText(extras, "title"), extraText(extras, "type")})
        file.name = file.name.empty() ? name : file.name;
    if (stringAt(source, "type") == "text")
        file.text = stringAt(source, "data");
    else if (stringAt(source, "type") == "base64")
        file.bytes = bytesOfData(stringAt(source, "data"));
    else if (source.is_null())
        file.bytes = bytesOfData(chatFile.is_null() ? extraText(extras, "file_data") : stringAt(chatFile, "file_data"));
    else
        file.text = textOfBlocks(source.is_object() ? member(source, "content") : extra(extras, "content"));
    return file;
}

} // namespace

bool isAttachment(const Part& part) {
    return part.as<OpaquePart>() && extraText(part.extras, "type") != "tool_reference";
}

ReadAttachment readAttachment(const Part& part) {
    AttachedFile file = attachedFileOf(part.extras);
    if (std::string mediaType = imageMediaType(file.bytes); !mediaType.empty())
        return {{ImagePart{.mediaType = std::move(mediaType), .base64 = file.bytes.toBase64().toStdString()}}};
    std::string fault;
    if (!file.bytes.isEmpty()) {
        const auto document = readDocumentText(file.bytes);
        file.text = document ? document->whole() : "";
        fault = document ? document->warning : document.error();
    } else if (file.text.empty()) {
        fault = Text::tr("is a link, an id or a recording, which the gateway does not read.");
    }
    std::string text = "<attachment name=" + writeJson(json::value(file.name)) + ">\n";
    if (const std::string_view context = extraText(part.extras, "context"); !context.empty())
        text.append(context).append("\n\n");
    text += file.text.empty() ? "[It could not be read for you.]" : withTagsEscaped(file.text, R"(/?\s*attachment)");
    return {{TextPart{text + "\n</attachment>"}},
            fault.empty() ? fault
                          : Text::tr("The workers did not see all of an attachment: %1 %2").arg(file.name, fault)};
}

} // namespace fusion
