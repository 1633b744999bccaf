#include "core/fusion/judge/answer_splitter.h"

#include "core/text/strings.h"

#include <utility>

namespace fusion {

AnswerSplitter::AnswerSplitter()
    : scanner_({std::string(analysisHeading.english), std::string(analysisHeading.chinese),
                std::string(answerHeading.english), std::string(answerHeading.chinese)}) {}

AnswerSplitter::Output AnswerSplitter::read(std::string_view chunk) {
    if (!answerBegan_)
        whole_ += chunk;
    return sort(scanner_.read(chunk));
}

AnswerSplitter::Output AnswerSplitter::finish() {
    Output output = sort(scanner_.finish());
    if (!answerBegan_) {
        gaveWholeText_ = place_ != Place::Undecided;
        output.answer = trimmed(whole_);
    }
    return output;
}

AnswerSplitter::Output AnswerSplitter::sort(const std::vector<HeadingScanner::Piece>& pieces) {
    constexpr std::size_t longestPreamble = 400;
    constexpr std::size_t namesOfAnalysis = 2;
    Output output;
    for (const HeadingScanner::Piece& piece : pieces) {
        if (piece.name) {
            place_ = Place::Analysis;
            add(std::exchange(undecided_, {}), output);
            place_ = *piece.name < namesOfAnalysis ? Place::Analysis : Place::Answer;
        } else if (place_ != Place::Undecided) {
            add(piece.text, output);
        } else if (undecided_ += piece.text; characterCount(undecided_) >= longestPreamble) {
            place_ = Place::Answer;
            add(std::exchange(undecided_, {}), output);
        }
    }
    return output;
}

void AnswerSplitter::add(std::string_view text, Output& output) {
    bool& began = place_ == Place::Answer ? answerBegan_ : analysisBegan_;
    if (!began)
        text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    began = began || !text.empty();
    (place_ == Place::Answer ? output.answer : output.analysis) += text;
}

} // namespace fusion
