#include "core/eval/tune/recorded_models.h"

#include "core/eval/tune/model_matching.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

std::optional<Price> retiredPrice(const std::string& name) {
    static const json::value table = parseJson(resourceText("eval/retired_prices.json")).value();
    static const QRegularExpression snapshot(R"((-(exp|preview|\d{3,4}))+$)");
    const std::string model = toQString(plainModelName(name)).remove(snapshot).toStdString();
    for (const auto& [id, price] : table.at("prices").as_object()) {
        if (modelSpelling(id) == model)
            return Price{price.at(0).to_number<double>(), price.at(1).to_number<double>()};
    }
    return std::nullopt;
}

} // namespace

ModelInfo describeRecordedModel(const std::string& name, const Settings& settings) {
    std::vector<std::string> priced;
    for (const auto& [model, own] : settings.models) {
        if (own.price)
            priced.push_back(model);
    }
    const bool hasProvider = name.contains('/') && settings.provider(name.substr(0, name.find('/')));
    const std::string full = hasProvider ? name : matchModel(name, priced, Matching::SameModel).value_or('/' + name);
    const std::string providerName = full.substr(0, full.find('/'));
    const ProviderSettings* provider = settings.provider(providerName);
    ModelInfo model = describeModel(provider ? *provider : ProviderSettings{.name = providerName},
                                    full.substr(providerName.size() + 1), settings);
    if (!model.price)
        model.price = retiredPrice(name);
    return model;
}

} // namespace fusion
