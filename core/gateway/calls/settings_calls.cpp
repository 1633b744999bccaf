#include "core/gateway/calls/settings_calls.h"

#include "core/gateway/gateway.h"
#include "core/gateway/link/call_table.h"

namespace fusion {
namespace {

QFuture<Result<ProviderReport>> checkWrittenProvider(Gateway& gateway, const json::value& provider) {
    json::value document = gateway.settingsStore().draft().document;
    setValue(document, {"providers"}, json::array(1, provider));
    const Result<Settings> settings = gateway.settingsStore().preview(document);
    if (!settings)
        return QtFuture::makeReadyValueFuture(Result<ProviderReport>(std::unexpect, settings.error()));
    return checkProvider(gateway.upstream(), settings->providers.front(), std::make_shared<Settings>(*settings))
        .then([](const ProviderReport& report) { return Result<ProviderReport>(report); });
}

} // namespace

void handleSettingsCalls(CallTable& table) {
    table.on(calls::writtenSettings, [](Gateway& gateway) {
        return WrittenSettings{gateway.settingsStore().draft().base, gateway.settingsStore().problem().has_value()};
    });
    table.on(calls::savedSettings, [](Gateway& gateway) { return *gateway.settingsStore().current(); });
    table.on(calls::publishSettings, [](Gateway& gateway, const SettingsDraft& draft, OtherChanges others) {
        return gateway.settingsStore().publish(draft, others);
    });
    table.on(calls::settingsHistory, [](Gateway& gateway) { return gateway.settingsStore().history(); });
    table.on(calls::rollBackSettings,
             [](Gateway& gateway, std::int64_t version) { return gateway.settingsStore().rollBack(version); });
    table.on(calls::changesOfRollBack,
             [](Gateway& gateway, std::int64_t version) { return gateway.settingsStore().changesOfRollBack(version); });
    table.on(calls::pastTurns,
             [](Gateway& gateway) { return loadPastTurns(gateway.storage(), gateway.history().root()); });
    table.on(calls::checkProvider, checkWrittenProvider);
}

} // namespace fusion
