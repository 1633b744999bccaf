#include "core/fusion/consultation.h"

#include "core/chat/tokens.h"
#include "core/fusion/agreement/approval.h"
#include "core/fusion/panel_budget.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <format>

namespace fusion {
namespace {

Result<const PanelSpec*> panelToConsult(const std::string& name, const Settings& settings) {
    std::vector<std::string> choices;
    for (const PanelSpec& panel : settings.panels) {
        if (panel.workers.empty())
            continue;
        if (panel.name == name)
            return &panel;
        choices.push_back(panel.name.substr(std::string_view(route::prefix).size()));
    }
    return std::unexpected(invalidRequest(Text::tr("There is no panel “%1” with workers. The choices are %2.")
                                              .arg(firstBytes(name, 200), joined(choices, ", ")),
                                          "panel"));
}

} // namespace

Turn consultationTurn(const Request& request) {
    return {.humanText = textOf({request.messages.front().parts.front()})};
}

Result<RunPlan> planConsultation(RunContext& context, const Request& request) {
    const Result<const PanelSpec*> panel = panelToConsult(request.model, *context.settings);
    if (!panel)
        return std::unexpected(panel.error());
    std::vector<SeatSpec> seats = panelSeats(**panel, *context.settings);
    for (SeatSpec& seat : seats)
        seat.answers = !seat.worker;
    // The judge is seated only to measure the advisers against, so that they are those of any other run.
    Result<Seating> seating = seatModels(context, seats, std::nullopt);
    if (!seating)
        return std::unexpected(seating.error());
    if (std::exchange(seating->acting, std::nullopt))
        seating->assignment.pop_back();

    context.needs.tokens = estimateTokens(request);
    std::vector<PlannedCall> calls = plannedCalls(*seating, {}, context, request);
    if (const std::optional<std::string> obstacle = budgetObstacle(context, calls))
        return std::unexpected(limitReached(*obstacle));
    return RunPlan{.routed = {{request.model, RouteRule::RequestedModel}, request.model},
                   .panel = *panel,
                   .turnRoute = request.model,
                   .seating = std::move(seating),
                   .calls = std::move(calls),
                   .limits = (*panel)->limits};
}

Step consultationStep(RoundKind kind, std::span<const RoundResult> rounds) {
    const bool reviews = kind == RoundKind::Review;
    if (rounds.empty()) {
        const std::string subject = resourceText(reviews ? "prompts/consult_review.md" : "prompts/consult_question.md");
        return {AskWorkers{.kind = kind, .subject = std::string(trimmed(subject))}};
    }
    Step step{outcomeOf(rounds.back())};
    std::vector<std::string> sections;
    for (const SeatAnswer& answer : rounds.back().answers) {
        const std::string heading = std::format("# {} ({})", roleTitle(answer.seat), answer.model.name);
        sections.push_back(heading + "\n\n" + std::string(trimmed(answer.text())));
        if (answer.cutOff)
            sections.push_back(Text::tr("[This answer was cut off.]"));
        if (reviews)
            step.notes.emplace_back(
                event::Weighed{answer.seat, approves(answer.text()) ? Stance::Approves : Stance::Objects});
    }
    if (!sections.empty())
        step.action = Deliver{SeatAnswer{.reply = {.parts = {{TextPart{joined(sections, "\n\n")}}}}}};
    return step;
}

} // namespace fusion
