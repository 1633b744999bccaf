#include "core/fusion/judge/section_filter.h"

#include "core/fusion/judge/answer_splitter.h"
#include "core/text/strings.h"

namespace fusion {
namespace {

std::vector<std::string> inBothLanguages(const std::vector<std::string>& sections) {
    std::vector<std::string> names;
    for (const std::string& section : sections) {
        names.push_back(sectionName(section, false));
        names.push_back(sectionName(section, true));
    }
    return names;
}

} // namespace

std::string sectionName(std::string_view name, bool chinese) {
    for (const BilingualHeading known :
         {BilingualHeading{"Final plan", "最终方案"}, BilingualHeading{"Verification checklist", "验证清单"},
          BilingualHeading{"Next steps", "下一步"}}) {
        if (lowered(name) == lowered(known.english) || name == known.chinese)
            return std::string(chinese ? known.chinese : known.english);
    }
    return std::string(name);
}

SectionFilter::SectionFilter(const std::vector<std::string>& sections) : scanner_(inBothLanguages(sections)) {}

std::string SectionFilter::read(std::string_view chunk) {
    return keep(scanner_.read(chunk));
}

std::string SectionFilter::finish() {
    const std::string rest = keep(scanner_.finish());
    return anyFound_ ? rest : before_;
}

std::string SectionFilter::keep(const std::vector<HeadingScanner::Piece>& pieces) {
    // A section under a bold line has no level of its own, so only a major heading ends it.
    constexpr int majorLevel = 2;
    std::string kept;
    for (const HeadingScanner::Piece& piece : pieces) {
        if (piece.level > 0 && piece.level <= openLevel_)
            openLevel_ = 0;
        // A sentence that starts "Next steps:" is no heading, and must not cost the text before it.
        const bool isSection = piece.name && (piece.level < HeadingScanner::unmarkedLevel || piece.text.contains("**"));
        if (isSection && openLevel_ == 0) {
            openLevel_ = piece.level == HeadingScanner::unmarkedLevel ? majorLevel : piece.level;
            anyFound_ = true;
        }
        if (openLevel_ > 0)
            kept += piece.text;
        else if (!anyFound_)
            before_ += piece.text;
    }
    return kept;
}

} // namespace fusion
