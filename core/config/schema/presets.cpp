#include "core/config/schema/presets.h"

#include "core/config/file/document.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>
#include <QUrl>

namespace fusion {

const std::vector<Preset>& presets() {
    static const std::vector<Preset> all = [] {
        const json::value rows = parseJson(resourceText("config/presets.json")).value();
        std::vector<Preset> read;
        for (const json::value& row : rows.as_array()) {
            read.push_back({.name = std::string(stringAt(row, "name")),
                            .title = std::string(stringAt(row, "title")),
                            .variables = json::value_to<std::vector<std::string>>(member(row, "variables")),
                            .local = boolAt(row, "local").value_or(false),
                            .defaults = member(row, "defaults")});
        }
        return read;
    }();
    return all;
}

const Preset* findPreset(std::string_view name) {
    const auto found = std::ranges::find(presets(), lowered(trimmed(name)), &Preset::name);
    return found == presets().end() ? nullptr : &*found;
}

std::vector<OfferedKey> offeredKeys() {
    std::vector<OfferedKey> offers;
    for (const Preset& preset : presets()) {
        for (const std::string& variable : preset.variables) {
            if (!qEnvironmentVariableIsEmpty(variable.c_str()))
                offers.push_back({preset.name, variable});
        }
    }
    return offers;
}

std::string providerName(const json::value& item) {
    const std::string name(trimmed(scalarText(member(item, "name"))));
    const Preset* preset = findPreset(stringAt(item, "preset"));
    return name.empty() && preset ? preset->name : name;
}

json::object newProvider(const std::string& preset, const json::array& others) {
    const std::string stem = preset.empty() ? "relay" : preset;
    std::string name = stem;
    for (int number = 2; std::ranges::contains(others, name, providerName); ++number)
        name = stem + '-' + std::to_string(number);
    json::object item;
    if (name != preset)
        item["name"] = name;
    if (!preset.empty())
        item["preset"] = preset;
    return item;
}

std::optional<std::string> normalisedBaseUrl(std::string_view typed) {
    static const QRegularExpression lastSlashes("/+$");
    static const QRegularExpression endpoint("/(chat/completions|completions|messages|responses|embeddings|models)$");
    // Any other query may hold a key, which would then show wherever the address does.
    static const QRegularExpression apiVersion(R"(\Aapi-version=[\w.-]+\z)");
    QUrl url(toQString(typed).trimmed(), QUrl::StrictMode);
    if (!url.isValid() || (url.scheme() != "http" && url.scheme() != "https") || url.host().isEmpty() ||
        !url.userInfo().isEmpty() || (url.hasQuery() && !url.query().contains(apiVersion)) || url.hasFragment())
        return std::nullopt;
    QString path = url.path(QUrl::FullyEncoded).remove(lastSlashes);
    // Azure's portal shows a bare host, below which only the dated API needs a query.
    if (url.host().endsWith(".azure.com") && (path.isEmpty() || path == "/openai"))
        path = url.hasQuery() ? "/openai" : "/openai/v1";
    // Providers document their /anthropic address for Anthropic's clients, which add the /v1 themselves.
    if (path.isEmpty() || path.endsWith("/anthropic"))
        path += "/v1";
    url.setPath(path.remove(endpoint), QUrl::StrictMode);
    return url.toEncoded().toStdString();
}

std::string deploymentIn(std::string_view baseUrl) {
    static const QRegularExpression deployment("/openai/deployments/([^/]+)$");
    return deployment.match(QUrl(toQString(baseUrl)).path()).captured(1).toStdString();
}

} // namespace fusion
