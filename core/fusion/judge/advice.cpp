#include "core/fusion/judge/advice.h"

#include "core/chat/tokens.h"
#include "core/fusion/judge/answer_splitter.h"
#include "core/fusion/judge/section_filter.h"
#include "core/fusion/judge/verdict.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

std::string judgePrompt(std::string_view name) {
    return std::string(trimmed(resourceText("prompts/judge_" + std::string(name) + ".md")));
}

QRegularExpression planPatterns(std::string_view list) {
    const json::value table = parseJson(resourceText("plan_requests.json")).value();
    QStringList patterns;
    for (const json::value& pattern : arrayAt(table, list))
        patterns << toQString(pattern.as_string());
    return QRegularExpression(patterns.join('|'),
                              QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
}

/// Whether the person wants a plan and leaves its form open. They say so before or after what they paste.
bool asksForPlan(std::string_view humanText) {
    static const QRegularExpression plan = planPatterns("asks_for_plan");
    static const QRegularExpression ownForm = planPatterns("names_a_form");
    constexpr std::int64_t tokensRead = 300;
    const QString text = toQString(shortened(humanText, tokensRead));
    return text.contains(plan) && !text.contains(ownForm);
}

std::string formInstructions(const AnswerForm& form) {
    if (!form.headings)
        return judgePrompt(form.tools ? "with_tools" : "plain");
    std::string text = judgePrompt("headings");
    text = replaced(text, "{analysis}", form.chinese ? analysisHeading.chinese : analysisHeading.english);
    text = replaced(text, "{answer}", form.chinese ? answerHeading.chinese : answerHeading.english);
    text = replaced(text, "{labels}", findingLabels(form.chinese));
    text = replaced(text, "{ruling}", rulingLabel(form.chinese));
    return replaced(text, "{form}", form.sections.empty() ? judgePrompt("client_form") : sectionInstructions(form));
}

/// An answer cannot close its own quotation, and so cannot pose as the gateway.
std::string quotedAnswer(const SeatAnswer& answer, std::int64_t tokens) {
    return "<adviser role=\"" + answer.seat + (answer.cutOff ? "\" cut_off=\"true\">\n" : "\">\n") +
           withTagsEscaped(shortened(trimmed(answer.text()), tokens), R"(/?\s*(?:adviser|panel_advice))") +
           "\n</adviser>\n\n";
}

} // namespace

AnswerForm answerFormFor(const Request& request, std::string_view humanText, const JudgeSettings& settings) {
    const bool continuesReply = !request.messages.empty() && request.messages.back().speaker == Speaker::Assistant;
    const bool hasSystemPrompt = std::ranges::any_of(request.messages, [](const Message& message) {
        return message.speaker == Speaker::System && !trimmed(textOf(message.parts)).empty();
    });
    AnswerForm form{.tools = !request.tools.empty(), .chinese = isChinese(humanText)};
    form.headings = !form.tools && request.format.kind == OutputFormat::Kind::Text && !continuesReply;
    const bool always = settings.sectionsMode == SectionsMode::Always;
    if (form.headings &&
        (always || (settings.sectionsMode == SectionsMode::Auto && !hasSystemPrompt && asksForPlan(humanText))))
        form.sections = settings.sections;
    form.onlySections = always && !form.sections.empty();
    return form;
}

std::string sectionInstructions(const AnswerForm& form) {
    std::vector<std::string> sections;
    sections.reserve(form.sections.size());
    for (const std::string& section : form.sections)
        sections.push_back("### " + sectionName(section, form.chinese));
    return replaced(judgePrompt(form.onlySections ? "sections" : "plan"), "{sections}", joined(sections, "\n"));
}

std::string adviceFor(const std::vector<SeatAnswer>& answers, std::optional<JudgeMode> mode, const AnswerForm& form,
                      std::optional<std::int64_t> room) {
    constexpr std::int64_t tokensPerQuotation = 20;
    const std::string opening = !mode                 ? judgePrompt("objections")
                                : form.prompt.empty() ? std::string(trimmed(resourceText("prompts/judge.md")))
                                                      : form.prompt;
    std::string advice = "<panel_advice>\n" + (form.occasion.empty() ? "" : form.occasion + "\n\n") + opening + "\n\n";
    const std::string closing = (mode ? judgePrompt(nameOf(*mode)) + "\n\n" : "") + judgePrompt("placeholders") +
                                "\n\n" + formInstructions(form) + "\n</panel_advice>";

    std::vector<std::int64_t> sizes;
    sizes.reserve(answers.size());
    for (const SeatAnswer& answer : answers)
        sizes.push_back(estimateTokens(answer.text()));
    const std::int64_t share =
        fairShare(std::move(sizes), room.value_or(std::numeric_limits<int>::max()) - estimateTokens(advice) -
                                        estimateTokens(closing) - tokensPerQuotation * std::ssize(answers));
    for (const SeatAnswer& answer : answers)
        advice += quotedAnswer(answer, share);
    return advice + closing;
}

} // namespace fusion
