#include "core/agents/document_files.h"

#include "core/agents/store/documents.h"
#include "core/chat/document_text.h"

namespace fusion {
namespace {

void addMatches(const QFileInfo& place, const QStringList& pattern, QStringList& paths) {
    const QDir folder(place.filePath());
    if (!place.isDir()) {
        // Word keeps a lock file beside a document that is open.
        if (pattern.isEmpty() && place.isFile() && !place.fileName().startsWith("~$"))
            paths << place.filePath();
    } else if (pattern.isEmpty() || pattern.first() == "**") {
        if (pattern.size() > 1)
            addMatches(place, pattern.sliced(1), paths);
        for (const QFileInfo& inner : folder.entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name)) {
            if (!inner.isDir() || !inner.isSymLink())
                addMatches(inner, pattern.size() > 1 ? pattern : QStringList(), paths);
        }
    } else if (folder.exists(pattern.first())) {
        addMatches(QFileInfo(folder, pattern.first()), pattern.sliced(1), paths);
    } else {
        for (const QFileInfo& inner :
             folder.entryInfoList({pattern.first()}, QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name)) {
            if (!inner.isDir() || !inner.isSymLink())
                addMatches(inner, pattern.sliced(1), paths);
        }
    }
}

} // namespace

std::vector<DocumentFile> findDocumentFiles(const QDir& base, const QString& entry) {
    const QString written = base.exists(entry) ? entry : QString(entry).replace('\\', '/');
    const QString whole = QDir::cleanPath(base.absoluteFilePath(written));
    const bool named = QFileInfo(whole).isFile();
    QStringList paths;
    if (named)
        paths << whole;
    else if (!entry.isEmpty())
        addMatches(QFileInfo(whole.section('/', 0, 0) + '/'), whole.section('/', 1).split('/'), paths);
    std::vector<DocumentFile> files;
    for (const QString& path : std::as_const(paths))
        files.push_back({path, documentName(base.relativeFilePath(path).toStdString()), named});
    return files;
}

std::optional<std::string> findReasonToSkip(const DocumentFile& file) {
    constexpr qint64 sample = 1 << 16;
    QFile start(file.path);
    if (file.named || !start.open(QIODevice::ReadOnly))
        return std::nullopt;
    const auto type = documentMediaType(start.read(sample));
    return type ? std::nullopt : std::optional(file.name + ": " + type.error());
}

} // namespace fusion
