#include "core/platform/locations.h"

#include <QStandardPaths>

namespace fusion {

QString defaultConfigFile() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/fusion-gateway/config.yaml";
}

QString defaultDataFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/fusion-gateway";
}

} // namespace fusion
