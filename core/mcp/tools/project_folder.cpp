#include "core/mcp/tools/project_folder.h"

#include "core/chat/document_text.h"
#include "core/platform/real_path.h"
#include "core/platform/system.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>

#include <format>

namespace fusion {
namespace {

bool liesWithin(const QString& path, const QString& folder) {
    return path == folder || path.startsWith(folder.endsWith('/') ? folder : folder + '/');
}

/// For a path that does not exist, its nearest folder that does, so that no error tells what exists outside.
QString resolvedPath(const QString& path) {
    QFileInfo info(path);
    while (!info.exists() && info.path() != info.filePath())
        info = QFileInfo(info.path());
    return realPath(info.filePath());
}

} // namespace

Result<ProjectFolder> ProjectFolder::open(const QString& path) {
    const QString folder = realPath(path);
    if (folder.isEmpty())
        return std::unexpected(invalidRequest("The project's folder no longer exists. Ask the user to restart you."));
    if (liesWithin(resolvedPath(QDir::homePath()), folder)) {
        return std::unexpected(invalidRequest(
            std::format("No files are read here, because {} is not a project's folder but holds the user's home. Put "
                        "the text into the arguments, or ask the user to start you in the project's folder.",
                        folder.toStdString())));
    }
    return ProjectFolder(folder);
}

Result<ProjectFile> ProjectFolder::read(const std::string& name) const {
    constexpr qint64 largestDocument = qint64{20} << 20;
    constexpr std::size_t longestPath = 4096;
    const auto refuse = [&](std::string_view why) {
        return std::unexpected(invalidRequest(std::format("{} {}", firstBytes(name, 300), why)));
    };
    if (name.empty() || name.size() > longestPath || name.contains('\0'))
        return std::unexpected(invalidRequest(std::format("“{}” is not a path.", firstBytes(name, 300))));
    // Qt would take a leading colon for one of the program's own resources.
    const QString given = QDir::fromNativeSeparators(toQString(name));
    const QString path = QDir::isAbsolutePath(given) && !given.startsWith(':') ? given : path_ + '/' + given;
    // Windows would sign in to another machine merely to see whether its file exists.
    const bool isRemote = onWindows && path.startsWith("//") && !liesWithin(QDir::cleanPath(path), path_);
    const QFileInfo real(isRemote ? QString() : resolvedPath(path));
    if (!liesWithin(real.filePath(), path_))
        return refuse(std::format("is outside the project, or a link that leads out of it. Only files in {} are read.",
                                  path_.toStdString()));
    if (!QFileInfo::exists(path))
        return refuse(std::format("does not exist. Paths are relative to {}, and take no wildcards or line numbers.",
                                  path_.toStdString()));
    if (!real.isFile())
        return refuse(real.isDir() ? "is a folder. Name the files in it that matter." : "is not a regular file.");
    QFile file(real.filePath());
    if (!file.open(QIODevice::ReadOnly))
        return refuse("cannot be read: " + file.errorString().toStdString());

    const auto tooLarge = [&](std::size_t bytes) {
        return refuse(std::format("is too large: {} KB, where {} KB can be sent. Quote the part that matters instead.",
                                  (bytes + 1023) >> 10, mostMaterialKilobytes));
    };
    const bool isDocument = documentMediaType(file.peek(1024)).value_or("").starts_with("application/");
    if (file.size() > (isDocument ? largestDocument : static_cast<qint64>(mostMaterialKilobytes << 10)))
        return tooLarge(static_cast<std::size_t>(file.size()));
    const auto document = readDocumentText(file.readAll());
    if (!document)
        return refuse(isDocument ? document.error() : "is a binary file, or text in another encoding than UTF-8.");
    std::string text = document->whole();
    if (text.size() > mostMaterialKilobytes << 10)
        return tooLarge(text.size());
    if (!document->warning.empty())
        text += "\n[A note that is no part of the file: it " + document->warning + ']';
    return ProjectFile{QDir(path_).relativeFilePath(real.filePath()).toStdString(), std::move(text)};
}

} // namespace fusion
