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
    enum class Place { Undecided, Analysis, Answer };

    Output sort(const std::vector<HeadingScanner::Piece>& pieces);
    void add(std::string_view text, Output& output);

    HeadingScanner scanner_;
    Place place_ = Place::Undecided;
    std::string undecided_;
    std::string whole_; ///< Kept only until the answer begins.
    bool analysisBegan_ = false;
    bool answerBegan_ = false;
    bool gaveWholeText_ = false;
};

} // namespace fusion
