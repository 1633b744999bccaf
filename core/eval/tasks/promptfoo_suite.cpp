#include "core/eval/tasks/promptfoo_suite.h"

#include "core/eval/tasks/promptfoo_case.h"
#include "core/eval/tasks/promptfoo_files.h"
#include "core/eval/tasks/task_columns.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

json::array itemsOf(const json::value& oneOrMany) {
    return oneOrMany.is_array() ? oneOrMany.as_array() : json::array(oneOrMany.is_null() ? 0 : 1, oneOrMany);
}

std::expected<std::vector<TaskRecord>, TaskFault> testsOfSuite(const TaskFile& file, const TaskOptions& options) {
    std::vector<TaskRecord> tests = file.records;
    for (std::size_t number = 0; const json::value& item : itemsOf(member(file.suite, "tests"))) {
        ++number;
        const json::value& reference = item.is_string() ? item : member(item, "path");
        if (!reference.is_string()) {
            tests.push_back(recordOfItem(item, file.name, number));
            continue;
        }
        const auto paths = referredFiles(cellText(reference), file.name);
        if (!paths && !paths.error().unsupported)
            return std::unexpected(paths.error());
        if (!paths)
            tests.push_back({.place = recordOfItem(item, file.name, number).place, .fault = paths.error()});
        for (const QString& path : paths.value_or(QStringList())) {
            const auto bytes = readReferredFile(path);
            if (!bytes)
                return std::unexpected(bytes.error());
            const Result<TaskFile> included = parseTaskFile(*bytes, path, options);
            if (!included)
                return std::unexpected(TaskFault{included.error().message});
            tests.insert(tests.end(), included->records.begin(), included->records.end());
        }
    }
    if (!member(file.suite, "scenarios").is_null()) {
        tests.push_back({.place = file.name.toStdString(),
                         .fault = {Text::tr("promptfoo's “%1” is not supported.").arg("scenarios"), true}});
    }
    return tests;
}

/// Each is a text, or a list of chat messages.
std::expected<json::array, TaskFault> promptsOfSuite(const TaskFile& file) {
    static const QRegularExpression barePath(
        R"(\A(?!file://)[^\s{]+\.(?:txt|md|j2|jsonl?|ya?ml|csv|py|[cm]?[jt]s)(?::\w+)?\z)");
    static const QRegularExpression divider(R"((?m)^---\s*$)");
    json::array written = itemsOf(member(file.suite, "prompts"));
    // The older form maps each file to its label.
    if (const json::object* labels = member(file.suite, "prompts").if_object()) {
        written.clear();
        std::ranges::transform(*labels, std::back_inserter(written),
                               [](const auto& entry) { return json::value(entry.key()); });
    }
    json::array prompts;
    for (const json::value& item : written) {
        QString source = cellText(item.is_object() ? member(item, member(item, "raw").is_null() ? "id" : "raw") : item);
        if (source.contains(barePath))
            source.prepend("file://");
        if (source.endsWith(".csv") || source.endsWith(".jsonl"))
            return std::unexpected(TaskFault{Text::tr("promptfoo's “%1” is not supported.").arg(source), true});
        const auto read = withFilesRead(json::value(source.toStdString()), file.name);
        if (!read)
            return std::unexpected(read.error());
        const bool isChat = read->is_array() && !read->as_array().empty() && read->as_array().front().is_object();
        for (const json::value& prompt : isChat ? json::array(1, *read) : itemsOf(*read)) {
            const json::value chat = prompt.is_string() ? parseJson(prompt.as_string()).value_or(nullptr) : prompt;
            if (chat.is_array())
                prompts.push_back(chat);
            else if (!source.startsWith("file://") || !source.endsWith(".txt"))
                prompts.push_back(prompt);
            else
                for (const QString& part : cellText(prompt).split(divider, Qt::SkipEmptyParts))
                    prompts.emplace_back(part.trimmed().toStdString());
        }
    }
    return prompts;
}

} // namespace

bool isPromptfoo(const TaskFile& file) {
    return !file.suite.is_null() || std::ranges::any_of(file.records, [](const TaskRecord& record) {
        return isPromptfooTest(record.fields) && !record.fields.contains("grader");
    });
}

Result<std::vector<TaskRecord>> promptfooRecords(const TaskFile& file, const TaskOptions& options) {
    const auto tests = testsOfSuite(file, options);
    const auto prompts = promptsOfSuite(file);
    const auto defaults = withFilesRead(
        json::array(member(file.suite, "defaultTest").is_string() ? 1 : 0, member(file.suite, "defaultTest")),
        file.name);
    if (!tests || !prompts || !defaults) {
        const TaskFault& fault = !tests ? tests.error() : !prompts ? prompts.error() : defaults.error();
        return std::unexpected(invalidRequest(file.name.toStdString() + ": " + fault.message));
    }
    const PromptfooSuite suite{file, *prompts,
                               defaults->as_array().empty() ? member(file.suite, "defaultTest") : defaults->at(0)};
    std::vector<TaskRecord> records;
    for (const TaskRecord& test : *tests) {
        auto made = test.fault.empty() ? tasksOfTest(test.fields, suite, options) : std::unexpected(test.fault);
        if (!made)
            records.push_back({.place = test.place, .fault = made.error()});
        for (json::object& fields : std::move(made).value_or(std::vector<json::object>()))
            records.push_back({test.place, std::move(fields), test.decimalComma, {}, true});
    }
    return records;
}

} // namespace fusion
