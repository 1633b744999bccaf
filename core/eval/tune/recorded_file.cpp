#include "core/eval/tune/recorded_file.h"

#include "core/config/file/document.h"
#include "core/eval/task_file.h"
#include "core/eval/task_text.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

/// A task file may have a column of that name too, with lists in it.
bool holdsAnswers(const json::value& row) {
    const json::object* answers = member(row, "answers").if_object();
    return answers && std::ranges::any_of(*answers, [](const auto& entry) {
               return entry.value().is_object() || entry.value().is_string();
           });
}

std::expected<RecordedAnswer, std::string> recordedAnswerOf(const std::string& model, const json::value& written,
                                                            const json::value& rowCost) {
    const json::value& text = written.is_object() ? member(written, "text") : written;
    const json::value& correct = member(written, "correct");
    const json::value& shared = rowCost.is_object() ? member(rowCost, model) : rowCost;
    const json::value& cost = member(written, "cost").is_null() ? shared : member(written, "cost");
    if (!text.is_string() && !text.is_number())
        return std::unexpected(std::format("The answer of {} needs a “text”, or must be null if it failed.", model));
    if (!correct.is_null() && !correct.is_bool() && correct != 0 && correct != 1)
        return std::unexpected(std::format("“correct” of {} must be true or false.", model));
    if (!cost.is_null() && (!cost.is_number() || cost.to_number<double>() < 0))
        return std::unexpected(std::format("“cost” of {} must be a number of US dollars, 0 or more.", model));
    return RecordedAnswer{model, scalarText(text),
                          correct.is_null() ? std::nullopt : std::optional(correct == true || correct == 1),
                          cost.is_null() ? std::nullopt : std::optional(cost.to_number<double>())};
}

bool isFailure(const json::value& written) {
    const json::object* fields = written.if_object();
    return written.is_null() ||
           (fields && member(written, "text").is_null() && (fields->contains("text") || fields->contains("error")));
}

/// A named grader takes the columns that it takes in a task file.
std::expected<Task, std::string> taskWithGrader(const json::value& row) {
    json::object columns = row.as_object();
    columns.erase("answers");
    const Result<std::vector<Task>> tasks = parseTasks(writeJson(columns), {});
    if (!tasks)
        return std::unexpected(tasks.error().message.substr(tasks.error().message.find(':') + 2));
    if (const Grader grader = tasks->front().grader; grader == Grader::Rubric || grader == Grader::Command)
        return std::unexpected(
            std::format("With the grader {}, each recorded answer needs “correct”.", nameOf(grader)));
    return tasks->front();
}

std::expected<RecordedRow, std::string> recordedRowOf(const std::expected<json::value, std::string>& line) {
    if (!line || !line->is_object())
        return std::unexpected("Each line must be one JSON object. " + line.error_or(""));
    const json::object* answers = member(*line, "answers").if_object();
    if (!answers)
        return std::unexpected(R"(“answers” must be an object, as in {"MODEL": {"text": "…"}}.)");
    const json::value& expected = member(*line, "expected");
    RecordedRow row{.task = {.prompt = std::string(trimmed(scalarText(member(*line, "prompt")))),
                             .system = scalarText(member(*line, "system")),
                             .expected = expected.is_structured() ? writeJson(expected) : scalarText(expected)}};
    if (row.task.prompt.empty())
        return std::unexpected("“prompt” is missing or empty.");
    for (const auto& [name, written] : *answers) {
        const std::string model(trimmed(name));
        if (isFailure(written)) {
            row.failedModels.push_back(model);
            continue;
        }
        auto answer = recordedAnswerOf(model, written, member(*line, "cost"));
        if (!answer)
            return std::unexpected(answer.error());
        row.answers.push_back(std::move(*answer));
    }
    if (std::ranges::all_of(row.answers, [](const RecordedAnswer& answer) { return answer.correct.has_value(); }))
        return row;
    if (trimmed(row.task.expected).empty())
        return std::unexpected("“expected” is missing or empty, and an answer has no “correct”.");
    row.namesGrader = !member(*line, "grader").is_null();
    if (!row.namesGrader)
        return row;
    return taskWithGrader(*line).transform([&](Task task) {
        row.task = std::move(task);
        return std::move(row);
    });
}

} // namespace

Result<std::vector<RecordedRow>> parseRecorded(std::string_view bytes, const QString& fileName) {
    const QString text = decodeTaskFile(bytes);
    std::vector<RecordedRow> rows;
    std::vector<std::string> faults;
    bool recorded = false;
    for (int number = 0; const QString& source : text.split('\n')) {
        ++number;
        if (source.trimmed().isEmpty())
            continue;
        const auto line = parseJson(source.toStdString());
        recorded = recorded || (line && holdsAnswers(*line));
        if (auto row = recordedRowOf(line))
            rows.push_back(std::move(*row));
        else
            faults.push_back(Text::tr("%1, line %2: %3").arg(fileName, number, row.error()));
    }
    if (!recorded)
        return std::vector<RecordedRow>();
    if (!faults.empty())
        return std::unexpected(errorOfFaults(std::move(faults)));
    return rows;
}

Result<std::vector<RecordedRow>> loadRecorded(const QString& file) {
    if (file == starterTasks)
        return std::vector<RecordedRow>();
    return readFile(file)
        .transform_error([](const Error& error) { return invalidRequest(error.message); })
        .and_then([&](const std::string& bytes) { return parseRecorded(bytes, file); });
}

} // namespace fusion
