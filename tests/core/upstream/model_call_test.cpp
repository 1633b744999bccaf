#include "tests/core/upstream/call_rig.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {

using namespace std::chrono_literals;

class ModelCallTest : public QObject {
    Q_OBJECT

private slots:
    void streamsAReplyAndRecordsTheAttempt() {
        CallRig rig;
        rig.fake.hold();
        const WatchedCall& call = rig.start();
        QCOMPARE(call.log, "");
        QTRY_COMPARE(rig.fake.calls().size(), 1);
        rig.clock.advance(2s);
        rig.fake.lastCall().text("Hel");
        QTRY_COMPARE(call.text, "Hel");
        rig.clock.advance(3s);
        rig.fake.lastCall().text("lo").finish(StopReason::EndTurn, {.input = 7, .output = 2});
        QTRY_COMPARE(call.log, "started delta succeeded finished");
        QCOMPARE(call.outcome(), "Hello");
        QCOMPARE(
            call.attempts.at(0),
            (Attempt{.model = "fake/alpha", .duration = 5s, .firstToken = 2s, .usage = {.input = 7, .output = 2}}));
    }

    void sendsTheProvidersKeyAndNeverTheClients() {
        CallRig rig;
        rig.request.headers = {{"x-fusion-via", "earlier"}, {"authorization", "Bearer mine"}, {"cookie", "mine"}};
        rig.request.messages = {textMessage(Speaker::User, std::string(2 << 20, 'x'))};
        rig.provider.headers = {{"X-Team", "blue\r\nx-smuggled: 1"}};
        rig.run();
        const FakeCall& sent = rig.fake.lastCall();
        QCOMPARE(sent.path, "/v1/chat/completions");
        QCOMPARE(sent.header("authorization"), "Bearer " + rig.provider.apiKey);
        QCOMPARE(sent.header("x-fusion-via"), "earlier, " + rig.upstream.instanceId());
        QVERIFY(sent.header("x-team").starts_with("blue"));
        QCOMPARE(sent.header("accept-encoding"), "identity");
        for (const char* name : {"cookie", "expect", "x-smuggled"})
            QVERIFY2(!sent.headers.contains(name), name);
    }

    void aConnectionStaysWarmAlsoWhenTheBodyEndsAfterTheLastEvent() {
        CallRig rig;
        rig.fake.onCall("alpha", [](FakeCall& call) { call.text("Hi").raw("data: [DONE]\n\n"); });
        QCOMPARE(rig.run().outcome(), "Hi");
        QVERIFY(rig.clock.hasAlarmIn(3s));
        rig.fake.lastCall().end();
        QTRY_VERIFY(!rig.clock.hasAlarmIn(3s));
        rig.run("beta");
        rig.run("beta");
        QCOMPARE(rig.fake.connectionCount(), 1);
    }

    void aBodyThatNeverEndsAfterTheLastEventIsDropped() {
        CallRig rig;
        rig.fake.onCall([](FakeCall& call) { call.text("Hi").raw("data: [DONE]\n\n"); });
        QCOMPARE(rig.run().outcome(), "Hi");
        rig.clock.advance(3s);
        QTRY_VERIFY(rig.fake.lastCall().hungUp);
    }

    void manyCallsRunAtOnce() {
        CallRig rig;
        rig.fake.hold();
        for (int number = 0; number < 50; ++number)
            rig.start("m" + std::to_string(number));
        QTRY_COMPARE(rig.fake.calls().size(), 50);
        for (FakeCall* call : rig.fake.calls())
            call->answer(call->model);
        int number = 0;
        for (const WatchedCall& call : rig.calls) {
            QTRY_COMPARE(call.outcome(), "m" + std::to_string(number));
            ++number;
        }
    }

    void callsQueueInOrderAndNoTimeoutRunsMeanwhile() {
        CallRig rig;
        rig.provider.maxConcurrency = 1;
        rig.provider.firstTokenTimeout = 10min;
        rig.fake.hold();
        const WatchedCall& first = rig.start("first");
        WatchedCall& leaver = rig.start("leaver");
        const WatchedCall& second = rig.start("second");
        const WatchedCall& third = rig.start("third");
        QTRY_COMPARE(rig.fake.calls().size(), 1);
        leaver.call.reset();
        rig.clock.advance(9min);
        rig.fake.lastCall().answer("1");
        QTRY_COMPARE(rig.fake.callsTo("second").size(), 1);
        rig.clock.advance(9min);
        QCOMPARE(first.outcome(), "1");
        QCOMPARE(third.log, "queued");
        second.call->cancel();
        QCOMPARE(second.log, "queued started cancelled");
        QTRY_COMPARE(rig.fake.callsTo("third").size(), 1);
        QCOMPARE(rig.fake.calls().size(), 3);
    }

    void cancellingHangsUpAndCountsWhatWasUsed() {
        CallRig rig;
        rig.fake.onCall([](FakeCall& call) { call.text("Some words that were paid for"); });
        const WatchedCall& call = rig.start();
        QTRY_VERIFY(!call.text.empty());
        call.call->cancel();
        QTRY_VERIFY(rig.fake.lastCall().hungUp);
        rig.clock.advance(1h);
        QCOMPARE(call.log, "started delta cancelled");
        QVERIFY(call.attempts.at(0).usage.estimated);
        QVERIFY(call.attempts.at(0).usage.output > 0);
    }

    void itMayBeDestroyedOrCancelledInsideAnySignal_data() {
        QTest::addColumn<QString>("signal");
        QTest::addColumn<bool>("destroy");
        for (const char* signal : {"attemptStarted", "attemptEnded", "retrying", "delta", "finished"}) {
            QTest::addRow("destroyed in %s", signal) << signal << true;
            QTest::addRow("cancelled in %s", signal) << signal << false;
        }
    }
    void itMayBeDestroyedOrCancelledInsideAnySignal() {
        QFETCH(QString, signal);
        QFETCH(bool, destroy);
        CallRig rig;
        rig.fake.onCall([&](FakeCall& call) {
            if (&call == rig.fake.calls().front())
                call.fail(503, "Busy");
            else
                call.text("a").text("b").finish();
        });
        WatchedCall& watched = rig.start();
        std::optional<std::string> logAtStop;
        const auto stopIn = [&](const char* name, auto member) {
            connect(watched.call.get(), member, this, [&, name] {
                if (signal != name || logAtStop)
                    return;
                logAtStop = "";
                destroy ? watched.call.reset() : watched.call->cancel();
                logAtStop = watched.log + watched.text;
            });
        };
        stopIn("attemptStarted", &ModelCall::attemptStarted);
        stopIn("attemptEnded", &ModelCall::attemptEnded);
        stopIn("retrying", &ModelCall::retrying);
        stopIn("delta", &ModelCall::delta);
        stopIn("finished", &ModelCall::finished);
        QTRY_VERIFY(logAtStop || watched.log.ends_with("retrying"));
        rig.clock.advance(1s);
        QTRY_VERIFY(logAtStop);

        rig.fake.onCall({});
        QCOMPARE(rig.run("beta").outcome(), "Answer from beta.");
        QCOMPARE(watched.log + watched.text, *logAtStop);
        QCOMPARE(rig.announcedEnds.size(), rig.announcedStarts.size());
    }

    void aRefusedParameterIsAdjustedAtOnceAndRemembered() {
        CallRig rig;
        rig.request.temperature = 0.3;
        rig.options.maxRetries = 0;
        rig.fake.onCall("alpha", [](FakeCall& call) {
            if (numberAt(call.body, "temperature"))
                call.fail(400, "invalid temperature: only 1 is allowed for this model");
            else
                call.answer("Fine");
        });
        QCOMPARE(rig.run().log, "started failed started delta succeeded finished");
        QCOMPARE(rig.run().log, "started delta succeeded finished");
        rig.run("beta");
        QCOMPARE(numberAt(rig.fake.lastCall().body, "temperature"), 0.3);
    }

    void ollamaDroppingMostOfAPromptIsAWarning_data() {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<int>("reported");
        QTest::addColumn<bool>("warns");
        QTest::newRow("cut") << "ollama" << 4096 << true;
        QTest::newRow("cut to almost nothing") << "ollama" << 512 << true;
        QTest::newRow("cut by half") << "ollama" << 16384 << true;
        QTest::newRow("another tokenizer") << "ollama" << 24000 << false;
        QTest::newRow("another provider") << "" << 16384 << false;
    }
    void ollamaDroppingMostOfAPromptIsAWarning() {
        QFETCH(QString, preset);
        QFETCH(int, reported);
        CallRig rig;
        rig.provider.preset = preset.toStdString();
        rig.request.messages = {textMessage(Speaker::User, std::string(120000, 'x'))};
        rig.fake.onCall(
            [&](FakeCall& call) { call.text("Hm").finish(StopReason::EndTurn, {.input = reported, .output = 1}); });
        const std::vector<std::string> warnings = rig.run().result->value().warnings;
        QTEST(warnings.size() == 1 && warnings[0].contains("OLLAMA_CONTEXT_LENGTH"), "warns");
    }
};

FUSION_TEST(ModelCallTest)

} // namespace fusion

#include "model_call_test.moc"
