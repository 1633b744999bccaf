#include "core/budget/budget.h"

#include "core/budget/team/team_budget.h"
#include "core/time/calendar.h"

#include <climits>
#include <cmath>
#include <ranges>

namespace fusion {

Budget::Budget(std::unique_ptr<BudgetStore> store, Clock& clock, const BudgetSettings& settings)
    : store_(std::move(store)), clock_(clock), settings_(settings), bootTime_(clock.now() - clock.uptime()),
      month_(clock.now()) {
    tally_ = store_->load(month_).result();
    catchUp();
    joinTeam();
    announceChange();
}

Budget::~Budget() {
    team_.reset();
    catchUp();
    // The clock may have been set, or the data folder deleted, since the last call.
    if (tally_.lastRow > 0)
        record(std::nullopt);
}

void Budget::setSettings(const BudgetSettings& settings) {
    if (std::exchange(settings_, settings).store != settings.store)
        joinTeam();
    wakeWaiting();
    announceChange();
}

Milliseconds Budget::clockChange() const {
    constexpr std::chrono::seconds jitter{2};
    const Milliseconds change = clock_.now() - clock_.uptime() - bootTime_;
    return std::chrono::abs(change) > jitter ? change : Milliseconds();
}

BudgetTally Budget::current() const {
    BudgetTally tally = tally_;
    if (tally.day.since)
        *tally.day.since += clockChange();
    tally.expire(clock_.now());
    return tally;
}

void Budget::catchUp() {
    tally_ = current();
    bootTime_ += clockChange();
    if (!tally_.day.since)
        overruns_.clear();
    // A year is kept, for a clock that was wrong and is put right.
    constexpr int aYear = 100;
    std::erase_if(tally_.months, [this](const auto& entry) { return entry.first < month().number - aYear; });
    for (auto& [number, booked] : tally_.months) {
        if (number < month().number - 1)
            booked.byKey.clear();
    }
}

const Month& Budget::month() const {
    if (const WallTime now = clock_.now(); now < month_.start || now >= month_.end)
        month_ = Month(now);
    return month_;
}

BudgetStatus Budget::status() const {
    const auto windowOf = [this](const Spending& spending, Milliseconds length, int limit) {
        constexpr double roundingSlack = 1e-9;
        return BudgetWindow{.used = spending.countedCalls,
                            .limit = limit,
                            .mark = static_cast<int>(std::ceil(limit * settings_.autoDowngradeAt - roundingSlack)),
                            .resetsAt = spending.since.transform([&](WallTime since) { return since + length; })};
    };
    const BudgetTally tally = current();
    const Booked monthly = tally.bookedSince(month().number);
    const Allowance& more = tally.allowance;
    const auto raised = [](const auto& limit, auto by) {
        return limit.transform([&](auto most) { return most + by; });
    };
    const auto calls = [&](int limit) { return limit + std::min(more.calls, INT_MAX - limit); };
    BudgetStatus status{.hour = windowOf(tally.hour, BudgetTally::hourLength, calls(settings_.hourlyCallLimit)),
                        .day = windowOf(tally.day, BudgetTally::dayLength, calls(settings_.dailyCallLimit)),
                        .dayCost = tally.day.booked.cost,
                        .dayTokens = tally.day.tokens,
                        .monthCost = monthly.cost,
                        .monthEnd = month().end,
                        .costLimit = raised(settings_.dailyCostLimit, more.dollars),
                        .monthlyCostLimit = raised(settings_.monthlyCostLimit, more.dollars),
                        .tokenLimit = raised(settings_.dailyTokenLimit, more.tokens),
                        .onLimit = settings_.onLimit,
                        .downgradeAt = settings_.autoDowngradeAt,
                        .dayAssumed = tally.day.booked.assumed,
                        .monthAssumed = monthly.assumed,
                        .allowance = more};
    for (const auto& [name, limit] : settings_.keyLimits)
        status.keys[name].limit = limit;
    for (const auto& [name, dollars] : tally.day.booked.byKey)
        status.keys[name].day = dollars;
    for (const auto& [name, dollars] : monthly.byKey)
        status.keys[name].month = dollars;
    for (const Plan& plan : plans_)
        status.reserved += plan.countedCalls;
    for (const Charge& charge : held()) {
        status.held += charge.amount;
        if (!charge.keyName.empty())
            status.keys[charge.keyName].held += charge.amount.dollars;
    }
    if (team_)
        team_->show(status);
    applyLimits(status);
    return status;
}

void Budget::raiseForToday() {
    catchUp();
    const BudgetStatus now = status();
    tally_.allowance = {now.allowance.dollars + now.offer.dollars, now.allowance.tokens + now.offer.tokens,
                        now.allowance.calls + now.offer.calls};
    tally_.allowanceEnd = now.day.resetsAt.value_or(clock_.now() + BudgetTally::dayLength);
    record(std::nullopt);
    wakeWaiting();
    announceChange();
}

QFuture<std::vector<UsageRow>> Budget::usage(int days) {
    return store_->usageSince(toWallTime(toDateTime(clock_.now()).date().addDays(1 - days).startOfDay()));
}

void Budget::record(const std::optional<LedgerRow>& row) {
    BudgetTally afterCrash = tally_;
    for (const OpenCall& call : open_ | std::views::values)
        afterCrash.addCost(call.row, call.month);
    store_->record(row, afterCrash);
}

void Budget::announceChange() {
    const BudgetTally tally = current();
    // A timer lasts 24 days at most, so the end of the month is approached in steps.
    WallTime reset =
        std::min<WallTime>(month().end, std::chrono::floor<std::chrono::days>(clock_.now()) + BudgetTally::dayLength);
    if (tally.hour.since)
        reset = std::min<WallTime>(reset, *tally.hour.since + BudgetTally::hourLength);
    if (tally.day.since)
        reset = std::min<WallTime>(reset, *tally.day.since + BudgetTally::dayLength);
    if (tally.allowance != Allowance())
        reset = std::min(reset, tally.allowanceEnd);
    if (std::exchange(nextReset_, reset) != reset) {
        reset_ = clock_.after(reset - clock_.now(), [this] {
            nextReset_ = {};
            wakeWaiting();
            announceChange();
        });
    }
    if (team_)
        team_->publish();
    emit changed();
}

} // namespace fusion
