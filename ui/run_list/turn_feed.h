#pragma once

#include "core/runs/run_summary.h"

#include <QObject>

#include <list>

namespace fusion {

class GatewayLink;

/// The runs of the turns that are live or were asked for lately: the index's, overlaid with those in flight.
/// The Runs page owns it.
class TurnFeed : public QObject {
    Q_OBJECT

public:
    explicit TurnFeed(GatewayLink& link, QObject* parent = nullptr);

    /// changed() follows if the turn has to be fetched.
    void want(const std::string& turnId);
    /// Oldest first. Null until all are known.
    const std::vector<RunSummary>* runsOf(const std::string& turnId) const;
    /// The turns whose runs are all known, oldest first.
    std::vector<TurnSummary> turns() const;

signals:
    void changed(const std::string& turnId);
    /// A turn that was wanted is neither live nor in the index.
    void missing(const std::string& turnId);

private:
    struct Turn {
        std::string id;
        std::vector<RunSummary> runs;
        bool whole = false;
    };

    Turn& use(const std::string& turnId);
    void take(const Run& run);
    void takeSaved(const std::string& turnId, std::vector<RunSummary> saved);

    GatewayLink& link_;
    std::list<Turn> turns_; ///< The one used last comes first.
};

} // namespace fusion
