#pragma once

#include "core/gateway/link/call.h"
#include "core/upstream/models/model_catalogue.h"

namespace fusion {

/// What the registry knows besides the models themselves.
struct ListState {
    bool loading = false;
    std::map<std::string, Error> errors; ///< By provider.
    CatalogueStatus catalogue;
};

namespace calls {

inline constexpr Call<ListState()> listState{"list_state"};
inline constexpr Call<void()> refreshLists{"refresh_lists"};
inline constexpr Call<Result<CatalogueStatus>()> downloadCatalogue{"download_catalogue"};
inline constexpr Call<Result<void>(std::string model)> probeModel{"probe_model"};

} // namespace calls
} // namespace fusion
