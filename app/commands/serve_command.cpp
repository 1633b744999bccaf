#include "app/commands/announce.h"
#include "app/commands/commands.h"
#include "app/commands/gateway_connection.h"
#include "app/commands/run_gateway.h"
#include "core/fusion/seating/assigner.h"
#include "core/gateway/gateway.h"
#include "core/platform/stop_signals.h"

#include <QCoreApplication>

namespace fusion {
namespace {

int serveVisitors(GatewayOptions options) {
    SystemClock clock;
    options.transient = true;
    const auto opened = Gateway::open(options, clock);
    // If another gateway has the folder, the visitors have that one.
    if (!opened)
        return opened.error().retryable ? Done : reportFailure(opened.error());
    Gateway& gateway = **opened;
    QObject::connect(&gateway, &Gateway::drained, &gateway, QCoreApplication::quit);
    onStopSignal(gateway, [&gateway] { gateway.drain(); });
    drainOnceAlone(gateway);
    return QCoreApplication::exec();
}

} // namespace

int runServe(const Invocation& invocation) {
    if (invocation.has("transient"))
        return serveVisitors(invocation.options);
    awaitTransientGateway(invocation.options.dataFolder);
    SystemClock clock;
    const auto opened = Gateway::open(invocation.options, clock);
    if (!opened)
        return reportFailure(opened.error());
    Gateway& gateway = **opened;

    GatewayStatus told;
    const auto tellNews = [&] {
        const GatewayStatus status = gateway.status();
        if (status.url != told.url)
            announce(status);
        for (const std::string& problem : status.problems) {
            if (!std::ranges::contains(told.problems, problem))
                printNote("Warning: " + problem);
        }
        told = status;
    };
    QObject::connect(&gateway, &Gateway::statusChanged, &gateway, tellNews);
    QObject::connect(&gateway, &Gateway::drained, &gateway, QCoreApplication::quit);
    onStopSignal(gateway, [&gateway] { gateway.drain(); });
    tellNews();
    if (gateway.settings()->providers.empty())
        printNote("Warning: " + Assigner({}, *gateway.settings()).whyNoCandidate().message);
    if (invocation.has("while-used"))
        drainOnceAlone(gateway, hasLiveClients);
    return QCoreApplication::exec();
}

} // namespace fusion
