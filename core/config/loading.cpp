#include "core/config/loading.h"

#include "core/config/schema/panel_rules.h"
#include "core/config/schema/presets.h"
#include "core/config/schema/unknown_keys.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QDir>
#include <QHostAddress>
#include <QRegularExpression>
#include <QUrl>

#include <set>

namespace fusion {
namespace {

constexpr int configurationFormat = 1;

bool isProxy(const std::string& proxy) {
    const QUrl url(toQString(proxy), QUrl::StrictMode);
    return proxy == "system" || proxy == "direct" ||
           (!url.host().isEmpty() && QStringList{"http", "https", "socks5", "socks5h"}.contains(url.scheme()));
}

/// One pass over a document. It goes on after a fault, and reports the first.
class SettingsResolver {
public:
    SettingsResolver(const ConfigFile& file, const Secrets& secrets) : file_(file), secrets_(secrets) {}

    Result<LoadedSettings> resolve() {
        const std::vector<std::string> ownRoles = ownRoleNames(file_.document);
        std::vector<std::string> otherKeys = keysOutsideTheTable();
        for (const std::string& name : ownRoles)
            otherKeys.push_back("roles." + name);
        read({}, describeSettings(), &settings_, nullptr, otherKeys);
        finishServer();
        readClientKeys();
        checkTeamStore();
        finishFolder();
        readProviders();
        readRoles(ownRoles);
        readPanels();
        checkAgentPanel();
        warnOfIdleRoles(ownRoles);
        readModels();
        readMcpServers();
        if (fault_)
            return configurationError(file_.located(fault_->path, fault_->sentence), keyOf(fault_->path));
        return LoadedSettings{std::move(settings_), std::move(warnings_)};
    }

private:
    void refuse(const SettingPath& path, const std::string& sentence) {
        if (!fault_)
            fault_ = {path, sentence};
    }

    /// The sentence has %1 for the key.
    void require(bool condition, const SettingPath& path, const Text& sentence) {
        if (!condition)
            refuse(path, sentence.arg(keyOf(path)));
    }

    void read(const SettingPath& section, const SettingDescriptions& table, SettingOwner owner,
              const json::value& presetDefaults = nullptr, const std::vector<std::string>& otherKeys = {}) {
        const auto unknown = unknownKeys(file_.document, section, table, otherKeys);
        if (!unknown)
            return refuse(unknown.error().path, unknown.error().sentence);
        for (const Remark& remark : *unknown)
            warnings_.push_back(file_.located(remark.path, remark.sentence));
        for (const SettingDescription& setting : table) {
            const SettingPath path = pathOf(setting.key, section);
            const auto value = checkedValue(setting, valueAt(file_.document, path), keyOf(path));
            if (!value)
                return refuse(path, value.error());
            const std::array sources{&*value, &member(presetDefaults, setting.key), &setting.fallback};
            if (const auto given = std::ranges::find(sources, false, &json::value::is_null); given != sources.end())
                setting.store(owner, **given);
        }
    }

    void finishServer() {
        ServerSettings& server = settings_.server;
        if (lowered(server.host) == "localhost")
            server.host = "127.0.0.1";
        const QHostAddress address(toQString(server.host));
        require(!address.isNull(), {"server", "host"}, Text::tr("%1 must be an IP address, such as 127.0.0.1."));
        const bool open = lowered(server.apiKey) == "none";
        require(!open || address.isLoopback(), {"server", "api_key"},
                Text::tr("%1 can be \"none\" only on a loopback address, or anyone on the network could spend your "
                         "credit. Remove it to get a generated key, or set server.host to 127.0.0.1."));
        require(lowered(server.adminKey) != "none" && (server.adminKey.empty() || server.adminKey != server.apiKey),
                {"server", "admin_key"}, Text::tr("%1 must be a key of its own. Remove it to get a generated one."));
        if (open)
            server.apiKey.clear();
        else if (server.apiKey.empty())
            server.apiKey = secrets_.clientKey;
        if (server.adminKey.empty())
            server.adminKey = secrets_.adminKey;
    }

    void readClientKeys() {
        static const QRegularExpression plainName(R"(\A[\w.@-]{1,64}\z)",
                                                  QRegularExpression::UseUnicodePropertiesOption);
        ServerSettings& server = settings_.server;
        const json::value& entries = valueAt(file_.document, {"server", "keys"});
        require(entries.is_object() || entries.is_null(), {"server", "keys"},
                Text::tr("%1 must hold lines of the form \"name: {key: value}\"."));
        if (!entries.is_object())
            return;
        std::set<std::string> taken{"", "none", server.apiKey, server.adminKey};
        for (const auto& entry : entries.get_object()) {
            const SettingPath section{"server", "keys", std::string(entry.key())};
            ClientKeySettings& client = server.keys[section.back()];
            read(section, describeClientKeySettings(), &client);
            require(toQString(section.back()).contains(plainName), section,
                    Text::tr("%1 must have a name of letters, digits, dots and hyphens."));
            require(taken.insert(client.key).second && !client.key.contains("${"), pathOf("key", section),
                    Text::tr("%1 must be a key of its own, or a reference such as ${MY_KEY}."));
            settings_.budget.keyLimits[section.back()] = client.dailyCostLimit;
        }
    }

    void checkTeamStore() {
        static const QRegularExpression database(R"(\A/?\d*\z)");
        const QUrl url(toQString(settings_.budget.store), QUrl::StrictMode);
        require(settings_.budget.store.empty() ||
                    (QStringList{"redis", "rediss"}.contains(url.scheme()) && !url.host().isEmpty() &&
                     url.path().contains(database) && !url.hasQuery() && !url.hasFragment()),
                {"budget", "store"},
                Text::tr("%1 must be an address such as redis://:PASSWORD@host:6379/0, or rediss:// for TLS. "
                         "Percent-encode the password."));
    }

    void finishFolder() {
        QString folder = toQString(settings_.logging.dir);
        if (folder == "~" || QDir::fromNativeSeparators(folder).startsWith("~/"))
            folder.replace(0, 1, QDir::homePath());
        if (!folder.isEmpty())
            settings_.logging.dir =
                QDir::cleanPath(QFileInfo(file_.name).absoluteDir().absoluteFilePath(folder)).toStdString();
    }

    void readProviders() {
        const json::value& items = member(file_.document, "providers");
        require(items.is_array() || items.is_null(), {"providers"},
                Text::tr("%1 must be a list whose items start with \"- name:\"."));
        const SettingDescriptions table = describeProviderSettings();
        for (const json::value& item : arrayAt(file_.document, "providers")) {
            const SettingPath section{"providers", std::to_string(settings_.providers.size())};
            const Preset* preset = findPreset(stringAt(item, "preset"));
            ProviderSettings provider{.name = providerName(item), .local = preset && preset->local};
            read(section, table, &provider, preset ? preset->defaults : json::value());
            checkProvider(section, provider);
            lookUpSavedKey(pathOf("api_key", section), provider.apiKey);
            for (std::string& key : provider.spareKeys)
                lookUpSavedKey(pathOf("api_key", section), key);
            settings_.providers.push_back(std::move(provider));
        }
    }

    void checkProvider(const SettingPath& section, ProviderSettings& provider) {
        require(!provider.name.empty() && !provider.name.contains('/'), pathOf("name", section),
                Text::tr("%1 must be a name without \"/\", such as relay."));
        require(!settings_.provider(provider.name), pathOf("name", section),
                Text::tr("%1 is already the name of another provider."));
        provider.baseUrl = normalisedBaseUrl(provider.baseUrl).value_or("");
        require(
            !provider.baseUrl.empty(), pathOf("base_url", section),
            Text::tr("%1 must be an address such as https://relay.example/v1, with no password in it, and no query but "
                     "api-version."));
        if (std::string deployment = deploymentIn(provider.baseUrl); provider.models.empty() && !deployment.empty())
            provider.models.push_back(std::move(deployment));
        for (const char* field : {"model", "messages", "input", "stream", "n"}) {
            require(!provider.extraBody.contains(field), pathOf(field, pathOf("extra_body", section)),
                    Text::tr("%1 is the gateway's to set for each call. Remove it."));
        }
        require(isProxy(provider.proxy), pathOf("proxy", section),
                Text::tr("%1 must be system, direct, or an address that starts with http:// or socks5://."));
        checkHeaders(section, provider.headers);
    }

    void checkHeaders(const SettingPath& section, const std::map<std::string, std::string>& headers) {
        static const QRegularExpression headerName(R"(^[\w!#$%&'*+.^`|~-]+\z)");
        for (const auto& [name, value] : headers) {
            require(toQString(name).contains(headerName), pathOf("headers", section),
                    Text::tr("%1 has a name that HTTP does not allow. Use letters, digits and hyphens."));
        }
    }

    /// A key that cannot be read stops only its own provider, so that the window can still ask for it again.
    void lookUpSavedKey(const SettingPath& path, std::string& key) {
        const std::optional<SavedKey> saved = SavedKey::fromReference(key);
        require(saved || !key.contains("${"), path, Text::tr("%1 must be a key, or a reference such as ${MY_KEY}."));
        if (!saved)
            return;
        const auto found = secrets_.saved.find(*saved);
        const bool known = found != secrets_.saved.end();
        key = known ? found->second.value_or("") : "";
        if (key.empty()) {
            const std::string reason = known && !found->second ? found->second.error().message : Text::tr("not found");
            warnings_.push_back(file_.located(
                path, Text::tr("The saved key for %1 cannot be read (%2). Unlock the keychain, or enter the key again "
                               "in Settings.")
                          .arg(keyOf(path), reason)));
        }
    }

    void refuse(const std::optional<Remark>& fault) {
        if (fault)
            refuse(fault->path, fault->sentence);
    }

    void readRoles(const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            refuse(findRoleNameFault(name));
            read({"roles", name}, describeRoleSettings(), &settings_.roles[name]);
        }
        for (auto& [name, spec] : settings_.roles)
            spec.name = name;
    }

    void readPanels() {
        settings_.panels = builtInPanels(settings_);
        const json::value& entries = member(file_.document, "panels");
        require(entries.is_object() || entries.is_null(), {"panels"},
                Text::tr("%1 must hold lines of the form \"name: {key: value}\"."));
        if (!entries.is_object())
            return;
        for (const auto& entry : entries.get_object()) {
            constexpr Milliseconds unwritten{-1};
            PanelSpec panel{.limits = {unwritten, unwritten, unwritten}};
            read({"panels", std::string(entry.key())}, describePanelSettings(), &panel);
            refuse(completePanel(panel, entry.key(), settings_));
            const auto builtIn = std::ranges::find(settings_.panels, panel.name, &PanelSpec::name);
            (builtIn == settings_.panels.end() ? settings_.panels.emplace_back() : *builtIn) = std::move(panel);
        }
    }

    void checkAgentPanel() {
        if (settings_.panelNamed(settings_.router.complexWithTools))
            return;
        std::vector<std::string> names;
        std::ranges::transform(settings_.panels, std::back_inserter(names), &PanelSpec::name);
        const SettingPath path{"router", "complex_with_tools"};
        refuse(path, Text::tr("%1 must name a panel: %2.").arg(keyOf(path), joined(names, ", ")));
    }

    /// Such a role may well be a built-in one, mistyped.
    void warnOfIdleRoles(const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            const auto seatsIt = [&](const PanelSpec& panel) {
                return panel.judge == name || std::ranges::contains(panel.workers, name);
            };
            if (std::ranges::none_of(settings_.panels, seatsIt)) {
                warnings_.push_back(file_.located(
                    {"roles", name}, Text::tr("roles.%1 is on no panel and has no effect. The built-in roles are %2.")
                                         .arg(name, joined({role::builtIn.begin(), role::builtIn.end()}, ", "))));
            }
        }
    }

    void readModels() {
        const json::value& entries = member(file_.document, "models");
        require(entries.is_object() || entries.is_null(), {"models"},
                Text::tr("%1 must hold lines of the form \"provider/id: {key: value}\"."));
        if (!entries.is_object())
            return;
        const SettingDescriptions table = describeModelSettings();
        for (const auto& [name, entry] : entries.get_object()) {
            const SettingPath section{"models", std::string(name)};
            ModelOverride& model = settings_.models[section.back()];
            read(section, table, &model);
            require(name.contains('/'), section, Text::tr("%1 must name its provider, as in relay/some-model."));
            const json::value& price = member(entry, "price");
            require(!model.price || (!member(price, "input").is_null() && !member(price, "output").is_null()),
                    pathOf("price", section), Text::tr("%1 needs both an input and an output price."));
        }
    }

    void readMcpServers() {
        const json::value& entries = member(file_.document, "mcp_servers");
        require(entries.is_object() || entries.is_null(), {"mcp_servers"},
                Text::tr("%1 must hold lines of the form \"name: {key: value}\"."));
        if (!entries.is_object())
            return;
        const SettingDescriptions table = describeMcpServerSettings();
        for (const auto& entry : entries.get_object()) {
            const SettingPath section{"mcp_servers", std::string(entry.key())};
            McpServerSettings& server = settings_.mcpServers[section.back()];
            server = {.name = section.back(), .folder = QFileInfo(file_.name).absolutePath().toStdString()};
            read(section, table, &server);
            require(server.command.empty() != server.url.empty(), section,
                    Text::tr("%1 needs either a command or a url, and not both."));
            const QUrl url(toQString(server.url), QUrl::StrictMode);
            require(server.url.empty() ||
                        (!url.host().isEmpty() && QStringList{"http", "https"}.contains(url.scheme())),
                    pathOf("url", section), Text::tr("%1 must be an address that starts with http:// or https://."));
            checkHeaders(section, server.headers);
        }
    }

    const ConfigFile& file_;
    const Secrets& secrets_;
    Settings settings_;
    std::vector<std::string> warnings_;
    std::optional<Remark> fault_;
};

} // namespace

Settings defaultSettings() {
    return resolveSettings({}).value().settings;
}

Result<LoadedSettings> resolveSettings(const ConfigFile& file, const Secrets& secrets) {
    return checkFormat(file).and_then([&] { return SettingsResolver(file, secrets).resolve(); });
}

Result<void> checkFormat(const ConfigFile& file) {
    const SettingDescription format{.type = SettingType::Whole, .range = {1, 1'000'000}};
    const auto number = checkedValue(format, member(file.document, "format"), "format");
    if (number && (number->is_null() || *number == configurationFormat))
        return {};
    const Text newer =
        Text::tr("This file has format %1, and this Fusion Gateway reads only format %2. Update the program.");
    return configurationError(
        file.located({"format"}, number ? newer.arg(scalarText(*number), configurationFormat) : number.error()),
        "format");
}

} // namespace fusion
