// Gateways that share a budget, against the real server. benchmarks/load/team.cpp is the long trial.
#include "tests/e2e/spending_rig.h"
#include "tests/e2e/valkey_server.h"
#include "tests/runner/test_runner.h"
#include "tests/support/test_certificate.h"

#include <QTest>

namespace fusion {
namespace {

using namespace std::chrono_literals;

struct Member : GatewayRig {
    explicit Member(const std::string& store) : GatewayRig(configuration(store)) { provider.onCall(answerForADollar); }

    static std::string configuration(const std::string& store) {
        json::value changes = parseJson(dearModels(fiveADay)).value();
        changes.set_at_pointer("/budget/store", store);
        changes.set_at_pointer("/server/keys/ci", json::object{{"key", "ci-key-0123456789"}, {"daily_cost_limit", 2}});
        return writeJson(changes);
    }
    BudgetStatus budget() const { return gateway->budget().status(); }

    /// Its clock moves only when a test moves it, and its exchanges with the store hang on that.
    void tickUntil(const std::function<bool()>& condition,
                   std::source_location caller = std::source_location::current()) {
        waitUntil(
            [&] {
                constexpr Milliseconds awaitsReply = 3s;
                // A prime step, so that no longer alarm ever has exactly that time left.
                if (!clock.hasAlarmIn(awaitsReply))
                    clock.advance(61ms);
                return condition();
            },
            caller);
    }
    ClientCall& ask(Headers headers = {}, const char* model = "fake/spare") {
        ClientCall& call = post("/v1/chat/completions", chatBody(model, dollarQuestion()), std::move(headers));
        tickUntil([&] { return call.complete; });
        return call;
    }
    void awaitDollars(double dollars, std::source_location caller = std::source_location::current()) {
        tickUntil([&] { return std::abs(budget().dayCost.dollars - dollars) < 1e-6; }, caller);
    }
};

/// Moves a time in the store's sums into the past, instead of waiting.
void age(const ValkeyServer& store, const QString& statement) {
    waitUntil([&] { return !store.run({"KEYS", "*:sums"}).isEmpty(); });
    store.run({"EVAL",
               "local team = cjson.decode(redis.call('GET', KEYS[1])) " + statement +
                   " redis.call('SET', KEYS[1], cjson.encode(team))",
               "1", store.run({"KEYS", "*:sums"})});
}

void endRefill(const ValkeyServer& store) {
    age(store, "team.born = team.born - 60000");
}

} // namespace

class TeamTest : public QObject {
    Q_OBJECT

private slots:
    void twoGatewaysShareOneCap() {
        const ValkeyServer store;
        Member first(store.address());
        Member second(store.address());
        endRefill(store);
        // The store's day counts, whatever a machine's clock says.
        second.clock.jump(36h);
        for (Member* member : {&first, &second, &first, &second, &first})
            QCOMPARE(member->ask().status, 200);
        second.awaitDollars(5);
        QVERIFY(second.ask().errorMessage().contains("$5.00 of the daily cost limit"));
        QCOMPARE(first.ask().status, 429);
        QCOMPARE(first.provider.calls().size() + second.provider.calls().size(), 5U);
        QCOMPARE(second.budget().day.used, 5);
        QCOMPARE(second.budget().dayTokens, 50'005);
        QCOMPARE(second.budget().team.value_or(TeamStatus()).gateways, 2);
        QCOMPARE(second.budget().team.value_or(TeamStatus()).ownDayDollars, 2);
    }

    void nothingIsSentBeforeTheStoreHasGrantedIt() {
        const ValkeyServer store;
        Member member(store.address());
        endRefill(store);
        QCOMPARE(member.ask().status, 200);
        store.run({"CLIENT", "PAUSE", "600000", "WRITE"});
        member.chat("fake/spare", "Q");
        member.chat("fusion-fast", "Q");
        waitUntil([&] { return member.runs.size() == 3; });
        member.get("/health").wait();
        QCOMPARE(member.provider.calls().size(), 1U);
        store.run({"CLIENT", "UNPAUSE"});
        waitUntil([&] { return member.provider.calls().size() >= 5; });
    }

    void aKeysLimitHoldsAcrossGatewaysAndTheStoreSeesNoKeyOrPrompt() {
        const ValkeyServer store;
        Member first(store.address());
        Member second(store.address());
        endRefill(store);
        const Headers asJob{{"authorization", "Bearer ci-key-0123456789"}, {"x-fusion-project", "skunkworks"}};
        QCOMPARE(first.ask(asJob).status, 200);
        QCOMPARE(second.ask(asJob).status, 200);
        QVERIFY(first.ask(asJob).errorMessage().contains("server.keys.ci.daily_cost_limit"));
        QCOMPARE(first.ask().status, 200);
        QCOMPARE(first.budget().keys.at("ci").day, 2);
        const QString held = store.run({"GET", store.run({"KEYS", "*:sums"})}) +
                             store.run({"HGETALL", store.run({"KEYS", "*:gateways"})});
        QVERIFY(held.contains("key ci"));
        QVERIFY(!held.contains("0123456789") && !held.contains("xxxx") && !held.contains("skunkworks"));
    }

    void aCallWaitsForAnothersReservationWhichCountsAsSpentOnceItLapses() {
        const ValkeyServer store;
        Member first(store.address());
        Member second(store.address());
        endRefill(store);
        for (int call = 0; call < 4; ++call)
            QCOMPARE(first.ask().status, 200);
        first.provider.hold();
        first.chat("fake/spare", dollarQuestion());
        first.tickUntil([&] { return first.provider.calls().size() == 5; });

        const ClientCall& waiting = second.chat("fake/spare", dollarQuestion());
        second.tickUntil([&] { return second.budget().held.dollars > 1 && !second.runs.empty(); });
        QVERIFY(!waiting.complete);
        age(store, "for _, lease in pairs(team.leases) do lease.ends = 0 end");
        second.tickUntil([&] { return waiting.complete; });
        QCOMPARE(waiting.status, 429);
        QVERIFY(second.provider.calls().empty());

        first.provider.lastCall().fail(400, "Refused");
        second.awaitDollars(4);
        QCOMPARE(second.ask().status, 200);
    }

    void withoutTheStoreOnlyWhatIsReservedIsSpentAndThenBookedOnce() {
        ValkeyServer store;
        Member member(store.address());
        endRefill(store);
        QCOMPARE(member.ask().status, 200);
        member.provider.hold();
        const ClientCall& fused = member.chat("fusion-fast", "Q");
        member.tickUntil([&] { return member.provider.calls().size() == 4; });
        store.kill();
        member.tickUntil([&] { return member.budget().refusing; });
        QVERIFY(member.ask().errorMessage().contains("budget store at " + store.address() + " cannot be used"));

        const auto answerForADime = [](FakeCall& call) { call.text("A").finish(StopReason::EndTurn, {.input = 1000}); };
        member.provider.onCall(answerForADime);
        for (const char* worker : {"architect", "implementer", "critic"})
            answerForADime(member.provider.lastCall(worker));
        member.tickUntil([&] { return fused.complete; });
        QCOMPARE(fused.status, 200);
        QCOMPARE(member.provider.calls().size(), 5U);

        store.start();
        member.tickUntil([&] { return !member.budget().refusing; });
        Member other(store.address());
        other.awaitDollars(1.4);
        member.stop();
        member.start();
        endRefill(store);
        member.provider.onCall(answerForADollar);
        QCOMPARE(member.ask().status, 200);
        other.awaitDollars(2.4);
    }

    void aStoreThatLostItsSumsIsRefilled_data() {
        QTest::addColumn<bool>("fromSnapshot");
        QTest::newRow("empty") << false;
        QTest::newRow("from an old snapshot") << true;
    }
    void aStoreThatLostItsSumsIsRefilled() {
        QFETCH(const bool, fromSnapshot);
        ValkeyServer store;
        Member present(store.address());
        Member absent(store.address());
        endRefill(store);
        QCOMPARE(absent.ask().status, 200);
        if (fromSnapshot)
            QCOMPARE(store.run({"SAVE"}), "OK");
        QCOMPARE(absent.ask().status, 200);
        QCOMPARE(present.ask().status, 200);
        absent.stop();
        present.tickUntil([&] { return present.budget().dayCost.dollars == 3 && present.budget().held.dollars == 0; });
        store.kill();
        present.tickUntil([&] { return present.budget().refusing; });
        store.start();
        present.tickUntil([&] { return !present.budget().refusing; });
        endRefill(store);
        QCOMPARE(present.ask().status, 200);
        present.awaitDollars(4);
        absent.start();
        QCOMPARE(absent.ask().status, 200);
        present.awaitDollars(5);
    }

    void passwordsAndCertificatesAreChecked_data() {
        QTest::addColumn<QString>("front");
        QTest::addColumn<bool>("trusted");
        QTest::addColumn<QString>("cause");
        QTest::newRow("right") << "rediss://:p%40ss-word-1@127.0.0.1" << true << "";
        QTest::newRow("with a user") << "rediss://default:p%40ss-word-1@127.0.0.1" << true << "";
        QTest::newRow("wrong password") << "rediss://:ss-word-2@127.0.0.1" << true << "WRONGPASS";
        QTest::newRow("no password") << "rediss://127.0.0.1" << true << "NOAUTH";
        QTest::newRow("unknown authority") << "rediss://:p%40ss-word-1@127.0.0.1" << false << "certificate";
        QTest::newRow("another host's") << "rediss://:p%40ss-word-1@localhost" << true << "certificate";
    }
    void passwordsAndCertificatesAreChecked() {
        QFETCH(const QString, front);
        QFETCH(const bool, trusted);
        QFETCH(const QString, cause);
        TestCertificate certificate;
        certificate.trust();
        const QString file = qEnvironmentVariable("SSL_CERT_FILE");
        const auto forget = qScopeGuard([] { qunsetenv("SSL_CERT_FILE"); });
        if (!trusted)
            qunsetenv("SSL_CERT_FILE");
        const ValkeyServer store({"--port", "0", "--tls-port", "PORT", "--tls-cert-file", file, "--tls-key-file", file,
                                  "--tls-auth-clients", "no", "--requirepass", "p@ss-word-1"});
        Member member(store.address(front.toStdString()) + "/3");
        const auto team = [&] { return member.budget().team.value_or(TeamStatus()); };
        member.tickUntil(
            [&] { return cause.isEmpty() ? team().gateways == 1 : team().problem.contains(cause.toStdString()); });
        QCOMPARE(member.budget().refusing, !cause.isEmpty());
        QVERIFY(!team().problem.contains("ss-word"));
    }
};

FUSION_TEST(TeamTest)

} // namespace fusion

#include "team_test.moc"
