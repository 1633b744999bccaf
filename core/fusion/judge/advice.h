#pragma once

#include "core/chat/request.h"
#include "core/config/settings.h"
#include "core/runs/run_event.h"

// The one block that the judge gets on top of the client's own request.
namespace fusion {

struct WorkerAnswer {
    Role role = Role::Architect;
    std::string model;
    std::string text;
    bool cutOff = false;
};

/// What the judge is asked to write.
struct AnswerForm {
    bool headings = false;             ///< An analysis and a public answer, as opposed to the reply alone.
    std::vector<std::string> sections; ///< The subheadings that the public answer is asked to have.
    bool onlySections = false;         ///< The client gets nothing that stands outside them.
    bool tools = false;
    bool chinese = false;
    std::string occasion; ///< Why a panel met in mid-turn, if one did.
};

AnswerForm answerFormFor(const Request& request, std::string_view humanText, const JudgeSettings& settings);

/// Asks for the form's sections.
std::string sectionInstructions(const AnswerForm& form);

/// The judge's instructions around the answers, which are named by role and quoted as untrusted.
/// If all of it would take more than `room` tokens, the longest answers are shortened.
std::string adviceFor(const std::vector<WorkerAnswer>& answers, JudgeMode mode, const AnswerForm& form,
                      const Settings& settings, std::optional<std::int64_t> room);

} // namespace fusion
