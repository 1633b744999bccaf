#include "core/gateway/endpoint.h"

#include "core/storage/private_files.h"
#include "core/storage/storage.h"
#include "core/text/json.h"
#include "core/text/text.h"

#include <QCoreApplication>
#include <QFile>

namespace fusion {
namespace {

constexpr int endpointFormat = 1;

QString endpointFile(const QString& dataFolder) {
    return dataFolder + "/endpoint.json";
}

} // namespace

Result<void> publishEndpoint(const QString& dataFolder, const Endpoint& endpoint) {
    return writeRecordFile(endpointFile(dataFolder),
                           writeIndentedJson(json::object{{"format", endpointFormat},
                                                          {"process", QCoreApplication::applicationPid()},
                                                          {"url", endpoint.url.toStdString()},
                                                          {"config_file", endpoint.configFile.toStdString()},
                                                          {"demo", endpoint.demo},
                                                          {"transient", endpoint.transient},
                                                          {"version", endpoint.version},
                                                          {"link_key", endpoint.linkKey}}));
}

void withdrawEndpoint(const QString& dataFolder) {
    const json::value document = parseJson(readFile(endpointFile(dataFolder)).value_or("")).value_or(nullptr);
    if (integerAt(document, "process") == QCoreApplication::applicationPid())
        QFile::remove(endpointFile(dataFolder));
}

std::optional<Endpoint> runningEndpoint(const QString& dataFolder) {
    const json::value document = parseJson(readFile(endpointFile(dataFolder)).value_or("")).value_or(nullptr);
    const std::optional<std::int64_t> process = integerAt(document, "process");
    if (integerAt(document, "format") != endpointFormat || !process || Storage::owner(dataFolder) != *process)
        return std::nullopt;
    return Endpoint{toQString(stringAt(document, "url")),       toQString(stringAt(document, "config_file")),
                    boolAt(document, "demo").value_or(false),   boolAt(document, "transient").value_or(false),
                    std::string(stringAt(document, "version")), std::string(stringAt(document, "link_key"))};
}

} // namespace fusion
