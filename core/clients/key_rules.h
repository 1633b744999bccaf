#pragma once

#include "core/clients/connection.h"
#include "core/clients/settings_format.h"
#include "core/text/enum_names.h"

#include <array>

namespace fusion {

/// How far a set-up reaches: all of the user's work, one folder, or one start of the client.
enum class Scope { User, Project, Run };
constexpr auto enumNames(Scope) {
    return std::to_array<std::string_view>({"user", "project", "run"});
}

/// Who decides on a command that the client would have its maker's model check.
enum class Approver { Person, GatewayModel };

struct WantedKey {
    SettingPath path;
    json::value value;
    bool isClientKey = false;
    bool needsKeyFile = false;
    bool guard = false; ///< It keeps the gateway's models from approving commands.
};

/// What the rules go by.
struct KeyContext {
    Connection connection;
    Scope scope = Scope::User;
    Approver approver = Approver::Person;
    json::value own = json::object();       ///< The file's settings, without ours.
    json::value effective = json::object(); ///< The same, laid over those of the wider scopes.
};

/// The "keys" of a file in resources/clients. A rule has a dotted `key`, in which `*` stands for anything and
/// `{model}` for each virtual model, and a `value`. It applies `in` the listed scopes, and `when` the key is
/// missing, present, names an unserved model, or is a list without the value. The first rule for a key holds.
class KeyRules {
public:
    /// `ownModelNames` are those that the client resolves itself.
    KeyRules(json::array rules, json::array ownModelNames);

    std::vector<WantedKey> wanted(const KeyContext& context) const;

    bool holdsSecret(const SettingPath& path) const;
    /// The dotted key, with `*` for the model where all models get the same.
    std::string labelOf(const SettingPath& path) const;
    /// The key that gets the gateway's address. Empty if none does.
    SettingPath addressKey() const;
    bool hasGuard() const;

private:
    std::optional<json::value> valueFor(const json::value& rule, const SettingPath& path,
                                        const KeyContext& context) const;
    bool isServed(const json::value& name, const Connection& connection) const;

    json::array rules_;
    json::array ownModelNames_;
};

} // namespace fusion
