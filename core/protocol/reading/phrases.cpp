#include "core/protocol/reading/phrases.h"

#include "core/text/json.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <map>

namespace fusion {
namespace {

using Patterns = std::vector<QRegularExpression>;

const json::value& phraseFile() {
    static const json::value file = parseJson(resourceText("provider_phrases.json")).value();
    return file;
}

QRegularExpression phrasePattern(std::string_view pattern) {
    return QRegularExpression(toQString(pattern), QRegularExpression::CaseInsensitiveOption |
                                                      QRegularExpression::DotMatchesEverythingOption);
}

const Patterns& phraseList(std::string_view name) {
    static const auto lists = [] {
        std::map<std::string_view, Patterns> read;
        for (const auto& list : phraseFile().at("phrases").as_object()) {
            for (const json::value& phrase : list.value().as_array())
                read[list.key()].push_back(phrasePattern(phrase.as_string()));
        }
        return read;
    }();
    return lists.at(name);
}

/// The parameter's name as a word of its own, and so not inside a model's name such as k2-thinking.
std::string parameterPattern(std::string_view path) {
    return R"((?<![\w/-]))" + replaced(std::string(path.substr(path.rfind('.') + 1)), "_", "[_ ]?") + R"((?![\w-]))";
}

std::vector<Adjustment> adjustmentsIn(const json::value& names) {
    std::vector<Adjustment> adjustments;
    for (const json::value& name : names.is_array() ? names.get_array() : json::array(names.is_null() ? 0 : 1, names))
        adjustments.push_back(fromName<Adjustment>(name.as_string()).value());
    return adjustments;
}

} // namespace

bool mentions(std::string_view list, const QString& text) {
    return std::ranges::any_of(phraseList(list),
                               [&](const QRegularExpression& phrase) { return text.contains(phrase); });
}

std::optional<std::int64_t> numberIn(std::string_view list, const QString& text) {
    for (const QRegularExpression& phrase : phraseList(list)) {
        if (const int number = phrase.match(text).captured(1).remove(',').toInt(); number > 0)
            return number;
    }
    return std::nullopt;
}

std::optional<int> statusNamedIn(const QString& text) {
    for (const json::value& row : arrayAt(phraseFile(), "statuses")) {
        if (text.contains(phrasePattern(stringAt(row, "when"))))
            return row.at("status").to_number<int>();
    }
    return std::nullopt;
}

const std::vector<Remedy>& remedies() {
    static const auto all = [] {
        std::vector<Remedy> read;
        for (const json::value& row : arrayAt(phraseFile(), "remedies")) {
            const std::string dropped(stringAt(row, "drop"));
            const std::string_view when = stringAt(row, "when");
            read.push_back({.refusal = phrasePattern(when.empty() ? parameterPattern(dropped) : std::string(when)),
                            .adjustments = adjustmentsIn(member(row, "adjust")),
                            .dropped = dropped,
                            .after = fromName<Adjustment>(stringAt(row, "after")),
                            .alone = boolAt(row, "alone").value_or(false),
                            .curesSchemas = boolAt(row, "cures_schemas").value_or(false),
                            .lastResort = boolAt(row, "last_resort").value_or(false)});
        }
        return read;
    }();
    return all;
}

std::vector<std::string> schemaKeywordsIn(const QString& text) {
    std::vector<std::string> named;
    for (const json::value& keyword : arrayAt(phraseFile(), "schema_keywords")) {
        const QString word = QRegularExpression::escape(toQString(keyword.as_string()));
        if (text.contains(QRegularExpression(R"((?<![\w$]|_config\.|text\.))" + word + R"((?!\w))")))
            named.emplace_back(keyword.as_string());
    }
    return named;
}

const json::object& thinkingOff(Protocol protocol) {
    return phraseFile().at("thinking_off").at(nameOf(protocol)).as_object();
}

} // namespace fusion
