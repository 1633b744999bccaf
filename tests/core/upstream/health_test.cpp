#include "core/text/strings.h"
#include "tests/core/upstream/registry_rig.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_rig.h"

namespace fusion {

using namespace std::chrono_literals;

class HealthTest : public QObject {
    Q_OBJECT

    static FakeProvider::Handler failWith(int status, const std::string& message) {
        return [=](FakeCall& call) { call.fail(status, message); };
    }

    static void nominate(RegistryRig& rig, const std::vector<std::string>& names) {
        rig.registry->setProbeCandidates([names] { return names; });
    }

    /// The models probed since the last look. A real call goes last, so that none is still on its way.
    static std::string probed(RegistryRig& rig, std::size_t& seen) {
        QCoreApplication::processEvents();
        do
            rig.run("unlisted");
        while (rig.announcedEnds.size() < rig.announcedStarts.size());
        std::vector<std::string> models;
        for (; seen < rig.fake.calls().size(); ++seen) {
            if (rig.fake.calls()[seen]->model != "unlisted")
                models.push_back(rig.fake.calls()[seen]->model);
        }
        std::ranges::sort(models);
        return joined(models, " ");
    }

private slots:
    void aCallMarksItsModelOrItsProviderOrNobody_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<Health>("called");
        QTest::addColumn<Health>("other");
        QTest::newRow("busy") << 503 << Health::Unhealthy << Health::Unknown;
        QTest::newRow("unknown model") << 404 << Health::Unhealthy << Health::Unknown;
        QTest::newRow("bad request") << 400 << Health::Unknown << Health::Unknown;
        QTest::newRow("bad key") << 401 << Health::Unhealthy << Health::Unhealthy;
        QTest::newRow("no credit") << 402 << Health::Unhealthy << Health::Unknown;
    }
    void aCallMarksItsModelOrItsProviderOrNobody() {
        QFETCH(int, status);
        RegistryRig rig;
        QVERIFY(rig.load());
        rig.fake.onCall(failWith(status, "Because"));
        rig.run();
        QTEST(rig.model("alpha").health, "called");
        QTEST(rig.model("beta").health, "other");
        QCOMPARE(rig.model("alpha").healthDetail.contains("Because"), status != 400);
        rig.fake.onCall({});
        rig.run();
        QCOMPARE(rig.model("alpha").health, Health::Healthy);
        QCOMPARE(rig.model("beta").health, Health::Unknown);
    }

    void aNewKeyClearsTheRecord() {
        RegistryRig rig;
        QVERIFY(rig.load());
        rig.fake.onCall(failWith(401, "Bad key"));
        rig.run();
        rig.provider.apiKey = "the-right-key";
        QVERIFY(rig.load());
        QCOMPARE(rig.model("alpha").health, Health::Unknown);
    }

    void speedComesFromRecentCalls() {
        RegistryRig rig;
        QVERIFY(rig.load());
        rig.fake.hold();
        const WatchedCall& call = rig.start();
        QTRY_COMPARE(rig.fake.calls().size(), 1);
        rig.clock.advance(900ms);
        rig.fake.lastCall().text("a");
        QTRY_COMPARE(call.text, "a");
        rig.clock.advance(2s);
        rig.fake.lastCall().finish(StopReason::EndTurn, {.input = 1, .output = 100});
        QTRY_COMPARE(rig.model("alpha").firstToken, 900ms);
        QCOMPARE(rig.model("alpha").tokensPerSecond, 50.0);

        rig.fake.onCall({});
        rig.run();
        rig.clock.advance(10s);
        QCOMPARE(rig.model("alpha").firstToken, 600ms);
    }

    void refusalsOfToolsAndSizeAreRememberedForAnHour() {
        RegistryRig rig;
        QVERIFY(rig.load());
        rig.fake.onCall("alpha", failWith(404, "No endpoints found that support tool use."));
        rig.fake.onCall("beta", failWith(400, "prompt is too long: 9000 tokens > 8192 maximum"));
        rig.run("alpha");
        rig.run("beta");
        QCOMPARE(rig.model("alpha").tools, false);
        QCOMPARE(rig.model("alpha").health, Health::Unknown);
        QCOMPARE(rig.model("beta").contextWindow, 8192);
        rig.settings.models["fake/alpha"].tools = true;
        rig.apply();
        QCOMPARE(rig.model("alpha").tools, true);
        rig.clock.advance(1h);
        QVERIFY(!rig.model("beta").contextWindow);
    }

    void candidatesAreProbedOnce() {
        RegistryRig rig;
        std::size_t seen = 0;
        rig.fake.setModels({"alpha", "beta", "gamma"});
        QVERIFY(rig.load());
        QCOMPARE(probed(rig, seen), "");
        nominate(rig, {"fake/alpha", "fake/gamma", "fake/alpha"});
        QCOMPARE(probed(rig, seen), "alpha gamma");
        QCOMPARE(rig.model("gamma").health, Health::Healthy);
        rig.apply();
        rig.clock.advance(1h);
        QCOMPARE(probed(rig, seen), "");
    }

    void aGatewayProbesEachRolesThreeBestAndUsesUpNoCallLimit() {
        GatewayRig rig;
        rig.stop();
        // Each role prefers its namesake, then the spare, and then the highest version.
        rig.provider.setModels({"architect", "implementer", "critic", "judge", "single", "spare", "third-9", "x-1"});
        rig.writeConfiguration(replaced("{'health': {'probe': 'candidates'}}", "'", "\""));
        rig.start();
        for (const char* model : {"architect", "implementer", "critic", "judge", "single", "spare", "third-9"})
            QCOMPARE(rig.callTo(model).rawBody.contains("Say OK."), true);
        QCOMPARE(rig.chat("fake/unlisted", "Hello").wait().status, 200);
        QVERIFY(rig.provider.callsTo("x-1").empty());
        QCOMPARE(rig.provider.calls().size(), 8);
        QCOMPARE(rig.gateway->budget().status().hour.used, 1);
    }

    void aFailedModelIsProbedLessOftenButAtLeastTwiceAnHour() {
        FailureMarks marks;
        std::vector<int> waits;
        for (SteadyTime now; waits.size() < 7;) {
            marks.recordFailure({.provider = "p", .name = "p/m"}, {}, now);
            const SteadyTime next = marks.nextCheck().value();
            QVERIFY(marks.takeDue(next - 1ms).empty());
            QCOMPARE(marks.takeDue(next).size(), 1);
            waits.push_back(static_cast<int>((next - std::exchange(now, next)) / 1min));
        }
        QCOMPARE(waits, (std::vector{1, 2, 4, 8, 16, 30, 30}));
    }

    void anOutageMarksNoModel_data() {
        QTest::addColumn<int>("status");
        for (const int status : {500, 502, 503, 504, 429})
            QTest::addRow("%d", status) << status;
        QTest::newRow("dropped connections") << 0;
    }
    void anOutageMarksNoModel() {
        QFETCH(int, status);
        RegistryRig rig;
        QVERIFY(rig.load());
        rig.fake.onCall([status](FakeCall& call) { status == 0 ? call.reset() : call.fail(status, "Down"); });
        for (const char* model : {"alpha", "alpha", "beta", "alpha"})
            rig.run(model);
        QCOMPARE(rig.model("alpha").health, Health::Unknown);
        QCOMPARE(rig.model("beta").health, Health::Unknown);
    }

    void failuresWithAnAnswerBetweenThemAreTheModelsOwn() {
        RegistryRig rig;
        QVERIFY(rig.load());
        rig.fake.onCall("alpha", failWith(503, "Busy"));
        rig.fake.onCall("beta", failWith(503, "Busy"));
        for (const char* model : {"alpha", "unlisted", "beta"})
            rig.run(model);
        QCOMPARE(rig.model("alpha").health, Health::Unhealthy);
        QCOMPARE(rig.model("beta").health, Health::Unhealthy);
    }

    void twoBrokenModelsDoNotPassForAnOutageForEver() {
        RegistryRig rig;
        QVERIFY(rig.load());
        rig.fake.onCall("alpha", failWith(503, "Busy"));
        rig.fake.onCall("beta", failWith(503, "Busy"));
        for (const Health expected : {Health::Unknown, Health::Unknown, Health::Unhealthy}) {
            for (const char* model : {"alpha", "beta", "unlisted"})
                rig.run(model);
            QCOMPARE(rig.model("alpha").health, expected);
            QCOMPARE(rig.model("beta").health, expected);
        }
    }

    void noCreditIsTheProvidersOnceASecondModelSaysSo() {
        RegistryRig rig;
        rig.fake.setModels({"alpha", "beta", "gamma"});
        QVERIFY(rig.load());
        rig.fake.onCall(failWith(402, "This request requires more credits"));
        rig.run("alpha");
        rig.run("alpha");
        QCOMPARE(rig.model("gamma").health, Health::Unknown);
        rig.run("beta");
        QCOMPARE(rig.model("gamma").health, Health::Unhealthy);
        rig.fake.onCall({});
        rig.run("gamma");
        QCOMPARE(rig.model("alpha").health, Health::Unknown);
    }

    void aMarkStandsWhileItsProbesFail() {
        RegistryRig rig;
        nominate(rig, {});
        QVERIFY(rig.load());
        rig.fake.onCall("alpha", failWith(503, "Busy"));
        rig.run("alpha");
        rig.clock.advance(1min);
        QTRY_VERIFY(rig.clock.hasAlarmIn(2min));
        QCoreApplication::processEvents();
        QCOMPARE(rig.fake.callsTo("alpha").size(), 2);
        QCOMPARE(rig.model("alpha").health, Health::Unhealthy);
    }

    void aProbeThatTimesOutIsRepeatedUntilTheModelRecovers() {
        RegistryRig rig;
        rig.fake.hold();
        nominate(rig, {"fake/alpha"});
        rig.apply();
        QTRY_COMPARE(rig.fake.calls().size(), 1);
        rig.clock.advance(15s);
        QCOMPARE(rig.model("alpha").health, Health::Unhealthy);
        rig.fake.onCall({});
        rig.clock.advance(1min);
        QTRY_COMPARE(rig.model("alpha").health, Health::Healthy);
    }

    void allProbesEveryChatModelAtEachInterval() {
        RegistryRig rig;
        std::size_t seen = 0;
        rig.settings.health.probe = ProbeMode::All;
        rig.settings.models["fake/disabled"].enabled = false;
        rig.provider.models = {"alpha", "beta", "disabled", "text-embedding-3"};
        nominate(rig, {});
        rig.apply();
        QCOMPARE(probed(rig, seen), "alpha beta");
        rig.clock.advance(5min);
        QCOMPARE(probed(rig, seen), "alpha beta");
    }

    void aModelThatIsNotProbedGetsAnotherChanceInstead_data() {
        QTest::addColumn<bool>("local");
        QTest::newRow("local") << true;
        QTest::newRow("probes off") << false;
    }
    void aModelThatIsNotProbedGetsAnotherChanceInstead() {
        QFETCH(bool, local);
        RegistryRig rig;
        std::size_t seen = 1;
        rig.provider.local = local;
        rig.settings.health.probe = local ? ProbeMode::Candidates : ProbeMode::Off;
        nominate(rig, {"fake/alpha", "fake/beta"});
        QVERIFY(rig.load());
        rig.fake.onCall("alpha", failWith(503, "Down"));
        rig.run();
        rig.clock.advance(1min);
        QCOMPARE(rig.model("alpha").health, Health::Unknown);
        QCOMPARE(probed(rig, seen), "");
    }

    void theUserCanProbeAnyModelAndThenA400Counts() {
        RegistryRig rig;
        rig.provider.local = true;
        QVERIFY(rig.load());
        rig.fake.onCall("beta", failWith(400, "Retired"));
        QVERIFY(resultOf(rig.registry->probe("fake/alpha")));
        QCOMPARE(rig.model("alpha").health, Health::Healthy);
        QVERIFY(!resultOf(rig.registry->probe("fake/beta")));
        QCOMPARE(rig.model("beta").health, Health::Unhealthy);
        QCOMPARE(resultOf(rig.registry->probe("fake/none")).error().kind, ErrorKind::NotFound);
    }
};

FUSION_TEST(HealthTest)

} // namespace fusion

#include "health_test.moc"
