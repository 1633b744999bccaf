#include "core/runs/decisions.h"

#include "core/text/text.h"

#include <format>

namespace fusion {

std::string explain(const RouteDecision& decision) {
    switch (decision.rule) {
    case RouteRule::RequestedModel: return Text::tr("The client asked for this by name.");
    case RouteRule::Override: return Text::tr("The route override is on.");
    case RouteRule::Prefix: return Text::tr("The text starts with “%1”.").arg(decision.keyword);
    case RouteRule::CriticalKeyword: return Text::tr("The text has the critical keyword “%1”.").arg(decision.keyword);
    case RouteRule::ComplexKeyword: return Text::tr("The text has the complexity keyword “%1”.").arg(decision.keyword);
    case RouteRule::SimpleKeyword:
        return Text::tr("The text has the simple-question keyword “%1”.").arg(decision.keyword);
    case RouteRule::ShortMessage:
        return Text::tr("No keyword matched, and the text is short (length %1).").arg(decision.characters);
    case RouteRule::LongMessage:
        return Text::tr("No keyword matched, and the text is long (length %1).").arg(decision.characters);
    case RouteRule::Pushback: return Text::tr("The text pushes back on the last answer: “%1”.").arg(decision.keyword);
    case RouteRule::AgentTask: return Text::tr("No keyword matched. In a coding agent, length alone calls no panel.");
    case RouteRule::ToolStep: return Text::tr("A tool step goes to the turn's acting model alone.");
    case RouteRule::SideJob: return Text::tr("A client's side job never gets a panel.");
    case RouteRule::BeforeEdit: return Text::tr("The turn's first edit is held for a second look.");
    case RouteRule::BeforeAnswer: return Text::tr("The turn made no edit, so its final answer is held for review.");
    case RouteRule::AfterFailures:
        return Text::tr("Three tool results in a row failed, which calls for a second look.");
    }
    std::unreachable();
}

std::string explain(const ScoreTerm& term) {
    const std::string points = std::format("{}{}", term.points < 0 ? "−" : "+", std::abs(term.points));
    const auto worker = [&] { return roleTitle(term.subject); };
    switch (term.kind) {
    case TermKind::Keyword: return term.subject + " " + points;
    case TermKind::CheapBonus: return Text::tr("low cost (%1) %2").arg(term.subject, points);
    case TermKind::FlagshipBonus: return Text::tr("flagship (%1) %2").arg(term.subject, points);
    case TermKind::SameFamily: return Text::tr("same family as %1 %2").arg(worker(), points);
    case TermKind::SameMaker: return Text::tr("same maker as %1 %2").arg(worker(), points);
    case TermKind::Strength: return Text::tr("strength (%1) %2").arg(term.subject, points);
    case TermKind::Age: return Text::tr("age (%1) %2").arg(term.subject, points);
    case TermKind::Price: return Text::tr("price (%1) %2").arg(term.subject, points);
    case TermKind::Unhealthy: return Text::tr("unhealthy %1").arg(points);
    }
    std::unreachable();
}

std::string roleTitle(std::string_view name) {
    constexpr std::string_view numbered = "worker-";
    if (name == role::architect)
        return Text::tr("Architect");
    if (name == role::implementer)
        return Text::tr("Implementer");
    if (name == role::critic)
        return Text::tr("Critic");
    if (name == role::judge)
        return Text::tr("Judge");
    if (name == role::single)
        return Text::tr("Single model");
    if (name == draftSeat)
        return Text::tr("Draft");
    if (name.starts_with(numbered))
        return Text::tr("Worker %1").arg(name.substr(numbered.size()));
    const QString own = toQString(name);
    return (own.left(1).toUpper() + own.mid(1)).toStdString();
}

} // namespace fusion
