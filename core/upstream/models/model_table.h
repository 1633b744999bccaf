#pragma once

#include "core/upstream/models/model_facts.h"

namespace fusion {

/// What providers charge for their models and what those can do, as of one date. It is a plain value.
class ModelTable {
public:
    /// resources/model_table.json
    static const ModelTable& builtIn();
    /// From the providers of a models.dev catalogue.
    static ModelTable fromCatalogue(const json::value& providers, WallTime date);

    WallTime date() const { return date_; }
    int size() const { return static_cast<int>(offers_.size()); }
    int pricedCount() const;

    /// Takes the offers and the facts that an older table has and this one lacks.
    void fillFrom(const ModelTable& older);

    /// The provider's own offer, else that of the model's maker, else the dearest.
    ModelFacts facts(const ProviderSettings& provider, std::string_view id) const;

private:
    struct Offer {
        std::string provider; ///< As models.dev names it.
        std::string api;
        std::string id;
        ModelFacts facts;
    };

    static ModelTable readBuiltIn();
    ModelFacts factsUnder(const std::string& name, const ProviderSettings& provider, std::string_view id) const;

    WallTime date_;
    std::multimap<std::string, Offer> offers_; ///< By plainModelName().
};

} // namespace fusion
