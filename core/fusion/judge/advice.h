#pragma once

#include "core/chat/request.h"
#include "core/config/settings.h"
#include "core/fusion/strategies/strategy.h"

// The one block that the judge gets on top of the client's own request.
namespace fusion {

/// What the judge is asked to write.
struct AnswerForm {
    bool headings = false;             ///< An analysis and a public answer, as opposed to the reply alone.
    std::vector<std::string> sections; ///< The subheadings that the public answer is asked to have.
    bool onlySections = false;         ///< The client gets nothing that stands outside them.
    bool tools = false;
    bool chinese = false;
    std::string prompt;   ///< The judge's own, in place of the built-in one.
    std::string occasion; ///< Why a panel met in mid-turn, if one did.
};

AnswerForm answerFormFor(const Request& request, std::string_view humanText, const JudgeSettings& settings);

/// Asks for the form's sections.
std::string sectionInstructions(const AnswerForm& form);

/// The judge's instructions around the answers, which are named by role and quoted as untrusted.
/// If all of it would take more than `room` tokens, the longest answers are shortened.
/// With no mode they are reviewers' objections.
std::string adviceFor(const std::vector<SeatAnswer>& answers, std::optional<JudgeMode> mode, const AnswerForm& form,
                      std::optional<std::int64_t> room);

} // namespace fusion
