#include "core/config/schema/presets.h"
#include "core/fusion/seating/assigner.h"
#include "core/text/strings.h"
#include "core/upstream/calls/provider_check.h"
#include "tests/core/upstream/registry_rig.h"
#include "tests/runner/test_runner.h"

namespace fusion {

using namespace std::chrono_literals;

class ModelListsTest : public QObject {
    Q_OBJECT

    /// JSON is written with apostrophes here.
    static FakeProvider::Handler replyWith(const std::string& body, int status = 200) {
        return [=](FakeCall& call) { call.respond(status, replaced(body, "'", "\"")); };
    }

    static ProviderReport check(RegistryRig& rig) {
        return resultOf(checkProvider(rig.upstream, rig.provider, std::make_shared<Settings>(rig.settings)));
    }

private slots:
    void aListLoadsInTheBackgroundAndIsRefreshed() {
        RegistryRig rig;
        rig.apply();
        QVERIFY(rig.registry->loading());
        QTRY_COMPARE(rig.ids(), "alpha beta");
        QVERIFY(!rig.registry->loading());
        QCOMPARE(rig.fake.listCalls().at(0)->header("authorization"), "Bearer " + rig.provider.apiKey);
        rig.fake.setModels({"gamma"});
        rig.clock.advance(5min);
        QTRY_COMPARE(rig.ids(), "gamma");
    }

    void givenModelsAreThereAtOnceWithNoCall() {
        RegistryRig rig;
        rig.provider.models = {"one", "vendor/two:free", "one"};
        rig.apply();
        QVERIFY(!rig.registry->loading());
        QCOMPARE(rig.ids(), "one vendor/two:free");
        rig.clock.advance(1h);
        rig.run();
        QVERIFY(rig.fake.listCalls().empty());
    }

    void onlyAChangeOfTheWayToAProviderReloadsItsList() {
        RegistryRig rig;
        QVERIFY(rig.load());
        rig.provider.priceMultiplier = 2;
        rig.settings.models["fake/beta"].enabled = false;
        rig.apply();
        QVERIFY(!rig.model("beta").enabled);
        rig.run();
        QCOMPARE(rig.fake.listCalls().size(), 1);
        rig.provider.apiKey = "another-key";
        rig.apply();
        QTRY_COMPARE(rig.fake.listCalls().size(), 2);
    }

    void listsComeInSeveralShapes_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("preset");
        QTest::addColumn<QString>("ids");
        QTest::newRow("a bare array") << "[{'id':'a'},'b']" << "" << "a b";
        QTest::newRow("names") << "{'models':[{'name':'a'}]}" << "" << "a";
        QTest::newRow("odd entries") << "{'data':[{'id':'a'},null,{'id':7},{'id':''},{'id':'a'}]}" << "" << "a";
        QTest::newRow("Gemini") << "['models/gemini-x']" << "gemini" << "gemini-x";
        QTest::newRow("a relay") << "['models/gemini-x','vendor/y:free']" << "" << "models/gemini-x vendor/y:free";
    }
    void listsComeInSeveralShapes() {
        QFETCH(QString, body);
        QFETCH(QString, preset);
        RegistryRig rig;
        rig.provider.preset = preset.toStdString();
        rig.fake.onList(replyWith(body.toStdString()));
        QVERIFY(rig.load());
        QTEST(QString::fromStdString(rig.ids()), "ids");
    }

    void aTypedAddressLeadsToTheEndpoint_data() {
        QTest::addColumn<QString>("path");
        const auto row = [](const char* typed, const char* path) { QTest::addRow("host%s", typed) << path; };
        row("", "/v1");
        row("/v1/ ", "/v1");
        row("/api/paas/v4", "/api/paas/v4");
        row("/v1beta/openai/", "/v1beta/openai");
        row("/v1/chat/completions", "/v1");
    }
    void aTypedAddressLeadsToTheEndpoint() {
        QFETCH(QString, path);
        RegistryRig rig;
        const std::string host = std::format("http://127.0.0.1:{}", rig.fake.port());
        rig.provider.baseUrl = normalisedBaseUrl(replaced(QTest::currentDataTag(), "host", ' ' + host)).value();
        QCOMPARE(check(rig).url, host + path.toStdString() + "/chat/completions");
        QCOMPARE(rig.fake.listCalls().at(0)->path, path.toStdString() + "/models");
        QCOMPARE(rig.fake.lastCall().path, path.toStdString() + "/chat/completions");
    }

    void ofAThousandModelsOnlyThoseThatChatAreCandidates() {
        RegistryRig rig;
        std::vector<std::string> ids{"qwen3-coder-embedding", "claude-rerank", "opus-tts", "gpt-image-1"};
        while (ids.size() < 1000)
            ids.push_back(std::format("maker{}/plain-{}", ids.size() % 40, ids.size()));
        rig.fake.setModels(ids);
        QVERIFY(rig.load());
        QCOMPARE(rig.registry->models()->size(), 1000);
        const Assignment assignment =
            Assigner(*rig.registry->models(), rig.settings).assign(builtInSeats(rig.settings)).value();
        for (const RoleChoice& choice : assignment) {
            QCOMPARE(choice.candidates.size(), 996);
            VERIFY_CONTAINS(choice.model, "plain");
        }
    }

    void aListsKeyNeverFollowsARedirect() {
        RegistryRig rig;
        const FakeProvider elsewhere;
        rig.fake.onList([&](FakeCall& call) { call.respond(302, "", {{"location", elsewhere.baseUrl()}}); });
        QVERIFY(rig.load());
        const std::string message = rig.registry->listErrors().at("fake").message;
        VERIFY_CONTAINS(message, "redirects to " + elsewhere.baseUrl());
        QCOMPARE(elsewhere.connectionCount(), 0);
    }

    void pagesAreFollowed() {
        RegistryRig rig;
        rig.provider.protocol = Protocol::Messages;
        rig.fake.onList([](FakeCall& call) {
            replyWith(call.path == "/v1/models?after_id=x%2Fa"
                          ? "{'data':[{'id':'b'}],'has_more':false}"
                          : "{'data':[{'id':'x/a'}],'has_more':true,'last_id':'x/a'}")(call);
        });
        QVERIFY(rig.load());
        QCOMPARE(rig.ids(), "x/a b");
        QCOMPARE(rig.fake.listCalls().at(1)->header("x-api-key"), rig.provider.apiKey);
    }

    void pagingEndsWhenItRepeatsOrNeverStops() {
        RegistryRig repeating;
        repeating.fake.onList(replyWith("{'data':['a'],'has_more':true}"));
        QVERIFY(repeating.load());
        QCOMPARE(repeating.fake.listCalls().size(), 2);

        RegistryRig endless;
        endless.fake.onList([&](FakeCall& call) {
            replyWith("{'data':['m" + std::to_string(endless.fake.listCalls().size()) + "'],'has_more':true}")(call);
        });
        endless.apply();
        QTRY_COMPARE_WITH_TIMEOUT(endless.registry->models()->size(), 100, 30000);
    }

    void aListThatFailsSaysWhy_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("cause");
        QTest::newRow("none") << 404 << "" << "/v1/models is not an API's list of models";
        QTest::newRow("a web page") << 200 << "<html>Welcome</html>" << "/v1/models is not an API's list of models";
        QTest::newRow("empty") << 200 << "{'data':[]}" << "lists no models";
        QTest::newRow("empty, from Ollama") << 200 << "{'object':'list','data':null}" << "lists no models";
        QTest::newRow("bad key") << 401 << "{'error':{'message':'Bad sk-fake-0123456789'}}" << "Bad REDACTED_";
        QTest::newRow("an error inside a 200") << 200 << "{'error':{'message':'Expired'}}" << "Expired";
    }
    void aListThatFailsSaysWhy() {
        QFETCH(int, status);
        QFETCH(QString, body);
        QFETCH(QString, cause);
        RegistryRig rig;
        rig.fake.onList(replyWith(body.toStdString(), status));
        QVERIFY(rig.load());
        const std::string message = rig.registry->listErrors().at("fake").message;
        VERIFY_CONTAINS(message, cause.toStdString());
    }

    void typedIdsWorkWithNoList() {
        RegistryRig rig;
        rig.fake.onList(replyWith("", 404));
        rig.settings.roles[role::judge].models = {"fake/pinned"};
        rig.settings.models["fake/described"].contextWindow = 9000;
        QVERIFY(rig.load());
        QCOMPARE(rig.ids(), "described pinned");
        rig.run("other");
        QCOMPARE(rig.registry->describe(rig.provider, "other").health, Health::Healthy);
    }

    void aListThatStallsFailsAndIsSoonTriedAgain() {
        RegistryRig rig;
        rig.fake.onList([](FakeCall&) {});
        rig.apply();
        QTRY_COMPARE(rig.fake.listCalls().size(), 1);
        rig.clock.advance(20s);
        QTRY_VERIFY(!rig.registry->loading());
        QCOMPARE(rig.registry->listErrors().at("fake").kind, ErrorKind::Timeout);
        rig.fake.onList({});
        rig.clock.advance(5s);
        QTRY_COMPARE(rig.ids(), "alpha beta");
        QVERIFY(rig.registry->listErrors().empty());
    }

    void theLastGoodListOutlivesAnOutageAndARestartButNotANewAddress() {
        RegistryRig rig;
        rig.fake.onList(replyWith("{'data':[{'id':'kept','context_length':9000}]}"));
        QVERIFY(rig.load());
        rig.fake.onList(replyWith("", 500));
        rig.registry->refresh();
        QTRY_VERIFY(rig.registry->listErrors().contains("fake"));
        QCOMPARE(rig.ids(), "kept");

        rig.fake.onList([](FakeCall&) {});
        rig.restart();
        QVERIFY(rig.load());
        QCOMPARE(rig.model("kept").contextWindow, 9000);

        rig.fake.onList(replyWith("", 500));
        rig.provider.baseUrl += "/other";
        QVERIFY(rig.load());
        QCOMPARE(rig.ids(), "");
    }

    void aCheckAsksACheapChatModelAndMovesOnFromADeadOne() {
        RegistryRig rig;
        rig.fake.setModels({"big", "embed-mini", "dead-mini", "live-flash"});
        rig.fake.onCall("dead-mini", [](FakeCall& call) { call.fail(404, "Gone"); });
        rig.fake.onCall("live-flash", [&](FakeCall& call) {
            rig.clock.advance(250ms);
            call.answer("OK");
        });
        const ProviderReport report = check(rig);
        QVERIFY(!report.error);
        QCOMPARE(report.url, rig.provider.baseUrl + "/chat/completions");
        QCOMPARE(report.models.size(), 4);
        QCOMPARE(report.model, "live-flash");
        QCOMPARE(report.time, 250ms);
    }

    void aCheckWithABadKeyStopsAndLeavesHealthAlone() {
        RegistryRig rig;
        QVERIFY(rig.load());
        rig.fake.onCall([](FakeCall& call) { call.fail(401, "Bad key"); });
        QCOMPARE(check(rig).error.value().kind, ErrorKind::Authentication);
        QCOMPARE(rig.fake.calls().size(), 1);
        QCOMPARE(rig.model("alpha").health, Health::Unknown);
    }

    void aCheckEndsWithItsUpstream() {
        auto rig = std::make_unique<CallRig>();
        rig->fake.hold();
        const auto future = checkProvider(rig->upstream, rig->provider, std::make_shared<Settings>(defaultSettings()));
        QTRY_COMPARE(rig->fake.calls().size(), 1);
        rig.reset();
        QVERIFY(future.isCanceled());
    }
};

FUSION_TEST(ModelListsTest)

} // namespace fusion

#include "model_lists_test.moc"
