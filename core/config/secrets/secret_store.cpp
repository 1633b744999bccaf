#include "core/config/secrets/secret_store.h"

#include "core/config/file/document.h"
#include "core/config/secrets/keychain.h"
#include "core/config/secrets/provider_secrets.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QPromise>
#include <QRegularExpression>

#include <future>

namespace fusion {
namespace {

constexpr std::chrono::seconds startUpPatience{3};
/// Long enough to type the keychain's password.
constexpr std::chrono::seconds savingPatience{60};

std::set<SavedKey> keychainKeysIn(const json::value& document) {
    std::set<SavedKey> keys;
    for (const SettingPath& path : providerKeyPaths(document)) {
        const std::optional<SavedKey> key = SavedKey::fromReference(scalarText(valueAt(document, path)));
        if (key && key->place == KeyPlace::Keychain)
            keys.insert(*key);
    }
    return keys;
}

Result<std::string> unanswered() {
    return configurationError(Text::tr("the keychain has not answered yet"));
}

/// With the address in it, a rollback never sends one service's key to another. With the folder, two profiles
/// do not share a key. One of several goes by its text too, since its position may become another's.
std::string keyId(const ProviderSettings& provider, const std::string& key, const QString& dataFolder) {
    static const QRegularExpression unsafe(R"([^\w.-])");
    const std::string owner = provider.name + '\n' + provider.baseUrl + '\n' + dataFolder.toStdString() +
                              (provider.spareKeys.empty() ? std::string() : '\n' + key);
    return toQString(provider.name).remove(unsafe).toStdString() + '-' + sha256Of(owner).substr(0, 8);
}

} // namespace

Result<Secrets> secretsFor(const json::value& document, const QString& dataFolder) {
    Result<Secrets> secrets = loadSecrets(dataFolder);
    if (!secrets)
        return secrets;
    const auto deadline = std::chrono::steady_clock::now() + startUpPatience;
    for (const SavedKey& key : keychainKeysIn(document)) {
        const auto answer = std::make_shared<std::promise<Result<std::string>>>();
        std::future<Result<std::string>> answered = answer->get_future();
        readKeychain(key.id).then([answer](const Result<std::string>& read) { answer->set_value(read); });
        secrets->saved[key] =
            answered.wait_until(deadline) == std::future_status::ready ? answered.get() : unanswered();
    }
    return secrets;
}

SecretStore::SecretStore(Secrets secrets, QString dataFolder, Clock& clock)
    : secrets_(std::move(secrets)), dataFolder_(std::move(dataFolder)), clock_(clock) {}

void SecretStore::fetch(const json::value& document) {
    for (const SavedKey& key : keychainKeysIn(document)) {
        if (secrets_.saved.try_emplace(key, unanswered()).first->second || !fetching_.insert(key).second)
            continue;
        readKeychain(key.id).then(this, [this, key](const Result<std::string>& read) {
            fetching_.erase(key);
            if (secrets_.saved[key] || secrets_.saved[key] == read)
                return;
            secrets_.saved[key] = read;
            emit fetched();
        });
    }
}

QFuture<Result<SavedKey>> SecretStore::save(const ProviderSettings& provider, const std::string& key) {
    const auto promise = std::make_shared<QPromise<Result<SavedKey>>>();
    promise->start();
    const std::string id = keyId(provider, key, dataFolder_);
    const auto settle = [this, promise, id, key](KeyPlace place) {
        if (promise->future().isFinished())
            return;
        promise->addResult(keep({place, id}, key));
        promise->finish();
    };
    const auto alarm =
        alarms_.insert(alarms_.end(), clock_.after(savingPatience, [settle] { settle(KeyPlace::PrivateFile); }));
    writeKeychain(id, key).then(this, [this, settle, alarm](const Result<void>& written) {
        alarms_.erase(alarm);
        settle(written ? KeyPlace::Keychain : KeyPlace::PrivateFile);
    });
    return promise->future();
}

Result<SavedKey> SecretStore::keep(const SavedKey& saved, const std::string& key) {
    const bool inFile = saved.place == KeyPlace::PrivateFile;
    if (inFile || secrets_.saved.erase({KeyPlace::PrivateFile, saved.id}) > 0) {
        if (const Result<void> written = savePrivateKey(dataFolder_, saved.id, inFile ? key : ""); !written)
            return std::unexpected(written.error());
    }
    secrets_.saved[saved] = key;
    return saved;
}

} // namespace fusion
