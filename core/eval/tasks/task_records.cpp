#include "core/eval/tasks/task_records.h"

#include "core/config/file/yaml_reader.h"
#include "core/eval/tasks/csv.h"
#include "core/eval/tasks/task_columns.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QTextStream>

#include <ranges>
#include <span>

namespace fusion {
namespace {

/// Tasks that a model wrote are often saved with their Markdown fence. The lines keep their numbers.
QString withoutFence(QString text) {
    static const QRegularExpression fence(R"(\A\s*\K```\w*|(?<=\n)```(?=\s*\z))");
    return text.trimmed().startsWith("```") ? text.remove(fence) : text;
}

TaskRecord recordAtLine(const QString& file, int line) {
    return {Text::tr("%1, line %2").arg(file, line)};
}

std::vector<TaskRecord> recordsOfJsonLines(const QString& text, const QString& file) {
    std::vector<TaskRecord> records;
    for (int line = 0; const QString& source : text.split('\n')) {
        ++line;
        if (source.trimmed().isEmpty())
            continue;
        TaskRecord& record = records.emplace_back(recordAtLine(file, line));
        if (auto document = parseJson(source.trimmed().toStdString()); document && document->is_object())
            record.fields = std::move(document->as_object());
        else
            record.fault = {Text::tr("Each line must be one JSON object. %1").arg(document.error_or(""))};
    }
    return records;
}

std::vector<TaskRecord> recordsOfTable(std::span<const CsvRow> rows, const QString& file, bool decimalComma) {
    std::vector<TaskRecord> records;
    const QStringList& header = rows.front().cells;
    for (const CsvRow& row : rows | std::views::drop(1)) {
        // Files that were joined repeat their header.
        if (row.cells == header)
            continue;
        TaskRecord& record = records.emplace_back(recordAtLine(file, row.line));
        record.decimalComma = decimalComma;
        for (qsizetype column = 0; column < header.size(); ++column) {
            if (!header[column].isEmpty())
                record.fields.emplace(header[column].toStdString(), row.cells.value(column).toStdString());
        }
        if (!row.cells.mid(header.size()).join("").isEmpty())
            record.fault = {Text::tr("The row has more cells than the header. Put a cell that holds the separator "
                                     "in quotation marks.")};
        if (row.unclosed)
            record.fault = {Text::tr("A quotation mark opens a cell, and none closes it.")};
    }
    return records;
}

/// What stands above the header, such as a title or Excel's "sep=;", is not a task.
std::vector<TaskRecord> recordsOfCsv(const QString& text, const QString& file, const TaskOptions& options) {
    constexpr int rowsSearched = 20;
    std::vector<CsvRow> best;
    std::pair<qsizetype, qsizetype> bestFit(-1, 0);
    bool semicolons = false;
    for (const QChar separator : {u',', u';', u'\t'}) {
        const std::vector<CsvRow> rows = readCsv(text, separator);
        for (const auto& [index, row] : std::views::zip(std::views::iota(0, rowsSearched), rows)) {
            const qsizetype known =
                std::ranges::count_if(row.cells, [&](const QString& cell) { return isKnownColumn(cell, options); });
            // A task may hold one such word, so it takes two for a row to displace a header that has one.
            const std::pair<qsizetype, qsizetype> fit(std::min<qsizetype>(known, 2), index == 0 ? row.cells.size() : 0);
            if (fit.first > bestFit.first || (fit.first < 2 && fit > bestFit)) {
                bestFit = fit;
                best.assign(rows.begin() + index, rows.end());
                semicolons = separator == u';';
            }
        }
    }
    return best.empty() ? std::vector<TaskRecord>() : recordsOfTable(best, file, semicolons);
}

TaskFile fileOfDocument(const json::value& document, const QString& name, const TaskOptions& options) {
    const json::object* root = document.if_object();
    const bool isOneTask = root && (TaskColumns(*root, options).has(Column::Prompt) || root->contains("vars"));
    if (root && !isOneTask && (root->contains("tests") || root->contains("prompts") || root->contains("scenarios")))
        return {.name = name, .suite = document};
    json::array items = document.is_array() ? document.as_array() : json::array();
    if (root && !isOneTask) {
        // Data sets often come as {"version": 1, "data": [...]}.
        for (const auto& field : *root) {
            if (const json::array* list = field.value().if_array(); list && !list->empty() && list->front().is_object())
                items.insert(items.end(), list->begin(), list->end());
        }
    }
    if (items.empty() && root && !root->empty())
        items.push_back(document);
    TaskFile file{name};
    for (const json::value& item : items)
        file.records.push_back(recordOfItem(item, name, file.records.size() + 1));
    return file;
}

} // namespace

QString decodeTaskFile(std::string_view bytes) {
    return QTextStream(QByteArray(bytes)).readAll().replace("\r\n", "\n").replace('\r', '\n');
}

Result<TaskFile> parseTaskFile(std::string_view bytes, const QString& name, const TaskOptions& options) {
    const QString text = withoutFence(decodeTaskFile(bytes));
    const QString suffix = QFileInfo(name).suffix().toLower();
    if (text.contains(QChar()) || bytes.starts_with("PAR1")) {
        return std::unexpected(invalidRequest(
            Text::tr(
                "%1 is not text. Save a workbook as CSV UTF-8, and unpack an archive or a Parquet file to JSON Lines.")
                .arg(name)));
    }
    if (suffix == "yaml" || suffix == "yml") {
        return readYaml(text.toStdString(), name, {})
            .transform_error([](const Error& error) { return invalidRequest(error.message); })
            .transform([&](const json::value& document) { return fileOfDocument(document, name, options); });
    }
    const QString body = text.trimmed();
    const bool isList = body.startsWith('[') && suffix != "csv";
    if (!isList && !body.startsWith('{') && !suffix.startsWith("json"))
        return TaskFile{name, recordsOfCsv(text, name, options)};
    const auto document = parseJson(body.toStdString());
    if (document && (isList || body.contains('\n') || suffix != "jsonl"))
        return fileOfDocument(*document, name, options);
    const QString firstLine = body.section('\n', 0, 0).trimmed();
    if (!document && (isList || firstLine == "{" || (suffix == "json" && !firstLine.endsWith('}'))))
        return std::unexpected(invalidRequest(Text::tr("%1 is not valid JSON. %2").arg(name, document.error())));
    return TaskFile{name, recordsOfJsonLines(text, name)};
}

TaskRecord recordOfItem(const json::value& item, const QString& file, std::size_t number) {
    TaskRecord record{Text::tr("%1, item %2").arg(file, number)};
    if (item.is_object())
        record.fields = item.as_object();
    else
        record.fault = {Text::tr("Each item must be an object with named values.")};
    return record;
}

std::string firstFaults(std::vector<std::string> faults) {
    constexpr std::size_t mostFaultsNamed = 10;
    if (const std::size_t count = faults.size(); count > mostFaultsNamed) {
        faults.resize(mostFaultsNamed);
        faults.push_back(Text::tr("%1 more lines have faults.").arg(count - mostFaultsNamed));
    }
    return joined(faults, "\n");
}

} // namespace fusion
