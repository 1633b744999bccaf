#pragma once

#include "core/budget/budget_store.h"
#include "core/budget/team/counters.h"
#include "core/budget/team/valkey_client.h"
#include "core/text/json.h"

#include <list>

namespace fusion {

/// This gateway's part in a budget that several share through Valkey or Redis. It tells the store what its own
/// ledger and reservations come to, and learns the same of the others. resources/team_budget.lua is the store's
/// side. Budget owns it, on the gateway's thread.
class TeamBudget : public QObject {
    Q_OBJECT

public:
    enum class State { Joining, Ready, Unreachable };
    /// A limit, and how much of it must be free besides what is spent and reserved.
    using Room = std::pair<Limit, double>;

    /// `held` gives what this gateway has reserved.
    TeamBudget(const std::string& address, BudgetStore& ledger, Clock& clock,
               std::function<std::vector<Charge>()> held);
    ~TeamBudget() override;

    State state() const { return state_; }
    const std::string& problem() const { return problem_; }
    void show(BudgetStatus& status) const;

    /// Counts a call that has ended.
    void book(const LedgerRow& row);
    /// Reserves atomically if there is room under each limit. Only while Ready. `held` must count the charge from
    /// after this call until a refusal. The verdict comes from the event loop, unless this is destroyed first.
    void claim(const Charge& charge, const std::vector<Room>& rooms, std::function<void(bool granted)> verdict);
    /// Tells the store of any change, from the event loop.
    void publish();
    /// Asks for the others' totals soon, because a call waits for their reservations.
    void hurry();

signals:
    void changed();

private:
    struct Message {
        int month = 0;
        Counters spent;
        Counters held;
        Counters claim;
        std::function<void(bool)> verdict;
    };

    void connectToStore();
    void readLedger();
    void lose(const std::string& cause);
    TeamWindows windows() const { return TeamWindows(storeTime()); }
    WallTime storeTime() const { return bootTime_ + clock_.uptime(); }
    Message totals() const;
    void send(Message message, json::object below = {});
    void take(const json::value& reply);
    void exchangeIn(Milliseconds delay);

    QUrl address_;
    BudgetStore& ledger_;
    Clock& clock_;
    std::function<std::vector<Charge>()> held_;
    TeamMembership membership_;
    std::unique_ptr<ValkeyClient> client_;
    std::string script_; ///< Its digest, while there is a connection on which messages can be sent.
    State state_ = State::Joining;
    std::string problem_;
    WallTime bootTime_; ///< This machine's, by the store's clock.
    bool readsLedger_ = false;
    bool hasLedger_ = false;
    bool publishing_ = false;
    std::map<int, Counters> spent_; ///< This gateway's, by month.
    std::list<Message> unanswered_;
    Message told_;
    json::value seen_; ///< The newest sums, which refill a store that has lost them.
    Counters othersSpent_;
    Counters othersHeld_;
    SteadyTime nextExchangeAt_;
    Alarm nextExchange_;
    Alarm patience_;
};

} // namespace fusion
