#include "core/budget/team/team_budget.h"

#include "core/text/json_fields.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {

using namespace std::chrono_literals;

TeamBudget::TeamBudget(const std::string& address, BudgetStore& ledger, Clock& clock,
                       std::function<std::vector<Charge>()> held)
    : address_(toQString(address)), ledger_(ledger), clock_(clock), held_(std::move(held)),
      membership_(ledger.membership()), bootTime_(clock.now() - clock.uptime()) {
    connectToStore();
}

TeamBudget::~TeamBudget() {
    if (!script_.empty() && hasLedger_)
        send(totals());
}

void TeamBudget::connectToStore() {
    client_ = std::make_unique<ValkeyClient>(address_, clock_);
    connect(client_.get(), &ValkeyClient::failed, this, &TeamBudget::lose);
    connect(client_.get(), &ValkeyClient::connected, this, [this] {
        client_->send({"TIME"}, [this](const std::string& seconds) {
            bootTime_ = WallTime(std::chrono::seconds(toQString(seconds).toLongLong())) - clock_.uptime();
        });
        client_->send({"SCRIPT", "LOAD", resourceText("team_budget.lua")}, [this](const std::string& digest) {
            script_ = digest;
            if (hasLedger_)
                send(totals());
            else if (!std::exchange(readsLedger_, true))
                readLedger();
        });
    });
}

/// The query sees every call that has ended so far, and book() counts those that end from now on.
void TeamBudget::readLedger() {
    const Milliseconds ahead = std::chrono::round<std::chrono::minutes>(storeTime() - clock_.now());
    ledger_.chargesSince(windows().monthStart() - ahead).then(this, [this, ahead](const ChargesByMinute& charges) {
        for (const auto& [minute, charge] : charges) {
            const TeamWindows then(minute + ahead);
            then.add(spent_[then.monthNumber()], charge);
        }
        hasLedger_ = true;
        exchangeIn(0ms);
    });
}

/// Calls wait through a short break, such as a restart of the store.
void TeamBudget::lose(const std::string& cause) {
    problem_ = Text::tr("The team's budget store at %1 cannot be used (%2). Start it, or correct budget.store.")
                   .arg(address_.toString(QUrl::RemoveUserInfo), cause);
    script_.clear();
    client_.release()->deleteLater();
    nextExchangeAt_ = {};
    nextExchange_ = clock_.after(500ms, [this] { connectToStore(); });
    if (state_ != State::Unreachable && !patience_) {
        state_ = State::Joining;
        patience_ = clock_.after(2s, [this] {
            state_ = State::Unreachable;
            emit changed();
        });
    }
    for (const Message& message : std::exchange(unanswered_, {})) {
        if (message.verdict)
            message.verdict(false);
    }
    emit changed();
}

void TeamBudget::book(const LedgerRow& row) {
    if (!readsLedger_)
        return;
    const TeamWindows then(storeTime() - std::max(clock_.now() - row.startedAt, 0ms));
    then.add(spent_[then.monthNumber()], chargeOf(row));
}

TeamBudget::Message TeamBudget::totals() const {
    const TeamWindows now = windows();
    Message message{.month = now.monthNumber()};
    if (const auto month = spent_.find(message.month); month != spent_.end()) {
        for (const auto& counter : month->second) {
            if (now.isCurrent(counter.first))
                message.spent.insert(counter);
        }
    }
    for (const Charge& charge : held_())
        now.add(message.held, charge);
    return message;
}

void TeamBudget::show(BudgetStatus& status) const {
    status.team = {.gateways = fromJson<int>(member(seen_, "members")),
                   .ownDayDollars = status.dayCost.dollars,
                   .ownMonthDollars = status.monthCost.dollars,
                   .problem = state_ == State::Unreachable ? problem_ : std::string()};
    if (!hasLedger_)
        return;
    const TeamWindows now = windows();
    Message all = totals();
    status.team->ownDayDollars = all.spent[now.counterOf({Limit::Kind::DailyCost})];
    status.team->ownMonthDollars = all.spent[now.counterOf({Limit::Kind::MonthlyCost})];
    if (told_.month == all.month) {
        addCounters(all.spent, othersSpent_);
        addCounters(all.held, othersHeld_);
    }
    now.show(status, all.spent, all.held, storeTime() - clock_.now());
}

void TeamBudget::claim(const Charge& charge, const std::vector<Room>& rooms, std::function<void(bool)> verdict) {
    const TeamWindows now = windows();
    Message message = totals();
    message.verdict = std::move(verdict);
    now.add(message.claim, charge);
    json::object below;
    for (const auto& [limit, room] : rooms)
        below[now.counterOf(limit)] = limit.most - room;
    send(std::move(message), std::move(below));
}

void TeamBudget::publish() {
    if (std::exchange(publishing_, true))
        return;
    const auto tell = [this] {
        publishing_ = false;
        if (script_.empty() || !hasLedger_ || !unanswered_.empty())
            return;
        if (Message now = totals(); now.spent != told_.spent || now.held != told_.held)
            send(std::move(now));
    };
    QMetaObject::invokeMethod(this, tell, Qt::QueuedConnection);
}

void TeamBudget::hurry() {
    exchangeIn(100ms);
}

void TeamBudget::exchangeIn(Milliseconds delay) {
    const SteadyTime now = clock_.steadyNow();
    if (script_.empty() || !hasLedger_ || (nextExchangeAt_ > now && nextExchangeAt_ <= now + delay))
        return;
    if (delay == 0ms)
        return send(totals());
    nextExchangeAt_ = now + delay;
    nextExchange_ = clock_.after(delay, [this] {
        nextExchangeAt_ = {};
        send(totals());
    });
}

void TeamBudget::send(Message message, json::object below) {
    json::object fields{{"id", membership_.id},         {"member", membership_.month == message.month},
                        {"day", windows().dayNumber()}, {"spent", toJson(message.spent)},
                        {"held", toJson(message.held)}, {"claim", toJson(message.claim)}};
    fields.emplace("below", std::move(below));
    if (told_.month == message.month)
        fields.emplace("seen", seen_);
    // The braces keep both keys on one node of a cluster.
    const std::string prefix = "fusion-gateway:{" + std::to_string(message.month) + "}:";
    unanswered_.push_back(std::move(message));
    client_->send({"EVALSHA", script_, "2", prefix + "sums", prefix + "gateways", writeJson(json::value(fields))},
                  [this](const std::string& reply) { take(parseJson(reply).value_or(nullptr)); });
}

void TeamBudget::take(const json::value& reply) {
    Message message = std::move(unanswered_.front());
    unanswered_.pop_front();
    const std::function<void(bool)> verdict = std::exchange(message.verdict, nullptr);
    const bool granted = boolAt(reply, "granted").value_or(false);
    bootTime_ = WallTime(fromJson<Milliseconds>(member(reply, "now"))) - clock_.uptime();
    // A reply with the time alone means that the store's day has turned.
    if (const std::optional<bool> refilling = boolAt(reply, "refilling")) {
        if (granted)
            addCounters(message.held, message.claim);
        othersSpent_ = fromJson<Counters>(member(reply, "spent"));
        othersHeld_ = fromJson<Counters>(member(reply, "held"));
        const auto missing = fromJson<Counters>(member(reply, "missing"));
        Counters own = message.spent;
        addCounters(own, message.held);
        Counters total = missing;
        for (const Counters* part : {&own, &othersSpent_, &othersHeld_})
            addCounters(total, *part);
        seen_ = {{"born", member(reply, "born")}, {"at", member(reply, "now")}, {"members", member(reply, "members")},
                 {"live", member(reply, "live")}, {"own", toJson(own)},         {"total", toJson(total)}};
        if (!*refilling)
            addCounters(othersSpent_, missing);
        if (std::exchange(membership_.month, message.month) != message.month)
            ledger_.keep(membership_);
        std::erase_if(spent_, [&](const auto& month) { return month.first < message.month; });
        told_ = std::move(message);
        state_ = *refilling ? State::Joining : State::Ready;
        patience_.reset();
    }
    exchangeIn(2s);
    if (verdict)
        verdict(granted);
    emit changed();
}

} // namespace fusion
