#include "core/fusion/judge/heading_scanner.h"

#include "core/text/strings.h"

namespace fusion {
namespace {

/// Walks along the start of a line, and notes when it needed a byte that has not arrived yet.
struct LineCursor {
    std::string_view line;
    std::size_t at = 0;
    bool ranOut = false;

    std::size_t skip(std::string_view bytes) {
        const std::size_t from = std::exchange(at, std::min(line.find_first_not_of(bytes, at), line.size()));
        ranOut = ranOut || at == line.size();
        return at - from;
    }

    bool take(std::string_view word) {
        const std::string next = lowered(line.substr(at, word.size()));
        ranOut = ranOut || (next.size() < word.size() && word.starts_with(next));
        at += next == word ? word.size() : 0;
        return next == word;
    }
};

/// As in "**2. ", "Part 2: ", "二、", "【" or an emoji.
void skipOrnaments(LineCursor& cursor, bool marked) {
    cursor.skip("*_");
    if (marked && (cursor.take("\xF0\x9F") || cursor.take("\xE2"))) {
        cursor.at = std::min(cursor.line.find(' ', cursor.at), cursor.line.size());
        cursor.skip(" *_");
    }
    cursor.take("part ");
    if (cursor.skip("0123456789") > 0) {
        cursor.take(".") || cursor.take(")") || cursor.take(":") || cursor.take("、");
        cursor.skip(" *_");
    }
    for (const std::string_view ornament : {"一、", "二、", "第一部分：", "第二部分：", "【"})
        cursor.take(ornament);
}

/// After a name, whether the heading ends here. If so, the cursor is at the text that follows it.
bool takeHeadingEnd(LineCursor& cursor, bool marked) {
    cursor.take("】");
    cursor.skip("*_");
    cursor.skip(" \t");
    const bool colon = cursor.take(":") || cursor.take("：");
    cursor.skip("*_");
    cursor.skip(marked && !colon ? " \t\r#" : " \t\r");
    // A gloss, as in "## Public answer (对外答案)".
    if (marked && !colon && (cursor.take("(") || cursor.take("（") || cursor.take("/"))) {
        cursor.ranOut = cursor.ranOut || !cursor.line.ends_with('\n');
        cursor.at = cursor.line.size();
    }
    return cursor.take("\n") || colon || cursor.at == cursor.line.size();
}

} // namespace

HeadingScanner::HeadingScanner(std::vector<std::string> names) : names_(std::move(names)) {
    for (std::string& name : names_)
        name = lowered(trimmed(name));
}

std::vector<HeadingScanner::Piece> HeadingScanner::read(std::string_view chunk) {
    std::vector<Piece> pieces;
    while (!chunk.empty()) {
        const std::size_t length = std::min(chunk.find('\n'), chunk.size() - 1) + 1;
        line_ += chunk.substr(0, length);
        chunk.remove_prefix(length);
        release(line_.ends_with('\n'), pieces);
    }
    return pieces;
}

std::vector<HeadingScanner::Piece> HeadingScanner::finish() {
    std::vector<Piece> pieces;
    release(true, pieces);
    return pieces;
}

void HeadingScanner::release(bool lineEnded, std::vector<Piece>& pieces) {
    constexpr std::size_t longestHeading = 240;
    if (!released_ && !fence_.isOpen()) {
        const bool final = lineEnded || line_.size() >= longestHeading;
        LineCursor start{std::string_view(line_).substr(0, longestHeading)};
        start.skip(" \t");
        const auto hashes = static_cast<int>(start.skip("#"));
        const bool spaced = start.skip(" \t") > 0;
        skipOrnaments(start, hashes > 0);
        Piece heading{.level = spaced && hashes < unmarkedLevel ? hashes : 0};
        std::size_t end = start.at;
        for (std::size_t index = 0; index < names_.size() && !heading.name; ++index) {
            LineCursor cursor = start;
            if (cursor.take(names_[index]) && takeHeadingEnd(cursor, hashes > 0)) {
                heading = {.level = hashes > 0 ? hashes : unmarkedLevel, .name = index};
                end = cursor.at;
            }
            if (cursor.ranOut && !final)
                return;
        }
        if (heading.level > 0) {
            heading.text = line_.substr(0, end);
            pieces.push_back(std::move(heading));
            released_ = end;
        }
    }
    if (released_.value_or(0) < line_.size())
        pieces.push_back({.text = line_.substr(released_.value_or(0))});
    released_ = line_.size();
    if (lineEnded) {
        fence_.read(line_);
        line_.clear();
        released_.reset();
    }
}

} // namespace fusion
