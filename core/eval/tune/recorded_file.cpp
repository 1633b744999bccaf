#include "core/eval/tune/recorded_file.h"

#include "core/config/file/document.h"
#include "core/eval/task_file.h"
#include "core/eval/tasks/task_prompt.h"
#include "core/eval/tasks/task_row.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

std::expected<RecordedAnswer, std::string> recordedAnswerOf(const std::string& model, const json::value& written,
                                                            const json::value& rowCost) {
    const json::value& text = written.is_object() ? member(written, "text") : written;
    const json::value& correct = member(written, "correct");
    const json::value& shared = rowCost.is_object() ? member(rowCost, model) : rowCost;
    const json::value& cost = member(written, "cost").is_null() ? shared : member(written, "cost");
    if (!text.is_string() && !text.is_number())
        return std::unexpected(Text::tr("The answer of %1 needs a “text”, or must be null if it failed.").arg(model));
    if (!correct.is_null() && !correct.is_bool() && correct != 0 && correct != 1)
        return std::unexpected(Text::tr("“correct” of %1 must be true or false.").arg(model));
    if (!cost.is_null() && (!cost.is_number() || cost.to_number<double>() < 0))
        return std::unexpected(Text::tr("“cost” of %1 must be a number of US dollars, 0 or more.").arg(model));
    return RecordedAnswer{model, scalarText(text),
                          correct.is_null() ? std::nullopt : std::optional(correct == true || correct == 1),
                          cost.is_null() ? std::nullopt : std::optional(cost.to_number<double>())};
}

bool isFailure(const json::value& written) {
    const json::object* fields = written.if_object();
    return written.is_null() ||
           (fields && member(written, "text").is_null() && (fields->contains("text") || fields->contains("error")));
}

/// Answers that are all marked need no expectation, and any other row is a task.
std::expected<Task, TaskFault> taskOfRecorded(const TaskRecord& record, std::size_t place, bool marked,
                                              TaskOptions options) {
    if (marked) {
        const TaskColumns columns(record.fields, options);
        return promptOf(record.fields, options).transform([&](const TaskPrompt& prompt) {
            return Task{.id = std::to_string(place),
                        .prompt = prompt.question.toStdString(),
                        .system = prompt.system.toStdString(),
                        .grader = Grader::Answer,
                        .expected = columns.text(Column::Expected).toStdString()};
        });
    }
    if (!options.grader && TaskColumns(record.fields, options).text(Column::Grader).isEmpty())
        options.grader = Grader::Answer;
    auto task = taskOf(record, place, options);
    if (task && (task->grader == Grader::Rubric || task->runsCode()))
        return std::unexpected(
            TaskFault{Text::tr("With the grader %1, each recorded answer needs “correct”.").arg(nameOf(task->grader))});
    return task;
}

std::expected<RecordedRow, std::string> recordedRowOf(const TaskRecord& record, std::size_t place,
                                                      const TaskOptions& options) {
    if (!record.fault.empty())
        return std::unexpected(record.fault.message);
    const json::value* answers = record.fields.if_contains("answers");
    const json::value* cost = record.fields.if_contains("cost");
    if (!answers || !answers->is_object())
        return std::unexpected(Text::tr("“answers” must be an object, as in %1.").arg(R"({"MODEL": {"text": "…"}})"));
    RecordedRow row;
    for (const auto& [name, written] : answers->as_object()) {
        const std::string model(trimmed(name));
        if (isFailure(written)) {
            row.failedModels.push_back(model);
            continue;
        }
        auto answer = recordedAnswerOf(model, written, cost ? *cost : json::value());
        if (!answer)
            return std::unexpected(answer.error());
        if (options.grader)
            answer->correct.reset();
        row.answers.push_back(std::move(*answer));
    }
    const bool marked =
        std::ranges::all_of(row.answers, [](const RecordedAnswer& answer) { return answer.correct.has_value(); });
    auto task = taskOfRecorded(record, place, marked, options);
    if (!task)
        return std::unexpected(task.error().message);
    row.task = std::move(*task);
    return row;
}

} // namespace

bool holdsRecordedAnswers(const TaskFile& file) {
    return std::ranges::any_of(file.records, [](const TaskRecord& record) {
        // A task file may have a column of that name too, with lists in it.
        const json::value* answers = record.fields.if_contains("answers");
        return answers && answers->is_object() && std::ranges::any_of(answers->as_object(), [](const auto& entry) {
                   return entry.value().is_object() || entry.value().is_string();
               });
    });
}

Result<std::vector<RecordedRow>> recordedRowsIn(const TaskFile& file, const TaskOptions& options) {
    std::vector<RecordedRow> rows;
    std::vector<std::string> faults;
    for (const TaskRecord& record : file.records) {
        if (auto row = recordedRowOf(record, rows.size() + 1, options))
            rows.push_back(std::move(*row));
        else
            faults.push_back(record.located(row.error()));
    }
    if (!faults.empty())
        return std::unexpected(invalidRequest(firstFaults(std::move(faults))));
    keepSample(rows, options, [](const RecordedRow& row) { return row.task.prompt; });
    return rows;
}

} // namespace fusion
