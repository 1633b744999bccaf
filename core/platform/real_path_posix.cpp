#include "core/platform/real_path.h"

#include <QFileInfo>

namespace fusion {

QString realPath(const QString& path) {
    return QFileInfo(path).canonicalFilePath();
}

} // namespace fusion
