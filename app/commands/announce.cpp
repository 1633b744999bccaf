#include "app/commands/announce.h"

#include "app/commands/console.h"
#include "app/commands/invocation.h"
#include "core/platform/process.h"

#include <QFileInfo>

#include <format>

namespace fusion {

void announce(const GatewayStatus& status) {
    QString keyCommand = shellWord(programPath()) + " key";
    if (status.dataFolder != defaultDataFolder())
        keyCommand += " --data-dir " + shellWord(status.dataFolder);
    print(std::format(R"text(Listening on {0}
Configuration: {1}{2}
Runs: {3}
Try it:
  curl -sS --noproxy '*' {4} \
    -H "Authorization: Bearer $({5})" \
    -H 'Content-Type: application/json' \
    -d '{{"model": "fusion-auto", "messages": [{{"role": "user", "content": "Design a rate limiter for a public API"}}]}}'
)text",
                      status.url.toStdString(), status.configFile.toStdString(),
                      QFileInfo::exists(status.configFile) ? "" : " (not written yet)", status.runsFolder.toStdString(),
                      shellWord(status.url + "/v1/chat/completions").toStdString(), keyCommand.toStdString()));
}

} // namespace fusion
