#pragma once

#include <QString>

namespace fusion {

/// The name, changed only where Windows would refuse it or take it for a device. It is the same on every system, so
/// that a folder can be copied from one to another.
QString portableFileName(QString name);

} // namespace fusion
