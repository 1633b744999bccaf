#include "core/agents/agent_file.h"

#include "core/agents/contract/item.h"
#include "core/agents/contract/object_reader.h"
#include "core/agents/store/agent_json.h"
#include "core/config/file/yaml_reader.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QDir>
#include <QFileInfo>

#include <set>

namespace fusion {
namespace {

constexpr int agentFileFormat = 1;
/// Those of a contract and of JSON Schema that take a fraction.
constexpr auto fractionKeys = std::to_array<std::string_view>(
    {"temperature", "timeout_s", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"});

Result<json::value> documentIn(const QString& path, const std::string& bytes) {
    const std::optional<std::string> text = decodedText(QByteArray::fromStdString(bytes));
    if (!text)
        return unprocessable(path.toStdString(), notTextFault());
    if (!trimmed(*text).starts_with('{'))
        return readYaml(*text, path, fractionKeys);
    auto document = parseJson(*text);
    if (!document)
        return unprocessable(path.toStdString(), Text::tr("is not valid JSON: %1.").arg(document.error()));
    return std::move(*document);
}

QStringList documentPaths(ObjectReader& fields, const QDir& folder) {
    std::vector<std::string> written;
    fields.read("documents", written);
    QStringList paths;
    std::set<QString> names;
    for (const std::string& each : written) {
        const QFileInfo file(folder, toQString(each));
        if (!file.isFile())
            fields.refuse("documents", Text::tr("%1 is not a file.").arg(file.filePath()));
        else if (!names.insert(file.fileName()).second)
            fields.refuse("documents", Text::tr("Two of them are called %1. Rename one.").arg(file.fileName()));
        paths << file.filePath();
    }
    return paths;
}

Result<AgentFile> agentIn(const json::value& document, const QString& path) {
    Faults faults;
    ObjectReader fields(document, {}, faults);
    AgentFile file{.definition = {{"name", ""},
                                  {"public_access_mode", nameOf(AccessMode::AdminOnly)},
                                  {"mcp_servers", json::array()},
                                  {"draft", json::object()}}};
    fields.whole("format", 1, agentFileFormat);
    for (auto& entry : file.definition) {
        if (const json::value& given = fields.value(entry.key()); !given.is_null())
            entry.value() = given;
    }
    if (!fields.value("documents").is_null())
        file.documents = documentPaths(fields, QFileInfo(path).dir());
    fields.refuseOthers();
    return (faults.empty() ? readAgentEdit(file.definition) : std::unexpected(faults.error()))
        .and_then([](const AgentEdit& edit) { return readContract(*edit.draft); })
        .transform([&](const Contract&) { return file; })
        .transform_error([&](Error error) {
            error.message = Text::tr("%1 is not a valid agent.").arg(path) + '\n' + error.message;
            return error;
        });
}

} // namespace

Result<AgentFile> readAgentFile(const QString& path) {
    return readFile(path)
        .and_then([&](const std::string& bytes) { return documentIn(path, bytes); })
        .and_then([&](const json::value& document) { return agentIn(document, path); });
}

std::string agentFileText(const json::value& agent) {
    json::object document{{"format", agentFileFormat}};
    for (const char* key : {"name", "public_access_mode", "mcp_servers", "draft"})
        document[key] = member(agent, key);
    return writeIndentedJson(document);
}

} // namespace fusion
