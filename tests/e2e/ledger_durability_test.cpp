#include "core/budget/ledger_journal.h"
#include "core/storage/database.h"
#include "core/storage/private_files.h"
#include "core/storage/storage.h"
#include "core/upstream/calls/model_call.h"
#include "core/upstream/models/prober.h"
#include "tests/e2e/spending_rig.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"
#include "tests/support/system.h"

#include <QSqlDatabase>
#include <QTest>

namespace fusion {
namespace {

std::int64_t ledgerFigure(const QString& folder, const std::string& sql) {
    return Storage::open(folder).value()->query([&](Database& database) { return database.integer(sql); }).result();
}

} // namespace

class LedgerDurabilityTest : public QObject {
    Q_OBJECT

private slots:
    void aReplyThatTheClientGotSurvivesAKill() {
        GatewayProcess gateway(dearModels(R"({"daily_cost_limit": 10})"));
        gateway.provider.onCall(answerForADollar);
        const std::string request = GatewayProcess::post("/v1/chat/completions", chatBody("fake/spare", "Q"));
        for (int round = 0; round < 10; ++round) {
            gateway.serve();
            QCOMPARE(ClientCall(gateway.port, request).wait().status, 200);
            gateway.server.kill();
            gateway.stop();
        }
        gateway.serve();
        QCOMPARE(ClientCall(gateway.port, request).wait().status, 429);
        gateway.stop();
        QCOMPARE(
            ledgerFigure(gateway.dataFolder(), "SELECT count(*) FROM ledger WHERE outcome = 'succeeded' AND cost = 1"),
            10);
    }

    void aReservationThatAKillLeftIsSpent() {
        GatewayProcess gateway(dearModels(fiveADay, 1000));
        gateway.provider.hold();
        gateway.serve();
        const ClientCall call(
            gateway.port, GatewayProcess::post("/v1/chat/completions",
                                               chatBody("fake/spare", dollarQuestion(), R"({"max_tokens": 1000})")));
        waitUntil([&] { return !gateway.provider.calls().empty(); });
        QCOMPARE(gateway.admin("/admin/runs").at_pointer("/data/0/status"), "running");
        gateway.server.kill();
        gateway.stop();
        for (int start = 0; start < 2; ++start) {
            gateway.serve();
            QCOMPARE(std::lround(*numberAt(gateway.admin("/admin/status").at("budget"), "day_cost_usd") * 100), 200);
            gateway.stop();
        }
        QCOMPARE(ledgerFigure(gateway.dataFolder(), "SELECT round(cost) FROM ledger WHERE outcome = 'interrupted'"), 2);
        const QString runs = gateway.shell("\"$0\" runs").output;
        QVERIFY2(runs.contains("interrupted  direct") && runs.contains("$2.00"), qPrintable(runs));
    }

    void aCheckIsBookedWithOrWithoutARunningGateway() {
        GatewayProcess gateway(dearModels(R"({"daily_cost_limit": 2})"));
        gateway.provider.onCall(answerForADollar);
        QCOMPARE(gateway.shell("\"$0\" check").status, 0);
        gateway.serve();
        QVERIFY(gateway.shell("\"$0\" check").output.contains("works"));
        const GatewayProcess::Outcome refused = gateway.shell("\"$0\" check");
        QVERIFY(refused.status == 1 && refused.output.contains("$2.00 of the daily cost limit"));
    }

    void theCapSurvivesTheLossOf_data() {
        QTest::addColumn<QString>("loss");
        for (const char* loss : {"the database", "the journal", "a line's end", "the folder while running"})
            QTest::newRow(loss) << loss;
    }
    void theCapSurvivesTheLossOf() {
        QFETCH(const QString, loss);
        GatewayRig rig(dearModels(R"({"monthly_cost_limit": 3})"));
        rig.provider.onCall(answerForADollar);
        const QString folder = rig.options().dataFolder;
        const auto ask = [&] { return rig.chat("fake/spare", "Q").wait().status; };
        QCOMPARE(ask() + ask(), 400);
        if (loss.startsWith("the folder")) {
            skipOnWindows("Windows does not let an open file be deleted.");
            resultOf(rig.gateway->budget().usage(1));
            QDir(folder).removeRecursively();
            rig.writeConfiguration(dearModels(R"({"monthly_cost_limit": 3})"));
        }
        rig.stop();
        if (loss == "the database")
            writePrivateFile(folder + "/gateway.db", std::string(8192, 'x')).value();
        else if (loss == "the journal")
            QVERIFY(QFile::remove(folder + "/ledger.jsonl"));
        else if (loss == "a line's end")
            QVERIFY(QFile::resize(folder + "/ledger.jsonl", QFileInfo(folder + "/ledger.jsonl").size() - 9));
        rig.start();
        QCOMPARE(rig.gateway->budget().status().dayCost.dollars, 2);
        QCOMPARE(ask(), 200);
        rig.stop();
        rig.start();
        QCOMPARE(ask(), 429);
        if (!loss.startsWith("the folder"))
            QCOMPARE(resultOf(rig.gateway->budget().usage(1)).at(0).calls, 3);
    }

    void theJournalStaysSmall() {
        GatewayRig rig(dearModels("{}"));
        const ModelInfo model = rig.gateway->registry().models()->front();
        for (int call = 1; call <= 3000; ++call) {
            std::get<0>(rig.gateway->budget().admit(model, {}, {}, {}))
                ->settle({.usage = {.input = 10'000}}, model.price);
            if (call % 100 == 0)
                resultOf(rig.gateway->budget().usage(1));
        }
        rig.stop();
        QCOMPARE_LT(LedgerJournal(rig.options().dataFolder).read().rows.size(), 1000U);
        rig.start();
        QCOMPARE(rig.gateway->budget().status().dayCost.dollars, 3000);
        QCOMPARE(resultOf(rig.gateway->budget().usage(1)).at(0).cost.dollars, 3000);
    }

    void anOlderLedgersUnpricedCallsGetTheAssumedPrice() {
        GatewayRig rig;
        rig.stop();
        const QString folder = rig.options().dataFolder;
        QVERIFY(QFile::remove(folder + "/gateway.db"));
        QVERIFY(QFile::copy(sourceFolder() + "/tests/formats/1/data/gateway.db", folder + "/gateway.db"));
        {
            QSqlDatabase old = QSqlDatabase::addDatabase("QSQLITE", "old");
            old.setDatabaseName(folder + "/gateway.db");
            QVERIFY(old.open());
            QVERIFY(QSqlQuery(old).exec(
                "UPDATE ledger SET cost = NULL, input_tokens = 1e6, output_tokens = 1e5 WHERE id = 1"));
        }
        QSqlDatabase::removeDatabase("old");
        rig.start();
        Cost total;
        for (const UsageRow& row : resultOf(rig.gateway->budget().usage(10'000)))
            total += row.cost;
        QCOMPARE(total, Cost(8 * 0.125 + 7.5, 1));
    }
};

FUSION_TEST(LedgerDurabilityTest)

} // namespace fusion

#include "ledger_durability_test.moc"
