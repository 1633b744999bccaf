#include "core/platform/real_path.h"

#include "core/platform/handle_windows.h"

#include <QDir>

namespace fusion {

// Qt's canonical path leaves junctions, short names and the case of letters as they were given.
QString realPath(const QString& path) {
    const HANDLE opened =
        CreateFileW(wide(QDir::toNativeSeparators(path)), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (opened == INVALID_HANDLE_VALUE)
        return {};
    const OwnedHandle file(opened);
    std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
    name.resize(GetFinalPathNameByHandleW(opened, name.data(), UNICODE_STRING_MAX_CHARS, FILE_NAME_NORMALIZED));
    // This also removes the prefix of a long path.
    return QDir::fromNativeSeparators(QString::fromStdWString(name));
}

} // namespace fusion
