#include "core/config/own_key.h"

#include "core/chat/document_text.h"
#include "core/config/file/yaml_reader.h"
#include "core/config/loading.h"
#include "core/config/secrets/secret_store.h"
#include "core/config/settings_store.h"
#include "core/storage/private_files.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

/// What the text has for server.NAME, which is null if it does not set that.
std::optional<json::value> writtenKey(const QString& text, const QString& name) {
    const auto readFrom = [&](const QString& yaml) -> std::optional<json::value> {
        const Result<ConfigFile> read = readConfigFile(yaml.toStdString(), {});
        const json::value server = read ? member(read->document, "server") : json::value();
        if (!read || !checkFormat(*read) || !(server.is_object() || server.is_null()))
            return std::nullopt;
        return member(server, name.toStdString());
    };
    if (readConfigFile(text.toStdString(), {}))
        return readFrom(text);

    static const QRegularExpression comment(R"((?m)^[ \t]*#.*)");
    static const QRegularExpression mention(R"((?m)(?:^|[{,])\s*["']?server["']?\s*(?:[:：]|$))");
    static const QRegularExpression section(R"((?m)^["']?server["']?[ \t]*:.*(?:\n(?!["']?\w+["']?[ \t]*:).*)*)");
    const QString lines = QString(text).remove(comment);
    const QRegularExpressionMatch server = section.match(lines);
    const qsizetype mentions = lines.count(mention);
    if (mentions == 0)
        return json::value();
    // A key that has lost its indentation ends the section, and may well be the one that was meant.
    if (!server.hasMatch() || lines.sliced(server.capturedEnd()).trimmed().startsWith(name) ||
        section.match(lines, server.capturedEnd()).hasMatch())
        return std::nullopt;
    if (!server.captured().contains(name))
        return json::value();
    if (std::optional<json::value> key = readFrom(server.captured()))
        return key;
    const QRegularExpressionMatch line = QRegularExpression("(?m)^[ \\t]+(" + name + ": .*)").match(server.captured());
    return line.hasMatch() && server.captured().count(name) == 1 ? readFrom("server:\n  " + line.captured(1))
                                                                 : std::nullopt;
}

std::optional<ServerSettings> salvagedServer(OwnKey which, const QString& configFile, const QString& dataFolder) {
    const std::string name = which == OwnKey::Admin ? "admin_key" : "api_key";
    const Result<std::string> bytes = readFile(configFile);
    const std::optional<std::string> text = bytes ? decodedText(QByteArray::fromStdString(*bytes)) : std::nullopt;
    const std::optional<json::value> written = text ? writtenKey(toQString(*text), toQString(name)) : std::nullopt;
    if (!written)
        return std::nullopt;
    ConfigFile reduced;
    setValue(reduced.document, {"server", name}, *written);
    const Result<LoadedSettings> loaded =
        secretsFor(reduced.document, dataFolder).and_then([&](const Secrets& secrets) {
            return resolveSettings(reduced, secrets);
        });
    return loaded ? std::optional(loaded->settings.server) : std::nullopt;
}

} // namespace

Result<std::string> loadOwnKey(OwnKey which, const QString& configFile, const QString& dataFolder) {
    const Result<ServerSettings> loaded = loadServerSettings(configFile, dataFolder);
    const std::optional<ServerSettings> server = loaded ? *loaded : salvagedServer(which, configFile, dataFolder);
    if (!server)
        return std::unexpected(loaded.error());
    return which == OwnKey::Admin ? server->adminKey : server->apiKey;
}

} // namespace fusion
