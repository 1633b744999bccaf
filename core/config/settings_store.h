#pragma once

#include "core/config/file/file_watcher.h"
#include "core/config/file/saving.h"
#include "core/config/history/settings_history.h"
#include "core/config/loading.h"
#include "core/config/secrets/secret_store.h"

#include <QObject>

namespace fusion {

/// What the command line lays over the file. None of it is ever saved.
struct SettingsOverrides {
    std::optional<int> port;
    std::vector<ProviderSettings> extraProviders;
};

/// The settings as they are on disk now, with the client and admin keys, which are generated into the
/// data folder on first use. For commands that need no gateway, so it takes no lock.
/// A file that does not exist reads as empty.
Result<LoadedSettings> loadSettings(const QString& file, const QString& dataFolder);

/// The address and the keys alone. It needs none of the providers' variables, which another terminal may lack.
Result<ServerSettings> loadServerSettings(const QString& file, const QString& dataFolder);

/// What publishing did.
struct Publication {
    std::int64_t version = 0;
    QString backup;                   ///< Where the old file went, when the new one lacks some of it.
    std::optional<KeyPlace> keyPlace; ///< Where new keys went, if there were any.

    bool operator==(const Publication&) const = default;
};

struct PastSettings {
    Settings settings;
    json::value document;
};

/// The current settings. It watches their file and records each change as a version.
/// The gateway owns it, on the gateway's thread.
class SettingsStore : public QObject {
    Q_OBJECT

public:
    static Result<std::unique_ptr<SettingsStore>> open(const QString& file, SettingsOverrides overrides,
                                                       Storage& storage, Clock& clock);

    SettingsVersion current() const { return current_; }
    const QString& file() const { return running_.name; }
    /// The file that the current settings came from.
    const ConfigFile& source() const { return running_; }
    const Secrets& secrets() const { return secrets_.secrets(); }
    const std::vector<std::string>& warnings() const { return warnings_; }
    /// Why the file on disk is not in use, while the last good settings go on running.
    const std::optional<Error>& problem() const { return problem_; }

    /// Adds a provider without saving it, as the demo does.
    void addProvider(ProviderSettings provider);
    /// Takes back addProvider().
    void removeProvider(std::string_view name);

    /// The running settings as they are written, with no edits yet.
    SettingsDraft draft() const { return {running_.document, running_.document}; }
    /// The settings that a document would give, with their keys.
    Result<Settings> preview(const json::value& document) const;

    /// Checks a draft, saves it and puts it to use. A provider's key that the draft newly spells out goes to the
    /// keychain, else to the private file, and the configuration gets a reference to it.
    QFuture<Result<Publication>> publish(const SettingsDraft& draft, OtherChanges others = OtherChanges::Keep);
    /// Publishes one key, as in `change({"models", name, "enabled"}, false)`. Null brings back its default.
    QFuture<Result<Publication>> change(const SettingPath& path, json::value value);

    /// The newest versions first.
    QFuture<std::vector<VersionRecord>> history() const { return history_.newest(200); }
    /// A version as a rollback would bring it back. Zero stands for the current one.
    QFuture<Result<PastSettings>> version(std::int64_t number);
    QFuture<Result<std::vector<SettingChange>>> changesOfRollBack(std::int64_t version);
    /// Publishes an earlier version's settings as a new one. Today's secrets stay.
    QFuture<Result<Publication>> rollBack(std::int64_t version);

signals:
    /// The settings, the warnings or the problem changed.
    void changed();

private:
    SettingsStore(const QString& file, SettingsOverrides overrides, Secrets secrets, Storage& storage, Clock& clock);

    void reload();
    Result<void> adopt(const ConfigFile& file, VersionOrigin origin);
    void refresh();
    Settings withOverrides(Settings settings) const;
    Result<PlannedSave> plan(const SettingsDraft& draft, OtherChanges others) const;
    Result<Publication> save(const PlannedSave& planned, VersionOrigin origin);

    SettingsOverrides overrides_;
    Clock& clock_;
    SecretStore secrets_;
    SettingsHistory history_;
    ConfigFile running_;
    std::int64_t version_ = 0;
    SettingsVersion current_;
    std::vector<std::string> warnings_;
    std::optional<Error> problem_;
    FileWatcher watcher_;
};

} // namespace fusion
