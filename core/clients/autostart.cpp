#include "core/clients/autostart.h"

#include "core/platform/login_entry.h"
#include "core/text/text.h"

namespace fusion {

bool startsAtLogin() {
    return hasLoginEntry();
}

Result<void> startAtLogin(const QStringList& command) {
    return writeLoginEntry(command).transform_error([](const QString& cause) {
        return storageError(Text::tr("Cannot write %1: %2").arg(loginEntryPlace(), cause));
    });
}

Result<void> stopStartingAtLogin() {
    return removeLoginEntry().transform_error([](const QString& cause) {
        return storageError(Text::tr("Cannot remove %1: %2").arg(loginEntryPlace(), cause));
    });
}

} // namespace fusion
