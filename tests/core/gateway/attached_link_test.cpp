#include "core/gateway/calls/agent_calls.h"
#include "core/gateway/calls/settings_calls.h"
#include "core/gateway/endpoint.h"
#include "core/gateway/gateway_link.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_rig.h"

#include <QTest>

namespace fusion {
namespace {

/// A link to a gateway that another link runs, as `serve` would.
struct AttachedRig {
    AttachedRig() {
        files.stop();
        host = GatewayLink::start(files.options()).value();
        link = GatewayLink::attach(files.options()).value();
        waitUntil([this] { return !link->models()->empty(); });
    }

    GatewayRig files;
    std::unique_ptr<GatewayLink> host;
    std::unique_ptr<GatewayLink> link;
};

Headers linkHeaders(const GatewayRig& rig) {
    return {{linkKeyHeader, runningEndpoint(rig.options().dataFolder).value().linkKey}, {linkSessionHeader, "one"}};
}

} // namespace

class AttachedLinkTest : public QObject {
    Q_OBJECT

private slots:
    void callsKeepTheirOrderAndTheLastOnesOutliveTheLink() {
        AttachedRig rig;
        const std::string id = resultOf(rig.link->call(calls::createAgent, {.name = "First"})).value().id;
        for (int number = 1; number <= 30; ++number)
            rig.link->call(calls::editAgent, id, {.name = std::to_string(number)});
        rig.link.reset();
        QCOMPARE(resultOf(rig.host->call(calls::listAgents, id)).value().agents.front().name, "30");
    }

    void aRunUnderWayIsJoinedAndFollowedToItsEnd() {
        AttachedRig rig;
        rig.files.provider.onCall("single", [](FakeCall& call) { call.text("Half, "); });
        const std::string id = resultOf(rig.host->ask("Hello", route::single));
        waitUntil([&] { return resultOf(rig.host->run(id)).value().answer == "Half, "; });
        rig.link = GatewayLink::attach(rig.files.options()).value();
        Run seen;
        connect(rig.link.get(), &GatewayLink::runJoined, rig.link.get(), [&](const Run& run) { seen = run; });
        connect(rig.link.get(), &GatewayLink::runEvent, rig.link.get(),
                [&](const RunEvent& event) { seen.apply(event); });
        rig.files.callTo("single").answer("and whole.");
        waitUntil([&] { return seen.status == RunStatus::Succeeded; });
        QCOMPARE(seen.answer, "Half, and whole.");
        QCOMPARE(seen.origin.question, "Hello");
    }

    void callsFailWhileTheGatewayIsGoneAndWorkOnceItIsBack() {
        AttachedRig rig;
        rig.files.provider.onList([](FakeCall&) {});
        const auto pending = rig.link->call(calls::checkProvider,
                                            json::object{{"name", "slow"}, {"base_url", rig.files.provider.baseUrl()}});
        resultOf(rig.link->turns({}));
        rig.host.reset();
        QVERIFY(!resultOf(pending).has_value());
        waitUntil([&] { return rig.link->lost().has_value(); });
        QVERIFY(resultOf(rig.link->run("any")).error().message.contains("has stopped"));
        const auto turns = rig.link->turns({});
        waitUntil([&] { return turns.isFinished(); });
        QVERIFY(turns.isCanceled());

        rig.host = GatewayLink::start(rig.files.options()).value();
        waitUntil([&] { return !rig.link->lost(); });
        QCOMPARE(rig.link->status().url, rig.host->status().url);
        QVERIFY(resultOf(rig.link->call(calls::writtenSettings)).has_value());
    }

    void aCommandsGatewayIsNoAddressForClients() {
        GatewayRig files;
        files.stop();
        GatewayOptions options = files.options();
        options.transient = true;
        const auto command = GatewayLink::start(options).value();
        options.port = 8123;
        const auto link = GatewayLink::attach(options).value();
        QCOMPARE(link->status().url, command->status().url);
        QCOMPARE(link->clientUrl(), "http://127.0.0.1:8123");
    }

    void aNewAdminKeyDoesNotLockTheWindowOut() {
        AttachedRig rig;
        const json::value written = resultOf(rig.link->call(calls::writtenSettings)).value().document;
        SettingsDraft draft{written, written};
        setValue(draft.document, {"server", "admin_key"}, "another-admin-key-0123456789");
        resultOf(rig.link->call(calls::publishSettings, draft, OtherChanges::Keep)).value();
        QCOMPARE(rig.link->settings()->server.adminKey, "another-admin-key-0123456789");
        QVERIFY(resultOf(rig.link->call(calls::writtenSettings)).has_value());
    }

    void theRoutesNeedBothKeysAndAKnownCall() {
        GatewayRig rig;
        QCOMPARE(rig.get("/admin/link").wait().status, 403);
        QCOMPARE(rig.send(httpRequest("GET", "/admin/link", linkHeaders(rig))).wait().status, 401);
        const auto post = [&](std::string_view body) {
            return rig.post("/admin/link/calls", body, linkHeaders(rig)).wait().status;
        };
        constexpr std::string_view pause = R"({"id": 1, "call": "set_paused", "arguments": [true]})";
        QCOMPARE(post(pause), 404);
        const ClientCall& stream = rig.get("/admin/link", linkHeaders(rig));
        waitUntil([&] { return stream.status == 200; });
        QCOMPARE(rig.post("/admin/link/calls", pause).wait().status, 403);
        QCOMPARE(post(R"({"id": 1, "call": "format_disk", "arguments": []})"), 400);
        QCOMPARE(post(R"({"id": 1, "call": "set_paused", "arguments": ["yes"]})"), 400);
        QVERIFY(!rig.gateway->status().paused);
        QCOMPARE(post(pause), 202);
        QVERIFY(rig.gateway->status().paused);

        // A request that is sent twice is carried out once.
        rig.gateway->setPaused(false);
        QCOMPARE(post(pause), 202);
        QVERIFY(!rig.gateway->status().paused);
    }

    void aWindowThatStopsReadingIsDropped() {
        GatewayRig rig;
        Headers headers = linkHeaders(rig);
        headers.emplace("authorization", std::format("Bearer {}", GatewayRig::adminKey));
        QTcpSocket stuck;
        stuck.setReadBufferSize(1);
        stuck.connectToHost(QHostAddress::LocalHost, static_cast<quint16>(rig.port()));
        stuck.write(QByteArray::fromStdString(httpRequest("GET", "/admin/link", headers)));
        waitUntil([&] { return stuck.bytesAvailable() > 0; });
        const auto isServed = [&] {
            const std::string_view call = R"({"id": 1, "call": "set_paused", "arguments": [false]})";
            return rig.post("/admin/link/calls", call, linkHeaders(rig)).wait().status == 202;
        };
        emit rig.gateway->dispatcher().happened({"run", {}, event::Started()});
        int megabytes = 0;
        for (; megabytes < 64 && isServed(); ++megabytes)
            emit rig.gateway->dispatcher().happened({"run", {}, event::Warned{std::string(1 << 20, 'x')}});
        QCOMPARE_GE(megabytes, 16);
        QCOMPARE_LT(megabytes, 64);
        QCOMPARE(rig.chat(route::single, "Hello").wait().status, 200);
    }
};

FUSION_TEST(AttachedLinkTest)

} // namespace fusion

#include "attached_link_test.moc"
