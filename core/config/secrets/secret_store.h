#pragma once

#include "core/config/secrets/secrets.h"
#include "core/config/settings.h"
#include "core/text/json.h"

#include <QFuture>
#include <QObject>

#include <list>
#include <set>

namespace fusion {

/// The private file's secrets, and those in the keychain that a document refers to. It blocks for a few
/// seconds at most, so it is for start-up; a key that has not come by then is marked as unread.
Result<Secrets> secretsFor(const json::value& document, const QString& dataFolder);

/// Keeps providers' keys in the keychain, else in the private file. SettingsStore owns it.
class SecretStore : public QObject {
    Q_OBJECT

public:
    SecretStore(Secrets secrets, QString dataFolder, Clock& clock);

    const Secrets& secrets() const { return secrets_; }

    /// Asks the keychain for the keys that the document refers to and that are not here yet.
    void fetch(const json::value& document);

    /// A later key for the same name and address takes the place of the earlier one, unless it is one of several.
    QFuture<Result<SavedKey>> save(const ProviderSettings& provider, const std::string& key);

signals:
    void fetched();

private:
    Result<SavedKey> keep(const SavedKey& saved, const std::string& key);

    Secrets secrets_;
    QString dataFolder_;
    Clock& clock_;
    std::set<SavedKey> fetching_;
    std::list<Alarm> alarms_;
};

} // namespace fusion
