#include "core/config/loading.h"
#include "core/upstream/calls/provider_check.h"
#include "tests/core/upstream/call_rig.h"
#include "tests/runner/test_runner.h"
#include "tests/support/parsed_settings.h"
#include "tests/support/waiting.h"

#include <QTest>

namespace fusion {

using namespace std::chrono_literals;

/// Which key a call carries, and how.
class KeysTest : public QObject {
    Q_OBJECT

    /// A provider with three keys, each of which fails with the status that `statuses` gives it.
    struct Rig : CallRig {
        Rig() {
            provider.apiKey = "dummy-key-1";
            provider.spareKeys = {"dummy-key-2", "dummy-key-3"};
            fake.onCall([this](FakeCall& call) {
                const std::string key = call.header("authorization");
                if (const int status = statuses[key.back() - '0'])
                    call.fail(status, "No, to dummy-key-1, dummy-key-2 and dummy-key-3");
                else
                    call.answer("Fine");
            });
        }

        static std::string keysOf(const WatchedCall& call) {
            std::string keys;
            for (const Attempt& attempt : call.attempts)
                keys += std::to_string(attempt.key.value_or(0));
            return keys;
        }

        std::string ask(std::size_t conversation = 0, const std::string& model = "alpha") {
            options.conversation = conversation;
            return keysOf(run(model));
        }

        std::map<int, int> statuses;
    };

    static ProviderReport check(CallRig& rig) {
        return resultOf(checkProvider(rig.upstream, rig.provider, std::make_shared<Settings>(defaultSettings())));
    }

private slots:
    void aFailureMovesTheCallAtOnce_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("next");
        for (const int status : {401, 402, 403, 404, 429})
            QTest::addRow("%d", status) << status << "12" << "2";
        QTest::newRow("an outage") << 503 << "12" << "12";
        QTest::newRow("the request's fault") << 400 << "1" << "1";
    }
    void aFailureMovesTheCallAtOnce() {
        QFETCH(int, status);
        Rig rig;
        rig.statuses[1] = status;
        QTEST(QString::fromStdString(rig.ask()), "first");
        QTEST(QString::fromStdString(rig.ask()), "next");
        QVERIFY(!rig.calls.front().attempts.front().error.value().message.contains("dummy-key"));
    }

    void aConversationStaysOnItsKeyAndNewOnesGoBack() {
        Rig rig;
        QCOMPARE(rig.ask(7), "1");
        rig.statuses[1] = 429;
        QCOMPARE(rig.ask(8), "12");
        rig.statuses.clear();
        QCOMPARE(rig.ask(9, "beta"), "1");
        rig.clock.advance(1min);
        QCOMPARE(rig.ask(8) + rig.ask(7) + rig.ask(10), "211");
    }

    void anOutageDoesNotMultiplyByTheKeys() {
        Rig rig;
        rig.statuses = {{1, 503}, {2, 503}, {3, 503}};
        const WatchedCall& call = rig.start();
        QTRY_VERIFY(call.log.ends_with("retrying"));
        rig.clock.advance(2s);
        QTRY_VERIFY(call.result);
        QCOMPARE(call.attempts.size(), 3);
    }

    void aBusyKeyIsWaitedForWhenTheOthersAreRefused() {
        Rig rig;
        rig.statuses = {{1, 429}, {2, 402}, {3, 401}};
        const WatchedCall& call = rig.start();
        QTRY_VERIFY(call.log.ends_with("retrying"));
        rig.clock.advance(1s);
        QTRY_VERIFY(rig.clock.hasAlarmIn(2s));
        rig.statuses.erase(1);
        rig.clock.advance(2s);
        QTRY_COMPARE(call.outcome(), "Fine");
        QCOMPARE(Rig::keysOf(call), "12311");
    }

    void whenAllAreEmptyEachIsAskedAgainNextTime() {
        Rig rig;
        rig.statuses = {{1, 402}, {2, 402}, {3, 402}};
        QCOMPARE(rig.ask(), "123");
        QCOMPARE(rig.calls.back().result.value().error().kind, ErrorKind::NoCredit);
        rig.statuses.erase(2);
        QCOMPARE(rig.ask(), "12");
        QCOMPARE(rig.ask(), "2");
    }

    void nothingMovesAfterOutput() {
        Rig rig;
        rig.fake.onCall([](FakeCall& call) {
            call.text("Half").raw("data: {\"error\":{\"code\":429,\"message\":\"Busy\"}}\n\n").end();
        });
        QCOMPARE(rig.ask(), "1");
    }

    void aCheckNamesEachKeyThatFails() {
        Rig rig;
        QCOMPARE(check(rig).error, std::nullopt);
        rig.statuses = {{1, 401}, {3, 402}};
        rig.fake.onList([](FakeCall& call) {
            if (call.header("authorization").ends_with('1'))
                call.fail(401, "Who?");
            else
                call.respond(200, R"({"data": ["alpha"]})");
        });
        const std::string message = check(rig).error.value().message;
        QVERIFY2(message.contains("Key 1 of 3") && !message.contains("Key 2") && message.contains("Key 3 of 3") &&
                     !message.contains("dummy-key"),
                 message.c_str());
    }

    void aRelayThatReadsOnlyABearerTokenGetsOne() {
        CallRig rig;
        rig.provider.protocol = Protocol::Messages;
        const auto lacksToken = [](FakeCall& call) {
            const bool lacks = call.header("authorization") != "Bearer " + std::string(FakeProvider::key);
            if (lacks)
                call.fail(401, "Who?");
            return lacks;
        };
        rig.fake.onCall([&](FakeCall& call) { lacksToken(call) ? void() : call.answer("Fine"); });
        QCOMPARE(rig.run().log, "started failed started delta succeeded finished");
        QCOMPARE(rig.run("beta").log, "started delta succeeded finished");
        QCOMPARE(rig.fake.lastCall().header("x-api-key"), "");

        rig.upstream.keys().bearerAddresses.clear();
        rig.fake.onList([&](FakeCall& call) { lacksToken(call) ? void() : call.respond(200, R"({"data": ["a"]})"); });
        QCOMPARE(check(rig).error, std::nullopt);
    }

    void aWrongKeyTeachesNothingOfHeaders() {
        CallRig rig;
        rig.provider.protocol = Protocol::Messages;
        rig.fake.onCall([](FakeCall& call) { call.fail(401, "Who?"); });
        QCOMPARE(rig.run().log, "started failed started failed finished");
        rig.fake.onCall({});
        rig.run();
        QCOMPARE(rig.fake.lastCall().header("x-api-key"), FakeProvider::key);
        QCOMPARE(rig.fake.lastCall().header("authorization"), "");
    }

    void azuresDatedApiHasItsQueryAndHeader_data() {
        QTest::addColumn<QString>("endpoint");
        QTest::newRow("the deployment") << "";
        QTest::newRow("its endpoint") << "/chat/completions";
    }
    void azuresDatedApiHasItsQueryAndHeader() {
        QFETCH(QString, endpoint);
        CallRig rig;
        const std::string yaml =
            std::format("providers: [{{preset: azure, api_key: dummy-key, base_url: "
                        "'http://127.0.0.1:{}/openai/deployments/mine{}?api-version=2024-10-21'}}]",
                        rig.fake.port(), endpoint.toStdString());
        rig.provider = parseSettings(yaml, "c.yaml").value().settings.providers.at(0);
        QCOMPARE(check(rig).error, std::nullopt);
        const FakeCall& sent = rig.fake.lastCall("mine");
        QCOMPARE(sent.path, "/openai/deployments/mine/chat/completions?api-version=2024-10-21");
        QCOMPARE(sent.header("api-key") + sent.header("authorization"), "dummy-key");
    }
};

FUSION_TEST(KeysTest)

} // namespace fusion

#include "keys_test.moc"
