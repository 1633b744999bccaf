#include "ui/shell/autostart.h"

#include "core/platform/login_entry.h"
#include "core/storage/private_files.h"
#include "core/text/text.h"

#include <QFileInfo>

namespace fusion {

bool startsAtLogin() {
    const Result<std::string> entry = readFile(autostartFile());
    return entry && !isSwitchedOff(*entry);
}

Result<void> startAtLogin(const QStringList& command) {
    return makePrivateFolder(QFileInfo(autostartFile()).path()).and_then([&] {
        return writePrivateFile(autostartFile(), loginEntry(command));
    });
}

Result<void> stopStartingAtLogin() {
    QFile file(autostartFile());
    if (!file.exists() || file.remove())
        return {};
    return std::unexpected(storageError(Text::tr("Cannot remove %1: %2").arg(file.fileName(), file.errorString())));
}

} // namespace fusion
