#include "core/clients/client_setup.h"

#include "core/platform/conventions.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QDir>

namespace fusion {
namespace {

/// The first that exists, or else the last.
QString fileAmong(const json::value& names, const QString& folder) {
    QString path;
    for (const json::value& name : names.as_array()) {
        path = folder + '/' + toQString(name.as_string());
        if (QFile::exists(path))
            break;
    }
    return path;
}

} // namespace

ClientSetup::ClientSetup(CodingClient client, Way way)
    : client_(client), way_(way),
      data_(parseJson(resourceText(std::format("clients/{}.json", nameOf(client)))).value()) {}

bool ClientSetup::exists() const {
    return member(data_, nameOf(way_)).is_object();
}

const json::value& ClientSetup::fact(std::string_view name) const {
    const json::value& own = member(member(data_, nameOf(way_)), name);
    return own.is_null() ? member(data_, name) : own;
}

std::string ClientSetup::title() const {
    return scalarText(fact("title"));
}

std::string ClientSetup::program() const {
    return scalarText(fact("program"));
}

const SettingsFormat& ClientSetup::format() const {
    return fact("format") == "toml" ? tomlFormat() : jsonFormat();
}

bool ClientSetup::canRead(std::string_view text) const {
    return fact("format") != "json" || parseJson(text.substr(contentStart(text)));
}

KeyRules ClientSetup::rules() const {
    return {arrayAt(member(data_, nameOf(way_)), "keys"), arrayAt(data_, "own_model_names")};
}

QString ClientSetup::folder(const QProcessEnvironment& environment) const {
    for (const json::value& place : fact("folders").as_array()) {
        const QString variable = toQString(stringAt(place, "variable"));
        const QString base = environment.value(variable == "HOME" ? homeVariable : variable);
        if (!base.isEmpty())
            return QDir::cleanPath(QDir(base).absoluteFilePath(toQString(stringAt(place, "below"))));
    }
    return {};
}

QString ClientSetup::file(const QProcessEnvironment& environment) const {
    return fileAmong(fact("files"), folder(environment));
}

QString ClientSetup::projectFile(const QString& project) const {
    return fileAmong(fact("project_files"), project);
}

json::value ClientSetup::settingsBelow(Scope scope, const QProcessEnvironment& environment,
                                       const QString& project) const {
    json::value settings = json::object();
    if (scope == Scope::User)
        return settings;
    QStringList files{file(environment)};
    for (const json::value& name : arrayAt(data_, "shared_files"))
        files << project + '/' + toQString(name.as_string());
    if (scope == Scope::Run) {
        files << fileAmong(member(data_, "project_files"), project);
        // Only here do we know the variables that the client will start with.
        if (const std::string table = scalarText(fact("variables_table")); !table.empty()) {
            for (const QString& name : environment.keys())
                setValue(settings, {table, name.toStdString()}, json::value(environment.value(name).toStdString()));
        }
    }
    for (const QString& path : std::as_const(files))
        settings = laidOver(std::move(settings), format().read(readFile(path).value_or("")).value_or(json::object()));
    return settings;
}

std::vector<SettingPath> ClientSetup::rivalsIn(const json::value& settings) const {
    std::vector<SettingPath> rivals;
    for (const json::value& name : arrayAt(member(data_, nameOf(way_)), "rivals")) {
        SettingPath path = pathOf(name.as_string());
        const json::value* value = entryAt(settings, path);
        if (value && !writeJson(*value).contains("fusion") && *value != "")
            rivals.push_back(std::move(path));
    }
    return rivals;
}

} // namespace fusion
