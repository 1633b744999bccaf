#include "core/fusion/memory/turn_memory.h"

#include "core/config/secrets/redactor.h"
#include "core/fusion/memory/state_table.h"
#include "core/storage/storage.h"
#include "core/text/json_fields.h"
#include "core/time/background.h"

namespace fusion {

void jsonFields(const Extras*, auto field) {
    field("protocol", &Extras::protocol);
    field("fields", &Extras::fields);
}

void jsonFields(const ReplyNotes::Reasoning*, auto field) {
    field("position", &ReplyNotes::Reasoning::position);
    field("text", &ReplyNotes::Reasoning::text);
    field("extras", &ReplyNotes::Reasoning::extras);
}

void jsonFields(const ReplyNotes::Call*, auto field) {
    field("id", &ReplyNotes::Call::id);
    field("upstream_id", &ReplyNotes::Call::upstreamId);
    field("extras", &ReplyNotes::Call::extras);
}

void jsonFields(const ReplyNotes*, auto field) {
    field("turn_id", &ReplyNotes::turnId);
    field("issuer", &ReplyNotes::issuer);
    field("advice", &ReplyNotes::advice);
    field("reasoning", &ReplyNotes::reasoning);
    field("calls", &ReplyNotes::calls);
    field("second_look", &ReplyNotes::secondLook);
}

void jsonFields(const CheckpointState*, auto field) {
    field("route", &CheckpointState::route);
    field("task", &CheckpointState::task);
    field("edited", &CheckpointState::edited);
    field("reviewed_failures", &CheckpointState::reviewedFailures);
}

void jsonFields(const TurnState*, auto field) {
    field("id", &TurnState::id);
    field("step", &TurnState::step);
    field("acting_model", &TurnState::actingModel);
    field("single_by_name", &TurnState::singleByName);
    field("winning_seat", &TurnState::winningSeat);
    field("advice", &TurnState::advice);
    field("cache_misses", &TurnState::cacheMisses);
    field("checkpoints", &TurnState::checkpoints);
}

namespace {

constexpr std::chrono::hours memoryDay{24};

/// A provider refuses signed reasoning that was altered, so it is left out rather than masked.
ReplyNotes fitForDisk(ReplyNotes notes, const Redactor& redactor) {
    notes.advice = redactor.mask(notes.advice);
    notes.secondLook = redactor.mask(notes.secondLook);
    if (std::ranges::any_of(notes.reasoning, [&](const ReplyNotes::Reasoning& thought) {
            return redactor.holdsSecret(thought.text) || redactor.holdsSecret(writeJson(thought.extras.fields));
        }))
        notes.reasoning.clear();
    for (ReplyNotes::Call& call : notes.calls) {
        if (redactor.holdsSecret(writeJson(call.extras.fields)))
            call.extras = {};
    }
    return notes;
}

TurnState fitForDisk(TurnState turn, const Redactor& redactor) {
    turn.advice = redactor.mask(turn.advice);
    turn.checkpoints.task = redactor.mask(turn.checkpoints.task);
    return turn;
}

std::string fitForDisk(std::string turnId, const Redactor&) {
    return turnId;
}

template <typename Value>
std::optional<Value> stateFrom(const std::optional<std::string>& text) {
    return text.transform([](const std::string& json) { return fromJson<Value>(parseJson(json).value_or(nullptr)); });
}

std::string scopeOf(const std::string& keyName) {
    return keyName.empty() ? keyName : "key/" + keyName + '/';
}

std::string clientTurnKey(const ClientIds& ids) {
    return "client-turn/" + ids.conversation + "/" + ids.turn;
}

} // namespace

TurnMemory::TurnMemory(Storage& storage, Clock& clock)
    : storage_(storage), clock_(clock), table_(std::make_shared<StateTable>()) {}

QFuture<RecalledState> TurnMemory::recall(const std::string& keyName, const ClientIds& ids, const HistoryMarks& marks) {
    return onThisThread(storage_.query([scope = scopeOf(keyName), ids, replies = marks.replies(), now = clock_.now(),
                                        table = table_](Database& database) {
        const auto load = [&](const std::string& key) { return table->load(database, scope + key, now); };
        RecalledState found;
        for (const auto& [index, key] : replies) {
            std::optional<std::string> text = load(key.whole);
            if (!text && !key.stem.empty())
                text = table->onlyKeyStarting(database, scope + key.stem).and_then([&](const std::string& whole) {
                    return table->load(database, whole, now);
                });
            if (auto notes = stateFrom<ReplyNotes>(text))
                found.notes.emplace(index, std::move(*notes));
        }
        std::optional<std::string> turnId;
        if (!ids.turn.empty())
            turnId = stateFrom<std::string>(load(clientTurnKey(ids)));
        if (!turnId && !found.notes.empty() && !found.notes.rbegin()->second.turnId.empty())
            turnId = found.notes.rbegin()->second.turnId;
        if (!turnId && !ids.conversation.empty())
            turnId = stateFrom<std::string>(load("conversation/" + ids.conversation));
        if (turnId)
            found.turn = stateFrom<TurnState>(load("turn/" + *turnId));
        return found;
    }));
}

QFuture<bool> TurnMemory::remember(SettingsVersion settings, const std::string& keyName, Step step) {
    return onThisThread(
        storage_.query([settings = std::move(settings), scope = scopeOf(keyName), step = std::move(step),
                        now = clock_.now(), table = table_](Database& database) {
            const auto& [key, notes, ids, turn, conversationText] = step;
            Redactor redactor = Redactor::of(settings);
            // Only the acting model has seen the secrets, and it may repeat one with nothing around to give it away.
            if (settings->logging.enabled && (!notes.reasoning.empty() || !notes.secondLook.empty()))
                redactor = redactor.knowing(redactor.secretsIn(conversationText));
            const auto save = [&](const std::string& name, const auto& value) {
                std::optional<std::string> forDisk;
                if (settings->logging.enabled)
                    forDisk = writeJson(toJson(fitForDisk(value, redactor)));
                table->save(database, scope + name, writeJson(toJson(value)), forDisk, now);
            };
            save(key, notes);
            if (turn) {
                save("turn/" + turn->id, *turn);
                if (!ids.turn.empty())
                    save(clientTurnKey(ids), turn->id);
                if (!ids.conversation.empty())
                    save("conversation/" + ids.conversation, turn->id);
            }
            return true;
        }));
}

void TurnMemory::forgetOld() {
    constexpr int daysKept = 30;
    storage_.post([before = clock_.now() - daysKept * memoryDay](Database& database) {
        database.execute("DELETE FROM turn_state WHERE used_at < ?", before);
    });
    nextForgetting_ = clock_.after(memoryDay, [this] { forgetOld(); });
}

} // namespace fusion
