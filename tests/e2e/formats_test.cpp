// What released versions stored. A folder in tests/formats never changes once it is released.
#include "core/agents/agent_runtime.h"
#include "core/eval/comparison.h"
#include "core/eval/evaluation.h"
#include "core/eval/task_file.h"
#include "core/storage/private_files.h"
#include "core/time/calendar.h"
#include "tests/e2e/agent_rig.h"
#include "tests/runner/test_runner.h"

#include <QTest>

#include <filesystem>

namespace fusion {

class FormatsTest : public QObject {
    Q_OBJECT

private slots:
    void format1OpensWhole();
    void format1TakesAgents();
    void format2OpensWhole();
    void format3OpensWhole();
    void format4OpensWhole();
    void journalsOfFormat1KeepTheirAnswersAndPicks();
};

namespace {

/// Later releases may add to a reply, and must keep the rest.
bool keepsAllOf(const json::value& reply, const json::value& earlier) {
    if (reply.is_array() && earlier.is_array())
        return std::ranges::equal(reply.get_array(), earlier.get_array(), keepsAllOf);
    if (!reply.is_object() || !earlier.is_object())
        return reply == earlier;
    return std::ranges::all_of(earlier.get_object(), [&](const auto& entry) {
        return reply.get_object().contains(entry.key()) && keepsAllOf(reply.at(entry.key()), entry.value());
    });
}

void openStored(GatewayRig& rig, const QString& format, std::string_view now = "2026-12-26T12:00:00Z") {
    rig.stop();
    QVERIFY(QDir(rig.folder.path()).removeRecursively());
    std::filesystem::copy((sourceFolder() + "/tests/formats/" + format).toStdString(), rig.folder.path().toStdString(),
                          std::filesystem::copy_options::recursive);
    // The one change: the stored provider now answers on this test's port.
    QString configuration = QString::fromStdString(readFile(rig.options().configFile).value());
    writeRecordFile(rig.options().configFile,
                    configuration.replace("18431", QString::number(rig.provider.port())).toStdString())
        .value();
    rig.clock.jump(fromIsoTime(now) - rig.clock.now());
    rig.start();
}

} // namespace

void FormatsTest::format1OpensWhole() {
    GatewayRig rig;
    openStored(rig, "1");
    Gateway& gateway = *rig.gateway;
    QVERIFY(gateway.status().problems.empty());
    QCOMPARE(gateway.settings()->assigner.sameFamilyPenalty, 70);
    QCOMPARE(gateway.settings()->providers.at(0).apiKey, FakeProvider::key);
    QCOMPARE(resultOf(gateway.settingsStore().history()).size(), 3U);
    QCOMPARE(gateway.budget().status().day.used, 9);
    QCOMPARE(gateway.budget().status().dayCost.dollars, 9 * 0.125);

    const std::vector<TurnSummary> turns = resultOf(gateway.history().turns({}));
    QCOMPARE(turns.size(), 3U);
    QCOMPARE(turns[0].laterSteps, 1);
    QVERIFY(resultOf(gateway.history().run(turns[1].first.id))->error->message.contains("Refused."));
    const Run fused = resultOf(gateway.history().run(turns[2].first.id)).value();
    QCOMPARE(fused.decision->keyword, "设计");
    QCOMPARE(fused.origin.settingsVersion, 1);
    QCOMPARE(fused.assignment.at(0).candidates.size(), 5U);
    QCOMPARE(fused.seat(role::critic)->text, "Answer from critic.");
    QCOMPARE(fused.seat(role::judge)->attempts.at(0).usage.output, 20);
    QCOMPARE(fused.rounds, (std::vector<Round>{{RoundKind::Advise, {"architect", "implementer", "critic"}},
                                               {RoundKind::Answer, {"judge"}}}));
    QCOMPARE(fused.analysis + fused.answer, "一致。\n用双分区。");
    QVERIFY(resultOf(gateway.history().requestBody(fused.id))->contains("升级方案"));

    QCOMPARE(rig.post("/v1/chat/completions", readFile(rig.folder.filePath("next_step.json")).value()).wait().status,
             200);
    QVERIFY(rig.provider.lastCall().rawBody.contains("Answer from architect."));
    QCOMPARE(rig.newestRun().origin.turnId, turns[0].first.id);
    QCOMPARE(rig.newestRun().origin.step, 2);
}

void FormatsTest::format1TakesAgents() {
    AgentRig rig;
    openStored(rig, "1");
    QVERIFY(resultOf(rig.gateway->settingsStore().change({"server", "admin_key"}, json::value(AgentRig::adminKey))));
    QCOMPARE(textAt(rig.run(rig.published(draftWith())), "/status"), "succeeded");
    QCOMPARE(arrayAt(rig.ask("GET", "/admin/runs"), "data").size(), 4U);
}

void FormatsTest::format2OpensWhole() {
    AgentRig rig;
    openStored(rig, "2");
    QVERIFY(rig.gateway->status().problems.empty());
    const json::value kept = parseJson(readFile(rig.folder.filePath("replies.json")).value()).value();
    // Its documents are indexed again.
    const auto staleDocuments = [](const Transaction& store) {
        return Result<std::int64_t>(store.database.integer("SELECT count(*) FROM stale_documents"));
    };
    QTRY_COMPARE(resultOf(rig.gateway->agents().store().query(staleDocuments)).value(), 0);
    for (const auto& [path, reply] : kept.at("get").as_object()) {
        json::value now = rig.ask("GET", path);
        for (json::value& item : now.at("data").as_array()) {
            if (path.ends_with("/fusion-runs"))
                item = rig.ask("GET", std::string(path) + '/' + textAt(item, "/id"));
        }
        QVERIFY2(keepsAllOf(now, reply), std::string(path).c_str());
    }
    QCOMPARE(rig.admin("GET", textAt(kept, "/download/url")).wait().body, textAt(kept, "/download/text"));

    const Headers key{{"x-agent-api-key", textAt(kept, "/api_key")}};
    const std::string body = runBody("{\"topic\": \"回滚\"}");
    QCOMPARE(rig.send(httpRequest("POST", textAt(kept, "/public_runs"), key, body)).wait().status, 201);
    QVERIFY(rig.provider.lastCall().rawBody.contains("旧分区"));
}

void FormatsTest::format3OpensWhole() {
    AgentRig rig;
    openStored(rig, "3", "2026-12-29T19:10:00Z");
    QVERIFY(rig.gateway->status().problems.empty());
    const json::value kept = parseJson(readFile(rig.folder.filePath("replies.json")).value()).value();
    for (const auto& [path, reply] : kept.at("get").as_object())
        QVERIFY2(keepsAllOf(rig.ask("GET", path), reply), std::string(path).c_str());
    QCOMPARE(rig.gateway->budget().status().day.used, 3);
    QCOMPARE(rig.gateway->budget().status().dayCost.dollars, 0.0024);
}

void FormatsTest::format4OpensWhole() {
    AgentRig rig;
    openStored(rig, "4", "2026-12-29T21:55:00Z");
    QVERIFY(rig.gateway->status().problems.empty());
    const json::value kept = parseJson(readFile(rig.folder.filePath("replies.json")).value()).value();
    for (const auto& [path, reply] : kept.at("get").as_object())
        QVERIFY2(keepsAllOf(rig.ask("GET", path), reply), std::string(path).c_str());
    QCOMPARE(resultOf(rig.gateway->history().turns({})).at(0).failedTools, 1);
    QCOMPARE(resultOf(rig.gateway->budget().usage(2)).at(0).project, "shop");
    QCOMPARE(rig.gateway->budget().status().keys.at("ci").day, 0.0008);
}

void FormatsTest::journalsOfFormat1KeepTheirAnswersAndPicks() {
    GatewayRig rig;
    openStored(rig, "2");
    const QString folder = rig.options().dataFolder;
    std::filesystem::copy((sourceFolder() + "/tests/formats/journals-1").toStdString(), folder.toStdString(),
                          std::filesystem::copy_options::recursive);
    // The starter set of that release began with these.
    const std::vector<Task> tasks{
        {.prompt = "A rack holds 7 servers, and each server has 12 disks. 9 of the disks have failed. How many disks "
                   "work? End with the number alone on the last line."},
        {.prompt =
             "Which three-digit HTTP status code means Too Many Requests? End with the answer alone on the last line."},
        {.prompt = "What is the hexadecimal number 2F in decimal? End with the number alone on the last line."}};
    const auto evaluation =
        Evaluation::open({starterTasks.toString(), tasks, folder, {"fusion-single"}},
                         {rig.gateway->status().url.toStdString(), std::string(GatewayRig::adminKey)}, rig.clock)
            .value();
    waitUntil([&] { return evaluation->stage() != Evaluation::Stage::Preparing; });
    QCOMPARE(evaluation->outlook().second, 3);
    const Tally tally = tallyOf(openPicks(folder).value());
    QCOMPARE(tally.picks.at(Pick::Fusion), 1);
    QCOMPARE(tally.extraDollars, 0.25);
}

FUSION_TEST(FormatsTest)

} // namespace fusion

#include "formats_test.moc"
