#include "core/fusion/memory/turn_memory.h"

#include "core/storage/storage.h"
#include "core/text/json_fields.h"
#include "core/text/strings.h"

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
    field("advice", &TurnState::advice);
    field("cache_misses", &TurnState::cacheMisses);
    field("checkpoints", &TurnState::checkpoints);
}

namespace {

constexpr std::chrono::hours memoryDay{24};

/// The table turn_state. What it holds must come back unchanged, so a secret is not blanked out but stored
/// as a mark, which turns back into the secret for as long as the settings have it.
struct StateTable {
    template <typename Value>
    std::optional<Value> load(const std::string& key) const {
        std::optional<std::string> text;
        bool stale = false;
        database.forEach(
            "SELECT value, used_at FROM turn_state WHERE key = ?",
            [&](const Row& row) {
                text = row.text(0);
                stale = now - WallTime(Milliseconds(row.integer(1))) > memoryDay;
            },
            key);
        if (!text)
            return std::nullopt;
        if (stale)
            database.execute("UPDATE turn_state SET used_at = ? WHERE key = ?", now, key);
        for (const auto& [secret, mark] : marks)
            text = replaced(std::move(*text), mark, secret);
        return fromJson<Value>(parseJson(*text).value_or(nullptr));
    }

    template <typename Value>
    void save(const std::string& key, const Value& value) const {
        std::string text = writeJson(toJson(value));
        for (const auto& [secret, mark] : marks)
            text = replaced(std::move(text), secret, mark);
        database.execute("REPLACE INTO turn_state (key, used_at, value) VALUES (?, ?, ?)", key, now, text);
    }

    Database& database;
    WallTime now;
    const std::map<std::string, std::string>& marks;
};

std::string clientTurnKey(const ClientIds& ids) {
    return "client-turn/" + ids.conversation + "/" + ids.turn;
}

} // namespace

TurnMemory::TurnMemory(Storage& storage, Clock& clock) : storage_(storage), clock_(clock) {
    forgetOld();
}

void TurnMemory::setSecrets(const std::vector<std::string>& secrets) {
    constexpr qsizetype markDigits = 12;
    secretMarks_.clear();
    for (const std::string& secret : secrets)
        secretMarks_.emplace(secret, "[secret " + sha256Of(secret).substr(0, markDigits) + "]");
}

QFuture<RecalledState> TurnMemory::recall(const ClientIds& ids, const HistoryMarks& marks) {
    return storage_.query(
        [ids, replies = marks.replies, now = clock_.now(), secretMarks = secretMarks_](Database& database) {
            const StateTable table{database, now, secretMarks};
            RecalledState found;
            for (const auto& [index, key] : replies) {
                if (auto notes = table.load<ReplyNotes>(key))
                    found.notes.emplace(index, std::move(*notes));
            }
            std::optional<std::string> turnId;
            if (!ids.turn.empty())
                turnId = table.load<std::string>(clientTurnKey(ids));
            if (!turnId && !found.notes.empty() && !found.notes.rbegin()->second.turnId.empty())
                turnId = found.notes.rbegin()->second.turnId;
            if (!turnId && !ids.conversation.empty())
                turnId = table.load<std::string>("conversation/" + ids.conversation);
            if (turnId)
                found.turn = table.load<TurnState>("turn/" + *turnId);
            return found;
        });
}

QFuture<bool> TurnMemory::remember(std::string key, ReplyNotes notes, const ClientIds& ids,
                                   std::optional<TurnState> turn) {
    return storage_.query([key = std::move(key), notes = std::move(notes), ids, turn = std::move(turn),
                           now = clock_.now(), secretMarks = secretMarks_](Database& database) {
        const StateTable table{database, now, secretMarks};
        table.save(key, notes);
        if (turn) {
            table.save("turn/" + turn->id, *turn);
            if (!ids.turn.empty())
                table.save(clientTurnKey(ids), turn->id);
            if (!ids.conversation.empty())
                table.save("conversation/" + ids.conversation, turn->id);
        }
        return true;
    });
}

void TurnMemory::forgetOld() {
    constexpr int daysKept = 30;
    storage_.post([before = clock_.now() - daysKept * memoryDay](Database& database) {
        database.execute("DELETE FROM turn_state WHERE used_at < ?", before);
    });
    nextForgetting_ = clock_.after(memoryDay, [this] { forgetOld(); });
}

} // namespace fusion
