#pragma once

#include "core/budget/tally.h"
#include "core/chat/error.h"

#include <QFile>

namespace fusion {

/// The newest rows of the ledger, written without waiting for the storage thread. Each line also holds the whole
/// tally, so the last one is enough for the limits, whatever becomes of the database.
class LedgerJournal {
public:
    struct Contents {
        std::map<std::int64_t, LedgerRow> rows;
        std::optional<BudgetTally> tally;
    };

    explicit LedgerJournal(const QString& folder);

    /// A line that a crash has torn is skipped.
    Contents read() const;
    /// One write, which the death of this process cannot undo.
    Result<void> append(const std::optional<LedgerRow>& row, const BudgetTally& tally);

    bool isFull() const;
    /// Starts a new file. The full one is kept, and the one before it goes.
    void rotate();

private:
    QString folder_;
    QString previous_;
    QFile file_;
    qint64 size_ = 0;
};

} // namespace fusion
