#include "core/budget/budget.h"

#include "core/time/calendar.h"

#include <cmath>
#include <ranges>

namespace fusion {

Budget::Budget(std::unique_ptr<BudgetStore> store, Clock& clock, const BudgetSettings& settings)
    : store_(std::move(store)), clock_(clock), settings_(settings), bootTime_(clock.now() - clock.uptime()),
      month_(clock.now()) {
    tally_ = store_->load(month_).result();
    catchUp();
    announceChange();
}

Budget::~Budget() {
    catchUp();
    // The clock may have been set, or the data folder deleted, since the last call.
    if (tally_.lastRow > 0)
        record(std::nullopt);
}

void Budget::setSettings(const BudgetSettings& settings) {
    settings_ = settings;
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
    BudgetStatus status{.hour = windowOf(tally.hour, BudgetTally::hourLength, settings_.hourlyCallLimit),
                        .day = windowOf(tally.day, BudgetTally::dayLength, settings_.dailyCallLimit),
                        .dayCost = tally.day.cost,
                        .dayTokens = tally.day.tokens,
                        .monthCost = tally.costSince(month().number),
                        .monthEnd = month().end,
                        .costLimit = settings_.dailyCostLimit,
                        .monthlyCostLimit = settings_.monthlyCostLimit,
                        .tokenLimit = settings_.dailyTokenLimit,
                        .onLimit = settings_.onLimit};
    for (const Plan& plan : plans_)
        status.reserved += plan.countedCalls;
    applyLimits(status, settings_.autoDowngradeAt);
    return status;
}

QFuture<std::vector<UsageRow>> Budget::usage(int days) {
    return store_->usageSince(toWallTime(toDateTime(clock_.now()).date().addDays(1 - days).startOfDay()));
}

QFuture<void> Budget::record(const std::optional<LedgerRow>& row) {
    BudgetTally afterCrash = tally_;
    for (const OpenCall& call : open_ | std::views::values)
        afterCrash.addCost(call.row, call.month);
    return store_->record(row, afterCrash);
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
    if (std::exchange(nextReset_, reset) != reset) {
        reset_ = clock_.after(reset - clock_.now(), [this] {
            nextReset_ = {};
            wakeWaiting();
            announceChange();
        });
    }
    emit changed();
}

} // namespace fusion
