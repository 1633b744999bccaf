#include "ui/settings/provider_check_banner.h"

#include "core/config/schema/setting_description.h"
#include "core/gateway/calls/settings_calls.h"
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

} // namespace

ProviderCheckBanner::ProviderCheckBanner(GatewayLink& link) : link_(link) {}

void ProviderCheckBanner::start(const json::value& provider) {
    setMessage(Severity::Info, tr("Loading the list of models, and asking one of them for a word…"));
    link_.call(calls::checkProvider, provider)
        .then(this, [this, attempt = ++attempt_](const Result<ProviderReport>& checked) {
            if (attempt != attempt_)
                return;
            const ProviderReport report =
                checked ? *checked : ProviderReport{.error = inWordsOfTheForm(checked.error())};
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
