#pragma once

#include "core/config/secrets/secret_search.h"

#include <bitset>
#include <string>
#include <vector>

namespace fusion {

/// Secrets whose text is known. It finds them as they are and as JSON escapes them, in a time that hardly depends on
/// their number.
class KnownSecrets {
public:
    /// Leaves out those of under five bytes, which would tear ordinary text apart.
    explicit KnownSecrets(const std::vector<std::string>& secrets = {});

    void find(std::string_view text, std::vector<SecretSpan>& found) const;
    /// Finds the start of one at the very end of a text that somebody has shortened.
    void findCutOff(std::string_view text, std::vector<SecretSpan>& found) const;

private:
    std::size_t longestAtStartOf(std::string_view text) const;

    std::vector<std::string> spellings_; ///< Sorted.
    std::bitset<trigramSlots> trigrams_;
};

} // namespace fusion
