#pragma once

#include "core/clients/key_rules.h"

namespace fusion {

enum class CodingClient { ClaudeCode, Codex, Opencode };
constexpr auto enumNames(CodingClient) {
    return std::to_array<std::string_view>({"claude-code", "codex", "opencode"});
}
constexpr std::array codingClients{CodingClient::ClaudeCode, CodingClient::Codex, CodingClient::Opencode};

/// What the gateway becomes for a client. Each is set up and undone apart from the others.
enum class Way { Model, Tool, StatusLine };
constexpr auto enumNames(Way) {
    return std::to_array<std::string_view>({"model", "tool", "status-line"});
}

/// How one client is set up in one way, from resources/clients/NAME.json.
class ClientSetup {
public:
    explicit ClientSetup(CodingClient client, Way way = Way::Model);

    CodingClient client() const { return client_; }
    Way way() const { return way_; }
    /// Whether the client has this way at all.
    bool exists() const;
    /// An entry of the data file: the way's own, or else the client's.
    const json::value& fact(std::string_view name) const;

    std::string title() const;
    /// The command that starts the client.
    std::string program() const;
    const SettingsFormat& format() const;
    /// False for JSON with comments or trailing commas, if the client takes neither.
    bool canRead(std::string_view text) const;
    KeyRules rules() const;

    /// Where the client keeps the user's settings. Empty if the environment has no home folder.
    QString folder(const QProcessEnvironment& environment) const;
    /// The file there that the client reads last, or the one to create.
    QString file(const QProcessEnvironment& environment) const;
    /// The same for a project. Empty if the client takes no such settings from a project.
    QString projectFile(const QString& project) const;
    /// What the client reads before the settings of that scope. A file that does not parse counts for nothing.
    json::value settingsBelow(Scope scope, const QProcessEnvironment& environment, const QString& project) const;

    /// Those of the user's own keys that can take priority over ours.
    std::vector<SettingPath> rivalsIn(const json::value& settings) const;

private:
    CodingClient client_;
    Way way_;
    json::value data_;
};

} // namespace fusion
