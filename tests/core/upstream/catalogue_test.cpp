#include "core/text/strings.h"
#include "tests/core/upstream/registry_rig.h"
#include "tests/runner/test_runner.h"

namespace fusion {

using namespace std::chrono_literals;

class CatalogueTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view good =
        "{'cheap':{'models':{'gpt-4o':{'cost':{'input':1,'output':1}},'novel':{'cost':{'input':3,'output':4}},"
        "'planned':{'tool_call':false,'cost':{'input':0,'output':0}}}},"
        "'openai':{'models':{'gpt-4o':{'cost':{'input':7,'output':8},'limit':{'context':5}},"
        "'gpt-5':{'cost':{'input':0,'output':0}}}}}";

    struct Rig : RegistryRig {
        Rig() {
            provider.models = {"gpt-4o", "gpt-5", "novel", "planned"};
            publish(200, good);
            start();
        }
        void start() {
            restart();
            catalogue().setAddress(site.baseUrl());
            QVERIFY(load());
        }
        void publish(int status, std::string_view body) {
            site.onList([status, text = replaced(std::string(body), "'", "\"")](FakeCall& call) {
                call.respond(status, text);
            });
        }
        /// Gives how many downloads there have been by then.
        std::size_t after(Milliseconds time) {
            clock.advance(time - 1ms);
            const bool early = catalogue().downloading();
            clock.advance(1ms);
            waitUntil([this] { return !catalogue().downloading(); });
            return early ? 999 : site.listCalls().size();
        }
        ModelCatalogue& catalogue() { return registry->catalogue(); }
        double inputPrice(std::string_view id) const { return model(id).price.value_or(Price{.input = -1}).input; }

        FakeProvider site;
    };

private slots:
    void itRanksBetweenTheListAndTheTableAndIsKept() {
        Rig rig;
        QCOMPARE(resultOf(rig.catalogue().download())->models, 5);
        rig.provider.models.clear();
        rig.fake.onList([](FakeCall& call) {
            call.respond(200, replaced("{'data':[{'id':'x/gpt-4o','context_length':9000},{'id':'planned'},"
                                       "{'id':'gpt-5'}]}",
                                       "'", "\""));
        });
        rig.start();
        QCOMPARE(rig.catalogue().status().downloaded, rig.clock.now());
        QCOMPARE(rig.model("x/gpt-4o").price, (Price{.input = 7, .output = 8}));
        QCOMPARE(rig.model("x/gpt-4o").contextWindow, 9000);
        QCOMPARE(rig.model("x/gpt-4o").maxOutput, 16384);
        QCOMPARE(rig.model("planned").tools, false);
        QVERIFY(!rig.model("planned").price);
        QVERIFY(rig.inputPrice("gpt-5") > 0);
    }

    void itIsRefreshedWeeklyAcrossRestarts() {
        Rig rig;
        QCOMPARE(rig.after(1min), 1);
        QCOMPARE(rig.inputPrice("novel"), 3);
        QCOMPARE(rig.after(6 * 24h - 1min), 1);
        rig.start();
        QCOMPARE(rig.after(23h + 1min), 1);
        QCOMPARE(rig.after(1h), 2);
    }

    void aWeekOfSleepCounts() {
        Rig rig;
        QCOMPARE(rig.after(1min), 1);
        rig.clock.jump(7 * 24h);
        QCOMPARE(rig.after(1h), 2);
    }

    void failuresAreTriedAgainLessAndLessOften() {
        Rig rig;
        rig.publish(503, "Down");
        std::size_t count = 1;
        QCOMPARE(rig.after(1min), count);
        for (const auto wait : {1h, 2h, 4h, 8h, 16h, 24h, 24h})
            QCOMPARE(rig.after(wait), ++count);
    }

    void aBadDownloadReplacesNothing_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("body");
        QTest::newRow("a web page") << 200 << QByteArray("<html>Sign in</html>");
        QTest::newRow("empty") << 200 << QByteArray("{}");
        QTest::newRow("cut short") << 200 << QByteArray(good.data(), 90);
        QTest::newRow("an error") << 500 << QByteArray(good.data());
        QTest::newRow("no prices") << 200 << QByteArray("{'cheap':{'models':{'novel':{}}}}");
        QTest::newRow("most are gone") << 200 << QByteArray("{'a':{'models':{'b':{'cost':{'input':1,'output':1}}}}}");
    }
    void aBadDownloadReplacesNothing() {
        QFETCH(int, status);
        QFETCH(QByteArray, body);
        Rig rig;
        QCOMPARE(rig.after(1min), 1);
        rig.publish(status, body.toStdString());
        const std::string message = resultOf(rig.catalogue().download()).error().message;
        VERIFY_CONTAINS(message, rig.site.baseUrl() + " sent no catalogue");
        QCOMPARE(rig.inputPrice("novel"), 3);
        rig.start();
        QCOMPARE(rig.inputPrice("novel"), 3);
    }

    void oneOlderThanTheBuiltInTableOnlyFillsItsGaps() {
        Rig rig;
        const double builtIn = rig.inputPrice("gpt-4o");
        rig.clock.jump(ModelTable::builtIn().date() - 24h - rig.clock.now());
        QVERIFY(resultOf(rig.catalogue().download()));
        QCOMPARE(rig.inputPrice("gpt-4o"), builtIn);
        QCOMPARE(rig.inputPrice("novel"), 3);
    }

    void itIsNotFetchedUnlessItIsWanted_data() {
        QTest::addColumn<bool>("local");
        QTest::newRow("no paid provider") << true;
        QTest::newRow("turned off") << false;
    }
    void itIsNotFetchedUnlessItIsWanted() {
        QFETCH(bool, local);
        Rig rig;
        rig.provider.local = local;
        rig.settings.catalogue.refresh = local ? CatalogueRefresh::Weekly : CatalogueRefresh::Never;
        rig.apply();
        QCOMPARE(rig.after(8 * 24h), 0);
    }

    /// The site stands in for the proxy, so no name is ever looked up.
    void onlyAProviderBeyondThisMachineSendsItOutAndThroughItsProxy() {
        Rig rig;
        rig.catalogue().setAddress("http://catalogue.invalid/api.json");
        rig.provider.proxy = std::format("http://127.0.0.1:{}", rig.site.port());
        rig.apply();
        QCOMPARE(rig.after(1min), 0);
        rig.provider.baseUrl = "http://provider.invalid/v1";
        rig.apply();
        QCOMPARE(rig.after(1h), 1);
        QCOMPARE(rig.site.listCalls().back()->path, "http://catalogue.invalid/api.json");
        QVERIFY(!rig.site.listCalls().back()->headers.contains("authorization"));
        QCOMPARE(rig.inputPrice("novel"), 3);
    }
};

FUSION_TEST(CatalogueTest)

} // namespace fusion

#include "catalogue_test.moc"
