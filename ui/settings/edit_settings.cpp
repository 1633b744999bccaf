#include "ui/settings/edit_settings.h"

#include "core/gateway/gateway_link.h"

namespace fusion {

QFuture<Result<Publication>> editSettings(GatewayLink& link, std::function<void(json::value& document)> edit) {
    const auto publish = [&link, edit = std::move(edit)](const Result<WrittenSettings>& written) {
        if (!written)
            return QtFuture::makeReadyValueFuture(Result<Publication>(std::unexpect, written.error()));
        SettingsDraft draft{written->document, written->document};
        edit(draft.document);
        return link.call(calls::publishSettings, std::move(draft), OtherChanges::Keep);
    };
    return link.call(calls::writtenSettings).then(&link, publish).unwrap();
}

} // namespace fusion
