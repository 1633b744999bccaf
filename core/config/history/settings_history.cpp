#include "core/config/history/settings_history.h"

#include "core/storage/storage.h"
#include "core/text/text.h"

namespace fusion {
namespace {

constexpr int versionFormat = 1;

Result<json::value> storedDocument(Database& database, std::int64_t version) {
    const auto text = database.text("SELECT document FROM settings_versions WHERE version = ?", version);
    if (!text)
        return configurationError(Text::tr("The history has no version %1 of the settings.").arg(version));
    const json::value stored = parseJson(*text).value_or(nullptr);
    if (integerAt(stored, "format") != versionFormat) {
        return configurationError(
            Text::tr("Version %1 of the settings is damaged, or from a newer Fusion Gateway.").arg(version));
    }
    return member(stored, "settings");
}

} // namespace

SettingsHistory::SettingsHistory(Storage& storage, Clock& clock) : storage_(storage), clock_(clock) {
    const auto newestNumber = [](Database& database) {
        return database.integer("SELECT MAX(version) FROM settings_versions");
    };
    version_ = storage.query(newestNumber).result();
    latest_ = document(version_).result();
}

std::int64_t SettingsHistory::record(const json::value& document, VersionOrigin origin) {
    if (latest_ && differences(*latest_, document).empty())
        return version_;
    latest_ = withoutSecrets(document);
    const std::string stored = writeJson(json::object{{"format", versionFormat}, {"settings", *latest_}});
    storage_.post([version = ++version_, now = clock_.now(), origin, stored](Database& database) {
        database.execute("INSERT INTO settings_versions (version, created_at, origin, document) VALUES (?, ?, ?, ?)",
                         version, now, nameOf(origin), stored);
    });
    return version_;
}

QFuture<std::vector<VersionRecord>> SettingsHistory::newest(std::size_t count) const {
    struct Stored {
        VersionRecord record;
        json::value before;
        json::value after;
    };
    const auto read = [count](Database& database) {
        std::vector<Stored> versions;
        const auto add = [&](const Row& row) {
            versions.push_back({{.version = row.integer(0),
                                 .createdAt = WallTime(Milliseconds(row.integer(1))),
                                 .origin = fromName<VersionOrigin>(row.text(2)).value_or(VersionOrigin::File)}});
        };
        database.forEach("SELECT version, created_at, origin FROM settings_versions ORDER BY version DESC LIMIT ?", add,
                         count);
        for (Stored& stored : versions) {
            stored.before = storedDocument(database, stored.record.version - 1).value_or(nullptr);
            stored.after = storedDocument(database, stored.record.version).value_or(stored.before);
        }
        return versions;
    };
    return storage_.query(read).then(QtFuture::Launch::Async, [](const std::vector<Stored>& versions) {
        std::vector<VersionRecord> records;
        for (const Stored& stored : versions)
            records.emplace_back(stored.record).changes = differences(stored.before, stored.after);
        return records;
    });
}

QFuture<Result<json::value>> SettingsHistory::document(std::int64_t version) const {
    return storage_.query([version](Database& database) { return storedDocument(database, version); });
}

} // namespace fusion
