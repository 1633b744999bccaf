#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fusion {

/// A piece of Markdown that can be rendered without what came before it.
struct Segment {
    enum class Kind { Prose, FenceOpened, CodeLine };

    Kind kind = Kind::Prose;
    std::string text;  ///< Markdown, a fence's language, or one line of code without its line break.
    int listDepth = 0; ///< How deep inside an earlier segment's list item it lies.
    bool cut = false;  ///< A line of code that goes on in the next segment.

    bool operator==(const Segment&) const = default;
};

/// Cuts streaming Markdown into segments that later text cannot change, and a tail of bounded size.
/// Only the tail is ever rendered twice, which keeps the cost of a stream linear.
class Segmenter {
public:
    /// A longer line or run of prose is cut, at a space or a line's end.
    static constexpr std::size_t bound = 3000;

    /// With `verbatim`, every line is a line of code.
    explicit Segmenter(bool verbatim = false) : verbatim_(verbatim) {}

    /// The segments that this text finishes.
    std::vector<Segment> feed(std::string_view text);
    /// What is not finished yet, as it should look for now.
    std::optional<Segment> tail() const;

private:
    struct Fence {
        char mark = '`';
        std::size_t length = 0;
        std::size_t indent = 0;
    };

    void takeLine(std::string_view line);
    void takeProseLine(std::string_view line);
    void finishProse();
    Segment codeLine(std::string_view line) const;
    int listDepthOf(std::string_view text) const;

    bool verbatim_;
    bool inList_ = false;
    bool afterCut_ = false;
    std::optional<Fence> fence_;
    std::string line_;
    std::string prose_;
    std::string tableHead_;
    std::vector<Segment> finished_;
};

} // namespace fusion
