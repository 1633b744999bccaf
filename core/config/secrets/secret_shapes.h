#pragma once

#include "core/config/secrets/secret_search.h"

#include <vector>

namespace fusion {

/// What has the shape of a secret, by resources/secret_patterns.yaml, in no order. It takes one pass over the text, and
/// a match of bounded length at each trigger.
std::vector<SecretSpan> findSecretShapes(std::string_view text);

} // namespace fusion
