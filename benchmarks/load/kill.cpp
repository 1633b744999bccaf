// Kills the program 200 times at seeded moments, from the first instant of start-up to the middle of its work.
#include "benchmarks/load/cap_trial.h"
#include "core/runs/run_folder.h"
#include "core/storage/private_files.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"

#include <QDirIterator>
#include <QTest>
#include <QTimer>

#include <random>
#include <ranges>

namespace fusion {

class Kill : public QObject {
    Q_OBJECT

private slots:
    void itAlwaysRestartsWithItsRecordsWhole();
    void theCapHoldsThroughKills();

private:
    void workUntilKilled(int milliseconds);
    void checkRuns();

    std::mt19937 random_{200};
    GatewayProcess gateway_{R"({"budget": {"hourly_call_limit": 1000000, "daily_call_limit": 1000000}})"};
    std::set<std::string> answered_;
    std::map<std::string, RunStatus> checked_;
};

void Kill::workUntilKilled(int milliseconds) {
    QTimer::singleShot(milliseconds, &gateway_.server, &QProcess::kill);
    const std::string request =
        GatewayProcess::post("/v1/chat/completions", chatBody("fusion-fast", std::string(20'000, 'q')));
    std::list<ClientCall> clients;
    waitUntil([&] {
        clients.remove_if([&](const ClientCall& call) {
            if (call.complete && call.status == 200)
                answered_.insert(call.header("x-fusion-run-id"));
            return call.complete;
        });
        while (clients.size() < 4 && gateway_.port != 0)
            clients.emplace_back(gateway_.port, request);
        return gateway_.server.state() == QProcess::NotRunning;
    });
}

void Kill::checkRuns() {
    const QString root = gateway_.dataFolder() + "/runs";
    for (QDirIterator files(root, {"metadata.json"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const std::string id = files.nextFileInfo().dir().dirName().toStdString();
        if (checked_.contains(id))
            continue;
        const json::value shown = gateway_.admin("/admin/runs/" + id);
        const auto status = fromName<RunStatus>(stringAt(shown, "status"));
        QVERIFY2(status == RunStatus::Succeeded || status == RunStatus::Interrupted, writeJson(shown).c_str());
        checked_[id] = *status;
        if (status == RunStatus::Interrupted)
            continue;
        const Run run = readRunFolder(root, id).value();
        QCOMPARE(run.answer, "Answer from judge.");
        for (const auto& [role, seat] : run.seats)
            QCOMPARE(seat.text, std::format("Answer from {}.", role));
        QVERIFY(parseJson(readRequestBody(root, id).value()));
    }
}

void Kill::itAlwaysRestartsWithItsRecordsWhole() {
    gateway_.provider.onCall([this](FakeCall& call) {
        QTimer::singleShot(static_cast<int>(random_() % 40), &call,
                           [&call] { call.answer("Answer from " + call.model + "."); });
    });
    const std::string configuration = readFile(gateway_.configFile()).value();
    std::int64_t used = 0;
    for (int round = 0; round < 200 && !QTest::currentTestFailed(); ++round) {
        gateway_.port = 0;
        if (round % 4 == 0)
            gateway_.launch();
        else
            gateway_.serve();
        workUntilKilled(static_cast<int>(random_() % (round % 4 == 0 ? 60 : 300)));

        gateway_.serve();
        const json::value status = gateway_.admin("/admin/status");
        QVERIFY2(arrayAt(status, "problems").empty(), writeJson(status).c_str());
        QCOMPARE(status.at("settings_version"), 1);
        const std::int64_t before = std::exchange(used, status.at_pointer("/budget/day/used").as_int64());
        QCOMPARE_GE(used, before);
        QCOMPARE_GE(used, std::ssize(gateway_.provider.calls()));
        checkRuns();
        QVERIFY(!writeJson(gateway_.admin("/admin/runs")).contains("\"running\""));
        QCOMPARE(gateway_.stop(), 0);
    }
    const auto whole = std::ranges::count(checked_ | std::views::values, RunStatus::Succeeded);
    const auto unrecorded = std::ranges::count_if(answered_, [&](const std::string& id) {
        return !checked_.contains(id) || checked_[id] != RunStatus::Succeeded;
    });
    report("200 kills: {} runs whole, {} interrupted. Of {} answers, {} were killed before their record was complete",
           whole, std::ssize(checked_) - whole, answered_.size(), unrecorded);
    report("The ledger holds {} calls, and the provider counted {}", used, gateway_.provider.calls().size());
    QCOMPARE(readFile(gateway_.configFile()).value(), configuration);
}

void Kill::theCapHoldsThroughKills() {
    CapTrial trial(60);
    GatewayProcess& gateway = trial.gateway;
    for (int round = 0; round < 60 && !QTest::currentTestFailed(); ++round) {
        if (round % 3 == 0)
            trial.allowMore(10);
        gateway.serve();
        QTimer::singleShot(static_cast<int>(trial.random() % 300), &gateway.server, &QProcess::kill);
        std::list<ClientCall> clients;
        waitUntil([&] {
            clients.remove_if([](const ClientCall& call) { return call.complete; });
            while (clients.size() < 20)
                clients.emplace_back(gateway.port, trial.request());
            return gateway.server.state() == QProcess::NotRunning;
        });
        gateway.serve();
        trial.check();
        QCOMPARE(gateway.stop(), 0);
    }
    trial.conclude();
}

FUSION_TEST(Kill)

} // namespace fusion

#include "kill.moc"
