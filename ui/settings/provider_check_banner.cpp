#include "ui/settings/provider_check_banner.h"

#include "core/config/schema/setting_description.h"
#include "core/config/settings_store.h"
#include "core/gateway/gateway.h"
#include "core/gateway/gateway_link.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/widgets/figures.h"

namespace fusion {
namespace {

/// A form has labels where the file has keys.
Error inWordsOfTheForm(Error error) {
    for (const SettingDescription& setting : describeProviderSettings()) {
        if (error.field == "providers[0]." + setting.key)
            error.message = replaced(error.message, error.field, setting.label);
    }
    return error;
}

QFuture<ProviderReport> checkWrittenProvider(Gateway& gateway, const json::value& provider) {
    json::value document = gateway.settingsStore().draft().document;
    setValue(document, {"providers"}, json::array(1, provider));
    const Result<Settings> settings = gateway.settingsStore().preview(document);
    if (!settings)
        return QtFuture::makeReadyValueFuture(ProviderReport{.error = inWordsOfTheForm(settings.error())});
    return checkProvider(gateway.upstream(), settings->providers.front(), std::make_shared<Settings>(*settings));
}

} // namespace

ProviderCheckBanner::ProviderCheckBanner(GatewayLink& link) : link_(link) {}

void ProviderCheckBanner::start(const json::value& provider) {
    setMessage(Severity::Info, tr("Loading the list of models, and asking one of them for a word…"));
    link_.command([provider](Gateway& gateway) { return checkWrittenProvider(gateway, provider); })
        .then(this, [this, attempt = ++attempt_](const ProviderReport& report) {
            if (attempt != attempt_)
                return;
            if (report.error) {
                setMessage(Severity::Error, toQString(report.error->message));
            } else {
                setMessage(Severity::Success, tr("It works: %1 answered in %2. Models found: %3.")
                                                  .arg(toQString(report.model), Figures::duration(report.time),
                                                       QString::number(report.models.size())));
            }
            emit finished(report);
        });
}

void ProviderCheckBanner::forget() {
    ++attempt_;
    clear();
}

} // namespace fusion
