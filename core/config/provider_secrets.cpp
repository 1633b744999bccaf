#include "core/config/provider_secrets.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QUrl>

#include <ranges>

namespace fusion {
namespace {

void addNamedSecrets(const std::map<std::string, std::string>& pairs, std::vector<std::string>& secrets) {
    for (const auto& [name, value] : pairs) {
        constexpr std::array patterns{"*key*", "*auth*", "*token*", "*secret*", "*cookie*", "*password*"};
        if (std::ranges::none_of(patterns, [&](const char* pattern) { return matchesPattern(pattern, name); }))
            continue;
        // Each cookie is a secret of its own, and so is what follows a scheme such as "Bearer".
        for (const auto range : value | std::views::split(';')) {
            const std::string_view item = trimmed(std::string_view(range));
            const std::string_view credential = trimmed(item.substr(item.find(' ') + 1));
            secrets.emplace_back(credential);
            if (credential.contains(' '))
                secrets.emplace_back(credential.substr(credential.rfind(' ') + 1));
            else if (const std::size_t equals = credential.find('=');
                     matchesPattern("*cookie*", name) && equals != std::string_view::npos)
                secrets.emplace_back(credential.substr(equals + 1));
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
