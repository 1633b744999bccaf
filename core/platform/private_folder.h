#pragma once

#include <QString>

namespace fusion {

/// Makes a folder that other users cannot look into, in one that exists. If it fails, qt_error_string() has the cause.
bool createPrivateFolder(const QString& path);

} // namespace fusion
