#pragma once

#include "core/fusion/memory/history_marks.h"
#include "core/fusion/memory/replay.h"
#include "core/fusion/strategies/strategy.h"
#include "core/fusion/turn/client_markers.h"
#include "core/time/clock.h"

#include <QFuture>

namespace fusion {

class StateTable;
class Storage;

/// How a human turn stands after its newest step.
struct TurnState {
    std::string id; ///< That of its first run.
    int step = 0;
    std::string actingModel;
    bool singleByName = false; ///< The acting model is the single one, because the user asked for that.
    std::string winningSeat;   ///< Of the worker that acts, because it won a vote or a cascade.
    std::string advice;
    int cacheMisses = 0; ///< Large steps in a row with no cache hit.
    CheckpointState checkpoints;
};

struct RecalledState {
    std::map<std::size_t, ReplyNotes> notes; ///< By the index of the assistant's message.
    std::optional<TurnState> turn;           ///< The conversation's newest.
};

/// What tool loops need across requests and restarts. It lives in the database, with secrets masked, and is forgotten
/// after thirty days without use. With logging off it lives in memory alone, as does reasoning that holds a secret.
/// Each of `server.keys` has a memory of its own.
class TurnMemory {
public:
    TurnMemory(Storage& storage, Clock& clock);

    /// Finds the turn by the client's turn id, else by the newest reply that has notes, else by the conversation.
    QFuture<RecalledState> recall(const std::string& keyName, const ClientIds& ids, const HistoryMarks& marks);

    struct Step {
        std::string key;
        ReplyNotes notes;
        ClientIds ids;
        std::optional<TurnState> turn; ///< A side job has none to save.
        std::string conversationText;  ///< Only searched for secrets.
    };

    /// Finishes once all of it is stored.
    QFuture<bool> remember(SettingsVersion settings, const std::string& keyName, Step step);

    /// Now, and daily from then on.
    void forgetOld();

private:
    Storage& storage_;
    Clock& clock_;
    std::shared_ptr<StateTable> table_; ///< Shared with the jobs on the storage thread, which may outlive this.
    Alarm nextForgetting_;
};

} // namespace fusion
