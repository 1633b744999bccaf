// check and key, which read the configuration themselves, so that they work beside a running gateway.
#include "app/commands/admin_call.h"
#include "app/commands/client_arguments.h"
#include "app/commands/commands.h"
#include "core/budget/budget.h"
#include "core/budget/sqlite_budget_store.h"
#include "core/clients/client_check.h"
#include "core/config/own_key.h"
#include "core/config/settings_store.h"
#include "core/fusion/seating/assigner.h"
#include "core/fusion/settings_check.h"
#include "core/gateway/endpoint.h"
#include "core/storage/storage.h"
#include "core/text/json_fields.h"
#include "core/upstream/upstream.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace fusion {
namespace {

json::value checkHere(const SettingsVersion& settings, const QString& dataFolder) {
    SystemClock clock;
    // The calls go into the ledger, unless a gateway with another configuration has it.
    const auto storage = Storage::open(dataFolder);
    std::optional<Budget> budget;
    if (storage)
        budget.emplace(std::make_unique<SqliteBudgetStore>(**storage), clock, settings->budget);
    Upstream upstream(clock, budget ? &*budget : nullptr);
    json::value outcome;
    checkSettings(upstream, settings).then(&upstream, [&](const json::object& checked) {
        outcome = checked;
        QMetaObject::invokeMethod(&upstream, QCoreApplication::quit, Qt::QueuedConnection);
    });
    QCoreApplication::exec();
    return outcome;
}

ExitStatus printChecks(const Invocation& invocation, const std::vector<std::string>& warnings,
                       const json::value& outcome) {
    const json::array& providers = arrayAt(outcome, "providers");
    const json::array& faults = arrayAt(outcome, "faults");
    std::vector<std::vector<std::string>> rows;
    ExitStatus status = Done;
    for (const json::value& provider : providers) {
        const std::string name(stringAt(provider, "name"));
        if (boolAt(provider, "ok") == true) {
            rows.push_back(
                {name, "works",
                 std::format("{} models; {} answered in {} ms", integerAt(provider, "models").value_or(0),
                             stringAt(provider, "tested_model"), integerAt(provider, "time_ms").value_or(0))});
        } else {
            rows.push_back({name, "failed", std::string(stringAt(provider, "error"))});
            status = Failed;
        }
    }
    for (const json::value& fault : faults)
        status = reportFailure(invalidRequest(std::string(fault.as_string())));
    if (invocation.has("json")) {
        printJson(json::object{{"warnings", toJson(warnings)}, {"faults", faults}, {"providers", providers}});
        return status;
    }
    if (faults.empty())
        printLine(invocation.options.configFile.toStdString() + " is valid.");
    printTable(rows);
    return status;
}

} // namespace

int runCheck(const Invocation& invocation) {
    const GatewayOptions& options = invocation.options;
    const Result<LoadedSettings> loaded = loadSettings(options.configFile, options.dataFolder);
    if (!loaded)
        return reportFailure(loaded.error());
    std::vector<std::string> warnings = loaded->warnings;
    std::ranges::move(
        clientProblems(QProcessEnvironment::systemEnvironment(), gatewayPaths(options), lastingUrl(options)),
        std::back_inserter(warnings));
    for (const std::string& warning : warnings)
        printNote("Warning: " + warning);
    const auto settings = std::make_shared<const Settings>(loaded->settings);
    if (settings->providers.empty() && options.demo)
        return reportFailure(invalidRequest("The demo's models are scripted, so there is no provider to check."));
    if (settings->providers.empty())
        return reportFailure(Assigner({}, *settings).whyNoCandidate());

    // A gateway that runs this configuration has the ledger, and so makes the calls.
    const std::optional<Endpoint> running = runningEndpoint(options.dataFolder);
    if (!running || running->demo || QFileInfo(running->configFile) != QFileInfo(options.configFile))
        return printChecks(invocation, warnings, checkHere(settings, options.dataFolder));
    return callGateway(invocation, {"/admin/check", json::object(), [&](const json::value& reply) {
                                        return printChecks(invocation, warnings, reply);
                                    }});
}

int runKey(const Invocation& invocation) {
    const GatewayOptions& options = invocation.options;
    const Result<std::string> key =
        loadOwnKey(invocation.has("admin") ? OwnKey::Admin : OwnKey::Client, options.configFile, options.dataFolder);
    if (!key)
        return reportFailure(key.error());
    if (const Result<ServerSettings> whole = loadServerSettings(options.configFile, options.dataFolder); !whole)
        printNote("Warning: " + whole.error().message);
    // Clients insist on some key, and any will do where none is asked for.
    printLine(key->empty() ? "none" : *key);
    return Done;
}

} // namespace fusion
