#include "core/config/secrets/provider_secrets.h"

#include "core/config/secrets/secret_patterns.h"
#include "core/config/secrets/secret_shapes.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QUrl>

#include <ranges>

namespace fusion {
namespace {

bool isOrdinaryValue(const std::string& value) {
    return toQString(value).contains(secretPatterns().ordinaryValue);
}

/// Each cookie is a secret of its own, with its name and without.
void addCookies(std::string_view header, std::vector<std::string>& secrets) {
    for (const auto range : header | std::views::split(';')) {
        const std::string_view cookie = trimmed(std::string_view(range));
        secrets.emplace_back(cookie);
        secrets.emplace_back(cookie.substr(cookie.find('=') + 1));
    }
}

void addSecretShapes(std::string_view text, std::vector<std::string>& secrets) {
    for (const SecretSpan& span : findSecretShapes(text))
        secrets.emplace_back(span.in(text));
}

void addNamedSecrets(const std::map<std::string, std::string>& pairs, std::vector<std::string>& secrets) {
    const SecretPatterns& patterns = secretPatterns();
    const auto fits = [](std::string_view text, const QRegularExpression& pattern) {
        return toQString(text).contains(pattern);
    };
    for (const auto& [name, value] : pairs) {
        if (matchesPattern("*cookie*", name)) {
            addCookies(value, secrets);
            continue;
        }
        // A first word may be a scheme such as "Bearer", and a last word may be quoted alone.
        const std::string_view credential = trimmed(std::string_view(value).substr(value.find(' ') + 1));
        const std::string lastWord = value.substr(value.rfind(' ') + 1);
        if (fits(name, patterns.secretName))
            secrets.emplace_back(credential);
        if ((fits(name, patterns.secretName) || fits(name, patterns.relatedName)) &&
            fits(lastWord, patterns.randomValue))
            secrets.push_back(lastWord);
    }
}

} // namespace

std::vector<SettingPath> providerKeyPaths(const json::value& document) {
    std::vector<SettingPath> paths;
    for (std::size_t at = 0; at < arrayAt(document, "providers").size(); ++at) {
        const SettingPath path{"providers", std::to_string(at), "api_key"};
        const json::array* list = valueAt(document, path).if_array();
        if (!list)
            paths.push_back(path);
        for (std::size_t item = 0; list && item < list->size(); ++item)
            paths.push_back(pathOf(std::to_string(item), path));
    }
    return paths;
}

std::vector<std::string> secretsOf(const ProviderSettings& provider) {
    std::vector<std::string> secrets{provider.apiKey, QUrl(toQString(provider.baseUrl)).password().toStdString(),
                                     QUrl(toQString(provider.proxy)).password().toStdString()};
    secrets.insert(secrets.end(), provider.spareKeys.begin(), provider.spareKeys.end());
    addNamedSecrets(provider.headers, secrets);
    if (!provider.extraBody.empty())
        addSecretShapes(writeJson(provider.extraBody), secrets);
    std::erase_if(secrets, isOrdinaryValue);
    return secrets;
}

std::vector<std::string> secretsIn(const Settings& settings) {
    // Anything shorter is a placeholder such as "ollama", and masking it would damage ordinary text.
    constexpr std::size_t shortestSecret = 8;
    std::vector<std::string> secrets{settings.server.apiKey, settings.server.adminKey,
                                     QUrl(toQString(settings.budget.store)).password().toStdString()};
    for (const ClientKeySettings& client : settings.server.keys | std::views::values)
        secrets.push_back(client.key);
    for (const ProviderSettings& provider : settings.providers)
        std::ranges::move(secretsOf(provider), std::back_inserter(secrets));
    for (const McpServerSettings& server : settings.mcpServers | std::views::values) {
        secrets.push_back(QUrl(toQString(server.url)).password().toStdString());
        addSecretShapes(server.url + ' ' + joined(server.args, " "), secrets);
        addNamedSecrets(server.env, secrets);
        addNamedSecrets(server.headers, secrets);
    }
    std::erase_if(secrets,
                  [](const std::string& secret) { return secret.size() < shortestSecret || isOrdinaryValue(secret); });
    return secrets;
}

} // namespace fusion
