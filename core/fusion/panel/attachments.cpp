#include "core/fusion/panel/attachments.h"

#include "core/chat/document_text.h"
#include "core/protocol/attachments.h"
#include "core/protocol/extras.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QCache>

#include <algorithm>
#include <mutex>

namespace fusion {
namespace {

bool isUnreadFile(const Part& part) {
    if (const auto* result = part.as<ToolResult>())
        return std::ranges::any_of(result->content, isUnreadFile);
    return part.as<OpaquePart>() && !part.as<OpaquePart>()->file && !attachedFileOf(part).data.empty();
}

/// For a PDF that gave no text. Its pages show among its bytes, unless their list is compressed.
std::int64_t likelyPages(const QByteArray& pdf) {
    const auto count = [&](const QByteArray& mark) { return pdf.count(mark) - pdf.count(mark + 's'); };
    return std::max<std::int64_t>(count("/Type/Page") + count("/Type /Page"), 1);
}

FileText textOfFile(const QByteArray& bytes) {
    if (!imageMediaType(bytes).empty())
        return {.pictures = 1};
    const auto document = readDocumentText(bytes);
    if (!document)
        return {.fault = document.error(), .pictures = isPdf(bytes) ? likelyPages(bytes) : 0};
    return {document->whole(), document->warning, document->paged ? std::ranges::count(document->pages, "") : 0};
}

FileText rememberedTextOf(const AttachedFile& file) {
    constexpr qsizetype mostBytes = qsizetype{16} << 20;
    constexpr qsizetype bytesPerEntry = 1024;
    static QCache<std::string, FileText> recent(mostBytes);
    static std::mutex mutex;
    const std::string key = sha256Of(file.data);
    if (const std::scoped_lock lock(mutex); const FileText* known = recent.object(key))
        return *known;
    FileText read = textOfFile(file.bytes());
    const std::scoped_lock lock(mutex);
    recent.insert(key, new FileText(read), std::ssize(read.text) + bytesPerEntry);
    return read;
}

void readFilesIn(std::vector<Part>& parts) {
    for (Part& part : parts) {
        if (auto* result = part.as<ToolResult>())
            readFilesIn(result->content);
        else if (isUnreadFile(part))
            part.as<OpaquePart>()->file = rememberedTextOf(attachedFileOf(part));
    }
}

} // namespace

bool holdsUnreadFiles(const Request& request) {
    return std::ranges::any_of(request.messages,
                               [](const Message& message) { return std::ranges::any_of(message.parts, isUnreadFile); });
}

Request withFilesRead(Request request) {
    for (Message& message : request.messages)
        readFilesIn(message.parts);
    return request;
}

bool isAttachment(const Part& part) {
    return part.as<OpaquePart>() && extraText(part.extras, "type") != "tool_reference";
}

ReadAttachment readAttachment(const Part& part) {
    const std::optional<FileText>& file = part.as<OpaquePart>()->file;
    const std::string_view name = attachmentName(part);
    ReadAttachment read{plainParts(part)};
    std::string fault = file ? file->fault : "";
    if (read.parts.empty()) {
        read.parts.push_back({TextPart{"<attachment name=" + writeJson(json::value(name)) +
                                       ">\n[It could not be read for you.]\n</attachment>"}});
        if (fault.empty())
            fault = Text::tr("is a link, an id or a recording, which the gateway does not read.");
    }
    if (!fault.empty())
        read.warning = Text::tr("The workers did not see all of an attachment: %1 %2").arg(name, fault);
    return read;
}

} // namespace fusion
