#include "core/eval/tasks/promptfoo_assertions.h"

#include "core/eval/assertions.h"
#include "core/eval/tasks/task_columns.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

const json::value& promptfooTypes() {
    static const json::value table = parseJson(resourceText("eval/promptfoo_types.json")).value();
    return table;
}

/// Without this list, "similar: Hello" would be an answer that no model gives.
bool isPromptfooType(const std::string& type) {
    return isTextAssertion(type) || !member(member(promptfooTypes(), "rubrics"), type).is_null() ||
           std::ranges::any_of(arrayAt(promptfooTypes(), "unsupported"),
                               [&](const json::value& pattern) { return matchesPattern(pattern.as_string(), type); });
}

std::unexpected<TaskFault> unsupportedPart(const std::string& what) {
    return std::unexpected(TaskFault{Text::tr("promptfoo's “%1” is not supported.").arg(what), true});
}

std::vector<std::string> valuesOf(const std::string& type, const json::value& value) {
    if (!type.ends_with("-any") && !type.ends_with("-all"))
        return value.is_null() || value == "" ? std::vector<std::string>() : std::vector{cellText(value).toStdString()};
    std::vector<std::string> values;
    if (const json::array* list = value.if_array()) {
        for (const json::value& item : *list)
            values.push_back(cellText(item).toStdString());
    } else {
        for (const QString& item : cellText(value).split(',', Qt::SkipEmptyParts))
            values.push_back(item.trimmed().toStdString());
    }
    return values;
}

std::expected<void, TaskFault> collect(const json::array& written, Task& task, std::vector<std::string>& rubrics) {
    for (const json::value& item : written) {
        const json::value entry = item.is_object() ? item : assertionInCell(cellText(item));
        const std::string name(stringAt(entry, "type"));
        // promptfoo passes an assertion of no weight, whatever it finds.
        if (numberAt(entry, "weight") == 0)
            continue;
        const bool negated = name.starts_with("not-");
        const std::string type = name.substr(negated ? 4 : 0);
        const std::string_view rubric = stringAt(member(promptfooTypes(), "rubrics"), type);
        if (name != "assert-set" && !isTextAssertion(type) && (rubric.empty() || negated))
            return unsupportedPart(name);
        for (const char* key : {"transform", "threshold", "rubricPrompt"}) {
            if (!member(entry, key).is_null())
                return unsupportedPart(key);
        }
        Assertion assertion{type, negated, valuesOf(type, member(entry, "value"))};
        if (name == "assert-set") {
            if (auto inner = collect(arrayAt(entry, "assert"), task, rubrics); !inner)
                return inner;
        } else if (assertion.values.empty() && !type.ends_with("-json")) {
            return std::unexpected(TaskFault{Text::tr("The assertion “%1” needs a value.").arg(name)});
        } else if (!rubric.empty()) {
            rubrics.push_back(replaced(std::string(rubric), "{value}", assertion.values.front()));
        } else {
            // An object is compared as JSON, whatever its spacing.
            if (type == "equals" && member(entry, "value").is_structured())
                assertion.type = "equals-json";
            task.assertions.push_back(std::move(assertion));
        }
    }
    return {};
}

} // namespace

json::object assertionInCell(const QString& cell) {
    static const QRegularExpression typed(R"((?s)\A((?:not-)?([a-z][a-z0-9-]*))(?:\(([\d.]+)\))?(?::(.*))?\z)");
    static const QRegularExpression script(R"(\Afile://.*\.(?:py|[cm]?[jt]s|rb)(?::\w+)?\z)");
    const QRegularExpressionMatch found = typed.match(cell.trimmed());
    if (cell.contains(script))
        return {{"type", cell.toStdString()}};
    // A word alone, such as "python", is an answer. Only types with a hyphen, such as is-json, come without a value.
    if (!found.hasMatch() || !isPromptfooType(found.captured(2).toStdString()) ||
        (!found.hasCaptured(3) && !found.hasCaptured(4) && !cell.contains('-')))
        return {{"type", "equals"}, {"value", cell.toStdString()}};
    json::object assertion{{"type", found.captured(1).toStdString()},
                           {"value", found.captured(4).trimmed().toStdString()}};
    if (found.hasCaptured(3))
        assertion["threshold"] = found.captured(3).toDouble();
    return assertion;
}

bool isTypedAssertion(const QString& cell) {
    const std::string type = cell.section(':', 0, 0).remove("not-").toStdString();
    return cell.contains(':') && (isTextAssertion(type) || type == "llm-rubric");
}

std::expected<void, TaskFault> readAssertions(const json::array& written, Task& task) {
    std::vector<std::string> rubrics;
    if (auto collected = collect(written, task, rubrics); !collected)
        return collected;
    if (rubrics.empty() && task.assertions.empty())
        return std::unexpected(TaskFault{Text::tr("The test has no assertion, so no answer could be wrong."), true});
    std::vector<std::string> described;
    std::ranges::transform(task.assertions, std::back_inserter(described), describeAssertion);
    task.grader = rubrics.empty() ? Grader::Assertions : Grader::Rubric;
    task.expected = joined(rubrics.empty() ? described : rubrics, "\n");
    return {};
}

} // namespace fusion
