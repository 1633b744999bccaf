#pragma once

#include "core/clients/connection.h"
#include "core/clients/settings_format.h"
#include "core/text/enum_names.h"

#include <array>

namespace fusion {

enum class CodingClient { ClaudeCode, Codex, Opencode };
constexpr auto enumNames(CodingClient) {
    return std::to_array<std::string_view>({"claude-code", "codex", "opencode"});
}
constexpr std::array codingClients{CodingClient::ClaudeCode, CodingClient::Codex, CodingClient::Opencode};

struct WantedKey {
    SettingPath path;
    json::value value;
    bool secret = false;
    bool onlyIfMissing = false;
};

/// How one client is set up, from resources/clients/NAME.json.
class ClientSetup {
public:
    explicit ClientSetup(CodingClient client);

    std::string title() const;
    /// The command that starts the client.
    std::string program() const;
    const SettingsFormat& format() const;
    /// False for JSON with comments or trailing commas, if the client takes neither.
    bool canRead(std::string_view text) const;

    /// Where the client keeps the user's settings. Empty if the environment has no home folder.
    QString folder(const QProcessEnvironment& environment) const;
    /// The file there that the client reads last, or the one to create.
    QString file(const QProcessEnvironment& environment) const;

    std::vector<WantedKey> keys(const Connection& connection) const;
    /// Those of the user's own keys that can take priority over ours.
    std::vector<SettingPath> rivalsIn(const json::value& settings) const;

private:
    json::value data_;
};

} // namespace fusion
