#pragma once

#include <QString>

namespace fusion {

/// With every kind of link followed, and spelled as the file system does. Empty if there is no such file.
QString realPath(const QString& path);

} // namespace fusion
