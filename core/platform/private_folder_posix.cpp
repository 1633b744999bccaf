#include "core/platform/private_folder.h"

#include <QDir>

namespace fusion {

bool createPrivateFolder(const QString& path) {
    return QDir().mkdir(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

} // namespace fusion
