#pragma once

#include "core/chat/error.h"

#include <QString>

#include <map>

namespace fusion {

/// Where the window put a provider's key. The configuration holds only `${keychain:ID}` or `${private:ID}`.
enum class KeyPlace { Keychain, PrivateFile };
constexpr auto enumNames(KeyPlace) {
    return std::to_array<std::string_view>({"keychain", "private"});
}

struct SavedKey {
    KeyPlace place = KeyPlace::Keychain;
    std::string id;

    static std::optional<SavedKey> fromReference(std::string_view text);
    std::string reference() const;

    auto operator<=>(const SavedKey&) const = default;
};

/// The keys that the configuration does not spell out.
struct Secrets {
    std::string clientKey;
    std::string adminKey;
    std::map<SavedKey, Result<std::string>> saved; ///< Each key, or why it could not be read.
};

QString secretsFile(const QString& dataFolder);

/// Reads the data folder's private file. The first use creates it, with new client and admin keys.
Result<Secrets> loadSecrets(const QString& dataFolder);

/// Puts the keys of a running gateway back into the private file, beside any others that it has by now.
Result<void> restoreSecrets(const QString& dataFolder, const Secrets& secrets);

/// An empty key removes the entry.
Result<void> savePrivateKey(const QString& dataFolder, const std::string& id, const std::string& key);

} // namespace fusion
