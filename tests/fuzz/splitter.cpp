#include "core/fusion/judge/answer_splitter.h"
#include "core/fusion/judge/section_filter.h"
#include "core/text/strings.h"
#include "tests/fuzz/fuzzing.h"

#include <QString>

namespace fusion {
namespace {

struct Split {
    std::string analysis;
    std::string answer;
    std::string sections;

    bool operator==(const Split&) const = default;
};

Split split(const std::vector<std::string_view>& chunks) {
    AnswerSplitter splitter;
    SectionFilter filter({"Final plan", "Next steps"});
    Split all;
    const auto add = [&](const AnswerSplitter::Output& output) {
        all.analysis += output.analysis;
        all.answer += output.answer;
        all.sections += filter.read(output.answer);
    };
    for (const std::string_view chunk : chunks)
        add(splitter.read(chunk));
    add(splitter.finish());
    all.sections += filter.finish();
    return all;
}

} // namespace

/// A judge's text divides the same way in any chunking, and never into an empty answer.
void fuzz(std::string_view input) {
    const std::string text = QString::fromUtf8(input).toStdString();
    const Split whole = split({text});
    require(split(cutBetweenCharacters(text)) == whole);
    require(trimmed(text).empty() || !trimmed(whole.sections).empty());
    const std::string judged = "## Internal analysis\nPRIVATE-7301\n## Public answer\nYes.\n" + text;
    require(text.contains("PRIVATE-7301") || !split(cutBetweenCharacters(judged)).answer.contains("PRIVATE-7301"));
}

} // namespace fusion
