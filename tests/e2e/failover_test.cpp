#include "core/upstream/models/model_registry.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_rig.h"

#include <QTest>

namespace fusion {

using namespace std::chrono_literals;

/// A run's way round a key or a model that fails, and its patience with one that only thinks.
class FailoverTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view twoKeys = R"({"provider": {"api_key": ["dummy-key-1", "dummy-key-2"]}})";
    static constexpr std::string_view twoModels = R"({"roles": {"single": {"model": ["fake/single", "fake/spare"]}}})";

    static FakeProvider::Handler refusingFirstKey(int status) {
        return [status](FakeCall& call) {
            if (call.header("authorization").ends_with('1'))
                call.fail(status, "Not for dummy-key-1");
            else
                call.answer("Fine");
        };
    }

    /// Lets the time pass in steps of 10 s, with a comment on the call's connection before each.
    static void think(GatewayRig& rig, FakeCall& call, std::chrono::seconds time) {
        for (; time > 0s; time -= 10s) {
            call.raw(": thinking\n\n");
            // A whole request, sent after the comment, ends only after the comment has been read.
            rig.chat("fake/spare", "Hi").wait();
            rig.clock.advance(10s);
        }
    }

private slots:
    void theRunShowsAMoveAndNeverTheKey_data() {
        QTest::addColumn<int>("status");
        for (const int status : {401, 402, 429, 503})
            QTest::addRow("%d", status) << status;
    }
    void theRunShowsAMoveAndNeverTheKey() {
        QFETCH(int, status);
        GatewayRig rig(twoKeys);
        int unhealthy = 0;
        connect(&rig.gateway->registry(), &ModelRegistry::changed, this, [&] {
            unhealthy +=
                std::ranges::contains(*rig.gateway->registry().models(), Health::Unhealthy, &ModelInfo::health);
        });
        rig.provider.onCall(refusingFirstKey(status));
        const ClientCall& call = rig.chat("fusion-fast", "Hello").wait();
        QCOMPARE(call.text(), "Fine");
        const Run run = rig.savedRun(call);
        for (const char* seat : {"architect", "judge"}) {
            QCOMPARE(run.seat(seat)->attempts.at(0).key, 1);
            QVERIFY(run.seat(seat)->attempts.at(0).error.value().retryable);
            QCOMPARE(run.seat(seat)->attempts.at(1).key, 2);
        }
        const std::string shown = rig.get("/admin/runs/" + run.id).wait().body;
        QVERIFY(shown.contains("\"key\":2") && !shown.contains("dummy-key"));
        rig.stop();
        QCOMPARE(unhealthy, 0);
    }

    void aConversationKeepsItsKey() {
        GatewayRig rig(twoKeys);
        rig.provider.onCall(refusingFirstKey(429));
        rig.chat("fusion-single", "Hello").wait();
        rig.provider.onCall({});
        rig.clock.advance(2min);
        rig.chat("fusion-single", "", R"({"messages": [{"role": "user", "content": "Hello"},
            {"role": "assistant", "content": "Fine"}, {"role": "user", "content": "Thanks"}]})")
            .wait();
        QCOMPARE(rig.provider.lastCall().header("authorization"), "Bearer dummy-key-2");
        rig.chat("fusion-single", "Another matter").wait();
        QCOMPARE(rig.provider.lastCall().header("authorization"), "Bearer dummy-key-1");
    }

    void theNextModelOfAListTakesOverWithNoPause_data() { theRunShowsAMoveAndNeverTheKey_data(); }
    void theNextModelOfAListTakesOverWithNoPause() {
        QFETCH(int, status);
        GatewayRig rig(twoModels);
        rig.provider.onCall("single", [&](FakeCall& call) { call.fail(status, "No"); });
        const ClientCall& call = rig.chat("fusion-single", "Hello").wait();
        QCOMPARE(call.text(), "Answer from spare.");
        const Run run = rig.savedRun(call);
        QCOMPARE(run.seat("single")->attempts.size(), 2U);
        QCOMPARE(run.seat("single")->attempts.at(0).model, "fake/single");
    }

    void aModelThatWasOnlyBusyIsRetriedWhenTheRestFail() {
        GatewayRig rig(twoModels);
        rig.provider.onCall("spare", [](FakeCall& call) { call.fail(404, "Gone"); });
        rig.provider.onCall("single", [&](FakeCall& call) {
            rig.provider.onCall("single", {});
            call.fail(503, "Busy");
        });
        QCOMPARE(rig.chat("fusion-single", "Hello").wait().text(), "Answer from single.");
        QCOMPARE(rig.provider.calls().size(), 3U);
    }

    void aWorkerThatThinksOutlastsTheTimeoutAndTheGrace() {
        GatewayRig rig;
        rig.provider.hold("critic");
        ClientCall& call = rig.chat("fusion-fast", "Hello");
        rig.awaitSeat("architect", StageState::Done);
        rig.awaitSeat("implementer", StageState::Done);
        think(rig, rig.callTo("critic"), 90s);
        rig.callTo("critic").answer("A late thought");
        QCOMPARE(call.wait().status, 200);
        QVERIFY(rig.callTo("judge").rawBody.contains("A late thought"));
        QCOMPARE(rig.provider.callsTo("critic").size(), 1U);
    }

    void theActingModelHasABoundOfItsOwn() {
        GatewayRig rig;
        rig.provider.hold("single");
        ClientCall& call = rig.chat("fake/single", "Hello");
        think(rig, rig.callTo("single"), 590s);
        QCOMPARE(call.status, 0);
        think(rig, rig.callTo("single"), 10s);
        QVERIFY2(call.wait().errorMessage().contains("alive for 600 s"), call.body.c_str());
        QCOMPARE(rig.provider.callsTo("single").size(), 1U);
    }
};

FUSION_TEST(FailoverTest)

} // namespace fusion

#include "failover_test.moc"
