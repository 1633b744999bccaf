#pragma once

#include "core/fusion/judge/heading_scanner.h"

namespace fusion {

/// A heading in both of the languages that the judge may write it in.
struct BilingualHeading {
    std::string_view english;
    std::string_view chinese;
};

constexpr BilingualHeading analysisHeading{"Internal analysis", "内部分析"};
constexpr BilingualHeading answerHeading{"Public answer", "对外答案"};

/// Divides the judge's output, as it streams, into the analysis and the public answer.
class AnswerSplitter {
public:
    struct Output {
        std::string analysis;
        std::string answer;
    };

    AnswerSplitter();

    Output read(std::string_view chunk);
    Output finish();

    /// After finish(): there was an analysis and no public answer, so the whole text became the answer.
    bool gaveWholeText() const { return gaveWholeText_; }

private:
    /// In the last two a heading may be the judge's or the text's own, and what follows is held until that is clear.
    enum class Place { Undecided, Analysis, Answer, MaybeAnalysis, MaybeAnswer };

    /// One of the two parts, which begins with its first line that is not blank.
    struct Stream {
        std::string add(std::string_view text);

        std::string blanks;
        bool began = false;
    };

    void sort(const HeadingScanner::Piece& piece, Output& output);

    HeadingScanner scanner_;
    Place place_ = Place::Undecided;
    Stream analysis_;
    Stream answer_;
    std::string heldHeading_;
    std::string held_;
    std::string whole_;     ///< Kept only until the answer begins.
    int analysisLevel_ = 0; ///< Of its heading; 0 until that has come.
    int answerLevel_ = 0;
    int topLevelInAnswer_ = HeadingScanner::unmarkedLevel + 1;
    bool gaveWholeText_ = false;
};

} // namespace fusion
