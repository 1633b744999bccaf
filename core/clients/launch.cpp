#include "core/clients/launch.h"

#include "core/clients/connect_report.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QUrl>

#include <algorithm>

namespace fusion {
namespace {

json::value settingsOf(const std::vector<WantedKey>& keys) {
    json::value settings = json::object();
    for (const WantedKey& key : keys) {
        json::value* place = &settings;
        for (const std::string& name : key.path)
            place = &(place->is_object() ? place->get_object() : place->emplace_object())[name];
        *place = key.value;
    }
    return settings;
}

} // namespace

Result<Launch> planLaunch(const ClientSetup& setup, const Connection& connection, Approver approver,
                          const QProcessEnvironment& environment, const QString& folder, const QStringList& arguments) {
    const auto named = [&](std::string_view fact) { return toQString(stringAt(setup.fact("run"), fact)); };
    const QString variable = named("settings_variable");
    const auto inVariable = jsonFormat().read(environment.value(variable).toStdString());
    if (!inVariable)
        return std::unexpected(invalidRequest(Text::tr("%1 does not parse (%2).").arg(variable, inVariable.error())));
    const json::value before = laidOver(setup.settingsBelow(Scope::Run, environment, folder), *inVariable);
    const std::vector<WantedKey> keys = setup.rules().wanted(
        {.connection = connection, .scope = Scope::Run, .approver = approver, .effective = before});
    const json::value ours = settingsOf(keys);

    Launch launch;
    if (const QString option = named("settings_option"); !option.isEmpty()) {
        if (std::ranges::any_of(arguments, [&](const QString& word) { return word.section('=', 0, 0) == option; })) {
            return std::unexpected(invalidRequest(
                Text::tr(
                    "%1 takes only one %2, and the gateway needs it. Put those settings into a file that %1 reads.")
                    .arg(setup.title(), option)));
        }
        launch.arguments << option << toQString(writeJson(ours));
    }
    if (const QString option = named("key_option"); !option.isEmpty()) {
        for (const WantedKey& key : keys)
            launch.arguments << option << toQString(joined(key.path, ".") + '=' + writeJson(key.value));
    }
    launch.arguments << arguments;
    if (!variable.isEmpty())
        launch.variables[variable] = toQString(writeJson(laidOver(*inVariable, ours)));
    if (const QString name = named("key_variable"); !name.isEmpty())
        launch.variables[name] = toQString(filledIn("{key}", connection));
    if (proxyWarning(environment, connection.url)) {
        const QString exempt = environment.value("no_proxy", environment.value("NO_PROXY"));
        const QString host = QUrl(toQString(connection.url)).host();
        launch.variables["no_proxy"] = launch.variables["NO_PROXY"] = exempt.isEmpty() ? host : exempt + ',' + host;
    }

    if (auto note = threadsNote(setup, before, ours))
        launch.notes.push_back(std::move(*note));
    // What the environment gave is mended above, so only the files' own variables can still send calls to a proxy.
    launch.warnings =
        warningsAbout(setup, setup.settingsBelow(Scope::Project, environment, folder), {}, connection.url);
    return launch;
}

} // namespace fusion
