#include "app/commands/announce.h"

#include "app/commands/console.h"
#include "app/commands/invocation.h"
#include "core/platform/process.h"
#include "core/platform/system.h"

#include <QFileInfo>

#include <format>

namespace fusion {
namespace {

std::string commandToTry(const GatewayStatus& status) {
    const QString folder =
        status.dataFolder == defaultDataFolder() ? "" : " --data-dir " + shellWord(status.dataFolder);
    // No spelling of the curl command suits both cmd.exe and PowerShell.
    if (onWindows)
        return std::format(R"(fusion-gateway ask{} "Design a rate limiter for a public API")", folder.toStdString());
    return std::format(R"text(curl -sS --noproxy '*' {} \
    -H "Authorization: Bearer $({} key{})" \
    -H 'Content-Type: application/json' \
    -d '{{"model": "fusion-auto", "messages": [{{"role": "user", "content": "Design a rate limiter for a public API"}}]}}')text",
                       shellWord(status.url + "/v1/chat/completions").toStdString(),
                       shellWord(programPath()).toStdString(), folder.toStdString());
}

} // namespace

void announce(const GatewayStatus& status) {
    print(std::format("Listening on {}\nConfiguration: {}{}\nRuns: {}\nTry it:\n  {}\n", status.url.toStdString(),
                      status.configFile.toStdString(), QFileInfo::exists(status.configFile) ? "" : " (not written yet)",
                      status.runsFolder.toStdString(), commandToTry(status)));
}

} // namespace fusion
