#include "core/config/schema/setting_rows.h"

namespace fusion {

SettingDescriptions describeClientKeySettings() {
    using namespace rows;
    using enum SettingType;
    return {
        row("key", Secret, nullptr, into(&ClientKeySettings::key), Text::tr("Key"),
            Text::tr("What this person or job sends in place of the client key.")),
        orElse(Text::tr("No limit"),
               row("daily_cost_limit", Number, nullptr, anyDollars, into(&ClientKeySettings::dailyCostLimit),
                   Text::tr("Cost a day (US$)"), Text::tr("The most that this key's calls of one day may cost."))),
    };
}

} // namespace fusion
