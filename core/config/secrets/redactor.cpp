#include "core/config/secrets/redactor.h"

#include "core/config/secrets/known_secrets.h"
#include "core/config/secrets/provider_secrets.h"
#include "core/config/secrets/secret_shapes.h"

#include <QMessageAuthenticationCode>

#include <mutex>
#include <ranges>

namespace fusion {
namespace {

bool isPlaceholder(std::string_view text) {
    return text.size() == placeholderSize && text.starts_with(placeholderStart) &&
           text.find_first_not_of("0123456789abcdef", placeholderStart.size()) == std::string_view::npos;
}

/// The same however often JSON has escaped the secret.
std::string withoutEscaping(std::string_view secret) {
    std::string plain;
    for (const char byte : secret) {
        if (plain.ends_with('\\') && (byte == '\\' || byte == '"' || byte == '/'))
            plain.pop_back();
        plain += byte;
    }
    return plain;
}

std::vector<SecretSpan> mergedSpans(std::vector<SecretSpan> spans) {
    std::ranges::sort(spans);
    std::vector<SecretSpan> merged;
    for (const SecretSpan& span : spans) {
        if (!merged.empty() && span.begin < merged.back().end)
            merged.back().end = std::max(merged.back().end, span.end);
        else
            merged.push_back(span);
    }
    return merged;
}

} // namespace

Redactor::Redactor(const Settings& settings)
    : findsShapes_(settings.privacy.maskSecrets), hashKey_(QByteArray::fromStdString(settings.server.adminKey)),
      own_(std::make_shared<const KnownSecrets>(fusion::secretsIn(settings))) {}

Redactor Redactor::of(const SettingsVersion& settings) {
    static std::mutex mutex;
    static std::map<std::weak_ptr<const Settings>, Redactor, std::owner_less<>> built;
    const std::scoped_lock lock(mutex);
    if (const auto found = built.find(settings); found != built.end())
        return found->second;
    std::erase_if(built, [](const auto& entry) { return entry.first.expired(); });
    return built.emplace(settings, Redactor(*settings)).first->second;
}

std::string Redactor::mask(std::string text, FoundSecrets* found) const {
    const std::vector<SecretSpan> spans = find(text);
    if (spans.empty())
        return text;
    std::map<std::string_view, std::string> placeholders;
    std::string masked;
    masked.reserve(text.size() + spans.size() * placeholderSize);
    std::size_t copied = 0;
    for (const SecretSpan& span : spans) {
        const auto [entry, isNew] = placeholders.try_emplace(span.in(text));
        if (isNew)
            entry->second = placeholderOf(entry->first);
        if (isNew && found)
            found->emplace(entry->second, entry->first);
        masked.append(text, copied, span.begin - copied).append(entry->second);
        copied = span.end;
    }
    masked.append(text, copied);
    return masked;
}

json::value Redactor::mask(json::value value) const {
    // As text, a member's name is the context of its value.
    FoundSecrets found;
    const std::string masked = mask(writeJson(value), &found);
    return found.empty() ? std::move(value) : parseJson(masked).value_or(json::value(masked));
}

void Redactor::maskTogether(const std::vector<std::string*>& texts) const {
    FoundSecrets found;
    for (std::string* text : texts)
        *text = mask(std::move(*text), &found);
    if (found.empty())
        return;
    const Redactor repeats = ownKeysOnly().knowing(found);
    for (std::string* text : texts)
        *text = repeats.mask(std::move(*text));
}

bool Redactor::holdsSecret(std::string_view text) const {
    return !find(text).empty();
}

FoundSecrets Redactor::secretsIn(std::string_view text) const {
    FoundSecrets found;
    for (const SecretSpan& span : find(text))
        found.emplace(placeholderOf(span.in(text)), span.in(text));
    return found;
}

Redactor Redactor::knowing(const FoundSecrets& secrets) const {
    Redactor wiser = *this;
    if (!secrets.empty()) {
        const auto texts = secrets | std::views::values;
        wiser.learned_.push_back(std::make_shared<const KnownSecrets>(std::vector(texts.begin(), texts.end())));
    }
    return wiser;
}

Redactor Redactor::knowing(const ProviderSettings& provider) const {
    Redactor wiser = *this;
    wiser.learned_.push_back(std::make_shared<const KnownSecrets>(secretsOf(provider)));
    return wiser;
}

Redactor Redactor::ownKeysOnly() const {
    Redactor narrower = *this;
    narrower.findsShapes_ = false;
    narrower.learned_.clear();
    return narrower;
}

std::vector<SecretSpan> Redactor::find(std::string_view text) const {
    std::vector<SecretSpan> spans = findsShapes_ ? findSecretShapes(text) : std::vector<SecretSpan>();
    std::erase_if(spans, [text](const SecretSpan& span) { return isPlaceholder(span.in(text)); });
    if (!spans.empty()) {
        std::vector<std::string> shaped;
        shaped.reserve(spans.size());
        for (const SecretSpan& span : spans)
            shaped.emplace_back(span.in(text));
        KnownSecrets(shaped).find(text, spans);
    }
    if (own_)
        own_->find(text, spans);
    for (const auto& secrets : learned_)
        secrets->find(text, spans);
    return mergedSpans(std::move(spans));
}

std::string Redactor::placeholderOf(std::string_view secret) const {
    const QByteArray hash =
        QMessageAuthenticationCode::hash(QByteArrayView(withoutEscaping(secret)), hashKey_, QCryptographicHash::Sha256);
    return (std::string(placeholderStart) + hash.toHex().toStdString()).substr(0, placeholderSize);
}

std::string withSecretsRestored(std::string text, const FoundSecrets& secrets) {
    std::string restored;
    std::size_t copied = 0;
    for (std::size_t at = text.find(placeholderStart); at != std::string::npos;
         at = text.find(placeholderStart, at + placeholderStart.size())) {
        if (const auto found = secrets.find(std::string_view(text).substr(at, placeholderSize));
            found != secrets.end()) {
            restored.append(text, copied, at - copied).append(found->second);
            copied = at + placeholderSize;
        }
    }
    if (copied == 0)
        return text;
    restored.append(text, copied);
    return restored;
}

FoundSecrets escapedForJson(FoundSecrets secrets) {
    for (std::string& secret : secrets | std::views::values)
        secret = escapedForJson(secret);
    return secrets;
}

std::vector<std::string_view> placeholdersIn(std::string_view text) {
    std::vector<std::string_view> found;
    for (std::size_t at = 0; (at = text.find(placeholderStart, at)) != std::string_view::npos; ++at) {
        if (isPlaceholder(text.substr(at, placeholderSize)))
            found.push_back(text.substr(at, placeholderSize));
    }
    return found;
}

} // namespace fusion
