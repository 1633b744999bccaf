#include "ui/models/model_suggestions.h"

#include "core/gateway/gateway_link.h"
#include "core/text/text.h"

namespace fusion {

void offerModelNames(GatewayLink& link, QObject* context, const QStringList& first,
                     const std::function<void(const QStringList&)>& suggest) {
    const auto offer = [&link, first, suggest] {
        QStringList names = first;
        for (const ModelInfo& model : *link.models()) {
            if (model.chat)
                names << toQString(model.name);
        }
        suggest(names);
    };
    QObject::connect(&link, &GatewayLink::modelsChanged, context, offer);
    QObject::connect(&link, &GatewayLink::settingsChanged, context, offer);
    offer();
}

} // namespace fusion
