#pragma once

#include "core/chat/usage.h"
#include "core/runs/decisions.h"

#include <QFuture>

#include <map>

namespace fusion {

class Storage;

/// What a replay needs of a human turn: what the router read, and the tokens that each role then used.
struct PastTurn {
    std::string id;
    WallTime startedAt;
    std::string question;
    std::string requestedModel;
    bool hasTools = false;
    bool followsAnswer = false;
    std::int64_t promptTokens = 0; ///< Of its first request.
    std::map<std::string, Usage> usage;
};

constexpr int turnsToReplay = 200;

/// The newest first, without evaluations. `root` holds the run folders.
QFuture<std::vector<PastTurn>> loadPastTurns(Storage& storage, const QString& root);

} // namespace fusion
