#pragma once

#include <string>

namespace fusion {

/// A piece of a document, small enough to rank and to quote.
struct Passage {
    std::string documentId;
    std::string filename;
    int page = 0; ///< From 1. A document without pages has 0.
    int line = 1; ///< Where it starts, in its page or its file.
    std::string text;
    std::string terms; ///< Its words and those of the heading above it. Only while it is indexed.

    /// How a model cites it: "handbook.pdf, page 3" or "notes.md, line 12".
    std::string source() const {
        return filename + (page > 0 ? ", page " + std::to_string(page) : ", line " + std::to_string(line));
    }
};

} // namespace fusion
