#include "core/eval/kept_reports.h"

#include "core/storage/private_files.h"
#include "core/text/text.h"

#include <QDir>

namespace fusion {

void jsonFields(const Task*, auto field) {
    field("id", &Task::id);
    field("prompt", &Task::prompt);
    field("grader", &Task::grader);
    field("expected", &Task::expected);
}

void jsonFields(const Arm*, auto field) {
    field("name", &Arm::name);
    field("contestant", &Arm::contestant);
    field("forecast", &Arm::forecast);
}

void jsonFields(const ResolvedArms*, auto field) {
    field("arms", &ResolvedArms::arms);
    field("grader", &ResolvedArms::grader);
}

void jsonFields(const Cell*, auto field) {
    field("mark", &Cell::mark);
    field("outcome", &Cell::outcome);
    field("note", &Cell::note);
}

void jsonFields(const Duel*, auto field) {
    field("first", &Duel::first);
    field("second", &Duel::second);
    field("preference", &Duel::preference);
}

void jsonFields(const Results*, auto field) {
    field("tasks", &Results::tasks);
    field("resolved", &Results::resolved);
    field("cells", &Results::cells);
    field("duels", &Results::duels);
}

namespace {

constexpr int reportFormat = 1;

QDir reportsFolder(const QString& dataFolder) {
    return {dataFolder + "/evaluations/reports"};
}

KeptReport reportOfHeading(const QString& path, const json::value& heading) {
    return {path, std::string(stringAt(heading, "file")),
            WallTime(Milliseconds(integerAt(heading, "time_ms").value_or(0))),
            boolAt(heading, "tuning").value_or(false), fromJson<int>(member(heading, "tasks"))};
}

} // namespace

Result<KeptReport> keepReport(const QString& dataFolder, const Results& results, bool tuning, WallTime now) {
    Results masked = maskedResults(results);
    for (Arm& arm : masked.resolved.arms)
        arm.forecast.estimates.clear();
    const json::value body = toJson(masked);
    const json::object heading{{"format", reportFormat},
                               {"file", results.file.toStdString()},
                               {"time_ms", now.time_since_epoch().count()},
                               {"tuning", tuning},
                               {"tasks", results.tasks.size()}};
    const QString path =
        reportsFolder(dataFolder).filePath(toQString(digestOf(body)) + (tuning ? "-tune.jsonl" : ".jsonl"));
    return makePrivateFolder(reportsFolder(dataFolder).path())
        .and_then([&] { return writePrivateFile(path, writeJson(heading) + '\n' + writeJson(body) + '\n'); })
        .transform([&] { return reportOfHeading(path, heading); });
}

std::vector<KeptReport> keptReports(const QString& dataFolder) {
    constexpr qint64 longestHeading = 32 << 10;
    std::vector<KeptReport> reports;
    for (const QFileInfo& entry : reportsFolder(dataFolder).entryInfoList({"*.jsonl"}, QDir::Files)) {
        QFile file(entry.filePath());
        const QByteArray heading = file.open(QFile::ReadOnly) ? file.readLine(longestHeading) : QByteArray();
        reports.push_back(reportOfHeading(file.fileName(), parseJson(heading.toStdString()).value_or(nullptr)));
    }
    std::ranges::sort(reports, std::greater(), &KeptReport::time);
    return reports;
}

Result<Results> readKeptReport(const QString& path) {
    const Result<std::string> text = readFile(path);
    if (!text)
        return std::unexpected(text.error());
    const std::size_t end = std::min(text->find('\n'), text->size());
    const json::value heading = parseJson(std::string_view(*text).substr(0, end)).value_or(nullptr);
    if (const std::int64_t written = integerAt(heading, "format").value_or(0); written > reportFormat) {
        return std::unexpected(
            storageError(Text::tr("%1 has format %2, and this version of Fusion Gateway reads up to format %3.")
                             .arg(path, written, reportFormat)));
    }
    auto results = fromJson<Results>(parseJson(std::string_view(*text).substr(end)).value_or(nullptr));
    const std::size_t arms = results.resolved.arms.size();
    if (arms == 0 || results.cells.size() != results.tasks.size() ||
        !std::ranges::all_of(results.cells, [&](const std::vector<Cell>& row) { return row.size() == arms; })) {
        return std::unexpected(storageError(
            Text::tr("%1 is damaged. Evaluate the file again: the answers that are kept cost nothing.").arg(path)));
    }
    results.file = toQString(stringAt(heading, "file"));
    return results;
}

} // namespace fusion
