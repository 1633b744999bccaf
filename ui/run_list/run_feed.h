#pragma once

#include "core/runs/run.h"

#include <QObject>

#include <deque>
#include <functional>
#include <unordered_map>

namespace fusion {

class GatewayLink;

using SharedRun = Result<std::shared_ptr<const Run>>;

/// Folds the gateway's events into the runs that are live, and keeps the last few that ended.
/// It belongs to the link, so a window that is made later still finds the runs in flight.
class RunFeed : public QObject {
    Q_OBJECT

public:
    static RunFeed& of(GatewayLink& link);

    void take(const RunEvent& event);
    /// Takes a run that is under way, as if it had just started with all that it has.
    void join(const Run& run);

    /// Null for a run that ended some time ago. A live run goes on changing behind the pointer.
    std::shared_ptr<const Run> find(const std::string& id) const;
    /// The same, or else the saved run, in which case the answer comes later.
    void fetch(const std::string& id, QObject& context, std::function<void(const SharedRun&)> then) const;
    /// Oldest first.
    std::vector<std::shared_ptr<const Run>> runs() const;
    /// The time since the run started, which moves on between its events.
    Milliseconds age(const Run& run) const;

signals:
    void changed(const fusion::Run& run, const fusion::RunEvent& event);

private:
    struct Entry {
        std::shared_ptr<Run> run;
        SteadyTime startedAt;
    };

    SystemClock clock_;
    std::unordered_map<std::string, Entry> entries_;
    std::deque<std::string> ended_;
};

/// Whether the event only adds text, as nearly all do.
bool onlyAddsText(const RunEvent& event);

} // namespace fusion
