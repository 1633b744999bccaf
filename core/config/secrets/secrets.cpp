#include "core/config/secrets/secrets.h"

#include "core/config/schema/setting_description.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QFile>
#include <QLockFile>

namespace fusion {
namespace {

constexpr int secretsFormat = 1;

Result<json::value> parseSecrets(const QString& path) {
    const Result<std::string> bytes = readFile(path);
    if (!bytes)
        return std::unexpected(bytes.error());
    json::value content = parseJson(*bytes).value_or(nullptr);
    if (integerAt(content, "format") > secretsFormat)
        return configurationError(Text::tr("%1 is from a newer Fusion Gateway. Update the program.").arg(path));
    if (stringAt(content, "client_key").empty() || stringAt(content, "admin_key").empty()) {
        return configurationError(
            Text::tr("%1 is damaged. Restore it, or move it away to get new client and admin keys.").arg(path));
    }
    return content;
}

/// Under a lock, since a command and the gateway may both be the first to need the keys.
Result<json::value> updateSecrets(const QString& dataFolder, const std::map<SettingPath, json::value>& values) {
    if (const Result<void> made = makePrivateFolder(dataFolder); !made)
        return std::unexpected(made.error());
    const QString path = secretsFile(dataFolder);
    QLockFile lock(path + ".lock");
    lock.lock(); // Where no lock can be made no file can either, and the write says why.
    Result<json::value> content = QFile::exists(path)
                                      ? parseSecrets(path)
                                      : json::value(json::object{{"format", secretsFormat},
                                                                 {"client_key", "fg-" + randomHex(48)},
                                                                 {"admin_key", "fg-admin-" + randomHex(48)}});
    if (!content)
        return content;
    for (const auto& [key, value] : values)
        setValue(*content, key, value);
    return writePrivateFile(path, writeIndentedJson(*content)).transform([&] { return *content; });
}

} // namespace

std::optional<SavedKey> SavedKey::fromReference(std::string_view text) {
    text = trimmed(text);
    const std::size_t colon = text.find(':');
    if (!isReference(text) || colon == std::string_view::npos)
        return std::nullopt;
    return fromName<KeyPlace>(text.substr(2, colon - 2)).transform([&](KeyPlace found) {
        return SavedKey{found, std::string(text.substr(colon + 1, text.size() - colon - 2))};
    });
}

std::string SavedKey::reference() const {
    return "${" + std::string(nameOf(place)) + ':' + id + '}';
}

QString secretsFile(const QString& dataFolder) {
    return dataFolder + "/secrets.json";
}

Result<Secrets> loadSecrets(const QString& dataFolder) {
    const QString path = secretsFile(dataFolder);
    const Result<json::value> content = QFile::exists(path) ? parseSecrets(path) : updateSecrets(dataFolder, {});
    if (!content)
        return std::unexpected(content.error());
    Secrets secrets{.clientKey = std::string(stringAt(*content, "client_key")),
                    .adminKey = std::string(stringAt(*content, "admin_key"))};
    if (const json::object* keys = member(*content, "provider_keys").if_object()) {
        for (const auto& [id, key] : *keys)
            secrets.saved[{KeyPlace::PrivateFile, std::string(id)}] = scalarText(key);
    }
    return secrets;
}

Result<void> restoreSecrets(const QString& dataFolder, const Secrets& secrets) {
    std::map<SettingPath, json::value> values;
    values[{"client_key"}] = secrets.clientKey;
    values[{"admin_key"}] = secrets.adminKey;
    for (const auto& [saved, key] : secrets.saved) {
        if (saved.place == KeyPlace::PrivateFile && key)
            values[{"provider_keys", saved.id}] = *key;
    }
    return updateSecrets(dataFolder, values).transform([](const json::value&) {});
}

Result<void> savePrivateKey(const QString& dataFolder, const std::string& id, const std::string& key) {
    std::map<SettingPath, json::value> values;
    values[{"provider_keys", id}] = key.empty() ? json::value() : json::value(key);
    return updateSecrets(dataFolder, values).transform([](const json::value&) {});
}

} // namespace fusion
