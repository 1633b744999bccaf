#pragma once

#include "core/fusion/memory/history_marks.h"
#include "core/fusion/memory/replay.h"
#include "core/fusion/strategies/checkpoint.h"
#include "core/fusion/turn/client_markers.h"
#include "core/time/clock.h"

#include <QFuture>

namespace fusion {

class Storage;

/// How a human turn stands after its newest step.
struct TurnState {
    std::string id; ///< That of its first run.
    int step = 0;
    std::string actingModel;
    bool singleByName = false; ///< The acting model is the single one, because the user asked for that.
    std::string advice;
    int cacheMisses = 0; ///< Large steps in a row with no cache hit.
    CheckpointState checkpoints;
};

struct RecalledState {
    std::map<std::size_t, ReplyNotes> notes; ///< By the index of the assistant's message.
    std::optional<TurnState> turn;           ///< The conversation's newest.
};

/// What tool loops need across requests and restarts. It lives in the database, and is forgotten
/// after thirty days without use.
class TurnMemory {
public:
    TurnMemory(Storage& storage, Clock& clock);

    /// These are kept out of the database.
    void setSecrets(const std::vector<std::string>& secrets);

    /// Finds the turn by the client's turn id, else by the newest reply that has notes, else by the conversation.
    QFuture<RecalledState> recall(const ClientIds& ids, const HistoryMarks& marks);

    /// Finishes once all of it is on disk. A side job has no turn to save.
    QFuture<bool> remember(std::string key, ReplyNotes notes, const ClientIds& ids, std::optional<TurnState> turn);

private:
    void forgetOld();

    Storage& storage_;
    Clock& clock_;
    std::map<std::string, std::string> secretMarks_;
    Alarm nextForgetting_;
};

} // namespace fusion
