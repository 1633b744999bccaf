#include "core/config/schema/setting_description.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace fusion {
namespace {

using Checked = std::expected<json::value, std::string>;

/// Also takes off what copying from a web page leaves: no-break and zero-width spaces.
QString withoutBlanks(QString text) {
    static const QRegularExpression blanks(R"(^[\s\p{Z}\p{Cf}]+|(?<![\s\p{Z}\p{Cf}])[\s\p{Z}\p{Cf}]+$)");
    return text.remove(blanks);
}

std::expected<QString, std::string> expandedText(const json::value& written, const std::string& name) {
    static const QRegularExpression variable(R"(\$\{\s*([A-Za-z_]\w*)\s*\})");
    if (written.is_structured())
        return std::unexpected(Text::tr("%1 must be a single value.").arg(name));
    const QString text = toQString(scalarText(written));
    QString expanded;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : variable.globalMatch(text)) {
        const QString value = qEnvironmentVariable(qPrintable(match.captured(1)));
        if (value.isEmpty()) {
            return std::unexpected(Text::tr("%1 needs the environment variable %2, which is not set. Set it before "
                                            "starting Fusion Gateway, or write the value here.")
                                       .arg(name, match.captured(1)));
        }
        expanded += text.sliced(copied, match.capturedStart() - copied) + value;
        copied = match.capturedEnd();
    }
    expanded = withoutBlanks(expanded + text.sliced(copied));
    if (std::ranges::any_of(expanded, [](QChar letter) { return letter.category() == QChar::Other_Control; }))
        return std::unexpected(Text::tr("%1 must be one line of text.").arg(name));
    return expanded;
}

Checked checkedNumber(const SettingDescription& setting, const QString& text, const std::string& name) {
    const bool whole = setting.type == SettingType::Whole;
    const auto [minimum, maximum] = setting.range;
    bool isNumber = false;
    const double number = text.normalized(QString::NormalizationForm_KC).toDouble(&isNumber);
    if (isNumber && number >= minimum && number <= maximum && (!whole || number == std::floor(number)))
        return whole ? json::value(std::llround(number)) : json::value(number);
    const auto plain = [](double bound) { return QString::number(bound, 'f', QLocale::FloatingPointShortest); };
    const Text sentence = whole ? Text::tr("%1 must be a whole number from %2 to %3, not \"%4\".")
                                : Text::tr("%1 must be a number from %2 to %3, not \"%4\".");
    return std::unexpected(sentence.arg(name, plain(minimum), plain(maximum), text));
}

std::string namesOf(const std::vector<SettingChoice>& choices) {
    std::vector<std::string> names;
    std::ranges::transform(choices, std::back_inserter(names), &SettingChoice::name);
    return joined(names, ", ");
}

Checked checkedScalar(const SettingDescription& setting, const json::value& written, const std::string& name) {
    const auto text = expandedText(written, name);
    if (!text)
        return std::unexpected(text.error());
    if (text->isEmpty())
        return nullptr;
    const std::string word = text->toLower().toStdString();
    switch (setting.type) {
    case SettingType::Whole:
    case SettingType::Number:
    case SettingType::Seconds: return checkedNumber(setting, *text, name);
    case SettingType::Flag:
        if (word == "true" || word == "yes" || word == "on")
            return true;
        if (word == "false" || word == "no" || word == "off")
            return false;
        return std::unexpected(Text::tr("%1 must be true or false, not \"%2\".").arg(name, *text));
    case SettingType::Choice:
        if (std::ranges::contains(setting.choices, word, &SettingChoice::name))
            return json::value(word);
        if (word == "none" && setting.fallback.is_null())
            return nullptr;
        return std::unexpected(
            Text::tr("%1 must be one of %2, not \"%3\".").arg(name, namesOf(setting.choices), *text));
    case SettingType::Secret:
        if (std::ranges::any_of(*text, [](QChar letter) { return letter <= u' ' || letter > u'~'; }))
            return std::unexpected(
                Text::tr("%1 holds a space or a character that no key has. Copy the key again.").arg(name));
        [[fallthrough]];
    default: return json::value(text->toStdString());
    }
}

Checked checkedList(const json::value& written, const std::string& name, const SettingDescription& each = {}) {
    const auto isStructured = [](const json::value& item) { return item.is_structured(); };
    if (!written.is_array() || std::ranges::any_of(written.get_array(), isStructured))
        return std::unexpected(Text::tr("%1 must be a list, such as [one, two].").arg(name));
    json::array items;
    for (const json::value& item : written.get_array()) {
        Checked text = checkedScalar(each, item, name);
        if (!text)
            return text;
        if (!text->is_null())
            items.push_back(std::move(*text));
    }
    return items;
}

Checked checkedPairs(const SettingDescription& setting, const json::value& written, const std::string& name) {
    if (!written.is_object())
        return std::unexpected(Text::tr("%1 must be pairs, such as {name: value}.").arg(name));
    const SettingDescription each{.type = setting.type == SettingType::Weights ? SettingType::Whole : SettingType::Line,
                                  .range = setting.range};
    json::object pairs;
    for (const auto& [key, item] : written.get_object()) {
        const std::string itemName = name + '.' + std::string(key);
        Checked value = checkedScalar(each, item, itemName);
        if (!value)
            return value;
        if (value->is_null())
            return std::unexpected(Text::tr("%1 needs a value.").arg(itemName));
        pairs[key] = std::move(*value);
    }
    return pairs;
}

/// Text with no variable stays as it is, since its blanks may matter, as in a stop sequence.
Checked withVariablesFilledIn(json::value value, const std::string& name) {
    if (value.is_string() && value.get_string().subview().contains("${"))
        return checkedScalar({}, value, name);
    std::vector<json::value*> children;
    if (json::object* object = value.if_object())
        std::ranges::transform(*object, std::back_inserter(children), [](auto& field) { return &field.value(); });
    else if (json::array* items = value.if_array())
        std::ranges::transform(*items, std::back_inserter(children), [](json::value& item) { return &item; });
    for (json::value* child : children) {
        Checked filled = withVariablesFilledIn(std::move(*child), name);
        if (!filled)
            return filled;
        *child = std::move(*filled);
    }
    return value;
}

} // namespace

Checked checkedValue(const SettingDescription& setting, const json::value& written, const std::string& name) {
    if (written.is_null())
        return nullptr;
    switch (setting.type) {
    case SettingType::LineOrList:
        return written.is_array() ? checkedList(written, name) : checkedScalar(setting, written, name);
    case SettingType::Secret:
        return setting.takesSeveral && written.is_array() ? checkedList(written, name, setting)
                                                          : checkedScalar(setting, written, name);
    case SettingType::List: return checkedList(written, name);
    case SettingType::Object:
        if (!written.is_object())
            return std::unexpected(Text::tr("%1 must be pairs, such as {name: value}.").arg(name));
        return withVariablesFilledIn(written, name);
    case SettingType::Weights:
    case SettingType::Pairs: return checkedPairs(setting, written, name);
    case SettingType::Prompt:
        if (written.is_structured())
            return std::unexpected(Text::tr("%1 must be a single value.").arg(name));
        return json::value(trimmed(scalarText(written)));
    default: return checkedScalar(setting, written, name);
    }
}

bool isReference(std::string_view text) {
    text = trimmed(text);
    return text.starts_with("${") && text.find('}') == text.size() - 1;
}

} // namespace fusion
