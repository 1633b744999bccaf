// Budget in a team: a reservation holds only once the team's store has granted it.
#include "core/budget/budget.h"
#include "core/budget/team/team_budget.h"

#include <QPromise>

namespace fusion {

class Budget::ClaimTicket final : public Ticket {
public:
    explicit ClaimTicket(std::shared_ptr<Claim> claim) : claim_(std::move(claim)) {}

    std::optional<QFuture<bool>> confirmation() const override { return claim_->verdict.future(); }
    Cost settle(const Attempt& attempt, const std::optional<Price>& price) override {
        return claim_->opened ? claim_->opened->settle(attempt, price) : Cost();
    }

private:
    std::shared_ptr<Claim> claim_;
};

void Budget::joinTeam() {
    team_.reset();
    if (!settings_.store.empty()) {
        team_ = std::make_unique<TeamBudget>(settings_.store, *store_, clock_, [this] { return held(); });
        connect(team_.get(), &TeamBudget::changed, this, [this] {
            wakeWaiting();
            announceChange();
        });
    }
    // What another store granted, or none, counts for nothing in this one.
    for (Plan& plan : plans_) {
        plan.shares.clear();
        plan.claim.reset();
    }
    while (!claims_.empty())
        decide(std::weak_ptr(claims_.front()), false);
}

void Budget::whenTeamIsKnown(QObject& context, const std::function<void()>& step) {
    if (!team_ || team_->state() != TeamBudget::State::Joining)
        return step();
    connect(
        this, &Budget::changed, &context, [this, &context, step] { whenTeamIsKnown(context, step); },
        Qt::SingleShotConnection);
    team_->hurry();
}

SpendingGate::Decision Budget::claimCall(OpenCall call, const std::vector<Limit>& limits) {
    const auto claim = std::make_shared<Claim>(std::move(call));
    claim->verdict.start();
    std::vector<TeamBudget::Room> rooms;
    rooms.reserve(limits.size());
    for (const Limit& limit : limits)
        rooms.emplace_back(limit, 0);
    team_->claim(claim->call.reserved(), rooms,
                 [this, pending = std::weak_ptr(claim)](bool granted) { decide(pending, granted); });
    claims_.push_back(claim);
    return std::unique_ptr<Ticket>(std::make_unique<ClaimTicket>(claim));
}

void Budget::decide(const std::weak_ptr<Claim>& pending, bool granted) {
    const std::shared_ptr<Claim> claim = pending.lock();
    std::erase_if(claims_, [&](const std::weak_ptr<Claim>& other) { return other.expired() || other.lock() == claim; });
    if (!claim)
        return;
    if (granted)
        claim->opened = open(std::move(claim->call));
    claim->verdict.addResult(granted);
    claim->verdict.finish();
}

/// The calls of a plan that is refused each ask for themselves.
void Budget::claimPlan(Plan& plan, const std::vector<PlannedCall>& calls) {
    const std::vector<Limit> limits = caps(plan.keyName);
    if (limits.empty() || plan.shares.empty())
        return;
    if (team_->state() != TeamBudget::State::Ready)
        return plan.shares.clear();
    std::vector<TeamBudget::Room> rooms;
    rooms.reserve(limits.size());
    for (const Limit& limit : limits) {
        const Need need = needOf(calls, limit);
        rooms.emplace_back(limit, std::max(need.expected, need.beforeDearest));
    }
    plan.claim = std::make_shared<bool>();
    team_->claim(plan.reserved(), rooms, [this, pending = std::weak_ptr(plan.claim)](bool granted) {
        const auto claimed = std::ranges::find(plans_, pending.lock(), &Plan::claim);
        if (pending.expired() || claimed == plans_.end())
            return;
        claimed->claim.reset();
        if (!granted)
            claimed->shares.clear();
    });
}

} // namespace fusion
