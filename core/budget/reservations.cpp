// Budget as the gate: what calls and panels reserve, who waits, and who is refused.
#include "core/budget/budget.h"
#include "core/budget/prices.h"

#include <ranges>

namespace fusion {

class Budget::OpenTicket final : public Ticket {
public:
    OpenTicket(Budget& budget, std::int64_t row, QFuture<void> recorded)
        : budget_(budget), row_(row), recorded_(std::move(recorded)) {}
    ~OpenTicket() override { budget_.settle(row_, {.outcome = Outcome::Cancelled}, std::nullopt); }

    QFuture<void> recorded() const override { return recorded_; }
    Cost settle(const Attempt& attempt, const std::optional<Price>& price) override {
        return budget_.settle(row_, attempt, price);
    }

private:
    Budget& budget_;
    std::int64_t row_;
    QFuture<void> recorded_;
};

std::vector<Limit> Budget::caps() const {
    const bool any = settings_.dailyCostLimit || settings_.monthlyCostLimit || settings_.dailyTokenLimit;
    return any && settings_.onLimit == OnLimit::Refuse ? limitsOf(status()) : std::vector<Limit>();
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
    Amount amount = amountOf(model, mostUsage(model, {size.input + size.input / 2, size.maxOutput}));
    return amount += overrunOf(model);
}

Amount Budget::held() const {
    Amount total;
    for (const OpenCall& call : open_ | std::views::values)
        total += call.held;
    for (const Plan& plan : plans_) {
        for (const Share& share : plan.shares)
            total += share.held;
    }
    return total;
}

std::optional<std::string> Budget::shortfall(const std::vector<PlannedCall>& calls) const {
    for (const Limit& limit : caps()) {
        double expected = 0;
        double most = 0;
        double dearest = 0;
        for (const PlannedCall& call : calls) {
            if (isFree(call.model))
                continue;
            const double atMost =
                limit.partOf(amountOf(call.model, mostUsage(call.model, call.most)) += overrunOf(call.model));
            most += atMost;
            dearest = std::max(dearest, atMost);
            expected += limit.partOf(amountOf(call.model, call.expected));
        }
        // It must be expected to fit, and at its worst pass the limit by one call only.
        const double others = limit.partOf(held());
        if (most > 0 && (limit.isPassedWith(others + expected) || limit.isReachedWith(others + most - dearest)))
            return limit.describeUnaffordablePanel();
    }
    return std::nullopt;
}

Budget::Reservation Budget::reserve(const std::string& runId, const std::vector<PlannedCall>& calls, bool counted) {
    const auto plan = plans_.insert(plans_.end(), {runId});
    for (const PlannedCall& call : calls) {
        plan->countedCalls += counted && !call.model.local ? 1 : 0;
        if (!isFree(call.model))
            plan->shares.push_back({call.role, call.model.name, amountToHold(call.model, call.most)});
    }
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
        if (share.model == model.name || std::ranges::all_of(caps(), covers))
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
    if (isFree(model))
        return open(model, purpose, {.row = {.usage = {.input = size.input}}});
    OpenCall call{
        .row = {.usage = mostUsage(model, size)}, .held = amountToHold(model, size), .overrun = overrunOf(model)};
    call.share = takeShare(model, purpose, call.held);
    const std::vector<Limit> limits = call.share ? std::vector<Limit>() : caps();
    const auto firstReachedWith = [&](const Amount& more) {
        return std::ranges::find_if(limits,
                                    [&](const Limit& limit) { return limit.isReachedWith(limit.partOf(more)); });
    };
    if (const auto spent = firstReachedWith({}); spent != limits.end())
        return limitReached(spent->describeRefusal());
    const auto reserved = limits.empty() ? limits.end() : firstReachedWith(held());
    if (reserved == limits.end())
        return open(model, purpose, std::move(call));
    if (!mayWait(purpose.runId))
        return limitReached(reserved->describeReserved());
    const auto place = std::make_shared<std::function<void()>>(std::move(askAgain));
    waiting_.push_back(place);
    return Wait(place);
}

SpendingGate::Decision Budget::open(const ModelInfo& model, const CallPurpose& purpose, OpenCall call) {
    call.month = month().number;
    call.row = {.startedAt = clock_.now(),
                .runId = purpose.runId,
                .role = purpose.role,
                .model = model.name,
                .counted = purpose.counted && !model.local,
                .usage = call.row.usage,
                .cost = costOf(call.row.usage, model.price, settings_.unknownPrice)};
    tally_.open(call.row);
    const auto plan = std::ranges::find_if(
        plans_, [&](const Plan& other) { return other.countedCalls > 0 && other.runId == purpose.runId; });
    if (call.row.counted && plan != plans_.end())
        --plan->countedCalls;
    const std::int64_t id = call.row.id;
    const LedgerRow& row = open_.emplace(id, std::move(call)).first->second.row;
    std::unique_ptr<Ticket> ticket = std::make_unique<OpenTicket>(*this, id, record(row));
    announceChange();
    return ticket;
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
