#include "core/eval/task_file.h"

#include "core/eval/csv.h"
#include "core/eval/graders.h"
#include "core/eval/task_text.h"
#include "core/storage/private_files.h"
#include "core/text/json.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <ranges>
#include <span>

namespace fusion {
namespace {

/// One line or row, by the names of its columns.
struct TaskRecord {
    int line = 0;
    std::map<std::string, QString> fields;
    bool decimalComma = false;
    std::string fault;

    QString operator[](const std::string& name) const {
        const auto found = fields.find(name);
        return found == fields.end() ? QString() : found->second;
    }
};

std::string plainName(const QString& written) {
    return written.normalized(QString::NormalizationForm_KC)
        .simplified()
        .toLower()
        .replace(' ', '_')
        .replace('-', '_')
        .toStdString();
}

std::vector<TaskRecord> recordsOfJsonLines(const QString& text) {
    std::vector<TaskRecord> records;
    for (int line = 0; const QString& source : text.split('\n')) {
        ++line;
        if (source.trimmed().isEmpty())
            continue;
        TaskRecord& record = records.emplace_back(line);
        const auto document = parseJson(source.toStdString());
        if (!document || !document->is_object()) {
            record.fault = Text::tr("Each line must be one JSON object. %1").arg(document.error_or(""));
            continue;
        }
        for (const auto& [name, value] : document->as_object()) {
            if (!value.is_null()) {
                record.fields[plainName(toQString(name))] =
                    toQString(value.is_string() ? std::string(value.as_string()) : writeJson(value)).trimmed();
            }
        }
    }
    return records;
}

std::vector<TaskRecord> recordsOfTable(std::span<const CsvRow> rows, bool decimalComma) {
    std::vector<TaskRecord> records;
    const QStringList& header = rows.front().cells;
    for (const CsvRow& row : rows | std::views::drop(1)) {
        TaskRecord& record = records.emplace_back(TaskRecord{.line = row.line, .decimalComma = decimalComma});
        for (qsizetype column = 0; column < row.cells.size(); ++column) {
            if (column < header.size())
                record.fields.emplace(plainName(header[column]), row.cells[column]);
            else if (!row.cells[column].isEmpty())
                record.fault = Text::tr("The row has more cells than the header. Put a cell that holds the separator "
                                        "in quotation marks.");
        }
        if (row.unclosed)
            record.fault = Text::tr("A quotation mark opens a cell, and none closes it.");
    }
    return records;
}

/// What stands above the header, such as a title or Excel's "sep=;", is not a task.
std::vector<TaskRecord> recordsOfCsv(const QString& text) {
    const auto isHeader = [](const CsvRow& row) {
        return std::ranges::contains(row.cells, "prompt", plainName) &&
               std::ranges::contains(row.cells, "grader", plainName);
    };
    for (const QChar separator : {u',', u';', u'\t'}) {
        const std::vector<CsvRow> rows = readCsv(text, separator);
        if (rows.empty())
            return {};
        if (const auto header = std::ranges::find_if(rows, isHeader); header != rows.end())
            return recordsOfTable({header, rows.end()}, separator == u';');
    }
    return {{.line = readCsv(text, u',').front().line,
             .fault = Text::tr("The file must be JSON Lines, or CSV whose header names the columns prompt, grader and "
                               "expected.")}};
}

/// Spreadsheets that separate cells with semicolons write 3.14 as 3,14.
std::optional<double> numberInCell(QString cell, bool decimalComma) {
    static const QRegularExpression groupedByCommas(R"(\A[-+]?\d{1,3}(,\d{3})+(\.\d*)?\z)");
    cell = cell.normalized(QString::NormalizationForm_KC).simplified().remove(' ').replace(u'−', u'-');
    const bool commaMayBeDecimal = decimalComma && cell.count(',') == 1 && !cell.contains('.');
    if (cell.contains(groupedByCommas) && !commaMayBeDecimal)
        cell.remove(',');
    else if (cell.contains(','))
        cell.remove('.').replace(',', '.');
    bool valid = false;
    const double number = cell.toDouble(&valid);
    return valid && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::optional<Grader> graderNamed(const QString& written) {
    const std::string name = plainName(written);
    if (name == "exact_match")
        return Grader::Exact;
    return name == "regular_expression" ? Grader::Regex : fromName<Grader>(name);
}

std::expected<Task, std::string> taskOf(const TaskRecord& record, std::size_t place) {
    const auto fault = [](std::string message) { return std::unexpected(std::move(message)); };
    if (!record.fault.empty())
        return fault(record.fault);
    if (std::ranges::any_of(record.fields, [](const auto& field) { return field.second.contains(u'\uFFFD'); }))
        return fault(Text::tr("The text is not UTF-8. Save the file as CSV UTF-8."));
    for (const char* name : {"prompt", "grader", "expected"}) {
        if (record[name].isEmpty())
            return fault(Text::tr("“%1” is missing or empty.").arg(name));
    }
    const std::optional<Grader> grader = graderNamed(record["grader"]);
    if (!grader) {
        const auto names = enumNames(Grader{});
        return fault(Text::tr("There is no grader “%1”. The choices are %2.")
                         .arg(record["grader"].left(40), joined({names.begin(), names.end()}, ", ")));
    }
    Task task{.id = record["id"].isEmpty() ? std::to_string(place) : record["id"].toStdString(),
              .prompt = record["prompt"].toStdString(),
              .system = record["system"].toStdString(),
              .grader = *grader,
              .expected = record["expected"].toStdString()};
    if (task.grader == Grader::Number) {
        const std::optional<double> number = numberInCell(record["expected"], record.decimalComma);
        if (!number)
            return fault(Text::tr("“%1” is not a number.").arg(record["expected"].left(40)));
        task.expected = std::format("{}", *number);
    }
    if (!record["tolerance"].isEmpty()) {
        task.tolerance = numberInCell(record["tolerance"], record.decimalComma).value_or(-1);
        if (task.tolerance < 0)
            return fault(Text::tr("“tolerance” must be a number, 0 or more."));
    }
    if (!record["timeout_s"].isEmpty()) {
        const double seconds = numberInCell(record["timeout_s"], record.decimalComma).value_or(0);
        if (seconds <= 0 || seconds > 3600)
            return fault(Text::tr("“timeout_s” must be a number of seconds, up to 3600."));
        task.timeout = Milliseconds(std::llround(seconds * 1000));
    }
    if (std::optional<std::string> problem = findGraderFault(task))
        return fault(std::move(*problem));
    return task;
}

} // namespace

Result<std::vector<Task>> parseTasks(std::string_view bytes, const QString& fileName) {
    const QString text = decodeTaskFile(bytes);
    std::vector<Task> tasks;
    std::vector<std::string> faults;
    for (const TaskRecord& record : text.trimmed().startsWith('{') ? recordsOfJsonLines(text) : recordsOfCsv(text)) {
        if (auto task = taskOf(record, tasks.size() + 1))
            tasks.push_back(std::move(*task));
        else
            faults.push_back(Text::tr("%1, line %2: %3").arg(fileName, record.line, task.error()));
    }
    if (tasks.empty() && faults.empty())
        faults.push_back(Text::tr("%1 holds no tasks.").arg(fileName));
    if (!faults.empty())
        return std::unexpected(errorOfFaults(std::move(faults)));
    return tasks;
}

Result<std::vector<Task>> loadTasks(const QString& file) {
    if (file == starterTasks)
        return parseTasks(resourceText("eval/starter.jsonl"), file);
    return readFile(file)
        .transform_error([](const Error& error) { return invalidRequest(error.message); })
        .and_then([&](const std::string& bytes) { return parseTasks(bytes, file); });
}

} // namespace fusion
