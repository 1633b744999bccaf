#include "core/eval/tasks/promptfoo_case.h"

#include "core/config/file/document.h"
#include "core/eval/tasks/promptfoo_assertions.h"
#include "core/eval/tasks/promptfoo_files.h"
#include "core/eval/tasks/task_prompt.h"
#include "core/text/json_fields.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

/// A table's row holds its variables beside columns that start with "__".
json::value testOfRow(const json::object& row) {
    if (row.contains("vars") || row.contains("assert") || (row.size() == 1 && row.contains("description")))
        return row;
    json::value test = json::object();
    json::object variables;
    json::array assertions;
    for (const auto& [name, value] : row) {
        const std::string key = lowered(name);
        if (!key.starts_with("__"))
            variables[name] = value;
        else if (cellText(value).isEmpty())
            continue;
        else if (key.starts_with("__expected"))
            assertions.emplace_back(assertionInCell(cellText(value)));
        else if (key == "__prefix" || key == "__suffix") // A cell loses the space that parted it from the prompt.
            setValue(test, {"options", key.substr(2)},
                     json::value((key == "__prefix" ? cellText(value) + ' ' : ' ' + cellText(value)).toStdString()));
        else if (!key.starts_with("__met"))
            test.as_object()[key.substr(2)] = value;
    }
    test.as_object().insert({{"vars", variables}, {"assert", assertions}});
    return test;
}

/// Whatever could change a test's question or its result, and is not done here.
std::optional<std::string> findUnsupportedKey(const json::value& test) {
    static const QStringList keys{"description", "vars", "assert", "options", "metadata", "provider", "providers"};
    static const QStringList settings{"prefix", "suffix", "provider", "runSerially", "disableVarExpansion"};
    for (const auto& [section, known] : {std::pair(&test, &keys), std::pair(&member(test, "options"), &settings)}) {
        for (const auto& field : fromJson<json::object>(*section)) {
            if (!known->contains(toQString(field.key())))
                return std::string(field.key());
        }
    }
    return std::nullopt;
}

std::expected<std::vector<json::object>, TaskFault> combinationsOf(const json::object& variables, bool expands) {
    constexpr std::size_t mostCombinations = 10'000;
    std::vector combinations{variables};
    for (const auto& [name, value] : variables) {
        const json::array* list = value.if_array();
        if (!expands || !list || list->empty() || !list->front().is_string())
            continue;
        if (combinations.size() * list->size() > mostCombinations)
            return std::unexpected(
                TaskFault{Text::tr("The lists in “vars” make more than %1 tasks.").arg(mostCombinations)});
        for (const json::object& earlier : std::exchange(combinations, {})) {
            for (const json::value& item : *list)
                combinations.emplace_back(earlier)[name] = item;
        }
    }
    return combinations;
}

/// A file of tests alone has no template, so it must be plain which variables are the question.
std::expected<TaskPrompt, TaskFault> promptOfVariables(const json::object& variables, const std::string& assertions,
                                                       const TaskOptions& options) {
    if (variables.size() == 1 && options.columns.empty())
        return promptOf({{"prompt", variables.begin()->value()}}, {});
    const TaskColumns columns(variables, options);
    std::vector<std::string> names;
    bool plain = true;
    for (const auto& field : variables) {
        names.emplace_back(field.key());
        plain =
            plain && (columns.uses(field.value()) || (assertions.contains("{{") && assertions.contains(names.back())));
    }
    if (columns.has(Column::Prompt) && (plain || !options.columns.empty()))
        return promptOf(variables, options);
    return std::unexpected(
        TaskFault{Text::tr("The test has the variables %1, and no prompt that joins them. Evaluate the "
                           "promptfoo configuration, or name them with --column prompt=NAME.")
                      .arg(joined(names, ", "))});
}

} // namespace

bool isPromptfooTest(const json::object& fields) {
    return std::ranges::any_of(fields, [](const auto& field) {
        return lowered(field.key()).starts_with("__expected") ||
               ((field.key() == "vars" || field.key() == "assert") && field.value().is_structured());
    });
}

std::expected<std::vector<json::object>, TaskFault> tasksOfTest(const json::object& fields, const PromptfooSuite& suite,
                                                                const TaskOptions& options) {
    const json::value test = testOfRow(fields);
    json::object variables;
    json::array assertions;
    json::object settings;
    for (const json::value* part : {&suite.defaults, &test}) {
        if (const std::optional<std::string> key = findUnsupportedKey(*part))
            return std::unexpected(TaskFault{Text::tr("promptfoo's “%1” is not supported.").arg(*key), true});
        const auto own = withFilesRead(member(*part, "vars"), suite.file.name);
        if (!own)
            return std::unexpected(own.error());
        for (const auto& field : fromJson<json::object>(*own))
            variables[field.key()] = field.value();
        for (const auto& field : fromJson<json::object>(member(*part, "options")))
            settings[field.key()] = field.value();
        for (const json::value& assertion : arrayAt(*part, "assert")) {
            const std::string reference = replaced(std::string(stringAt(assertion, "$ref")), "/", ".");
            assertions.push_back(reference.starts_with("#.") ? valueAt(suite.file.suite, pathOf(reference.substr(2)))
                                                             : assertion);
        }
    }
    const auto combinations = combinationsOf(variables, settings["disableVarExpansion"] != true);
    const auto checks = withFilesRead(assertions, suite.file.name);
    if (!combinations || !checks)
        return std::unexpected(combinations ? checks.error() : combinations.error());

    std::vector<json::object> rows;
    for (const json::object& values : *combinations) {
        const auto filled = withVariables(*checks, values);
        const auto prompts = withVariables(suite.prompts, values);
        if (!filled || !prompts)
            return std::unexpected(filled ? prompts.error() : filled.error());
        for (const json::value& written : suite.prompts.empty() ? json::array(1) : prompts->as_array()) {
            const auto prompt = written.is_null() ? promptOfVariables(values, writeJson(assertions), options)
                                                  : promptOf({{"prompt", written}}, {});
            if (!prompt)
                return std::unexpected(prompt.error());
            json::object& row = rows.emplace_back();
            row["id"] = member(test, "description");
            row["system"] = prompt->system.toStdString();
            row["prompt"] =
                (cellText(settings["prefix"]) + prompt->question + cellText(settings["suffix"])).toStdString();
            const TaskColumns columns(values, options);
            const bool byColumn = columns.has(Column::Expected) && (assertions.empty() || options.grader);
            if (options.grader && options.grader != Grader::Assertions && !byColumn)
                return std::unexpected(
                    TaskFault{Text::tr("The test has assertions, and no column “expected” for another grader.")});
            row["expected"] = byColumn ? columns.value(Column::Expected) : *filled;
            if (!byColumn)
                row["grader"] = nameOf(Grader::Assertions);
        }
    }
    return rows;
}

} // namespace fusion
