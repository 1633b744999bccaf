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

    /// Also finds the start of one at the very end of the text, which may have been cut short.
    void find(std::string_view text, std::vector<SecretSpan>& found) const;

private:
    void findCutOff(std::string_view text, std::vector<SecretSpan>& found) const;
    std::size_t longestAtStartOf(std::string_view text) const;

    std::vector<std::string> spellings_; ///< Sorted.
    /// The search looks at one place in so many. Each spelling has a trigram at that many of its first places.
    std::size_t stride_ = 16;
    std::bitset<trigramSlots> trigrams_;
    std::bitset<trigramSlots> firstTrigrams_;
};

/// As it stands between JSON's quotes.
std::string escapedForJson(const std::string& text);

} // namespace fusion
