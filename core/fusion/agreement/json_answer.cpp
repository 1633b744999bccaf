#include "core/fusion/agreement/json_answer.h"

#include "core/fusion/agreement/answer_words.h"
#include "core/fusion/agreement/loose_json.h"
#include "core/fusion/agreement/number_spelling.h"
#include "core/fusion/agreement/short_answer.h"
#include "core/fusion/agreement/stated_answer.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

using LooseKind = LooseValue::Kind;

QRegularExpression fieldNames(std::string_view list) {
    return answerPattern(list, R"(\A%1\z)");
}

bool isAnswerField(const LooseValue& field) {
    static const QRegularExpression names = fieldNames("answer_fields");
    return toQString(field.name).contains(names);
}

bool isReasoningField(const LooseValue& field, bool besideAnswer) {
    static const QRegularExpression always = fieldNames("reasoning_fields");
    static const QRegularExpression ifProse = fieldNames("reasoning_fields_if_prose");
    static const QRegularExpression ifBesideAnswer = fieldNames("reasoning_fields_beside_answer");
    // "item damaged" is a value, and a sentence is an explanation.
    static const QRegularExpression sentence(R"((?:\S+\s+){5}\S|\S \S.*[.!]\z|\p{Han}.{9}|。)");
    const QString name = toQString(field.name);
    return field.kind != LooseKind::Word &&
           (name.contains(always) || (besideAnswer && name.contains(ifBesideAnswer)) ||
            (name.contains(ifProse) && (besideAnswer || toQString(field.text).contains(sentence))));
}

/// An object that is all reasoning keeps it, since that is then what was asked for. So does a field with set values.
void dropReasoning(LooseValue& value, const json::value& schema) {
    const auto schemaOf = [&](const LooseValue& item) -> const json::value& {
        return value.kind == LooseKind::Array ? member(schema, "items")
                                              : member(member(schema, "properties"), item.name);
    };
    const bool hasAnswer = std::ranges::any_of(value.items, isAnswerField);
    const auto explains = [&](const LooseValue& field) {
        return isReasoningField(field, hasAnswer) && member(schemaOf(field), "enum").is_null();
    };
    if (!std::ranges::all_of(value.items, explains))
        std::erase_if(value.items, explains);
    for (LooseValue& item : value.items) {
        if (!isAnswerField(item))
            dropReasoning(item, schemaOf(item));
    }
}

void writePlain(const LooseValue& value, std::string& out) {
    if (value.kind == LooseKind::String) {
        out += writeJson(json::value(value.text));
    } else if (value.kind == LooseKind::Word) {
        const std::string word = lowered(value.text);
        const auto number = plainNumber(toQString(word));
        out += number                              ? number->toStdString()
               : word == "none"                    ? "null"
               : word == "true" || word == "false" ? word
                                                   : value.text;
    } else {
        const bool isObject = value.kind == LooseKind::Object;
        std::vector<const LooseValue*> items;
        std::ranges::transform(value.items, std::back_inserter(items), [](const LooseValue& item) { return &item; });
        std::ranges::stable_sort(items, {}, &LooseValue::name);
        out += isObject ? '{' : '[';
        for (const LooseValue* item : items) {
            out += item == items.front() ? "" : ", ";
            out += isObject ? writeJson(json::value(item->name)) + ": " : "";
            writePlain(*item, out);
        }
        out += isObject ? '}' : ']';
    }
}

std::string plainJson(const LooseValue& value) {
    std::string out;
    writePlain(value, out);
    return out;
}

JsonAnswer answerOfJson(LooseValue value, const OutputFormat& format) {
    dropReasoning(value, format.schema);
    const auto answer = std::ranges::find_if(value.items, isAnswerField);
    const bool hasAnswer = answer != value.items.end();
    if (value.cutOff && (!hasAnswer || std::ranges::any_of(value.items, &LooseValue::cutOff)))
        return {};
    if (!hasAnswer)
        return {plainJson(value)};
    const QString written = toQString(answer->kind == LooseKind::String ? answer->text : plainJson(*answer));
    if (isNonAnswer(written) || written == "null")
        return {};
    const bool isTruth = written == "true" || written == "false";
    *answer = {
        LooseKind::String, answer->name,
        (isTruth ? usualSpelling("same_words", written).value_or(written) : plainLiteral(written)).toStdString()};
    return value.items.size() == 1 ? JsonAnswer{answer->text, true} : JsonAnswer{plainJson(value)};
}

struct FoundJson {
    LooseValue value;
    std::string_view before;
    std::string_view after;
    bool alone = true; ///< No other block of JSON came before it.
};

std::optional<FoundJson> lastJsonIn(std::string_view text) {
    std::optional<FoundJson> found;
    bool anyBlock = false;
    bool anyBroken = false;
    for (std::size_t at = text.find_first_of("{["); at != std::string_view::npos; at = text.find_first_of("{[", at)) {
        const bool startsLine = at == 0 || text[at - 1] == '\n';
        const std::string_view inside = text.substr(std::min(text.find_first_not_of(" \t\r\n", at + 1), text.size()));
        // After a broken value, one in mid-line may be just a piece of it.
        if (!startsLine && (anyBroken || !(inside.starts_with('"') || inside.starts_with('{')))) {
            ++at;
            continue;
        }
        LooseReading reading = readLooseJson(text.substr(at));
        const std::size_t end = at + std::max<std::size_t>(reading.length, 1);
        anyBroken = anyBroken || !reading.value;
        if (reading.value && (startsLine || !anyBlock))
            found = {std::move(*reading.value), text.substr(0, at), text.substr(end), !found};
        anyBlock = anyBlock || (startsLine && reading.value);
        at = end;
    }
    return found;
}

} // namespace

std::optional<JsonAnswer> jsonAnswerIn(std::string_view text, const OutputFormat& format) {
    constexpr std::size_t longestRemark = 200;
    // Words that lead up to JSON end in a colon or a full stop. Code, as in `config = {`, does not.
    static const QRegularExpression leadIn(R"(\A[^`{}=;]*?(?:(?:\A|[:：.。!\n])\**\s*+(?:```(?:json\w?)?\s*+)?)\z)",
                                           QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression closing(R"(\A(?:\s*+```)?(?:[.\s]*+\z|\s*\n[^`{}]*\z))");
    std::optional<FoundJson> found = lastJsonIn(text);
    if (!found)
        return std::nullopt;
    const QString after = toQString(found->after);
    const std::vector<LooseValue>& fields = found->value.items;
    const bool answers = std::ranges::any_of(fields, isAnswerField);
    const bool explains = std::ranges::any_of(fields, [](const auto& field) { return isReasoningField(field, false); });
    const bool standsAlone = found->alone && found->before.size() + found->after.size() <= 2 * longestRemark &&
                             toQString(found->before).contains(leadIn) &&
                             (found->value.kind == LooseKind::Object || trimmed(found->after).size() <= 3);
    const bool inCode = found->before.ends_with("= ") || found->before.ends_with("return ");
    const bool isTheAnswer =
        answers || explains || standsAlone || (found->alone && format.kind != OutputFormat::Kind::Text);
    if (inCode || !isTheAnswer || !after.contains(closing) ||
        statedAnswerIn(toQString(replaced(std::string(found->after), "```", ""))))
        return std::nullopt;
    return retracts(after) ? JsonAnswer() : answerOfJson(std::move(found->value), format);
}

std::string plainArguments(const ToolCall& call) {
    static const QRegularExpression remarks = fieldNames("remark_arguments");
    constexpr std::size_t longestRemark = 200;
    const std::string_view arguments = trimmed(call.arguments).empty() ? std::string_view("{}") : call.arguments;
    std::optional<LooseValue> value =
        call.custom || !parseJson(arguments) ? std::nullopt : readLooseJson(arguments).value;
    if (!value)
        return call.arguments;
    const auto isRemark = [](const LooseValue& field) {
        return field.kind == LooseKind::String && field.text.size() <= longestRemark && !field.text.contains('\n') &&
               toQString(field.name).contains(remarks);
    };
    // Beside anything but a command, a description may be the very thing that the call is to store.
    static const QRegularExpression commands = fieldNames("command_arguments");
    if (std::ranges::any_of(value->items,
                            [](const LooseValue& field) { return toQString(field.name).contains(commands); }))
        std::erase_if(value->items, isRemark);
    return plainJson(*value);
}

} // namespace fusion
