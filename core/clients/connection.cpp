#include "core/clients/connection.h"

#include "core/fusion/routing/model_names.h"
#include "core/fusion/seating/assigner.h"
#include "core/text/json.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>
#include <QUrl>

namespace fusion {

bool Connection::serves(std::string_view model) const {
    return std::ranges::any_of(servedNames, [&](const std::string& name) { return matchesPattern(name, model); });
}

Connection Connection::masked() const {
    Connection shown = *this;
    shown.key = key.empty() ? key : maskedSecret(key);
    return shown;
}

std::optional<ModelInfo> likelyActingModel(const std::vector<ModelInfo>& models, const Settings& settings) {
    const Assigner assigner(models, settings, {.tools = true});
    const auto assignment = assigner.assign(std::array{roleSeat(role::judge, settings)});
    return assignment ? assigner.find(assignment->front().model) : std::nullopt;
}

std::vector<std::string> servedNames(const std::vector<ModelInfo>& models, const Settings& settings) {
    std::vector<std::string> names;
    for (const std::string& name : virtualModels(settings))
        names.insert(names.end(), {name, std::string(pickerPrefix) + name});
    std::ranges::transform(settings.aliases, std::back_inserter(names), &Alias::pattern);
    for (const ModelInfo& model : models) {
        if (model.chat && model.enabled)
            names.insert(names.end(), {model.name, model.id});
    }
    return names;
}

Connection connectionTo(const QString& url, const GatewayPaths& paths, const Settings& settings,
                        const std::vector<ModelInfo>& models) {
    const ModelInfo acting = likelyActingModel(models, settings).value_or(ModelInfo{});
    return {.url = url.toStdString(),
            .key = settings.server.apiKey,
            .contextWindow = acting.contextWindow,
            .maxOutput = acting.maxOutput,
            .virtualModels = virtualModels(settings),
            .servedNames = servedNames(models, settings),
            .paths = paths};
}

std::string filledIn(std::string text, const Connection& connection) {
    const std::int64_t context = connection.contextWindow.value_or(128'000);
    // Clients keep this much of the context free for the reply.
    const std::int64_t output = std::min({connection.maxOutput.value_or(32'000), std::int64_t(32'000), context / 4});
    text = replaced(std::move(text), "{context}", std::to_string(context));
    text = replaced(std::move(text), "{output}", std::to_string(output));
    text = replaced(std::move(text), "{url}", connection.url);
    // Clients refuse to start without some key.
    return replaced(std::move(text), "{key}", connection.key.empty() ? "none" : connection.key);
}

std::string maskedSecret(std::string_view secret) {
    return "••••••••" + std::string(secret.size() >= 20 ? lastBytes(secret, 4) : "");
}

std::optional<std::string> proxyWarning(const QProcessEnvironment& environment, const std::string& url) {
    const QUrl address(toQString(url));
    const QStringList exempt =
        environment.value("no_proxy", environment.value("NO_PROXY")).split(QRegularExpression("[,\\s]+"));
    if (exempt.contains("*") || exempt.contains(address.host()) || exempt.contains(address.authority()))
        return std::nullopt;
    for (const char* variable : {"http_proxy", "all_proxy", "https_proxy"}) {
        for (const QString& name : environment.keys()) {
            if (name.toLower() == variable && !environment.value(name).isEmpty())
                return Text::tr("%1 is set, so a client may send its calls for the gateway to that proxy. "
                                "Add %2 to both NO_PROXY and no_proxy where you start the client.")
                    .arg(name, address.host());
        }
    }
    return std::nullopt;
}

std::vector<Snippet> snippets() {
    std::vector<Snippet> all;
    const json::value rows = parseJson(resourceText("clients/snippets.json")).value();
    for (const json::value& row : rows.as_array())
        all.push_back({std::string(stringAt(row, "title")),
                       joined(json::value_to<std::vector<std::string>>(row.at("lines")), "\n")});
    return all;
}

} // namespace fusion
