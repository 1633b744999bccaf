// check and key, which read the configuration themselves, so that they work beside a running gateway.
#include "app/commands.h"
#include "core/budget/budget.h"
#include "core/budget/sqlite_budget_store.h"
#include "core/config/settings_store.h"
#include "core/fusion/seating/assigner.h"
#include "core/storage/storage.h"
#include "core/text/json_fields.h"
#include "core/upstream/calls/provider_check.h"
#include "core/upstream/upstream.h"

#include <QCoreApplication>

#include <ranges>

namespace fusion {
namespace {

std::vector<ProviderReport> checkProviders(const SettingsVersion& settings, const QString& dataFolder) {
    SystemClock clock;
    // The calls go into the ledger, unless a running gateway has it.
    const auto storage = Storage::open(dataFolder);
    std::optional<Budget> budget;
    if (storage)
        budget.emplace(std::make_unique<SqliteBudgetStore>(**storage), clock, settings->budget);
    Upstream upstream(clock, budget ? &*budget : nullptr);
    QList<QFuture<ProviderReport>> checks;
    for (const ProviderSettings& provider : settings->providers)
        checks.append(checkProvider(upstream, provider, settings));
    QtFuture::whenAll(checks.begin(), checks.end()).then(&upstream, [&upstream](const QList<QFuture<ProviderReport>>&) {
        QMetaObject::invokeMethod(&upstream, QCoreApplication::quit, Qt::QueuedConnection);
    });
    QCoreApplication::exec();

    std::vector<ProviderReport> reports;
    for (const QFuture<ProviderReport>& check : std::as_const(checks))
        reports.push_back(check.result());
    return reports;
}

} // namespace

int runCheck(const Invocation& invocation) {
    const GatewayOptions& options = invocation.options;
    const Result<LoadedSettings> loaded = loadSettings(options.configFile, options.dataFolder);
    if (!loaded)
        return reportFailure(loaded.error());
    for (const std::string& warning : loaded->warnings)
        printNote("Warning: " + warning);
    const auto settings = std::make_shared<const Settings>(loaded->settings);
    if (settings->providers.empty())
        return reportFailure(Assigner({}, *settings).whyNoCandidate());
    if (!invocation.has("json"))
        printLine(options.configFile.toStdString() + " is valid.");

    const std::vector<ProviderReport> reports = checkProviders(settings, options.dataFolder);
    json::array documents;
    std::vector<std::vector<std::string>> rows;
    for (const auto& [provider, report] : std::views::zip(settings->providers, reports)) {
        const std::optional<std::string> error =
            report.error.transform([](const Error& fault) { return fault.message; });
        documents.push_back(json::object{{"name", provider.name},
                                         {"url", report.url},
                                         {"ok", !error},
                                         {"models", report.models.size()},
                                         {"tested_model", report.model},
                                         {"time_ms", report.time.count()},
                                         {"error", toJson(error)}});
        rows.push_back({provider.name, error ? "failed" : "works",
                        error.value_or(std::format("{} models; {} answered in {} ms", report.models.size(),
                                                   report.model, report.time.count()))});
    }
    if (invocation.has("json"))
        printJson(json::object{{"warnings", toJson(loaded->warnings)}, {"providers", std::move(documents)}});
    else
        printTable(rows);
    return std::ranges::any_of(reports, [](const ProviderReport& report) { return report.error.has_value(); }) ? Failed
                                                                                                               : Done;
}

int runKey(const Invocation& invocation) {
    const Result<ServerSettings> loaded =
        loadServerSettings(invocation.options.configFile, invocation.options.dataFolder);
    if (!loaded)
        return reportFailure(loaded.error());
    const std::string& key = invocation.has("admin") ? loaded->adminKey : loaded->apiKey;
    // Clients insist on some key, and any will do where none is asked for.
    printLine(key.empty() ? "none" : key);
    return Done;
}

} // namespace fusion
