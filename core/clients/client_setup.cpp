#include "core/clients/client_setup.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QDir>

#include <ranges>

namespace fusion {

ClientSetup::ClientSetup(CodingClient client)
    : data_(parseJson(resourceText(std::format("clients/{}.json", nameOf(client)))).value()) {}

std::string ClientSetup::title() const {
    return std::string(stringAt(data_, "title"));
}

std::string ClientSetup::program() const {
    return std::string(stringAt(data_, "program"));
}

const SettingsFormat& ClientSetup::format() const {
    return stringAt(data_, "format") == "toml" ? tomlFormat() : jsonFormat();
}

bool ClientSetup::canRead(std::string_view text) const {
    return stringAt(data_, "format") != "json" || parseJson(text.substr(contentStart(text)));
}

QString ClientSetup::folder(const QProcessEnvironment& environment) const {
    for (const json::value& place : arrayAt(data_, "folders")) {
        const QString base = environment.value(toQString(stringAt(place, "variable")));
        if (!base.isEmpty())
            return QDir::cleanPath(QDir(base).absoluteFilePath(toQString(stringAt(place, "below"))));
    }
    return {};
}

QString ClientSetup::file(const QProcessEnvironment& environment) const {
    QString path;
    for (const json::value& name : arrayAt(data_, "files")) {
        path = folder(environment) + '/' + toQString(name.as_string());
        if (QFile::exists(path))
            break;
    }
    return path;
}

std::vector<WantedKey> ClientSetup::keys(const Connection& connection) const {
    std::vector<WantedKey> keys;
    for (const json::value& row : arrayAt(data_, "keys")) {
        const std::string text = filledIn(std::string(stringAt(row, "value")), connection);
        keys.push_back({.path = pathOf(stringAt(row, "key")),
                        .value = boolAt(row, "number") == true ? json::value(std::stoll(text)) : json::value(text),
                        .secret = stringAt(row, "value") == "{key}",
                        .onlyIfMissing = boolAt(row, "only_if_missing") == true});
    }
    return keys;
}

std::vector<SettingPath> ClientSetup::rivalsIn(const json::value& settings) const {
    std::vector<SettingPath> rivals;
    for (const json::value& name : arrayAt(data_, "rivals")) {
        SettingPath path = pathOf(name.as_string());
        const json::value* value = entryAt(settings, path);
        if (value && !writeJson(*value).contains("fusion") && *value != "" && *value != "0")
            rivals.push_back(std::move(path));
    }
    return rivals;
}

} // namespace fusion
