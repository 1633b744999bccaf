#pragma once

#include "core/chat/error.h"

#include <string>
#include <vector>

namespace fusion {

enum class Matching {
    SameModel, ///< The provider, the case and a release date may be left out.
    AnyPart    ///< Failing that, any part of a name will do.
};

/// The one of `names` that is meant. The error says that none is, or which several are.
Result<std::string> matchModel(const std::string& wanted, const std::vector<std::string>& names, Matching matching);
/// The same for a list. Each model comes once.
Result<std::vector<std::string>> matchModels(const std::vector<std::string>& wanted,
                                             const std::vector<std::string>& names, Matching matching);

} // namespace fusion
