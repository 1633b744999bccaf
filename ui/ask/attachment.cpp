#include "ui/ask/attachment.h"

#include "core/chat/document_text.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/agents/agent_controls.h"

#include <QFileInfo>

namespace fusion {
namespace {

std::string inCodeFence(const std::string& text) {
    std::size_t longest = 2;
    std::size_t run = 0;
    for (const char byte : text) {
        run = byte == '`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    const std::string fence(longest + 1, '`');
    return fence + '\n' + text + (text.ends_with('\n') ? "" : "\n") + fence;
}

} // namespace

Result<Attachment> attachmentFrom(const QString& name, const QByteArray& bytes) {
    if (const std::string type = imageMediaType(bytes); !type.empty())
        return Attachment{.name = name, .imageUrl = "data:" + type + ";base64," + bytes.toBase64().toStdString()};
    const auto about = [&](const std::string& fault) { return name.toStdString() + ' ' + fault; };
    const auto document = readDocumentText(bytes);
    if (!document)
        return std::unexpected(invalidRequest(about(document.error())));
    if (std::ranges::all_of(document->pages, [](const std::string& page) { return trimmed(page).empty(); }))
        return std::unexpected(
            invalidRequest(Text::tr("%1 has no text. If it is a scan, attach it as images.").arg(name)));
    const std::string& note = document->warning;
    return Attachment{.name = name, .text = document->whole(), .warning = note.empty() ? note : about(note)};
}

Result<Attachment> attachmentFromFile(const QString& path, int mostMegabytes) {
    const QFileInfo file(path);
    if (file.exists() && !file.isFile())
        return std::unexpected(
            invalidRequest(Text::tr("%1 is not a file. Attach the files that are in it.").arg(path)));
    return readChosenFile(path, mostMegabytes).and_then(std::bind_front(attachmentFrom, file.fileName()));
}

json::value questionMessage(const std::string& question, const std::vector<Attachment>& attachments) {
    std::string text = question;
    json::array parts;
    for (const Attachment& file : attachments) {
        // The router reads neither a file's name in backticks nor what is fenced.
        if (file.imageUrl.empty())
            text += "\n\n`" + QString(file.name).remove(u'`').toStdString() + "`:\n" + inCodeFence(file.text);
        else
            parts.push_back(json::object{{"type", "image_url"}, {"image_url", json::object{{"url", file.imageUrl}}}});
    }
    text = std::string(trimmed(text));
    if (parts.empty())
        return json::object{{"role", "user"}, {"content", text}};
    if (!text.empty())
        parts.insert(parts.begin(), json::object{{"type", "text"}, {"text", text}});
    return json::object{{"role", "user"}, {"content", std::move(parts)}};
}

} // namespace fusion
