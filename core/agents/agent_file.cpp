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

#include <map>
#include <ranges>

namespace fusion {
namespace {

constexpr int agentFileFormat = 1;
/// Those of a contract and of JSON Schema that take a fraction, or a flag such as False.
constexpr auto unquotedKeys = std::to_array<std::string_view>(
    {"temperature", "timeout_s", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf",
     "additionalProperties", "unevaluatedProperties", "unevaluatedItems", "uniqueItems", "items"});

Result<json::value> documentIn(const QString& path, const std::string& bytes) {
    const std::optional<std::string> text = decodedText(QByteArray::fromStdString(bytes));
    if (!text)
        return unprocessable(path.toStdString(), notTextFault());
    if (!trimmed(*text).starts_with('{'))
        return readYaml(*text, path, unquotedKeys);
    auto document = parseJson(*text);
    if (!document)
        return unprocessable(path.toStdString(), Text::tr("is not valid JSON: %1.").arg(document.error()));
    return std::move(*document);
}

std::vector<DocumentFile> documentFiles(ObjectReader& fields, const QFileInfo& agentFile) {
    std::vector<std::string> written;
    fields.read("documents", written);
    std::map<std::string, DocumentFile> byName;
    for (const std::string& entry : written) {
        const std::vector<DocumentFile> found = findDocumentFiles(agentFile.absoluteDir(), toQString(entry));
        if (found.empty())
            fields.refuse("documents",
                          Text::tr("“%1” names no file, from the folder %2.").arg(entry, agentFile.absolutePath()));
        for (const DocumentFile& file : found) {
            if (!file.named && QFileInfo(file.path) == agentFile)
                continue;
            DocumentFile& kept = byName.try_emplace(file.name, file).first->second;
            kept.named = kept.named || file.named;
            if (kept.path != file.path)
                fields.refuse("documents", Text::tr("Two of them are called %1. Rename one.").arg(file.name));
        }
    }
    const auto files = byName | std::views::values;
    return {files.begin(), files.end()};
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
        file.documents = documentFiles(fields, QFileInfo(path));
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
