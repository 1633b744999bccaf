#pragma once

#include "core/config/panels.h"
#include "core/text/enum_names.h"

#include <optional>
#include <string>
#include <vector>

// What the router and the assigner decided, and why.
namespace fusion {

enum class RouteRule {
    RequestedModel, ///< The client named a route or a real model.
    Override,       ///< The user fixed the route for fusion-auto, in the tray.
    Prefix,         ///< The text starts with fusion: and a panel's name.
    CriticalKeyword,
    ComplexKeyword,
    SimpleKeyword,
    ShortMessage,
    LongMessage,
    ToolStep,
    SideJob,
    BeforeEdit, ///< This and the next two are the checkpoints of a tool loop.
    AfterFailures,
    BeforeAnswer,
    Pushback,  ///< The person says that the last answer was wrong.
    AgentTask, ///< In a coding agent no keyword matched, and length alone calls no panel.
};
constexpr auto enumNames(RouteRule) {
    return std::to_array<std::string_view>({"requested_model", "override", "prefix", "critical_keyword",
                                            "complex_keyword", "simple_keyword", "short_message", "long_message",
                                            "tool_step", "side_job", "before_edit", "after_failures", "before_answer",
                                            "pushback", "agent_task"});
}

struct RouteDecision {
    std::string route = route::single;
    RouteRule rule = RouteRule::RequestedModel;
    std::string keyword;
    /// Where the keyword is in the text that the router read, in characters (code points).
    int position = 0;
    int length = 0;
    int characters = 0; ///< The length of that text.

    bool operator==(const RouteDecision&) const = default;
};

/// One sentence that gives the reason for the route.
std::string explain(const RouteDecision& decision);

enum class TermKind { Keyword, CheapBonus, FlagshipBonus, SameFamily, SameMaker, Unhealthy, Strength, Age, Price };
constexpr auto enumNames(TermKind) {
    return std::to_array<std::string_view>({"keyword", "cheap_bonus", "flagship_bonus", "same_family", "same_maker",
                                            "unhealthy", "strength", "age", "price"});
}

struct ScoreTerm {
    TermKind kind = TermKind::Keyword;
    std::string subject; ///< The keyword that matched, or the role whose model is too alike.
    int points = 0;

    bool operator==(const ScoreTerm&) const = default;
};

/// A few words, such as "coder +35" or "same family as Architect −90".
std::string explain(const ScoreTerm& term);

/// Where a run keeps the acting model's first reply, once that model has been asked again.
inline constexpr const char* draftSeat = "draft";

/// The name of a role or a seat, as a person reads it.
std::string roleTitle(std::string_view name);

struct Candidate {
    std::string model; ///< As provider/id.
    int score = 0;
    std::vector<ScoreTerm> terms;

    bool operator==(const Candidate&) const = default;
};

struct RoleChoice {
    std::string role; ///< The seat's name.
    std::string model;
    bool pinned = false;
    /// Best first. The chosen model need not lead: it may be pinned, or a better one may have another role.
    std::vector<Candidate> candidates;
    int unlisted = 0; ///< How many more were scored.

    bool operator==(const RoleChoice&) const = default;
};

/// The roles in the order in which they were filled.
using Assignment = std::vector<RoleChoice>;

} // namespace fusion
