#include "core/fusion/judge/answer_splitter.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <ranges>
#include <utility>

namespace fusion {
namespace {

constexpr std::size_t longestPreamble = 400;
constexpr std::size_t namesOfAnalysis = 2;

HeadingScanner scannerOfParts() {
    return HeadingScanner({std::string(analysisHeading.english), std::string(analysisHeading.chinese),
                           std::string(answerHeading.english), std::string(answerHeading.chinese)});
}

bool namesAnalysis(const HeadingScanner::Piece& piece) {
    return piece.name && *piece.name < namesOfAnalysis;
}

bool namesAnswer(const HeadingScanner::Piece& piece) {
    return piece.name && *piece.name >= namesOfAnalysis;
}

/// As in "Public answer: it should warn of this", which an analysis may well say.
bool isRunIn(const HeadingScanner::Piece& heading) {
    return heading.level == HeadingScanner::unmarkedLevel && !heading.text.ends_with('\n');
}

/// The first line keeps its indentation, which may make it code.
std::string_view withoutBlankStart(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first == std::string_view::npos ? std::string_view() : text.substr(text.rfind('\n', first) + 1);
}

/// Whether a text starts under the first label that an analysis is asked to have, or a heading that is near enough.
bool startsLikeAnalysis(std::string_view text) {
    static const QRegularExpression start(
        R"(^(?:[#*][#*\d. ]*(?:consensus|共识)|#.{0,30}(?:internal analysis|内部分析)))",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
    return toQString(text).left(longestPreamble).contains(start);
}

/// What follows the answer's heading when a code fence hid it: one left open, or one around the whole text.
std::string_view answerBehindFence(std::string_view whole) {
    std::string_view answer;
    for (const auto line : whole | std::views::split('\n')) {
        const auto pieces = scannerOfParts().read(std::string(line.begin(), line.end()) + '\n');
        if (namesAnswer(pieces.front()) && pieces.size() == 1)
            answer = trimmed({line.end(), whole.end()});
    }
    constexpr std::string_view fence = "```";
    if (trimmed(whole).starts_with(fence) && answer.ends_with(fence))
        answer = trimmed(answer.substr(0, answer.find_last_not_of('`') + 1));
    return answer;
}

} // namespace

AnswerSplitter::AnswerSplitter() : scanner_(scannerOfParts()) {}

AnswerSplitter::Output AnswerSplitter::read(std::string_view chunk) {
    if (!answer_.began)
        whole_ += chunk;
    Output output;
    for (const HeadingScanner::Piece& piece : scanner_.read(chunk))
        sort(piece, output);
    return output;
}

AnswerSplitter::Output AnswerSplitter::finish() {
    Output output;
    for (const HeadingScanner::Piece& piece : scanner_.finish())
        sort(piece, output);
    if (place_ == Place::MaybeAnswer) {
        output.answer += answer_.add(held_);
    } else if (place_ == Place::MaybeAnalysis) {
        const bool standsBesideAnswer = analysisLevel_ == answerLevel_ && analysisLevel_ < topLevelInAnswer_;
        if (standsBesideAnswer || startsLikeAnalysis(held_))
            output.analysis += analysis_.add(held_);
        else
            output.answer += answer_.add(heldHeading_ + held_);
    }
    if (!answer_.began) {
        output.answer = answerBehindFence(whole_);
        gaveWholeText_ = output.answer.empty() && place_ != Place::Undecided;
        if (output.answer.empty())
            output.answer = withoutBlankStart(whole_.substr(0, whole_.find_last_not_of(" \t\r\n") + 1));
    }
    return output;
}

void AnswerSplitter::sort(const HeadingScanner::Piece& piece, Output& output) {
    if (piece.level > 0 && !piece.name && (place_ == Place::Answer || place_ == Place::MaybeAnalysis))
        topLevelInAnswer_ = std::min(topLevelInAnswer_, piece.level);
    const auto moveTo = [&](Place place) {
        output.analysis += analysis_.add(place_ == Place::MaybeAnswer ? heldHeading_ + held_ : held_);
        held_.clear();
        heldHeading_ = piece.text;
        (namesAnswer(piece) ? answerLevel_ : analysisLevel_) = piece.level;
        place_ = place;
    };
    switch (place_) {
    case Place::Undecided:
        if (piece.name)
            return moveTo(namesAnswer(piece) ? Place::Answer : Place::Analysis);
        if (held_ += piece.text; characterCount(held_) < longestPreamble)
            return;
        place_ = startsLikeAnalysis(held_) ? Place::Analysis : Place::Answer;
        if (place_ == Place::Answer)
            output.answer += answer_.add(std::exchange(held_, {}));
        else
            output.analysis += analysis_.add(std::exchange(held_, {}));
        return;
    case Place::Analysis:
        if (namesAnswer(piece))
            return moveTo(isRunIn(piece) && analysisLevel_ != piece.level ? Place::MaybeAnswer : Place::Answer);
        output.analysis += analysis_.add(piece.name ? "" : piece.text);
        return;
    case Place::Answer:
        // Once the analysis is over, these words in a heading are the answer's own.
        if (namesAnalysis(piece) && analysisLevel_ == 0)
            return moveTo(Place::MaybeAnalysis);
        if (!namesAnswer(piece) || answer_.began || piece.level != answerLevel_)
            output.answer += answer_.add(piece.text);
        return;
    case Place::MaybeAnswer:
    case Place::MaybeAnalysis:
        if (namesAnswer(piece) && !isRunIn(piece))
            return moveTo(Place::Answer);
        held_ += piece.text;
        return;
    }
}

std::string AnswerSplitter::Stream::add(std::string_view text) {
    if (began)
        return std::string(text);
    blanks += text;
    began = !trimmed(text).empty();
    return began ? std::string(withoutBlankStart(blanks)) : "";
}

} // namespace fusion
