#include "core/agents/knowledge/chunking.h"

#include "core/chat/tokens.h"
#include "core/text/code_fence.h"
#include "core/text/strings.h"

#include <ranges>

namespace fusion {
namespace {

struct Section {
    std::string_view heading;
    std::string_view text;
};

/// A heading with nothing below it stays with the next one.
std::vector<Section> sectionsOf(std::string_view page) {
    std::vector<Section> sections{{.text = page}};
    CodeFence fence;
    bool hasBody = false;
    for (const auto range : page | std::views::split('\n')) {
        const std::string_view line(range);
        fence.read(line);
        const std::size_t marks = line.find_first_not_of('#');
        if (fence.isOpen() || marks == 0 || marks == std::string_view::npos || line[marks] != ' ') {
            hasBody = hasBody || !trimmed(line).empty();
            continue;
        }
        if (std::exchange(hasBody, false)) {
            const std::string_view rest = page.substr(line.data() - page.data());
            sections.back().text.remove_suffix(rest.size());
            sections.push_back({.text = rest});
        }
        sections.back().heading = firstBytes(line, 200);
    }
    return sections;
}

/// The longest start that fits a passage and ends at the best kind of break in its second half.
std::string_view firstPassage(std::string_view text) {
    const std::string_view most = firstTokens(text, passageTokens);
    if (most.size() == text.size())
        return most;
    for (const std::string_view mark : {"\n\n", "。", ". ", "\n", "；", "，", " "}) {
        if (const std::size_t at = most.rfind(mark); at != std::string_view::npos && at > most.size() / 2)
            return most.substr(0, at + mark.size());
    }
    return most;
}

} // namespace

std::vector<Passage> cutIntoPassages(const DocumentText& document) {
    std::vector<Passage> passages;
    for (int page = 0; const std::string& text : document.pages) {
        page += document.paged ? 1 : 0;
        int line = 1;
        const char* counted = text.data();
        for (const Section& section : sectionsOf(text)) {
            for (std::string_view rest = trimmed(section.text); !rest.empty();) {
                const std::string_view piece = firstPassage(rest);
                line += static_cast<int>(std::count(std::exchange(counted, piece.data()), piece.data(), '\n'));
                passages.push_back({.page = page,
                                    .line = line,
                                    .text = std::string(trimmed(piece)),
                                    .heading = std::string(section.heading)});
                rest = trimmed(rest.substr(piece.size()));
            }
        }
    }
    return passages;
}

} // namespace fusion
