#include "tests/core/upstream/call_rig.h"
#include "tests/runner/test_runner.h"
#include "tests/support/placeholders.h"
#include "tests/support/system.h"

#include <QTest>

namespace fusion {

using namespace std::chrono_literals;

class RetryTest : public QObject {
    Q_OBJECT

private slots:
    void aBusyProviderIsRetriedAfterOneAndTwoSeconds_data() {
        QTest::addColumn<int>("status");
        for (const int status : {429, 500, 502, 503, 520, 521, 522, 523, 529})
            QTest::addRow("%d", status) << status;
    }
    void aBusyProviderIsRetriedAfterOneAndTwoSeconds() {
        QFETCH(int, status);
        CallRig rig;
        rig.fake.onCall([&](FakeCall& call) { call.fail(status, "Busy now"); });
        const WatchedCall& call = rig.start();
        QTRY_VERIFY(rig.clock.hasAlarmIn(1s));
        rig.clock.advance(1s);
        QTRY_VERIFY(rig.clock.hasAlarmIn(2s));
        rig.clock.advance(2s);
        QTRY_COMPARE(call.log, "started failed retrying started failed retrying started failed finished");
        VERIFY_CONTAINS(call.outcome(), "Busy now");
    }

    void otherFailuresEndAtOnce_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("bad key") << 401 << "Invalid key";
        QTest::newRow("unknown model") << 404 << "No such model";
        QTest::newRow("bad request") << 400 << "No";
        QTest::newRow("no credit") << 429 << "You exceeded your current quota, please check your plan and billing";
    }
    void otherFailuresEndAtOnce() {
        QFETCH(int, status);
        QFETCH(QString, message);
        CallRig rig;
        rig.fake.onCall([&](FakeCall& call) { call.fail(status, message.toStdString()); });
        const WatchedCall& call = rig.run();
        QCOMPARE(call.log, "started failed finished");
        QCOMPARE(call.attempts.at(0).usage, Usage{});
    }

    void retryAfterIsHonoured_data() {
        QTest::addColumn<QString>("header");
        QTest::newRow("seconds") << "17";
        QTest::newRow("date") << "Sat, 15 Jun 2030 12:00:17 GMT";
    }
    void retryAfterIsHonoured() {
        QFETCH(QString, header);
        CallRig rig;
        rig.fake.onCall([&](FakeCall& call) { call.fail(429, "Slow down", {{"Retry-After", header.toStdString()}}); });
        const WatchedCall& call = rig.start();
        QTRY_VERIFY(rig.clock.hasAlarmIn(17s));
        rig.fake.onCall({});
        rig.clock.advance(17s);
        QTRY_COMPARE(call.outcome(), "Answer from alpha.");
    }

    void aWaitIsReadWhereverItIsGiven_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("body");
        QTest::addColumn<Headers>("headers");
        QTest::newRow("RetryInfo") << 429
                                   << R"([{"error": {"message": "You exceeded your current quota", "details": [{},
                                      {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "13.2s"}]}}])"
                                   << Headers();
        QTest::newRow("in flight") << 402
                                   << R"({"error": {"metadata": {"limit_source": "openrouter_in_flight_budget"}}})"
                                   << Headers{{"retry-after", "14"}};
        QTest::newRow("milliseconds") << 429 << "{}" << Headers{{"retry-after-ms", "14000"}};
    }
    void aWaitIsReadWhereverItIsGiven() {
        QFETCH(int, status);
        QFETCH(QString, body);
        QFETCH(Headers, headers);
        CallRig rig;
        rig.fake.onCall([&](FakeCall& call) { call.respond(status, body.toStdString(), headers); });
        const WatchedCall& call = rig.start();
        QTRY_VERIFY(rig.clock.hasAlarmIn(14s));
        QCOMPARE(call.attempts.at(0).error.value().kind, ErrorKind::RateLimited);
    }

    void aProviderThatSaysNotToRetryIsObeyed() {
        CallRig rig;
        rig.fake.onCall([](FakeCall& call) { call.fail(500, "Broken", {{"x-should-retry", "false"}}); });
        QCOMPARE(rig.run().log, "started failed finished");
    }

    void aLiveConnectionIsNotSilence_data() {
        QTest::addColumn<Protocol>("protocol");
        QTest::addColumn<QString>("bytes");
        QTest::addColumn<int>("beats");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("comments") << Protocol::Chat << ": PROCESSING\n\n" << 9 << "Done";
        QTest::newRow("pings") << Protocol::Messages << "event: ping\ndata: {\"type\":\"ping\"}\n\n" << 9 << "Done";
        QTest::newRow("progress") << Protocol::Responses << "data: {\"type\":\"response.in_progress\"}\n\n"
                                  << 9 << "Done";
        QTest::newRow("for ever") << Protocol::Chat << ":\n\n" << 10 << "kept the connection alive for 200 s";
    }
    void aLiveConnectionIsNotSilence() {
        QFETCH(Protocol, protocol);
        QFETCH(QString, bytes);
        QFETCH(int, beats);
        QFETCH(QString, outcome);
        CallRig rig;
        rig.provider.protocol = protocol;
        rig.options.thinkingTimeout = 200s;
        rig.fake.hold();
        const WatchedCall& call = rig.start();
        int heard = 0;
        connect(call.call.get(), &ModelCall::keptAlive, this, [&] { ++heard; });
        QTRY_COMPARE(rig.fake.calls().size(), 1);
        for (int beat = 1; beat <= beats; ++beat) {
            rig.fake.lastCall().raw(bytes.toStdString());
            QTRY_COMPARE(heard, beat);
            rig.clock.advance(20s);
        }
        rig.fake.lastCall().answer("Done");
        QTRY_VERIFY(call.result);
        VERIFY_CONTAINS(call.outcome(), outcome.toStdString());
        QCOMPARE(call.attempts.size(), 1);
    }

    void aRetryAfterBeyondTheDeadlineIsPassedOn() {
        CallRig rig;
        rig.fake.onCall([](FakeCall& call) { call.fail(429, "Slow down", {{"retry-after", call.model}}); });
        QCOMPARE(rig.run("600").result->error().retryAfter, 600s);
        rig.options.retryWithin = 10s;
        QCOMPARE(rig.run("11").result->error().retryAfter, 11s);
        QCOMPARE(rig.fake.calls().size(), 2);
    }

    void aPausedCallLetsOthersThrough() {
        CallRig rig;
        rig.provider.maxConcurrency = 1;
        rig.fake.onCall("alpha", [](FakeCall& call) { call.fail(503, "Busy"); });
        const WatchedCall& paused = rig.start();
        QCOMPARE(rig.run("beta").outcome(), "Answer from beta.");
        QCOMPARE(paused.log, "started failed retrying");
    }

    void aStallBeforeTheHeadersTimesOutAndIsRetried() {
        CallRig rig;
        rig.fake.hold();
        const WatchedCall& call = rig.start();
        QTRY_COMPARE(rig.fake.calls().size(), 1);
        rig.clock.advance(29999ms);
        QCOMPARE(call.log, "started");
        rig.clock.advance(1ms);
        QCOMPARE(call.log, "started failed retrying");
        QCOMPARE(call.attempts.at(0).error->message,
                 rig.provider.baseUrl + "/chat/completions did not answer within 30 s.");
        QTRY_VERIFY(rig.fake.lastCall().hungUp);
    }

    void aStallAfterOutputIsNotRetried() {
        CallRig rig;
        rig.provider.firstTokenTimeout = 10min;
        rig.fake.hold();
        const WatchedCall& call = rig.start();
        QTRY_COMPARE(rig.fake.calls().size(), 1);
        rig.clock.advance(5min);
        rig.fake.lastCall().reasoning("a");
        QTRY_COMPARE(call.text, "a");
        rig.clock.advance(29s);
        rig.fake.lastCall().reasoning("b");
        QTRY_COMPARE(call.text, "ab");
        rig.clock.advance(30s);
        QCOMPARE(call.log, "started delta failed finished");
        QCOMPARE(call.result->error().kind, ErrorKind::Timeout);
        VERIFY_CONTAINS(call.outcome(), "fell silent for 30 s");
    }

    void aResetIsRetriedOnlyBeforeOutput() {
        CallRig rig;
        rig.fake.onCall([](FakeCall& call) { call.reset(); });
        const WatchedCall& call = rig.start();
        QTRY_COMPARE(call.log, "started failed retrying");
        rig.fake.onCall([](FakeCall& second) { second.text("Half"); });
        rig.clock.advance(1s);
        QTRY_COMPARE(call.text, "Half");
        rig.fake.lastCall().reset();
        QTRY_COMPARE(call.log, "started failed retrying started delta failed finished");
        QCOMPARE(call.result->error().kind, ErrorKind::Network);
        VERIFY_CONTAINS(call.outcome(), "The connection to " + rig.provider.baseUrl);
    }

    void aResetAfterTheFinishReasonLosesNothing() {
        CallRig rig;
        rig.fake.onCall([](FakeCall& call) {
            call.raw("data: {\"choices\":[{\"delta\":{\"content\":\"All\"},\"finish_reason\":\"stop\"}]}\n\n");
        });
        const WatchedCall& call = rig.start();
        QTRY_COMPARE(call.text, "All");
        rig.fake.lastCall().reset();
        QTRY_COMPARE(call.outcome(), "All");
    }

    void aDeadWarmConnectionCostsNoRetryAndHidesNoCall() {
        CallRig rig;
        rig.options.maxRetries = 0;
        rig.run();
        rig.fake.onCall([&](FakeCall& call) {
            rig.fake.onCall({});
            call.reset();
        });
        QCOMPARE(rig.run().log, "started failed started delta succeeded finished");
        QCOMPARE(rig.fake.calls().size(), 3);
        QCOMPARE(rig.announcedStarts.size(), 3);
    }

    void aClosedPortIsNamed() {
        CallRig rig;
        rig.options.maxRetries = 0;
        rig.provider.baseUrl = FakeProvider().baseUrl();
        const WatchedCall& call = rig.run();
        QVERIFY(call.result->error().retryable);
        VERIFY_CONTAINS(call.outcome(), "Cannot reach " + rig.provider.baseUrl);
    }

    void endlessSendingIsStopped_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        QTest::newRow("a reply") << 200 << "more than 64 MB";
        QTest::newRow("an error") << 500 << "500";
    }
    void endlessSendingIsStopped() {
        QFETCH(int, status);
        QFETCH(QString, cause);
        CallRig rig;
        rig.options.maxRetries = 0;
        rig.fake.onCall([&](FakeCall& call) {
            call.begin(status);
            const std::string comment = ": " + std::string(1 << 20, 'x') + "\n\n";
            for (int megabyte = 0; megabyte < 80; ++megabyte)
                call.raw(comment);
        });
        const WatchedCall& call = rig.run();
        VERIFY_CONTAINS(call.outcome(), cause.toStdString());
        skipUnderWine("Wine can lose the news of a reset.");
        QTRY_VERIFY(rig.fake.lastCall().hungUp);
    }

    void anErrorWhoseBodyStallsKeepsItsStatus() {
        CallRig rig;
        rig.fake.onCall("alpha", [](FakeCall& call) { call.begin(401); });
        const WatchedCall& call = rig.start();
        QTRY_COMPARE(rig.fake.calls().size(), 1);
        rig.run("beta");
        rig.clock.advance(30s);
        QCOMPARE(call.result.value().error().kind, ErrorKind::Authentication);
    }

    void noErrorRepeatsASecret_data() {
        QTest::addColumn<int>("status");
        QTest::newRow("as a status") << 401;
        QTest::newRow("inside a 200") << 200;
    }
    void noErrorRepeatsASecret() {
        QFETCH(int, status);
        CallRig rig;
        rig.provider.headers = {{"X-Relay-Token", "Token second-secret"}};
        rig.fake.onCall([&](FakeCall& call) {
            call.fail(status, "Refused " + call.header("authorization") + " and " + call.header("x-relay-token"));
        });
        const WatchedCall& call = rig.run();
        VERIFY_CONTAINS(outline(call.outcome()), "Refused Bearer @ and Token @");
        QCOMPARE(call.attempts.at(0).error->message, call.outcome());
    }

    void aKeyNeverFollowsARedirect() {
        CallRig rig;
        const FakeProvider elsewhere;
        rig.fake.onCall([&](FakeCall& call) { call.respond(307, "", {{"location", elsewhere.baseUrl() + "?k=v"}}); });
        const WatchedCall& call = rig.run();
        VERIFY_CONTAINS(call.outcome(), "redirects to " + elsewhere.baseUrl() + ". ");
        QCOMPARE(elsewhere.connectionCount(), 0);
    }
};

FUSION_TEST(RetryTest)

} // namespace fusion

#include "retry_test.moc"
