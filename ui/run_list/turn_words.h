#pragma once

#include "core/runs/run_summary.h"
#include "ui/theme/colours.h"

#include <QCoreApplication>

namespace fusion {

/// What the window says of a turn, and of the conversation and the project that it is in.
class TurnWords {
    Q_DECLARE_TR_FUNCTIONS(fusion::TurnWords)

public:
    struct Remark {
        QString text;
        Colour colour = Colour::Muted;
    };

    static QString title(const RunSummary& first);
    static QString conversation(const RunSummary& oldest);
    /// The last part of its folder.
    static QString project(const RunSummary& run);

    /// Its steps or its time, or what became of it.
    static QString extent(const TurnSummary& turn);
    /// What is worth knowing before one opens it.
    static std::vector<Remark> remarks(const TurnSummary& turn);
    /// All that its row shows, for a screen reader.
    static QString spoken(const TurnSummary& turn);
    /// For the heading of a turn with several steps.
    static QString totals(const TurnSummary& turn);
    /// Whether several large steps have been paid for with no hit in the provider's prompt cache.
    static bool missesCache(const TurnSummary& turn);
};

} // namespace fusion
