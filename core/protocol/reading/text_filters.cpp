#include "core/protocol/reading/text_filters.h"

#include "core/text/json.h"
#include "core/text/strings.h"

#include <algorithm>
#include <utility>

namespace fusion {
namespace {

constexpr std::string_view blankCharacters = " \t\r\n";

/// The length of the longest end of the text that the marker starts with.
std::size_t possibleStart(std::string_view text, std::string_view marker) {
    std::size_t length = std::min(text.size(), marker.size());
    while (length > 0 && !text.ends_with(marker.substr(0, length)))
        --length;
    return length;
}

std::string takeStart(std::string& text, std::size_t length) {
    std::string start = text.substr(0, length);
    text.erase(0, length);
    return start;
}

} // namespace

ThinkTagFilter::Split ThinkTagFilter::read(std::string_view piece) {
    Split split;
    held_ += piece;
    if (place_ == Place::Start)
        readStart();
    if (place_ == Place::Inside)
        split.reasoning = readInside();
    if (place_ == Place::JustAfter && !held_.erase(0, held_.find_first_not_of(blankCharacters)).empty())
        place_ = Place::Answer;
    if (place_ == Place::Answer)
        split.text = std::exchange(held_, {});
    return split;
}

ThinkTagFilter::Split ThinkTagFilter::flush() {
    if (place_ == Place::Inside)
        return {.reasoning = std::exchange(held_, {})};
    if (!held_.empty())
        place_ = Place::Answer;
    return {.text = std::exchange(held_, {})};
}

void ThinkTagFilter::readStart() {
    blanks_ = std::min(held_.find_first_not_of(blankCharacters, blanks_), held_.size());
    const std::string_view start = std::string_view(held_).substr(blanks_);
    // Not <thinking>: some clients ask for that tag and read it themselves.
    for (const std::string_view opening : {"<think>", "<thought>"}) {
        if (start.starts_with(opening)) {
            tag_ = opening.substr(1, opening.size() - 2);
            held_.erase(0, blanks_ + opening.size());
            place_ = Place::Inside;
            return;
        }
        if (opening.starts_with(start))
            return;
    }
    place_ = Place::Answer;
}

std::string ThinkTagFilter::readInside() {
    const std::string closing = std::string("</").append(tag_).append(">");
    const std::size_t end = held_.find(closing);
    if (end == std::string::npos)
        return takeStart(held_, held_.size() - possibleStart(held_, closing));
    place_ = Place::JustAfter;
    return takeStart(held_.erase(end, closing.size()), end);
}

std::optional<ThinkTagFilter::Split> splitAtUnopenedThinkTag(std::string_view text) {
    constexpr std::string_view closing = "</think>";
    const std::size_t at = text.find(closing);
    if (at == std::string_view::npos)
        return std::nullopt;
    const std::string_view before = text.substr(0, at);
    const std::string_view after = text.substr(at + closing.size());
    const bool ownLine = (before.empty() || before.ends_with('\n')) && (after.empty() || after.starts_with('\n'));
    const bool endsSentence = std::ranges::any_of(std::array{".", "!", "?", "。", "！", "？"},
                                                  [&](std::string_view mark) { return before.ends_with(mark); });
    const bool inCode = std::ranges::count(before, '`') % 2 == 1;
    const bool announced = trimmed(before).ends_with(':') || trimmed(before).ends_with("：");
    if (!(ownLine || endsSentence) || inCode || announced || before.contains("<think>") || parseJson(text))
        return std::nullopt;
    return ThinkTagFilter::Split{
        std::string(trimmed(before)),
        std::string(after.substr(std::min(after.find_first_not_of(blankCharacters), after.size())))};
}

std::string StopFilter::read(std::string_view piece) {
    if (!reached_.empty())
        return {};
    held_ += piece;
    std::size_t end = std::string::npos;
    std::size_t undecided = 0;
    for (const std::string& sequence : sequences_) {
        if (const std::size_t at = held_.find(sequence); at < end && !sequence.empty()) {
            end = at;
            reached_ = sequence;
        }
        undecided = std::max(undecided, possibleStart(held_, sequence));
    }
    return reached_.empty() ? takeStart(held_, held_.size() - undecided) : flush().substr(0, end);
}

std::string StopFilter::flush() {
    return std::exchange(held_, {});
}

} // namespace fusion
