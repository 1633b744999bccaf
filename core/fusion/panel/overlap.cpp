#include "core/fusion/panel/overlap.h"

#include "core/text/text.h"

#include <algorithm>

namespace fusion {
namespace {

/// Sorted, each once. Three code points of 21 bits fit one number.
std::vector<std::uint64_t> trigramsOf(const std::string& text) {
    constexpr std::uint64_t threeCharacters = (1ULL << 63U) - 1;
    std::vector<std::uint64_t> trigrams;
    std::uint64_t window = 0;
    std::size_t characters = 0;
    for (const char32_t character : toQString(text).toLower().toStdU32String()) {
        if (QChar::isSpace(character))
            continue;
        window = (window << 21U | character) & threeCharacters;
        if (++characters >= 3)
            trigrams.push_back(window);
    }
    if (characters == 1 || characters == 2)
        trigrams.push_back(window);
    std::ranges::sort(trigrams);
    trigrams.erase(std::ranges::unique(trigrams).begin(), trigrams.end());
    return trigrams;
}

double jaccard(const std::vector<std::uint64_t>& left, const std::vector<std::uint64_t>& right) {
    std::vector<std::uint64_t> shared;
    std::ranges::set_intersection(left, right, std::back_inserter(shared));
    const std::size_t all = left.size() + right.size() - shared.size();
    return all == 0 ? 0 : static_cast<double>(shared.size()) / static_cast<double>(all);
}

} // namespace

double textOverlap(const std::vector<std::string>& texts) {
    std::vector<std::vector<std::uint64_t>> earlier;
    double sum = 0;
    int pairs = 0;
    for (const std::string& text : texts) {
        std::vector<std::uint64_t> trigrams = trigramsOf(text);
        for (const auto& other : earlier) {
            sum += jaccard(trigrams, other);
            ++pairs;
        }
        earlier.push_back(std::move(trigrams));
    }
    return pairs == 0 ? 0 : sum / pairs;
}

} // namespace fusion
