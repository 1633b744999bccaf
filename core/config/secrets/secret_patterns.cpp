#include "core/config/secrets/secret_patterns.h"

#include "core/text/enum_names.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <yaml-cpp/yaml.h>

namespace fusion {

constexpr auto enumNames(SecretPatterns::Anchor) {
    return std::to_array<std::string_view>({"word", "name", "trigger", "begin", "end"});
}

namespace {

SecretPatterns readSecretPatterns() {
    constexpr std::size_t usualReach = 1200;
    const YAML::Node file = YAML::Load(resourceText("secret_patterns.yaml"));
    std::vector<std::pair<std::string, std::string>> parts;
    const auto expanded = [&](const YAML::Node& node) {
        std::string pattern = node.Scalar();
        for (const auto& [name, part] : parts)
            pattern = replaced(std::move(pattern), name, part);
        return pattern;
    };
    for (const auto& part : file["parts"])
        parts.emplace_back("<<" + part.first.Scalar() + ">>", "(?:" + expanded(part.second) + ")");
    const auto compiled = [&](const YAML::Node& node, const char* start = "") {
        QRegularExpression pattern(start + ("(?:" + toQString(expanded(node)) + ")"),
                                   QRegularExpression::ExtendedPatternSyntaxOption);
        if (!pattern.isValid())
            qFatal("secret_patterns.yaml, line %d: %s", node.Mark().line + 1, qPrintable(pattern.errorString()));
        return pattern;
    };

    const YAML::Node settings = file["settings"];
    SecretPatterns patterns{.keyLine = compiled(file["key_line"]),
                            .nextKeyLine = compiled(file["key_line"], "\\A"),
                            .secretName = compiled(settings["secret_name"]),
                            .relatedName = compiled(settings["related_name"]),
                            .randomValue = compiled(settings["random_value"]),
                            .ordinaryValue = compiled(settings["ordinary_value"])};
    // Anchored in the pattern, since PCRE leaves its compiled code aside for a match that is anchored by an option.
    for (const YAML::Node& rule : file["rules"]) {
        patterns.rules.push_back({fromName<SecretPatterns::Anchor>(rule["at"].Scalar()).value(),
                                  rule["triggers"].as<std::vector<std::string>>(),
                                  rule["reach"].as<std::size_t>(usualReach), compiled(rule["pattern"], "\\A")});
    }
    return patterns;
}

} // namespace

const SecretPatterns& secretPatterns() {
    static const SecretPatterns patterns = readSecretPatterns();
    return patterns;
}

} // namespace fusion
