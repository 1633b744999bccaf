#include "core/config/secrets/known_secrets.h"

#include "core/text/json.h"
#include "core/text/strings.h"

#include <algorithm>

namespace fusion {
namespace {

constexpr std::size_t shortestKnownSecret = 5;

std::string unescapedFromJson(const std::string& text) {
    const auto value = parseJson('"' + text + '"');
    return value && value->is_string() ? std::string(value->get_string()) : text;
}

/// Whether these bytes are something else that only reads like the secret, where a placeholder would do damage.
bool isCoincidence(std::string_view text, SecretSpan span) {
    constexpr std::size_t unmistakable = 12;
    const std::string_view secret = span.in(text);
    const std::string_view before = lastBytes(text.substr(0, span.begin), 64);
    const std::string_view after = text.substr(span.end, 64);
    const std::size_t backslashes = before.size() - (before.find_last_not_of('\\') + 1);
    if (backslashes % 2 == 1 && std::string_view("bfnrtu\"\\/").contains(secret.front()))
        return true;
    const bool isWord = secret.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string_view::npos;
    const bool isNumber = secret.find_first_not_of("0123456789.") == std::string_view::npos;
    if ((isNumber || (isWord && secret.size() < unmistakable)) &&
        (!beginsWord(text, span.begin) || (!after.empty() && isLetterOrDigit(after.front()))))
        return true;
    if (isWord)
        return before.ends_with('"') && after.starts_with("\":"); // A key in JSON.
    if (!isNumber)
        return false;
    const std::string_view lead = trimmed(before.substr(0, before.find_last_not_of("0123456789.-") + 1));
    return lead.ends_with("\":") || lead.ends_with('[') || lead.ends_with(','); // A number in JSON.
}

} // namespace

std::string escapedForJson(const std::string& text) {
    const std::string quoted = writeJson(json::value(text));
    return quoted.substr(1, quoted.size() - 2);
}

KnownSecrets::KnownSecrets(const std::vector<std::string>& secrets) {
    for (const std::string& secret : secrets) {
        spellings_.push_back(secret);
        if (secret.find_first_of("\\\"\n\r\t") == std::string::npos)
            continue;
        using Respell = std::string (*)(const std::string&);
        for (const Respell respell : std::array<Respell, 2>{escapedForJson, unescapedFromJson}) {
            spellings_.push_back(respell(secret));
            spellings_.push_back(respell(spellings_.back()));
        }
    }
    std::erase_if(spellings_, [](const std::string& spelling) { return spelling.size() < shortestKnownSecret; });
    std::ranges::sort(spellings_);
    // With a byte to spare, since a trigram is read as four bytes.
    for (const std::string& spelling : spellings_)
        stride_ = std::min(stride_, spelling.size() - 3);
    for (const std::string& spelling : spellings_) {
        firstTrigrams_.set(trigramSlot(spelling.c_str()));
        for (std::size_t at = 0; at < stride_; ++at)
            trigrams_.set(trigramSlot(spelling.c_str() + at));
    }
}

void KnownSecrets::find(std::string_view text, std::vector<SecretSpan>& found) const {
    if (spellings_.empty() || text.size() < shortestKnownSecret)
        return;
    std::size_t next = 0;
    const auto tryPlaces = [&](std::size_t first, std::size_t last) {
        for (std::size_t begin = std::max(first, next); begin <= last; begin = std::max(begin + 1, next)) {
            if (!firstTrigrams_[trigramSlot(text.data() + begin)])
                continue;
            const SecretSpan span{begin, begin + longestAtStartOf(text.substr(begin))};
            if (span.end > begin && !isCoincidence(text, span)) {
                found.push_back(span);
                next = span.end;
            }
        }
    };
    const char* bytes = text.data();
    for (std::size_t at = stride_ - 1, size = text.size(); at + 4 <= size; at += stride_) {
        if (trigrams_[trigramSlot(bytes + at)]) [[unlikely]]
            tryPlaces(at + 1 - stride_, at);
    }
    findCutOff(text, found);
}

void KnownSecrets::findCutOff(std::string_view text, std::vector<SecretSpan>& found) const {
    constexpr std::size_t shortestPart = 8;
    for (const std::string_view spelling : spellings_) {
        for (std::size_t size = std::min(spelling.size() - 1, text.size()); size >= shortestPart; --size) {
            if (text.back() == spelling[size - 1] && text.ends_with(spelling.substr(0, size))) {
                found.push_back({text.size() - size, text.size()});
                break;
            }
        }
    }
}

std::size_t KnownSecrets::longestAtStartOf(std::string_view text) const {
    // The last spelling that sorts no later is the answer, or else shares with the text all that the answer can.
    while (text.size() >= shortestKnownSecret) {
        const auto later = std::ranges::upper_bound(spellings_, text, std::less<>());
        if (later == spellings_.begin())
            break;
        const std::string& candidate = *std::prev(later);
        if (text.starts_with(candidate))
            return candidate.size();
        text = {text.begin(), std::ranges::mismatch(text, candidate).in1};
    }
    return 0;
}

} // namespace fusion
