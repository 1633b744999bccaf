#include "app/commands/start_up.h"

#include "app/commands/commands.h"
#include "core/platform/process.h"
#include "core/text/version.h"

#include <QCoreApplication>
#include <QLoggingCategory>

namespace fusion {
namespace {

void setUpLog(bool verbose) {
    qSetMessagePattern("%{time hh:mm:ss.zzz} %{type} %{category}: %{message}");
    if (verbose) {
        QLoggingCategory::setFilterRules("fusion.*=true");
        qputenv("QT_FORCE_STDERR_LOGGING", "1");
    }
}

} // namespace

std::expected<Invocation, int> startUp(int argc, char** argv) {
    prepareProcess();
    QCoreApplication::setApplicationName("fusion-gateway");
    QCoreApplication::setApplicationVersion(productVersion());
    QStringList words;
    for (const char* word : std::span(argv, argc).subspan(1))
        words.append(QString::fromUtf8(word));
    Result<Invocation> invocation = parseInvocation(words);
    if (!invocation)
        return std::unexpected(reportFailure(invocation.error()));
    if (invocation->has("help") || invocation->has("version")) {
        print(invocation->has("help") ? helpText() : std::format("fusion-gateway {}\n", productVersion()));
        return std::unexpected(Done);
    }
    setUpLog(invocation->has("verbose"));
    return std::move(*invocation);
}

int runCommand(const Invocation& invocation) {
    if (invocation.command)
        return invocation.command->run(invocation);
    printNote("There is no display, so the gateway runs without its window.");
    return runServe(invocation);
}

} // namespace fusion
