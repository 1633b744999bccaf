#pragma once

#include "core/budget/budget_store.h"
#include "core/budget/limits.h"
#include "core/upstream/calls/spending_gate.h"

#include <QObject>
#include <QPromise>

#include <list>

namespace fusion {

class TeamBudget;

/// A call that a run means to make. A role may have several, one for each round.
struct PlannedCall {
    std::string role; ///< As its CallPurpose will name it.
    ModelInfo model;
    Usage expected;
    CallSize most;
};

/// Books every upstream call, and keeps spending within the limits. The gateway owns it, on its thread.
///
/// A call is admitted while what is spent and what is reserved are together below every limit, and it reserves the
/// most that it can cost. So only the last call to be admitted can pass a limit.
class Budget : public QObject, public SpendingGate {
    Q_OBJECT

public:
    /// Calls set aside for a run. Each call that the run makes uses one up, and dropping it frees the rest.
    using Reservation = std::shared_ptr<void>;

    Budget(std::unique_ptr<BudgetStore> store, Clock& clock, const BudgetSettings& settings);
    ~Budget() override;

    void setSettings(const BudgetSettings& settings);
    BudgetStatus status() const;
    /// The ledger's totals for today and the days before it.
    QFuture<std::vector<UsageRow>> usage(int days);

    /// At once, unless a team's store has yet to answer or fail.
    void whenTeamIsKnown(QObject& context, const std::function<void()>& step);
    /// Adds the status's offer to the limits, until the day ends.
    void raiseForToday();

    /// Why these calls cannot be paid as a whole, if they cannot.
    std::optional<std::string> shortfall(const std::vector<PlannedCall>& calls, const std::string& keyName) const;
    /// For calls that have no shortfall. They will not be refused, unless another gateway of a team was quicker.
    [[nodiscard]] Reservation reserve(const CallPurpose& run, const std::vector<PlannedCall>& calls);

    Decision admit(const ModelInfo& model, const CallPurpose& purpose, const CallSize& size,
                   std::function<void()> askAgain) override;

signals:
    void changed();

private:
    class ClaimTicket;
    class OpenTicket;
    struct Share {
        std::string role;
        std::string model;
        Amount held;
    };
    struct Plan {
        std::string runId;
        std::string keyName;
        int countedCalls = 0;
        std::vector<Share> shares;
        std::shared_ptr<void> claim; ///< While a team's store has yet to grant it.

        Charge reserved() const;
    };
    struct OpenCall {
        LedgerRow row;
        int month = 0;
        Amount held;
        Amount overrun; ///< The part of that which is for the model's earlier overruns.
        std::optional<Share> share;

        Charge reserved() const { return {row.keyName, held, row.counted ? 1 : 0}; }
    };
    struct Claim {
        OpenCall call;
        QPromise<bool> verdict;
        std::unique_ptr<Ticket> opened;
    };
    /// Of a limit, by a panel's calls.
    struct Need {
        double expected = 0;
        double most = 0;
        double beforeDearest = 0; ///< At the most, by all but the dearest.
    };

    // In budget.cpp: the sums, and time.
    /// The tally as it stands at this moment.
    BudgetTally current() const;
    Milliseconds clockChange() const;
    const Month& month() const;
    void catchUp();
    void record(const std::optional<LedgerRow>& row);
    void announceChange();

    // In reservations.cpp.
    /// Those that refuse calls.
    std::vector<Limit> caps(const std::string& keyName) const;
    Amount amountOf(const ModelInfo& model, const Usage& usage) const;
    Amount overrunOf(const ModelInfo& model) const;
    Amount amountToHold(const ModelInfo& model, const CallSize& size) const;
    std::vector<Charge> held() const;
    Need needOf(const std::vector<PlannedCall>& calls, const Limit& limit) const;
    std::optional<Share> takeShare(const ModelInfo& model, const CallPurpose& purpose, const Amount& needed);
    bool mayWait(const std::string& runId) const;
    Wait wait(std::function<void()> askAgain);
    std::unique_ptr<Ticket> open(OpenCall call);
    Cost settle(std::int64_t row, const Attempt& attempt, const std::optional<Price>& price);
    void wakeWaiting();

    // In claims.cpp.
    void joinTeam();
    Decision claimCall(OpenCall call, const std::vector<Limit>& limits);
    void decide(const std::weak_ptr<Claim>& pending, bool granted);
    void claimPlan(Plan& plan, const std::vector<PlannedCall>& calls);

    std::unique_ptr<BudgetStore> store_;
    Clock& clock_;
    BudgetSettings settings_;
    BudgetTally tally_; ///< Without the calls under way.
    WallTime bootTime_; ///< It moves only when somebody sets the clock.
    mutable Month month_;
    std::map<std::int64_t, OpenCall> open_;
    std::list<Plan> plans_;
    std::map<std::string, Amount> overruns_; ///< The most by which each model has passed a reservation today.
    std::vector<std::weak_ptr<std::function<void()>>> waiting_;
    std::vector<std::weak_ptr<Claim>> claims_;
    std::unique_ptr<TeamBudget> team_;
    WallTime nextReset_;
    Alarm reset_;
};

} // namespace fusion
