#pragma once

#include "core/text/json.h"

#include <vector>

// Keeps the secrets that secretsIn() names out of records and replies.
namespace fusion {

std::string withoutSecrets(std::string text, const std::vector<std::string>& secrets);

/// Blanks them in strings and keys, however JSON spells them. Numbers and syntax stay whole.
std::string writeJsonWithoutSecrets(const json::value& value, const std::vector<std::string>& secrets,
                                    std::string (*write)(const json::value&) = writeJson);

} // namespace fusion
