#pragma once

#include "core/text/code_fence.h"

#include <optional>
#include <vector>

namespace fusion {

/// Finds headings in streaming Markdown, however it is cut into chunks. It holds back only the start
/// of a line that may yet turn out to be a heading, and takes fenced code as text.
class HeadingScanner {
public:
    /// The level of a heading that is only bold or plain text.
    static constexpr int unmarkedLevel = 7;

    struct Piece {
        std::string text;
        int level = 0;                   ///< Above 0 if the piece begins a heading.
        std::optional<std::size_t> name; ///< Which of the names it has. The piece is then the heading alone.
    };

    /// Case, bold, numbering and a colon do not matter to a name.
    explicit HeadingScanner(std::vector<std::string> names);

    std::vector<Piece> read(std::string_view chunk);
    std::vector<Piece> finish();

private:
    /// Gives out the line so far, unless it takes more text to tell what it is.
    void release(bool lineEnded, std::vector<Piece>& pieces);

    std::vector<std::string> names_;
    CodeFence fence_;
    std::string line_;
    std::optional<std::size_t> released_; ///< How much of the line is out; none while it is held.
};

} // namespace fusion
