#include "core/gateway/diagnostic_log.h"

#include "core/config/secrets/redactor.h"
#include "core/gateway/gateway.h"
#include "core/runs/progress.h"
#include "core/text/log.h"
#include "core/text/strings.h"

#include <format>

namespace fusion {
namespace {

/// A provider's own words may quote the request, so they stay in the run's record.
std::string causeOf(const Error& error) {
    const bool ours =
        error.kind == ErrorKind::Network || error.kind == ErrorKind::Timeout || error.kind == ErrorKind::LimitReached;
    return std::format("{} {} {}", error.status, nameOf(error.kind), ours ? error.message : "");
}

/// Empty for the events that carry text.
std::string logEntryFor(const RunEvent& event) {
    if (const auto* started = event.as<event::Started>()) {
        const RunOrigin& origin = started->origin;
        return std::format("{} from {} for {}, over {}, with {} tools", nameOf(origin.kind), origin.client,
                           origin.requestedModel, origin.protocol, origin.toolCount);
    }
    if (const auto* routed = event.as<event::Routed>())
        return std::format("route {} by {} {}", routed->route, nameOf(routed->decision.rule), routed->downgradeReason);
    if (const auto* round = event.as<event::RoundStarted>())
        return std::format("round {}: {}", nameOf(round->round.kind), joined(round->round.seats, ", "));
    if (const auto* taken = event.as<event::SeatTaken>())
        return std::format("{} is {}", taken->seat, taken->model);
    if (const auto* weighed = event.as<event::Weighed>())
        return std::format("{} {}", weighed->seat, nameOf(weighed->stance));
    if (event.as<event::Degraded>())
        return "degraded";
    if (const auto* ended = event.as<event::Ended>())
        return std::format("{} after {} {}", nameOf(ended->status), event.at,
                           ended->error ? causeOf(*ended->error) : "");
    return {};
}

} // namespace

void keepDiagnosticLog(Gateway& gateway) {
    const auto masked = [&gateway](std::string text) {
        return logLine(Redactor::of(gateway.settings()).mask(std::move(text)));
    };
    if (runLog().isInfoEnabled()) {
        QObject::connect(&gateway.dispatcher(), &Dispatcher::happened, &gateway, [masked](const RunEvent& event) {
            if (const std::string entry = logEntryFor(event); !entry.empty())
                qCInfo(runLog).noquote() << masked(event.runId + ' ' + entry);
        });
    }
    QObject::connect(&gateway.upstream(), &Upstream::attemptEnded, &gateway,
                     [masked](quint64, const ModelInfo&, const Attempt& attempt) {
                         if (attempt.error) {
                             qCWarning(upstreamLog).noquote() << masked(std::format(
                                 "{} failed after {}: {}", attempt.model, attempt.duration, causeOf(*attempt.error)));
                             return;
                         }
                         qCDebug(upstreamLog).noquote() << masked(std::format(
                             "{} {} after {}, {} tokens in, {} out, {}", attempt.model, nameOf(attempt.outcome),
                             attempt.duration, attempt.usage.input, attempt.usage.output, describeCost(attempt.cost)));
                     });
    if (budgetLog().isWarningEnabled()) {
        QObject::connect(&gateway.budget(), &Budget::changed, &gateway, [&gateway, last = std::string()]() mutable {
            const std::string reason = gateway.budget().status().limitReason;
            if (std::exchange(last, reason) != reason)
                qCWarning(budgetLog).noquote() << (reason.empty() ? "Panels may meet again." : logLine(reason));
        });
    }
    if (statusLog().isWarningEnabled()) {
        QObject::connect(&gateway, &Gateway::settingsChanged, &gateway, [&gateway] {
            qCInfo(statusLog) << "Settings version" << gateway.settings()->version << "is in use";
        });
        QObject::connect(&gateway, &Gateway::statusChanged, &gateway,
                         [&gateway, masked, known = std::vector<std::string>()]() mutable {
                             const std::vector<std::string> earlier = std::exchange(known, gateway.status().problems);
                             for (const std::string& problem : known) {
                                 if (!std::ranges::contains(earlier, problem))
                                     qCWarning(statusLog).noquote() << masked(problem);
                             }
                         });
    }
}

} // namespace fusion
