#pragma once

#include "core/config/settings.h"
#include "core/text/json.h"

#include <QByteArray>

namespace fusion {

class KnownSecrets;
struct SecretSpan;

/// Secrets by their placeholders.
using FoundSecrets = std::map<std::string, std::string, std::less<>>;

/// A placeholder is this and twelve hexadecimal digits. As one word it needs no escaping in any format.
constexpr std::string_view placeholderStart = "REDACTED_";
constexpr std::size_t placeholderSize = placeholderStart.size() + 12;

/// Replaces secrets with placeholders: the gateway's own keys always, and under `privacy.mask_secrets` whatever has the
/// shape of a secret. A secret's placeholder is a keyed hash of it, so it is the same in each text and tells nothing.
/// An immutable value that is cheap to copy, for any thread.
class Redactor {
public:
    /// Masks nothing.
    Redactor() = default;
    explicit Redactor(const Settings& settings);
    /// The same, but built only once for each version.
    static Redactor of(const SettingsVersion& settings);

    /// A secret that its context gives away is masked wherever else the text has it. JSON text stays valid, and a
    /// masked text stays as it is. `found` gains what was masked.
    std::string mask(std::string text, FoundSecrets* found = nullptr) const;
    std::string mask(const char* text) const { return mask(std::string(text)); }
    json::value mask(json::value value) const;

    /// In place. What one of the texts gives away is masked in all.
    void maskTogether(const std::vector<std::string*>& texts) const;

    bool holdsSecret(std::string_view text) const;
    /// What mask() would replace, as the text spells it.
    FoundSecrets secretsIn(std::string_view text) const;

    /// One that also masks these secrets where nothing gives them away, as in the answer to the text that held them.
    Redactor knowing(const FoundSecrets& secrets) const;
    Redactor knowing(const ProviderSettings& provider) const;
    /// One that leaves other people's secrets, for a text that goes to the acting model.
    Redactor ownKeysOnly() const;

private:
    std::vector<SecretSpan> find(std::string_view text) const;
    std::string placeholderOf(std::string_view secret) const;

    bool findsShapes_ = false;
    QByteArray hashKey_;
    std::shared_ptr<const KnownSecrets> own_;
    std::vector<std::shared_ptr<const KnownSecrets>> learned_;
};

/// Turns the placeholders of these secrets back into them, and leaves any other.
std::string withSecretsRestored(std::string text, const FoundSecrets& secrets);

/// For restoring inside JSON's strings.
FoundSecrets escapedForJson(FoundSecrets secrets);

std::vector<std::string_view> placeholdersIn(std::string_view text);

} // namespace fusion
