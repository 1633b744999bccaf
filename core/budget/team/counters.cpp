#include "core/budget/team/counters.h"

#include <cmath>

namespace fusion {

namespace chrono = std::chrono;

void addCounters(Counters& sums, const Counters& more) {
    for (const auto& [name, amount] : more)
        sums[name] += amount;
}

TeamWindows::TeamWindows(WallTime time)
    : time_(time), hour_("h" + std::to_string(chrono::floor<chrono::hours>(time).time_since_epoch().count()) + ' '),
      day_("d" + std::to_string(dayNumber()) + ' ') {
    const chrono::year_month_day date(chrono::floor<chrono::days>(time));
    month_ = date.year() / date.month();
}

std::int64_t TeamWindows::dayNumber() const {
    return chrono::floor<chrono::days>(time_).time_since_epoch().count();
}

int TeamWindows::monthNumber() const {
    return static_cast<int>(month_.year()) * 100 + static_cast<int>(static_cast<unsigned>(month_.month()));
}

WallTime TeamWindows::monthStart() const {
    return chrono::sys_days(month_ / 1);
}

void TeamWindows::add(Counters& counters, const Charge& charge) const {
    const auto count = [&](const std::string& name, double amount) {
        if (amount != 0)
            counters[name] += amount;
    };
    count(hour_ + "calls", charge.countedCalls);
    count(day_ + "calls", charge.countedCalls);
    count(day_ + "tokens", static_cast<double>(charge.amount.tokens));
    for (const std::string& window : {day_, std::string("m ")}) {
        count(window + "usd", charge.amount.dollars);
        count(window + "assumed usd", charge.assumedCalls > 0 ? charge.amount.dollars : 0);
        count(window + "assumed calls", charge.assumedCalls);
        count(window + "key " + charge.keyName, charge.keyName.empty() ? 0 : charge.amount.dollars);
    }
}

std::string TeamWindows::counterOf(const Limit& limit) const {
    switch (limit.kind) {
    case Limit::Kind::MonthlyCost: return "m usd";
    case Limit::Kind::DailyCost: return day_ + "usd";
    case Limit::Kind::DailyTokens: return day_ + "tokens";
    case Limit::Kind::KeyCost: return day_ + "key " + limit.keyName;
    }
    std::unreachable();
}

bool TeamWindows::isCurrent(std::string_view counter) const {
    return counter.starts_with("m ") || counter.starts_with(day_) || counter.starts_with(hour_);
}

void TeamWindows::show(BudgetStatus& status, const Counters& spent, const Counters& held, Milliseconds ahead) const {
    const auto of = [](const Counters& counters, const std::string& name) {
        const auto found = counters.find(name);
        return found == counters.end() ? 0 : std::max(found->second, 0.0);
    };
    const auto whole = [&](const Counters& counters, const std::string& name) {
        return static_cast<int>(std::lround(of(counters, name)));
    };
    status.hour.used = whole(spent, hour_ + "calls");
    status.hour.resetsAt = chrono::floor<chrono::hours>(time_) + chrono::hours(1) - ahead;
    status.day.used = whole(spent, day_ + "calls");
    status.day.resetsAt = chrono::floor<chrono::days>(time_) + chrono::days(1) - ahead;
    status.reserved = whole(held, day_ + "calls");
    status.dayCost = {of(spent, day_ + "usd"), whole(spent, day_ + "assumed calls")};
    status.dayAssumed = of(spent, day_ + "assumed usd");
    status.dayTokens = std::llround(of(spent, day_ + "tokens"));
    status.monthCost = {of(spent, "m usd"), whole(spent, "m assumed calls")};
    status.monthAssumed = of(spent, "m assumed usd");
    status.monthEnd = chrono::sys_days((month_ + chrono::months(1)) / 1) - ahead;
    status.held = {of(held, day_ + "usd"), std::llround(of(held, day_ + "tokens"))};
    constexpr std::string_view keyPrefix = "m key ";
    for (const auto& [name, dollars] : spent) {
        if (name.starts_with(keyPrefix))
            status.keys.try_emplace(name.substr(keyPrefix.size()));
    }
    for (auto& [name, key] : status.keys)
        key = {of(spent, day_ + "key " + name), of(spent, "m key " + name), of(held, day_ + "key " + name), key.limit};
}

} // namespace fusion
