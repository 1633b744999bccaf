#include "core/agents/store/files.h"

#include "core/agents/contract/item.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

QString storedPath(const Transaction& store, const std::string& sha256) {
    return store.filesFolder + '/' + toQString(sha256);
}

} // namespace

Result<void> saveStoredFile(const Transaction& store, const std::string& sha256, const QByteArray& bytes) {
    if (readStoredFile(store, sha256))
        return {};
    return makePrivateFolder(store.filesFolder).and_then([&] {
        return writePrivateFile(storedPath(store, sha256), QByteArrayView(bytes));
    });
}

Result<QByteArray> readStoredFile(const Transaction& store, const std::string& sha256) {
    return readFile(storedPath(store, sha256)).and_then([&](const std::string& bytes) -> Result<QByteArray> {
        if (sha256Of(bytes) == sha256)
            return QByteArray::fromStdString(bytes);
        return std::unexpected(storageError(
            Text::tr("%1 has changed since it was stored. Restore it from a backup.").arg(storedPath(store, sha256))));
    });
}

void releaseStoredFile(const Transaction& store, const std::string& sha256) {
    store.database.execute("INSERT OR IGNORE INTO released_files VALUES (?)", sha256);
}

void sweepStoredFiles(const Transaction& store) {
    if (!store.database.isWritable() || store.database.integer("SELECT count(*) FROM released_files") == 0)
        return;
    store.database.forEach("SELECT sha256 FROM released_files EXCEPT SELECT sha256 FROM agent_documents "
                           "EXCEPT SELECT sha256 FROM fusion_run_inputs EXCEPT SELECT sha256 FROM fusion_run_outputs",
                           [&](const Row& row) { QFile::remove(storedPath(store, row.text(0))); });
    store.database.execute("DELETE FROM released_files");
}

} // namespace fusion
