#pragma once

#include "core/fusion/judge/heading_scanner.h"

namespace fusion {

/// A default section's name in the language asked for. Any other name stays as it is.
std::string sectionName(std::string_view name, bool chinese);

/// Lets through only the named sections of a streaming answer, with their subheadings.
/// If none of them appears, finish() gives the whole answer.
class SectionFilter {
public:
    explicit SectionFilter(const std::vector<std::string>& sections);

    std::string read(std::string_view chunk);
    std::string finish();

private:
    std::string keep(const std::vector<HeadingScanner::Piece>& pieces);

    HeadingScanner scanner_;
    std::string before_; ///< What came before the first named section.
    bool anyFound_ = false;
    int openLevel_ = 0; ///< The level of the section that is being let through.
};

} // namespace fusion
