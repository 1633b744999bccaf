#include "core/eval/task_file.h"

#include "core/eval/tasks/promptfoo_suite.h"
#include "core/eval/tasks/task_columns.h"
#include "core/eval/tasks/task_row.h"
#include "core/storage/private_files.h"
#include "core/text/text.h"

namespace fusion {
namespace {

/// A column that no row has is one fault of the file, and not one of each row.
std::optional<std::string> findMissingColumn(const std::vector<TaskRecord>& records, const TaskOptions& options) {
    const auto anyRow = [&](const auto& holds) {
        return std::ranges::any_of(records, [&](const TaskRecord& row) { return !row.fault.empty() || holds(row); });
    };
    std::vector<std::string> names;
    for (const auto& field : records.front().fields)
        names.emplace_back(firstBytes(field.key(), 40));
    for (const auto& [role, column] : options.columns) {
        if (!anyRow([&](const TaskRecord& row) { return row.isComposed || findColumn(row.fields, column); }))
            return Text::tr("There is no column “%1”. The columns are %2.").arg(column, joined(names, ", "));
    }
    for (const Column role : {Column::Prompt, Column::Expected}) {
        if (!anyRow(
                [&](const TaskRecord& row) { return row.isComposed || TaskColumns(row.fields, options).has(role); })) {
            return Text::tr("No column is recognised as “%1”. The columns are %2. Name one with --column %1=NAME.")
                .arg(nameOf(role), joined(names, ", "));
        }
    }
    return std::nullopt;
}

/// A file that names no grader was written for another harness, which told the model how to answer.
void askForGradableForm(Task& task) {
    if (task.grader == Grader::PythonTests)
        task.system = trimmed(resourceText("prompts/task_python.md"));
    else if (task.grader == Grader::Number || task.grader == Grader::Answer || task.grader == Grader::Exact)
        task.system = trimmed(resourceText("prompts/task_final_answer.md"));
}

} // namespace

Result<TaskFile> openTaskFile(const QString& file, const TaskOptions& options) {
    if (file == starterTasks)
        return parseTaskFile(resourceText("eval/starter.jsonl"), file, options);
    return readFile(file)
        .transform_error([](const Error& error) { return invalidRequest(error.message); })
        .and_then([&](const std::string& bytes) { return parseTaskFile(bytes, file, options); });
}

Result<TaskSet> tasksIn(const TaskFile& file, const TaskOptions& options) {
    const Result<std::vector<TaskRecord>> records = isPromptfoo(file) ? promptfooRecords(file, options) : file.records;
    if (!records)
        return std::unexpected(records.error());
    if (records->empty())
        return std::unexpected(invalidRequest(Text::tr("%1 holds no tasks.").arg(file.name)));
    if (const std::optional<std::string> missing = findMissingColumn(*records, options))
        return std::unexpected(invalidRequest(records->front().located(*missing)));
    TaskSet set;
    std::vector<std::string> faults;
    std::vector<std::string> unsupported;
    for (std::size_t place = 0; const TaskRecord& record : *records) {
        auto task = taskOf(record, ++place, options);
        if (!task) {
            (task.error().unsupported ? unsupported : faults).push_back(record.located(task.error().message));
            continue;
        }
        if (task->system.empty() && TaskColumns(record.fields, options).text(Column::Grader).isEmpty())
            askForGradableForm(*task);
        set.tasks.push_back(std::move(*task));
    }
    if (!faults.empty())
        return std::unexpected(invalidRequest(firstFaults(std::move(faults))));
    if (!unsupported.empty()) {
        const std::string named = firstFaults(unsupported);
        if (set.tasks.empty())
            return std::unexpected(invalidRequest(named));
        if (!options.skipUnsupported) {
            return std::unexpected(
                invalidRequest(named + '\n' +
                               Text::tr("To evaluate the other %1, skip what is unsupported (--skip-unsupported).")
                                   .arg(set.tasks.size())));
        }
        set.notes = {named, Text::tr("Tasks left out as unsupported: %1.").arg(unsupported.size())};
    }
    const std::size_t all = set.tasks.size();
    keepSample(set.tasks, options, [](const Task& task) { return task.prompt; });
    if (set.tasks.size() < all)
        set.notes.push_back(
            Text::tr("A sample of %1 of the %2 tasks, by seed %3.").arg(set.tasks.size(), all, options.seed));
    return set;
}

Result<TaskSet> loadTasks(const QString& file, const TaskOptions& options) {
    return openTaskFile(file, options).and_then([&](const TaskFile& read) { return tasksIn(read, options); });
}

} // namespace fusion
