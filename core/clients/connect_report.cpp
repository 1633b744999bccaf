#include "core/clients/connect_report.h"

#include "core/platform/process.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace fusion {
namespace {

std::optional<std::string> shownValue(const json::value* value, const WantedKey& key, const KeyRules& rules) {
    if (!value)
        return std::nullopt;
    if (rules.holdsSecret(key.path) && *value != "" && (key.isClientKey || *value != key.value))
        return '"' + maskedSecret(value->is_string() ? std::string_view(value->get_string()) : "") + '"';
    static const QRegularExpression passwordInUrl("(?<=://)[^/]*(?=@)");
    return toQString(writeJson(*value)).replace(passwordInUrl, toQString(maskedSecret(""))).toStdString();
}

} // namespace

std::vector<KeyChange> changesBetween(const json::value& before, const json::value& after,
                                      const std::vector<WantedKey>& keys, const KeyRules& rules) {
    std::vector<KeyChange> changes;
    for (const WantedKey& key : keys) {
        const json::value* from = entryAt(before, key.path);
        const json::value* to = entryAt(after, key.path);
        KeyChange change{rules.labelOf(key.path), shownValue(from, key, rules), shownValue(to, key, rules)};
        if ((from && to ? *from != *to : from != to) && !std::ranges::contains(changes, change))
            changes.push_back(std::move(change));
    }
    return changes;
}

std::optional<std::string> threadsNote(const ClientSetup& setup, const json::value& before, const json::value& after) {
    const json::value& threads = setup.fact("threads");
    const auto providerIn = [&](const json::value& settings) {
        const std::string_view name = stringAt(settings, stringAt(threads, "key"));
        return name.empty() ? stringAt(threads, "default") : name;
    };
    const std::string_view left = providerIn(before);
    if (left == providerIn(after))
        return std::nullopt;
    // A thread that is opened again gets the model of the settings, which is now ours.
    const std::string_view model = stringAt(before, "model");
    const QString resume = left == "fusion" ? "fusion-gateway run " + toQString(nameOf(setup.client())) + " -- resume"
                                            : QString("%1 -c %2=%3 -c model=%4 resume")
                                                  .arg(toQString(setup.program()), toQString(stringAt(threads, "key")),
                                                       shellWord(toQString(left)),
                                                       model.empty() ? QString("MODEL") : shellWord(toQString(model)));
    return Text::tr("%1 lists only the threads of its current provider, so those made with %2 leave its list. "
                    "They are kept, and this opens them: %3")
        .arg(setup.title(), left, resume);
}

std::vector<std::string> warningsAbout(const ClientSetup& setup, const json::value& settings,
                                       QProcessEnvironment environment, const std::string& url) {
    std::vector<std::string> warnings;
    for (const SettingPath& rival : setup.rivalsIn(settings))
        warnings.push_back(
            Text::tr("%1 is also set, and can keep %2 from using the gateway.").arg(joined(rival, "."), setup.title()));
    if (const json::object* variables = member(settings, scalarText(setup.fact("variables_table"))).if_object()) {
        for (const auto& variable : *variables)
            environment.insert(toQString(variable.key()), toQString(stringAt(*variables, variable.key())));
    }
    if (auto warning = setup.way() == Way::Model ? proxyWarning(environment, url) : std::nullopt)
        warnings.push_back(std::move(*warning));
    return warnings;
}

} // namespace fusion
