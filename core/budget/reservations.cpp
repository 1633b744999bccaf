// Budget as the gate: what calls and panels reserve, who waits, and who is refused.
#include "core/budget/budget.h"
#include "core/budget/prices.h"
#include "core/budget/team/team_budget.h"
#include "core/text/text.h"

#include <ranges>

namespace fusion {

class Budget::OpenTicket final : public Ticket {
public:
    OpenTicket(Budget& budget, std::int64_t row) : budget_(budget), row_(row) {}
    ~OpenTicket() override { budget_.settle(row_, {.outcome = Outcome::Cancelled}, std::nullopt); }

    Cost settle(const Attempt& attempt, const std::optional<Price>& price) override {
        return budget_.settle(row_, attempt, price);
    }

private:
    Budget& budget_;
    std::int64_t row_;
};

Charge Budget::Plan::reserved() const {
    Charge charge{.keyName = keyName, .countedCalls = countedCalls};
    for (const Share& share : shares)
        charge.amount += share.held;
    return charge;
}

/// A key's own limit refuses whatever on_limit says: its holder is not the one who chose that.
std::vector<Limit> Budget::caps(const std::string& keyName) const {
    const bool shared = settings_.onLimit == OnLimit::Refuse &&
                        (settings_.dailyCostLimit || settings_.monthlyCostLimit || settings_.dailyTokenLimit);
    if (!shared && keyName.empty())
        return {};
    const BudgetStatus now = status();
    std::vector<Limit> limits = shared ? limitsOf(now) : std::vector<Limit>();
    if (std::optional<Limit> own = limitOfKey(now, keyName))
        limits.push_back(std::move(*own));
    return limits;
}

Amount Budget::amountOf(const ModelInfo& model, const Usage& usage) const {
    return {costOf(usage, model.price, settings_.unknownPrice).dollars, usage.total()};
}

Amount Budget::overrunOf(const ModelInfo& model) const {
    const auto found = overruns_.find(model.name);
    return found == overruns_.end() ? Amount() : found->second;
}

Amount Budget::amountToHold(const ModelInfo& model, const CallSize& size) const {
    // Estimates run low on code, and writing to a provider's cache costs extra.
    Amount amount = amountOf(model, mostUsage(model, {size.input + size.input / 2, size.maxOutput, size.serviceTier}));
    return amount += overrunOf(model);
}

std::vector<Charge> Budget::held() const {
    std::vector<Charge> charges;
    charges.reserve(open_.size() + plans_.size() + claims_.size());
    for (const OpenCall& call : open_ | std::views::values)
        charges.push_back(call.reserved());
    for (const Plan& plan : plans_)
        charges.push_back(plan.reserved());
    for (const std::weak_ptr<Claim>& pending : claims_) {
        if (const std::shared_ptr<Claim> claim = pending.lock())
            charges.push_back(claim->call.reserved());
    }
    return charges;
}

Budget::Need Budget::needOf(const std::vector<PlannedCall>& calls, const Limit& limit) const {
    Need need;
    double dearest = 0;
    for (const PlannedCall& call : calls) {
        if (isFree(call.model))
            continue;
        const double most =
            limit.partOf(amountOf(call.model, mostUsage(call.model, call.most)) += overrunOf(call.model));
        need.most += most;
        need.expected += limit.partOf(amountOf(call.model, call.expected));
        dearest = std::max(dearest, most);
    }
    need.beforeDearest = need.most - dearest;
    return need;
}

std::optional<std::string> Budget::shortfall(const std::vector<PlannedCall>& calls, const std::string& keyName) const {
    for (const Limit& limit : caps(keyName)) {
        const Need need = needOf(calls, limit);
        if (need.most == 0)
            continue;
        if (limit.kind == Limit::Kind::KeyCost && limit.isReachedWith(0, settings_.autoDowngradeAt))
            return limit.describeUse();
        // It must be expected to fit, and at its worst pass the limit by one call only.
        if (limit.isPassedWith(limit.held + need.expected) || limit.isReachedWith(limit.held + need.beforeDearest))
            return limit.describeUnaffordablePanel();
    }
    return std::nullopt;
}

Budget::Reservation Budget::reserve(const CallPurpose& run, const std::vector<PlannedCall>& calls) {
    Plan wanted{run.runId, run.keyName};
    for (const PlannedCall& call : calls) {
        wanted.countedCalls += run.counted && !call.model.local ? 1 : 0;
        if (!isFree(call.model))
            wanted.shares.push_back({call.role, call.model.name, amountToHold(call.model, call.most)});
    }
    if (team_)
        claimPlan(wanted, calls);
    const auto plan = plans_.insert(plans_.end(), std::move(wanted));
    announceChange();
    return {this, [plan](Budget* budget) {
                budget->plans_.erase(plan);
                budget->wakeWaiting();
                budget->announceChange();
            }};
}

/// A fallback that needs more than its role's share frees that share, and asks as any call does.
std::optional<Budget::Share> Budget::takeShare(const ModelInfo& model, const CallPurpose& purpose,
                                               const Amount& needed) {
    for (Plan& plan : plans_) {
        if (plan.runId != purpose.runId)
            continue;
        const auto found = std::ranges::find(plan.shares, purpose.role, &Share::role);
        if (found == plan.shares.end())
            continue;
        Share share = std::move(*found);
        plan.shares.erase(found);
        const auto covers = [&](const Limit& limit) { return limit.partOf(needed) <= limit.partOf(share.held); };
        if (share.model == model.name || std::ranges::all_of(caps(purpose.keyName), covers))
            return share;
        wakeWaiting();
        break;
    }
    return std::nullopt;
}

/// A run that has shares of its own waits only for calls under way. Two such runs would wait for each other.
bool Budget::mayWait(const std::string& runId) const {
    return std::ranges::none_of(plans_,
                                [&](const Plan& plan) { return plan.runId == runId && !plan.shares.empty(); }) ||
           std::ranges::any_of(open_, [](const auto& entry) { return entry.second.held.tokens > 0; });
}

SpendingGate::Decision Budget::admit(const ModelInfo& model, const CallPurpose& purpose, const CallSize& size,
                                     std::function<void()> askAgain) {
    catchUp();
    const bool free = isFree(model);
    const Usage most = free ? Usage{.input = size.input} : mostUsage(model, size);
    OpenCall call{.row = {.runId = purpose.runId,
                          .role = purpose.role,
                          .model = model.name,
                          .counted = purpose.counted && !model.local,
                          .usage = most,
                          .cost = costOf(most, model.price, settings_.unknownPrice),
                          .project = purpose.project,
                          .keyName = purpose.keyName}};
    if (free)
        return open(std::move(call));
    if (std::ranges::any_of(plans_, [&](const Plan& plan) { return plan.claim && plan.runId == purpose.runId; }))
        return wait(std::move(askAgain));
    call.held = amountToHold(model, size);
    call.overrun = overrunOf(model);
    call.share = takeShare(model, purpose, call.held);
    const std::vector<Limit> limits = call.share ? std::vector<Limit>() : caps(purpose.keyName);
    if (limits.empty())
        return open(std::move(call));
    if (team_ && team_->state() == TeamBudget::State::Joining)
        return wait(std::move(askAgain));
    if (team_ && team_->state() == TeamBudget::State::Unreachable)
        return limitReached(Text::tr("%1 Paid calls are refused until then.").arg(team_->problem()));

    const auto spent = std::ranges::find_if(limits, [](const Limit& limit) { return limit.isReachedWith(0); });
    if (spent != limits.end())
        return limitReached(spent->describeRefusal());
    const auto full = std::ranges::find_if(limits, [](const Limit& limit) { return limit.isReachedWith(limit.held); });
    if (full == limits.end())
        return team_ ? claimCall(std::move(call), limits) : open(std::move(call));
    if (!mayWait(purpose.runId))
        return limitReached(full->describeReserved());
    return wait(std::move(askAgain));
}

SpendingGate::Wait Budget::wait(std::function<void()> askAgain) {
    auto place = std::make_shared<std::function<void()>>(std::move(askAgain));
    waiting_.push_back(place);
    if (team_)
        team_->hurry();
    return place;
}

std::unique_ptr<SpendingGate::Ticket> Budget::open(OpenCall call) {
    call.month = month().number;
    call.row.startedAt = clock_.now();
    tally_.open(call.row);
    const auto plan = std::ranges::find_if(
        plans_, [&](const Plan& other) { return other.countedCalls > 0 && other.runId == call.row.runId; });
    if (call.row.counted && plan != plans_.end())
        --plan->countedCalls;
    const std::int64_t id = call.row.id;
    record(open_.emplace(id, std::move(call)).first->second.row);
    announceChange();
    return std::make_unique<OpenTicket>(*this, id);
}

Cost Budget::settle(std::int64_t row, const Attempt& attempt, const std::optional<Price>& price) {
    const auto entry = open_.extract(row);
    if (!entry)
        return {};
    OpenCall& call = entry.mapped();
    call.row.outcome = nameOf(attempt.outcome);
    call.row.usage = attempt.usage;
    call.row.cost = costOf(attempt.usage, price, settings_.unknownPrice);
    catchUp();
    tally_.addCost(call.row, call.month);
    if (team_)
        team_->book(call.row);

    const Amount beyond{call.row.cost.dollars - call.held.dollars, attempt.usage.total() - call.held.tokens};
    if (call.held.tokens > 0 && (beyond.dollars > 0 || beyond.tokens > 0)) {
        Amount& overrun = overruns_[call.row.model];
        overrun = {std::max(overrun.dollars, call.overrun.dollars + beyond.dollars),
                   std::max(overrun.tokens, call.overrun.tokens + beyond.tokens)};
    }
    // An attempt that cost nothing leaves its share to the retry or the fallback.
    if (call.share && attempt.outcome == Outcome::Failed && attempt.usage.total() == 0) {
        if (const auto plan = std::ranges::find(plans_, call.row.runId, &Plan::runId); plan != plans_.end())
            plan->shares.insert(plan->shares.begin(), std::move(*call.share));
    }
    record(call.row);
    wakeWaiting();
    announceChange();
    return call.row.cost;
}

void Budget::wakeWaiting() {
    for (const auto& place : std::exchange(waiting_, {})) {
        if (const auto askAgain = place.lock())
            (*askAgain)();
    }
}

} // namespace fusion
