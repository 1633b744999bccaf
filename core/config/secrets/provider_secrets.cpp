#include "core/config/secrets/provider_secrets.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QUrl>

#include <ranges>

namespace fusion {
namespace {

/// Each cookie is a secret of its own, with its name and without.
void addCookies(std::string_view header, std::vector<std::string>& secrets) {
    for (const auto range : header | std::views::split(';')) {
        const std::string_view cookie = trimmed(std::string_view(range));
        secrets.emplace_back(cookie);
        secrets.emplace_back(cookie.substr(cookie.find('=') + 1));
    }
}

void addNamedSecrets(const std::map<std::string, std::string>& pairs, std::vector<std::string>& secrets) {
    for (const auto& [name, value] : pairs) {
        constexpr std::array patterns{"*key*", "*auth*", "*token*", "*secret*", "*password*"};
        if (matchesPattern("*cookie*", name)) {
            addCookies(value, secrets);
        } else if (std::ranges::any_of(patterns, [&](const char* pattern) { return matchesPattern(pattern, name); })) {
            // A first word may be a scheme such as "Bearer", and a last word may be quoted alone.
            secrets.emplace_back(trimmed(std::string_view(value).substr(value.find(' ') + 1)));
            secrets.push_back(value.substr(value.rfind(' ') + 1));
        }
    }
}

} // namespace

std::vector<std::string> secretsOf(const ProviderSettings& provider) {
    std::vector<std::string> secrets{provider.apiKey, QUrl(toQString(provider.baseUrl)).password().toStdString(),
                                     QUrl(toQString(provider.proxy)).password().toStdString()};
    addNamedSecrets(provider.headers, secrets);
    return secrets;
}

std::vector<std::string> secretsIn(const Settings& settings) {
    // Anything shorter is a placeholder such as "ollama", and blanking it would damage ordinary text.
    constexpr std::size_t shortestSecret = 8;
    std::vector<std::string> secrets{settings.server.apiKey, settings.server.adminKey};
    for (const ProviderSettings& provider : settings.providers)
        std::ranges::move(secretsOf(provider), std::back_inserter(secrets));
    for (const McpServerSettings& server : settings.mcpServers | std::views::values) {
        secrets.push_back(QUrl(toQString(server.url)).password().toStdString());
        addNamedSecrets(server.env, secrets);
        addNamedSecrets(server.headers, secrets);
    }
    std::erase_if(secrets, [](const std::string& secret) { return secret.size() < shortestSecret; });
    return secrets;
}

} // namespace fusion
