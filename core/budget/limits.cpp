#include "core/budget/limits.h"

#include "core/text/text.h"
#include "core/time/calendar.h"

#include <cmath>

namespace fusion {
namespace {

/// Ten calls at $0.10 must reach $1.
constexpr double sumSlack = 1e-9;

std::string howToLift(const Limit& limit) {
    constexpr std::array keys{"budget.monthly_cost_limit", "budget.daily_cost_limit", "budget.daily_token_limit"};
    const std::string key = limit.kind == Limit::Kind::KeyCost ? "server.keys." + limit.keyName + ".daily_cost_limit"
                                                               : keys.at(std::to_underlying(limit.kind));
    if (!limit.liftsAt || limit.most == 0)
        return Text::tr("To go on, raise %1 in Fusion Gateway's settings.").arg(key);
    const QDateTime lifts = toDateTime(std::chrono::ceil<std::chrono::minutes>(*limit.liftsAt));
    return Text::tr("The limit lifts at %1. To go on now, raise %2 in Fusion Gateway's settings.")
        .arg(lifts.toString("yyyy-MM-dd HH:mm t"), key);
}

/// Enough to bring each limit back under its mark, with about half a day's room.
Allowance offerFor(const BudgetStatus& status, const std::vector<Limit>& limits) {
    const auto extra = [](double used, double most, double added, double share) {
        return std::max(used - most, 0.0) + (most - added) * share;
    };
    Allowance offer;
    for (const Limit& limit : limits) {
        if (!limit.isReachedWith(0, status.downgradeAt))
            continue;
        if (limit.kind == Limit::Kind::DailyTokens) {
            const double tokens = extra(limit.used, limit.most, static_cast<double>(status.allowance.tokens), 0.5);
            offer.tokens = std::max<std::int64_t>(std::llround(tokens), 100'000);
        } else {
            const double dollars = extra(limit.used, limit.most, status.allowance.dollars,
                                         limit.kind == Limit::Kind::DailyCost ? 0.5 : 0.15);
            offer.dollars = std::max({offer.dollars, std::ceil(dollars - sumSlack), 1.0});
        }
    }
    for (const BudgetWindow& window : {status.hour, status.day}) {
        if (window.used + status.reserved >= window.mark) {
            const double calls = extra(window.used + status.reserved, window.limit, status.allowance.calls, 0.5);
            offer.calls = std::max({offer.calls, static_cast<int>(calls), 20});
        }
    }
    return offer;
}

} // namespace

double Limit::partOf(const Amount& amount) const {
    return kind == Kind::DailyTokens ? static_cast<double>(amount.tokens) : amount.dollars;
}

bool Limit::isReachedWith(double more, double share) const {
    return used + more + sumSlack >= most * share;
}

bool Limit::isPassedWith(double more) const {
    return used + more - sumSlack > most;
}

std::string Limit::describeUse() const {
    if (kind == Kind::DailyTokens)
        return Text::tr("%1 of the daily limit of %2 tokens are used.").arg(std::llround(used), std::llround(most));
    const auto dollars = [this](double amount) { return QString::number(amount, 'f', most > 0 && most < 0.1 ? 4 : 2); };
    if (kind == Kind::KeyCost)
        return Text::tr("The key %1 has spent $%2 of its daily cost limit of $%3.")
            .arg(keyName, dollars(used), dollars(most));
    return (kind == Kind::DailyCost ? Text::tr("$%1 of the daily cost limit of $%2 is spent.")
                                    : Text::tr("$%1 of the monthly cost limit of $%2 is spent."))
        .arg(dollars(used), dollars(most));
}

std::string Limit::describeRefusal() const {
    return Text::tr("%1 Paid calls are refused. %2").arg(describeUse(), howToLift(*this));
}

std::string Limit::describeReserved() const {
    return Text::tr("%1 The rest is reserved for panels under way. %2").arg(describeUse(), howToLift(*this));
}

std::string Limit::describeUnaffordablePanel() const {
    return Text::tr("%1 What is left and not reserved may not pay for a whole panel.").arg(describeUse());
}

std::vector<Limit> limitsOf(const BudgetStatus& status) {
    std::vector<Limit> limits;
    if (status.monthlyCostLimit)
        limits.push_back({Limit::Kind::MonthlyCost, status.monthCost.dollars, *status.monthlyCostLimit, status.monthEnd,
                          status.held.dollars});
    if (status.costLimit)
        limits.push_back({Limit::Kind::DailyCost, status.dayCost.dollars, *status.costLimit, status.day.resetsAt,
                          status.held.dollars});
    if (status.tokenLimit) {
        limits.push_back({Limit::Kind::DailyTokens, static_cast<double>(status.dayTokens),
                          static_cast<double>(*status.tokenLimit), status.day.resetsAt,
                          static_cast<double>(status.held.tokens)});
    }
    std::ranges::stable_sort(limits, std::greater(), [](const Limit& limit) {
        return limit.most == 0 ? WallTime::max() : limit.liftsAt.value_or(WallTime::min());
    });
    return limits;
}

std::optional<Limit> limitOfKey(const BudgetStatus& status, const std::string& keyName) {
    const auto found = status.keys.find(keyName);
    if (found == status.keys.end())
        return std::nullopt;
    const KeyStatus& key = found->second;
    return key.limit.transform([&](double most) {
        return Limit{Limit::Kind::KeyCost, key.day, most, status.day.resetsAt, key.held, keyName};
    });
}

void applyLimits(BudgetStatus& status) {
    const std::vector<Limit> limits = limitsOf(status);
    const auto firstAt = [&](double share) {
        return std::ranges::find_if(limits, [&](const Limit& limit) { return limit.isReachedWith(0, share); });
    };
    if (status.team && !status.team->problem.empty() && !limits.empty()) {
        status.refusing = status.onLimit == OnLimit::Refuse;
        status.limitReason = status.team->problem;
        return;
    }
    if (const auto full = firstAt(1); full != limits.end() && status.onLimit == OnLimit::Refuse) {
        status.refusing = true;
        status.limitReason = full->describeRefusal();
    } else if (const auto marked = firstAt(status.downgradeAt); marked != limits.end()) {
        status.limitReason = marked->describeUse();
    } else if (status.day.used + status.reserved >= status.day.mark) {
        status.onlyCallLimit = true;
        status.limitReason = Text::tr("%1 of the daily limit of %2 calls are used or reserved.")
                                 .arg(status.day.used + status.reserved, status.day.limit);
    } else if (status.hour.used + status.reserved >= status.hour.mark) {
        status.onlyCallLimit = true;
        status.limitReason = Text::tr("%1 of the hourly limit of %2 calls are used or reserved.")
                                 .arg(status.hour.used + status.reserved, status.hour.limit);
    }
    if (!status.limitReason.empty())
        status.offer = offerFor(status, limits);
}

} // namespace fusion
