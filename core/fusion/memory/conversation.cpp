#include "core/fusion/memory/conversation.h"

#include "core/chat/tokens.h"
#include "core/config/secrets/redactor.h"
#include "core/fusion/strategies/checkpoints.h"
#include "core/runs/run.h"
#include "core/text/text.h"

namespace fusion {
namespace {

void appendTexts(std::string& texts, const std::vector<Part>& parts) {
    for (const Part& part : parts) {
        if (const auto* text = part.as<TextPart>())
            texts.append(text->text).push_back('\n');
        else if (const auto* call = part.as<ToolCall>())
            texts.append(call->arguments).push_back('\n');
        else if (const auto* result = part.as<ToolResult>())
            appendTexts(texts, result->content);
    }
}

} // namespace

Conversation::Conversation(RunContext& context, const Request& request, const Turn& turn)
    : context_(context), turn_(turn), hasTools_(!request.tools.empty()), state_{.id = context.runId} {
    // Codex asks for its summary with no tools, and the calls in that history still need their reasoning.
    const auto holdsCall = [](const Message& message) { return holds<ToolCall>(message.parts); };
    if (hasTools_ || std::ranges::any_of(request.messages, holdsCall))
        marks_ = HistoryMarks(request, turn.ids.conversation);
    if (hasTools_) {
        for (const Message& message : request.messages)
            appendTexts(text_, message.parts);
    }
}

bool Conversation::needsRecall() const {
    if (turn_.sideJob && turn_.sideJob->cheap)
        return false;
    return !marks_.replies().empty() || (!turn_.ids.conversation.empty() && (hasTools_ || turn_.sideJob));
}

void Conversation::recall(QObject& context, std::function<void()> then) {
    if (!needsRecall())
        return then();
    context_.services.memory.recall(context_.keyName, turn_.ids, marks_)
        .then(&context, [this, then = std::move(then)](RecalledState recalled) {
            recalled_ = std::move(recalled);
            if (recalled_.turn && turn_.kind != RequestKind::HumanTurn) {
                state_ = *recalled_.turn;
                ++state_.step;
            }
            then();
        });
}

RunOrigin Conversation::originOf(const Request& request, const std::string& client) const {
    return {.startedAt = context_.startedAt,
            .kind = turn_.kind,
            .sideJob = turn_.sideJob ? turn_.sideJob->name : "",
            .conversationId = turn_.ids.conversation,
            .turnId = state_.id,
            .step = state_.step,
            .client = client,
            .project = context_.project,
            .keyName = context_.keyName,
            .protocol = std::string(nameOf(request.origin)),
            .requestedModel = request.model,
            .question = turn_.humanText,
            .stream = request.stream,
            .toolCount = static_cast<int>(request.tools.size()),
            .settingsVersion = context_.settings->version};
}

std::optional<std::string> Conversation::turnRoute() const {
    return recalled_.turn.transform([](const TurnState& turn) { return turn.checkpoints.route; });
}

std::optional<std::string> Conversation::actingModel(bool singleByName) const {
    if (!recalled_.turn || (!turn_.sideJob && recalled_.turn->singleByName != singleByName))
        return std::nullopt;
    return recalled_.turn->actingModel;
}

std::string Conversation::lostAdvice() const {
    const auto holdsAdvice = [&](const auto& noted) { return noted.second.advice == state_.advice; };
    const bool lost = turn_.kind == RequestKind::ToolStep && std::ranges::none_of(recalled_.notes, holdsAdvice);
    return lost ? state_.advice : std::string();
}

void Conversation::restore(Request& request, const ModelInfo& model, const Advice& fresh) const {
    if (recalled_.notes.empty())
        return;
    constexpr std::int64_t assumedWindow = 128'000;
    const std::int64_t window = model.contextWindow.value_or(assumedWindow);
    const std::int64_t freshTokens = estimateTokens(fresh.ofTurn) + estimateTokens(fresh.secondLook);
    const std::int64_t unused = window - estimateTokens(request) - freshTokens;
    std::map<std::size_t, ReplyNotes> notes = recalled_.notes;
    std::int64_t reasoning = 0;
    for (const auto& [index, noted] : notes) {
        for (const ReplyNotes::Reasoning& thought : noted.reasoning)
            reasoning += estimateTokens(thought.text);
    }
    // A quarter stays free for the reply, and because estimates run low on code.
    const std::int64_t step = std::max<std::int64_t>(window / 4, 1);
    dropOldestAdvice(notes, std::min(window / 2 - freshTokens, unused - reasoning - step), step, state_.id);
    // The turn's own advice goes only if the request would otherwise not fit.
    if (model.contextWindow)
        dropOldestAdvice(notes, unused, 1, {});
    replay(request.messages, notes);
}

void Conversation::beginTurn(const std::string& route) {
    constexpr std::int64_t longestTask = 2000;
    if (hasTools_)
        state_.checkpoints = {route, shortened(Redactor::of(context_.settings).mask(turn_.humanText), longestTask)};
}

/// A step whose turn is forgotten has none, or every step could have one.
std::optional<CheckpointState> Conversation::checkpoints() const {
    const bool known = hasTools_ && !turn_.sideJob && (turn_.kind == RequestKind::HumanTurn || recalled_.turn);
    return known ? std::optional(state_.checkpoints) : std::nullopt;
}

void Conversation::useCheckpoint(RouteRule checkpoint) {
    (checkpoint == RouteRule::AfterFailures ? state_.checkpoints.reviewedFailures : state_.checkpoints.edited) = true;
}

std::optional<QFuture<bool>> Conversation::remember(const SeatAnswer& answer, bool singleByName) {
    const auto& [seat, model, reply, cutOff, advice, compared] = answer;
    if (!hasTools_)
        return std::nullopt;
    // A side job neither moves its turn on nor becomes the conversation's newest turn.
    const bool ownsTurn = !turn_.sideJob || state_.id == context_.runId;
    if (ownsTurn) {
        watchCache(reply.usage, model);
        state_.actingModel = model.name;
        state_.singleByName = singleByName;
        if (isWorker(seat))
            state_.winningSeat = seat;
        state_.checkpoints.edited = state_.checkpoints.edited || holdsEdit(reply);
        if (!advice.ofTurn.empty())
            state_.advice = advice.ofTurn;
    }
    appendTexts(text_, reply.parts);
    const QFuture<bool> saved = context_.services.memory.remember(
        context_.settings, context_.keyName,
        {marks_.keyOf(reply.parts).whole, notesOn(reply, model.name, state_.id, advice),
         turn_.sideJob ? ClientIds() : turn_.ids, ownsTurn ? std::optional(state_) : std::nullopt, std::move(text_)});
    return holds<ToolCall>(reply.parts) ? std::optional(saved) : std::nullopt;
}

void Conversation::watchCache(const Usage& usage, const ModelInfo& model) {
    // Providers do not cache prompts much smaller than this.
    constexpr std::int64_t largePrompt = 4096;
    constexpr int missesWorthAWarning = 3;
    if (turn_.kind != RequestKind::ToolStep || usage.estimated || usage.input < largePrompt || model.local)
        return;
    state_.cacheMisses = usage.cachedInput > 0 ? 0 : state_.cacheMisses + 1;
    if (state_.cacheMisses >= missesWorthAWarning) {
        context_.report(event::Warned{
            Text::tr("The prompt cache of %1 has not hit in %2 steps, so each step is billed in full. Check that the "
                     "provider supports caching, or pin another judge.")
                .arg(model.name, state_.cacheMisses)});
    }
}

} // namespace fusion
