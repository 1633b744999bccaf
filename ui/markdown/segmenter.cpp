#include "ui/markdown/segmenter.h"

#include "core/text/strings.h"

#include <algorithm>
#include <utility>

namespace fusion {
namespace {

std::size_t leadingCount(std::string_view text, std::string_view characters) {
    return std::min(text.size(), text.find_first_not_of(characters));
}

std::size_t indentOf(std::string_view line) {
    return leadingCount(line, " \t");
}

bool startsListItem(std::string_view line) {
    const std::string_view text = line.substr(indentOf(line));
    const std::size_t digits = leadingCount(text, "0123456789");
    const std::string_view marks = digits > 0 ? ".)" : "-+*";
    return text.size() > digits + 1 && marks.contains(text[digits]) && text[digits + 1] == ' ';
}

bool isTableRule(std::string_view line) {
    return line.contains('|') && line.contains('-') && leadingCount(line, "|-: \t") == line.size();
}

} // namespace

std::vector<Segment> Segmenter::feed(std::string_view text) {
    for (const char byte : text) {
        if (byte == '\n') {
            takeLine(std::exchange(line_, {}));
            afterCut_ = false;
            continue;
        }
        if (byte != '\r')
            line_ += byte;
        if (line_.size() > bound) {
            const std::size_t space = line_.rfind(' ');
            const bool nearEnd = space != std::string::npos && space > bound / 2;
            const std::size_t cut = nearEnd ? space + 1 : firstBytes(line_, bound).size();
            takeLine(std::string_view(line_).substr(0, cut));
            if (fence_ && !finished_.empty())
                finished_.back().cut = true;
            afterCut_ = true;
            line_.erase(0, cut);
        }
    }
    return std::exchange(finished_, {});
}

std::optional<Segment> Segmenter::tail() const {
    if (verbatim_ || fence_) {
        const std::string_view text = trimmed(line_);
        const bool mayClose = fence_ && leadingCount(text, {&fence_->mark, 1}) == text.size();
        return text.empty() || mayClose ? std::nullopt : std::optional(codeLine(line_));
    }
    const std::string text = prose_ + line_;
    if (trimmed(text).empty())
        return std::nullopt;
    return Segment{.text = text, .listDepth = listDepthOf(text)};
}

void Segmenter::takeLine(std::string_view line) {
    if (verbatim_)
        return finished_.push_back(codeLine(line));
    const std::string_view text = trimmed(line);
    const bool marked = text.starts_with('`') || text.starts_with('~');
    const std::size_t marks = marked ? leadingCount(text, text.substr(0, 1)) : 0;
    if (fence_) {
        const bool closes = marks >= fence_->length && marks == text.size() && text.front() == fence_->mark &&
                            indentOf(line) < fence_->indent + 4;
        if (closes)
            fence_.reset();
        else
            finished_.push_back(codeLine(line));
    } else if (marks >= 3 && !text.substr(marks).contains('`')) {
        finishProse();
        fence_ = {.mark = text.front(), .length = marks, .indent = indentOf(line)};
        const std::string_view info = trimmed(text.substr(marks));
        finished_.push_back({.kind = Segment::Kind::FenceOpened,
                             .text = std::string(info.substr(0, info.find_first_of(" :,{"))),
                             .listDepth = listDepthOf(line)});
    } else if (text.empty()) {
        finishProse();
    } else {
        takeProseLine(line);
    }
}

void Segmenter::takeProseLine(std::string_view line) {
    if (prose_.size() + line.size() > bound) {
        // A table that is cut goes on under a copy of its head.
        std::string head = line.contains('|') && tableHead_.size() < bound / 2 ? tableHead_ : std::string();
        finishProse();
        prose_ = tableHead_ = std::move(head);
    } else if (inList_ && startsListItem(line) && indentOf(line) < indentOf(prose_)) {
        finishProse();
    }
    if (indentOf(line) == 0 && (prose_.empty() || startsListItem(line)))
        inList_ = startsListItem(line);
    if (isTableRule(line) && prose_.size() > 1)
        tableHead_ = prose_.substr(prose_.rfind('\n', prose_.size() - 2) + 1).append(line).append("\n");
    prose_.append(line).append("\n");
}

void Segmenter::finishProse() {
    if (!prose_.empty())
        finished_.push_back({.text = prose_, .listDepth = listDepthOf(prose_)});
    prose_.clear();
    tableHead_.clear();
}

Segment Segmenter::codeLine(std::string_view line) const {
    line.remove_prefix(std::min(indentOf(line), fence_ && !afterCut_ ? fence_->indent : 0));
    return {.kind = Segment::Kind::CodeLine, .text = std::string(line)};
}

int Segmenter::listDepthOf(std::string_view text) const {
    return inList_ ? static_cast<int>(std::min<std::size_t>((indentOf(text) + 1) / 3, 4)) : 0;
}

} // namespace fusion
