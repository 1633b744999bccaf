#include "core/fusion/turn/projects.h"

#include "core/fusion/turn/client_markers.h"
#include "core/fusion/turn/marker_table.h"
#include "core/text/strings.h"

#include <QUrl>

#include <ranges>

namespace fusion {
namespace {

/// It is shown in tables and terminals, so it is one short line.
std::string projectName(std::string_view written) {
    constexpr std::size_t longestName = 400;
    static const QRegularExpression controls(R"(\p{Cc})");
    return QString::fromUtf8(firstBytes(trimmed(written), longestName)).replace(controls, " ").toStdString();
}

std::string_view folderIn(std::string_view text, const json::value& marker) {
    const std::string_view before = stringAt(marker, "before");
    const qsizetype start = QByteArrayView(text).indexOf(before);
    if (start < 0)
        return {};
    text.remove_prefix(start + before.size());
    return text.substr(0, text.find(stringAt(marker, "after")));
}

/// From the client's own text only: a person or a file may well mention another folder. The newest counts.
std::string_view reportedFolder(const Request& request) {
    for (const Message& message : request.messages | std::views::reverse) {
        for (const Part& part : message.parts) {
            const auto* text = part.as<TextPart>();
            if (!text || message.speaker == Speaker::Assistant)
                continue;
            for (const json::value& marker : arrayAt(markerTable(), "working_folders")) {
                const std::string_view start = stringAt(marker, "block_start");
                if (start.empty() ? message.speaker != Speaker::System : !trimmed(text->text).starts_with(start))
                    continue;
                if (const std::string_view folder = folderIn(text->text, marker); !folder.empty())
                    return folder;
            }
        }
    }
    return {};
}

} // namespace

std::string Projects::projectOf(const Request& request, const std::string& keyName) {
    if (const std::string_view named = headerValue(request.headers, "x-fusion-project"); !named.empty())
        return projectName(QByteArray::fromPercentEncoding(QByteArrayView(named).toByteArray()).toStdString());
    const std::string conversation = readClientIds(request.headers).conversation;
    const QByteArray key = QByteArray::fromStdString(keyName + '/' + conversation);
    // The first folder holds, so that a shell's cd does not move a conversation to another project.
    if (const std::string* known = byConversation_.object(key))
        return *known;
    const std::string_view folder = reportedFolder(request);
    std::string project = folder.empty() ? std::string() : projectName(folder);
    if (!project.empty() && !conversation.empty())
        byConversation_.insert(key, new std::string(project));
    return project;
}

} // namespace fusion
