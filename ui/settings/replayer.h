#pragma once

#include "core/fusion/replay/draft_replay.h"
#include "ui/settings/draft.h"

namespace fusion {

/// Keeps a replay of the draft over past turns up to date, away from the window's thread. The Settings page owns it.
class DraftReplayer : public QObject {
    Q_OBJECT

public:
    DraftReplayer(Draft& draft, QObject* parent);

    /// Fetches the turns afresh.
    void load();
    /// None until the first is done.
    const std::optional<DraftReplay>& replay() const { return replay_; }
    /// One sentence on what the draft changes.
    QString summary() const;

signals:
    void replayed();

private:
    void replayAgain();

    Draft& draft_;
    std::shared_ptr<const std::vector<PastTurn>> turns_;
    std::optional<DraftReplay> replay_;
    bool working_ = false;
    bool outdated_ = false;
};

/// As in "−$0.42".
QString signedDollars(double amount);

} // namespace fusion
