#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_rig.h"

#include <ranges>

namespace fusion {

using namespace std::chrono_literals;

/// Who has the seats during and after a provider's trouble.
class OutageTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view usualSeats = "architect critic implementer judge";

    struct Rig : GatewayRig {
        explicit Rig(std::string_view probe = "off", bool withSecond = false) {
            stop();
            provider.setModels({"architect", "implementer", "critic", "judge", "spare", "tiny-1b", "tiny-2b"});
            json::value settings = parseJson(rigConfiguration(provider)).value();
            settings.set_at_pointer("/panel/max_retries", 0);
            settings.set_at_pointer("/budget/daily_cost_limit", 5);
            settings.set_at_pointer("/health/probe", probe);
            if (withSecond)
                settings.at("providers")
                    .as_array()
                    .push_back({{"name", "second"}, {"base_url", second.baseUrl()}, {"api_key", FakeProvider::key}});
            writeRecordFile(options().configFile, writeJson(settings)).value();
            start();
            waitUntil([&] { return probe == "off" || health("judge") == Health::Healthy; });
            settle();
        }
        ~Rig() { stop(); }

        /// Lets the probes that are under way end.
        void settle() {
            const ModelList models = gateway->registry().models();
            for (const ModelInfo& model : *models)
                std::ignore = resultOf(gateway->registry().probe(model.name));
        }
        Health health(std::string_view id) const {
            return std::ranges::find(*gateway->registry().models(), id, &ModelInfo::id)->health;
        }
        int ask() { return chat("fusion-fast", "Question " + std::to_string(++asked)).wait().status; }
        /// The first provider's models that a new question reaches.
        std::string seats() {
            const std::size_t before = provider.calls().size();
            if (ask() != 200)
                return "no answer";
            std::vector<std::string> models;
            for (const FakeCall* call : provider.calls() | std::views::drop(before)) {
                if (!call->rawBody.contains("Say OK."))
                    models.push_back(call->model);
            }
            std::ranges::sort(models);
            return joined(models, " ");
        }

        FakeProvider second{{"weak-a", "weak-b", "weak-c"}};
        int asked = 0;
    };

private slots:
    void theNextRequestHasTheSameSeats_data() {
        QTest::addColumn<FakeProvider::Handler>("fail");
        QTest::newRow("503") << FakeProvider::Handler([](FakeCall& call) { call.fail(503, "Down"); });
        QTest::newRow("429") << FakeProvider::Handler([](FakeCall& call) { call.fail(429, "Slow down"); });
        QTest::newRow("network") << FakeProvider::Handler([](FakeCall& call) { call.reset(); });
    }
    void theNextRequestHasTheSameSeats() {
        QFETCH(FakeProvider::Handler, fail);
        Rig rig;
        for (int outage = 0; outage < 4; ++outage) {
            rig.provider.onCall(fail);
            QVERIFY(rig.ask() != 200);
            rig.provider.onCall({});
            QCOMPARE(rig.seats(), usualSeats);
        }
    }

    void timeoutsThatEndWithTheStandInsLeaveNoMark() {
        Rig rig;
        const std::size_t before = rig.provider.calls().size();
        rig.provider.hold();
        ClientCall& slow = rig.chat("fusion-fast", "Hello");
        QTRY_COMPARE(rig.provider.calls().size(), before + 3);
        rig.provider.onCall({});
        rig.clock.advance(30s);
        slow.wait();
        QCOMPARE(rig.seats(), usualSeats);
    }

    void aProviderThatIsDownYieldsUntilItIsBack_data() {
        QTest::addColumn<QString>("probe");
        QTest::newRow("probed") << "candidates";
        QTest::newRow("not probed") << "off";
    }
    void aProviderThatIsDownYieldsUntilItIsBack() {
        QFETCH(QString, probe);
        Rig rig(probe.toStdString(), true);
        rig.provider.onCall([](FakeCall& call) { call.fail(503, "Down"); });
        QCOMPARE(rig.ask(), 200);
        QCOMPARE(rig.seats(), "");
        rig.provider.onCall({});
        rig.clock.advance(10s);
        QTRY_VERIFY(rig.health("judge") != Health::Unhealthy);
        QCOMPARE(rig.seats(), usualSeats);
    }

    void oneDearModelLosesOnlyItsOwnSeat() {
        Rig rig("off", true);
        rig.provider.onCall("judge", [](FakeCall& call) { call.fail(402, "This request requires more credits"); });
        QCOMPARE(rig.ask(), 200);
        QCOMPARE(rig.seats(), "architect critic implementer spare");
        rig.provider.onCall("judge", {});
        rig.clock.advance(1min);
        QCOMPARE(rig.seats(), usualSeats);
    }

    void aProbeThatTheBudgetRefusesIsNoMark() {
        Rig rig("candidates");
        rig.provider.onCall("spare", [](FakeCall& call) { call.fail(503, "Busy"); });
        rig.chat("fake/spare", "Hello").wait();
        QCOMPARE(rig.health("spare"), Health::Unhealthy);
        rig.provider.onCall(
            [](FakeCall& call) { call.text("Dear").finish(StopReason::EndTurn, {.input = 9'000'000}); });
        QCOMPARE(rig.chat("fake/judge", "Hello").wait().status, 200);

        const std::size_t calls = rig.provider.calls().size();
        QCOMPARE(resultOf(rig.gateway->registry().probe("fake/judge")).error().kind, ErrorKind::LimitReached);
        QCOMPARE(rig.health("judge"), Health::Healthy);
        rig.clock.advance(1min);
        QTRY_COMPARE(rig.health("spare"), Health::Unknown);
        QCOMPARE(rig.provider.calls().size(), calls);
    }

    void aCommandsGatewayNeverFetchesTheCatalogue_data() {
        QTest::addColumn<bool>("transient");
        QTest::newRow("a command's") << true;
        QTest::newRow("the running one") << false;
    }
    void aCommandsGatewayNeverFetchesTheCatalogue() {
        QFETCH(bool, transient);
        GatewayRig rig(replaced("{'catalogue': {'refresh': 'weekly'}}", "'", "\""));
        rig.stop();
        const FakeProvider site;
        GatewayOptions options = rig.options();
        options.transient = transient;
        options.catalogueUrl = site.baseUrl();
        const std::unique_ptr<Gateway> gateway = Gateway::open(options, rig.clock).value();
        rig.clock.advance(1min);
        QCOMPARE(gateway->registry().catalogue().downloading(), !transient);
    }
};

FUSION_TEST(OutageTest)

} // namespace fusion

#include "outage_test.moc"
