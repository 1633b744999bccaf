// Five gateways and 200 clients under one cap, while gateways and the store are killed at seeded moments.
#include "benchmarks/load/cap_trial.h"
#include "tests/e2e/valkey_server.h"
#include "tests/runner/test_runner.h"

#include <QElapsedTimer>

#include <ranges>

namespace fusion {

class Team : public QObject {
    Q_OBJECT

private slots:
    void theCapHoldsAndTheLedgersAddUp();

private:
    static constexpr std::size_t clientsEach = 40;

    void startUnder(double limit);
    void work(int milliseconds);
    void killSomething(int round);
    double sum(const std::function<double(const CapTrial&)>& figure) const;
    static json::value budgetOf(const CapTrial& member) { return member.gateway.admin("/admin/status").at("budget"); }

    std::mt19937 random_{5};
    ValkeyServer store_;
    std::array<CapTrial, 5> members_{CapTrial(1), CapTrial(2), CapTrial(3), CapTrial(4), CapTrial(5)};
    std::array<std::list<ClientCall>, 5> clients_;
    int gatewayKills_ = 0;
    int storeKills_ = 0;
};

void Team::startUnder(double limit) {
    for (CapTrial& member : members_) {
        member.gateway.stop();
        member.configure(limit, store_.address());
        member.gateway.serve();
    }
}

void Team::work(int milliseconds) {
    QElapsedTimer watch;
    watch.start();
    waitUntil([&] {
        for (std::size_t at = 0; at < members_.size(); ++at) {
            CapTrial& member = members_.at(at);
            std::list<ClientCall>& clients = clients_.at(at);
            clients.remove_if([](const ClientCall& call) {
                return call.complete || call.socket.state() == QAbstractSocket::UnconnectedState;
            });
            while (clients.size() < clientsEach && member.gateway.server.state() == QProcess::Running)
                clients.emplace_back(member.gateway.port, member.request());
        }
        return watch.hasExpired(milliseconds);
    });
}

/// In turn a gateway, the store, and both at once.
void Team::killSomething(int round) {
    GatewayProcess& victim = members_.at(random_() % members_.size()).gateway;
    if (round % 3 != 1) {
        ++gatewayKills_;
        victim.server.kill();
        victim.server.waitForFinished();
    }
    if (round % 3 != 0) {
        ++storeKills_;
        store_.kill();
        work(static_cast<int>(random_() % 3000));
        store_.start();
    }
    work(static_cast<int>(random_() % 5000));
    if (round % 3 != 1)
        victim.serve();
}

double Team::sum(const std::function<double(const CapTrial&)>& figure) const {
    return std::ranges::fold_left(members_ | std::views::transform(figure), 0.0, std::plus());
}

void Team::theCapHoldsAndTheLedgersAddUp() {
    const auto ledgerOf = [](const CapTrial& member) {
        const json::value usage = member.gateway.admin("/admin/usage");
        double dollars = 0;
        for (const json::value& row : arrayAt(usage, "data"))
            dollars += numberAt(row, "cost_usd").value_or(0);
        return dollars;
    };
    double booked = 0;
    double furthestOver = -1;
    constexpr int rounds = 12;
    for (int round = 0; round < rounds; ++round) {
        const double limit = booked + 100;
        startUnder(limit);
        const double before = sum(&CapTrial::bill);
        const double killAt = before + static_cast<double>(5 + random_() % 60);
        while (sum(&CapTrial::bill) < killAt)
            work(5);
        killSomething(round);
        const auto isAtCap = [&](const CapTrial& member) {
            const json::value budget = budgetOf(member);
            return numberAt(budget, "day_cost_usd") >= limit - 1e-6 && numberAt(budget, "reserved_usd") < 1e-6;
        };
        // The sums settle once every gateway has told the store of its last call.
        do {
            work(500);
            booked = sum(ledgerOf);
        } while (!std::ranges::all_of(members_, isAtCap) || booked < limit - 1e-6);
        for (std::list<ClientCall>& clients : clients_)
            clients.clear();
        for (const CapTrial& member : members_) {
            waitUntil([&] {
                return std::abs(numberAt(budgetOf(member), "day_cost_usd").value_or(0) - sum(ledgerOf)) < 1e-6;
            });
            QCOMPARE_GE(ledgerOf(member) + 1e-6, member.bill());
        }
        booked = sum(ledgerOf);
        furthestOver = std::max({furthestOver, sum(&CapTrial::bill) - limit, booked - limit});
        report("Round {}: cap ${:.2f}, billed ${:.2f}, booked ${:.2f}", round + 1, limit, sum(&CapTrial::bill), booked);
        QCOMPARE_LE(furthestOver, members_.size() * CapTrial::dearestCall);
    }
    report(
        "The cap was met {} times, through {} kills of a gateway and {} of the store. The providers billed ${:.2f} for "
        "{} calls. The ledgers add up to ${:.2f}, as does the store. Neither passed a cap by more than ${:.2f}, and "
        "one "
        "call costs up to ${:.2f}",
        rounds, gatewayKills_, storeKills_, sum(&CapTrial::bill),
        sum([](const CapTrial& member) { return static_cast<double>(member.gateway.provider.calls().size()); }), booked,
        furthestOver, CapTrial::dearestCall);
}

FUSION_TEST(Team)

} // namespace fusion

#include "team.moc"
