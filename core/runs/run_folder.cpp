#include "core/runs/run_folder.h"

#include "core/platform/private_folder.h"
#include "core/runs/run_json.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/time/calendar.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace fusion {
namespace {

QString seatFile(std::string_view name) {
    return (isWorker(name) ? "worker." : "") + toQString(name) + ".md";
}

/// One model's own text is the answer, unless a judge's analysis was taken out of it.
bool hasOwnFile(const Run& run, const std::string& name, const Seat& seat) {
    return name != run.actingSeat() || isFused(run.route) || seat.text != run.answer;
}

Error notFound(std::string message) {
    return {.kind = ErrorKind::NotFound, .status = 404, .message = std::move(message)};
}

Result<json::value> readMetadata(const QString& folder) {
    return readFile(folder + "/metadata.json").transform([](const std::string& text) {
        return parseJson(text).value_or(nullptr);
    });
}

} // namespace

std::string newRunId(WallTime time) {
    return QLocale::c().toString(toDateTime(time), u"yyyyMMdd-HHmmss-zzz-").toStdString() + randomHex(8);
}

QString runFolderPath(const QString& root, std::string_view id) {
    static const QRegularExpression form(R"(\A(\d{4})(\d\d)(\d\d)-\d{6}-\d{3}-[0-9a-f]{8}\z)");
    const QRegularExpressionMatch parts = form.match(toQString(id));
    if (!parts.hasMatch())
        return {};
    return root + '/' + parts.capturedTexts().mid(1).join('-') + '/' + parts.captured();
}

Result<void> writeRunFolder(const QString& root, const Run& run, std::string_view requestBody) {
    const QString folder = runFolderPath(root, run.id);
    Result<void> outcome;
    const bool isNew = createPrivateFolder(folder);
    if (!isNew) {
        for (const QString& level : {root, folder.left(folder.lastIndexOf('/')), folder})
            outcome = outcome.and_then([&] { return makePrivateFolder(level); });
    }
    // Nobody reads a folder before it has its metadata.
    const auto writeFile = isNew ? addRecordFile : writeRecordFile;
    const auto write = [&](const QString& file, std::string_view content) {
        outcome = outcome.and_then([&] { return writeFile(folder + '/' + file, content); });
    };

    const bool ended = run.status != RunStatus::Running;
    for (const auto& [name, seat] : run.seats) {
        if ((ended || seat.state == StageState::Done) && hasOwnFile(run, name, seat))
            write(seatFile(name), seat.text);
    }
    if (ended)
        write("final.md", run.answer);
    if (!requestBody.empty())
        write("request.json", requestBody);
    return outcome.and_then([&] { return writeRecordFile(folder + "/metadata.json", runMetadata(run)); });
}

Result<Run> readRunFolder(const QString& root, std::string_view id) {
    const QString folder = runFolderPath(root, id);
    if (folder.isEmpty() || !QFileInfo::exists(folder))
        return std::unexpected(notFound(Text::tr("There is no saved run with the id “%1”.").arg(firstBytes(id, 80))));
    Result<Run> run = readMetadata(folder).and_then(runFromJson);
    if (!run)
        return run;
    run->id = id;
    run->answer = readFile(folder + "/final.md").value_or("");
    for (auto& [name, seat] : run->seats)
        seat.text = readFile(folder + '/' + seatFile(name)).value_or(name == run->actingSeat() ? run->answer : "");
    return run;
}

Result<Run> readRunOutline(const QString& root, std::string_view id) {
    return readMetadata(runFolderPath(root, id)).and_then([](json::value metadata) {
        if (json::object* fields = metadata.if_object())
            fields->erase("scores");
        return runFromJson(metadata);
    });
}

Result<std::string> readRequestBody(const QString& root, std::string_view id) {
    const QString folder = runFolderPath(root, id);
    if (folder.isEmpty() || !QFileInfo::exists(folder + "/request.json"))
        return std::unexpected(notFound(Text::tr("The request is kept only for human turns and failures.")));
    return readFile(folder + "/request.json");
}

} // namespace fusion
