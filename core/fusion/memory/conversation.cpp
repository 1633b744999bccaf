#include "core/fusion/memory/conversation.h"

#include "core/chat/tokens.h"
#include "core/text/text.h"

namespace fusion {

Conversation::Conversation(RunContext& context, const Request& request, const Turn& turn)
    : context_(context), turn_(turn), hasTools_(!request.tools.empty()), state_{.id = context.runId} {
    // Codex asks for its summary with no tools, and the calls in that history still need their reasoning.
    const auto holdsCall = [](const Message& message) { return holds<ToolCall>(message.parts); };
    if (hasTools_ || std::ranges::any_of(request.messages, holdsCall))
        marks_ = markHistory(request, turn.ids.conversation);
}

bool Conversation::needsRecall() const {
    if (turn_.sideJob && turn_.sideJob->cheap)
        return false;
    return !marks_.replies.empty() || (!turn_.ids.conversation.empty() && (hasTools_ || turn_.sideJob));
}

QFuture<RecalledState> Conversation::recall() const {
    return context_.services.memory.recall(turn_.ids, marks_);
}

void Conversation::adopt(RecalledState recalled) {
    recalled_ = std::move(recalled);
    if (recalled_.turn && turn_.kind != RequestKind::HumanTurn) {
        state_ = *recalled_.turn;
        ++state_.step;
    }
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

std::int64_t Conversation::restoredTokens() const {
    std::int64_t tokens = estimateTokens(lostAdvice());
    for (const auto& [index, notes] : recalled_.notes)
        tokens += estimateTokens(notes.advice) + estimateTokens(notes.secondLook);
    return tokens;
}

void Conversation::restore(Request& request) const {
    replay(request.messages, recalled_.notes);
}

void Conversation::beginTurn(Route route) {
    constexpr std::int64_t longestTask = 2000;
    if (hasTools_)
        state_.checkpoints = {route, shortened(turn_.humanText, longestTask)};
}

/// A step whose turn is forgotten has none, or every step could have one.
bool Conversation::hasCheckpoints() const {
    return hasTools_ && !turn_.sideJob && (turn_.kind == RequestKind::HumanTurn || recalled_.turn);
}

bool Conversation::reviewsEdit() const {
    return hasCheckpoints() && reviewsNextEdit(state_.checkpoints, context_.settings->panel);
}

Checkpoint Conversation::checkpointBefore(const Reply& edit) const {
    return fusion::checkpointBefore(edit, state_.checkpoints);
}

std::optional<Checkpoint> Conversation::takeCheckpoint(const Request& request) {
    if (!hasCheckpoints() || turn_.kind != RequestKind::ToolStep)
        return std::nullopt;
    std::optional<Checkpoint> due = checkpointAfterFailures(request, state_.checkpoints, context_.settings->panel);
    state_.checkpoints.reviewedFailures = state_.checkpoints.reviewedFailures || due;
    return due;
}

std::optional<QFuture<bool>> Conversation::remember(const Reply& reply, const ModelInfo& model, const Advice& advice,
                                                    bool singleByName) {
    if (!hasTools_)
        return std::nullopt;
    // A side job neither moves its turn on nor becomes the conversation's newest turn.
    const bool ownsTurn = !turn_.sideJob || state_.id == context_.runId;
    if (ownsTurn) {
        watchCache(reply.usage, model);
        state_.actingModel = model.name;
        state_.singleByName = singleByName;
        state_.checkpoints.edited = state_.checkpoints.edited || holdsEdit(reply);
        if (!advice.ofTurn.empty())
            state_.advice = advice.ofTurn;
    }
    const QFuture<bool> saved = context_.services.memory.remember(
        replyKey(marks_.digest, reply.parts), notesOn(reply, model.name, state_.id, advice),
        turn_.sideJob ? ClientIds() : turn_.ids, ownsTurn ? std::optional(state_) : std::nullopt);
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
