#pragma once

#include "core/chat/error.h"

#include <QDir>

#include <vector>

namespace fusion {

/// A file that is to be one of an agent's documents.
struct DocumentFile {
    QString path;
    std::string name;   ///< Its path from the folder that it was looked for in.
    bool named = false; ///< By itself, and not only through a folder or a pattern.
};

/// The file, the files at any depth in the folder, or those that match the pattern: * and ? within a name, and **
/// for any folders. A folder or a pattern gives no hidden files, and follows no links to folders.
std::vector<DocumentFile> findDocumentFiles(const QDir& base, const QString& entry);

/// Why a file that is no PDF, Word document or text is passed over, from its start alone. None if it may be one.
std::optional<std::string> findReasonToSkip(const DocumentFile& file);

} // namespace fusion
