#include "app/commands/agent_lookup.h"
#include "app/commands/commands.h"
#include "core/platform/file_names.h"
#include "core/platform/process.h"
#include "core/storage/private_files.h"
#include "core/text/text.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

namespace fusion {
namespace {

Result<std::string> bytesAt(const QString& path) {
    QFile input;
    if (path != "-")
        return readFile(path);
    return input.open(stdin, QIODevice::ReadOnly) ? input.readAll().toStdString() : std::string();
}

/// Everything goes as bytes, to which the slot's type gives their meaning.
Result<json::value> inputItem(const QString& word) {
    const qsizetype equals = word.indexOf('=');
    if (equals <= 0)
        return std::unexpected(invalidRequest(std::format("“{}” is not KEY=VALUE or KEY=@FILE.", word.toStdString())));
    const QString value = word.sliced(equals + 1);
    const bool isFile = value.startsWith('@') && !value.startsWith("@@");
    if (QFileInfo(value).isFile()) {
        printNote(std::format("Warning: {0}={1} gives the text “{1}”. To give that file, write {0}=@{1}",
                              word.first(equals).toStdString(), value.toStdString()));
    }
    const Result<std::string> bytes =
        isFile ? bytesAt(value.sliced(1)) : value.sliced(value.startsWith("@@") ? 1 : 0).toStdString();
    if (!bytes)
        return std::unexpected(invalidRequest(bytes.error().message));
    return json::value{{"key", word.first(equals).toStdString()},
                       {"filename", isFile && value != "@-" ? QFileInfo(value.sliced(1)).fileName().toStdString() : ""},
                       {"base64", QByteArray::fromStdString(*bytes).toBase64().toStdString()}};
}

/// Files are named by their keys, which are unique, and keep the ending of their own names.
void saveOutputs(AdminSession& session, const QDir& folder, const json::value& run, std::size_t index = 0) {
    if (index == arrayAt(run, "output_item_list").size())
        return;
    const json::value& output = arrayAt(run, "output_item_list")[index];
    const std::string_view key = stringAt(output, "key");
    const QString suffix = member(output, "filename").is_string()
                               ? QFileInfo(toQString(stringAt(output, "filename"))).suffix()
                           : stringAt(output, "type") == "text" ? "txt"
                                                                : "json";
    const QString path = folder.filePath(portableFileName(toQString(key) + (suffix.isEmpty() ? "" : '.' + suffix)));
    const std::string url = std::format("/agents/{}/fusion-runs/{}/outputs/{}", stringAt(run, "agent_id"),
                                        stringAt(run, "id"), QByteArray(key).toPercentEncoding().toStdString());
    session.download(url, [&session, folder, run, index, path, url](const std::string& bytes) {
        QSaveFile file(path);
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), std::ssize(bytes)) < 0 || !file.commit()) {
            session.status =
                reportFailure({.message = std::format("Cannot write {}: {}. The gateway still has it at {}",
                                                      path.toStdString(), file.errorString().toStdString(), url)});
            return;
        }
        printNote("Saved " + path.toStdString());
        saveOutputs(session, folder, run, index + 1);
    });
}

/// One output is printed as it is, and several as an object.
void printOutputs(AdminSession& session, const json::array& outputs) {
    json::object values;
    for (const json::value& output : outputs) {
        const bool isFile = member(output, "download_url").is_string();
        values[stringAt(output, "key")] = isFile ? output : member(output, "value");
        if (isFile && outputs.size() == 1 && (stringAt(output, "type") == "file" || !isTerminal(stdout)))
            return session.download(std::string(stringAt(output, "download_url")), print);
        if (isFile)
            printNote(std::format("{} is a file, which --out DIR would save.", stringAt(output, "key")));
    }
    if (outputs.size() > 1)
        printJson(values);
    else if (stringAt(outputs.front(), "type") == "text")
        printLine(stringAt(outputs.front(), "value"));
    else
        printJson(values.begin()->value());
}

void reportRun(const Invocation& invocation, AdminSession& session, const json::value& run) {
    for (const json::value& warning : arrayAt(member(run, "governance_context"), "warnings"))
        printNote("Warning: " + std::string(warning.as_string()));
    if (invocation.has("json"))
        printJson(run);
    if (stringAt(run, "status") != "succeeded") {
        session.status =
            reportFailure({.message = std::format("{} {}: {}", stringAt(run, "id"), stringAt(run, "status"),
                                                  stringAt(member(run, "error"), "message"))});
    } else if (invocation.has("out")) {
        saveOutputs(session, QDir(invocation.value("out")), run);
    } else if (!invocation.has("json")) {
        printOutputs(session, arrayAt(run, "output_item_list"));
    }
}

} // namespace

int runAgentRun(const Invocation& invocation) {
    json::object body;
    json::array& items = body["input_item_list"].emplace_array();
    for (const QString& word : invocation.arguments.sliced(1)) {
        Result<json::value> item = inputItem(word);
        if (!item)
            return reportFailure(item.error());
        items.push_back(std::move(*item));
    }
    if (invocation.has("out") && !QDir().mkpath(invocation.value("out")))
        return reportFailure(invalidRequest("Cannot create the folder " + invocation.value("out").toStdString()));

    return withNamedAgent(invocation, true, [&](AdminSession& session, const json::value& agent) {
        const auto start = [&, path = agentPath(agent)](const json::value& version) {
            body["agent_version_id"] = member(version, "id");
            session.request("POST", path + "/fusion-runs", body,
                            [&](const json::value& run) { reportRun(invocation, session, run); });
        };
        if (invocation.has("draft"))
            session.request("POST", agentPath(agent) + "/snapshots", json::object(), start);
        else
            start(nullptr);
    });
}

} // namespace fusion
