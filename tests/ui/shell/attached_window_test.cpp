#include "tests/runner/test_runner.h"
#include "tests/ui/window_rig.h"
#include "ui/agents/agent_editor.h"

#include <QSignalSpy>
#include <QTest>

namespace fusion {

class AttachedWindowTest : public QObject {
    Q_OBJECT

private slots:
    void itSaysWhenTheGatewayIsGoneAndReconnects() {
        WindowRig rig("{}", true);
        rig.host.reset();
        QTRY_VERIFY(rig.shownText().contains("has stopped. The window reconnects"));
        QCOMPARE(rig.shell->tray().state(), TrayState::Failed);
        rig.host = GatewayLink::start(rig.options()).value();
        waitUntil([&] { return !rig.shownText().contains("has stopped"); });
        rig.provider.onCall("single", [](FakeCall& call) { call.answer("Back again"); });
        rig.ask("Hello");
        waitUntil([&] { return rig.shownText().contains("Back again"); });
    }

    void anEditThatWasMadeMeanwhileIsSaved() {
        WindowRig rig("{}", true);
        AgentEditor editor(*rig.link, nullptr);
        editor.create({.name = "Before"});
        waitUntil([&] { return editor.agent().name == "Before"; });
        rig.host.reset();
        waitUntil([&] { return rig.link->lost().has_value(); });
        editor.edit({.name = "Meanwhile"});
        editor.save();
        rig.host = GatewayLink::start(rig.options()).value();
        waitUntil(
            [&] { return resultOf(rig.host->call(calls::listAgents, "")).value().agents.at(0).name == "Meanwhile"; });
    }

    void itCanRunTheGatewayItself() {
        WindowRig rig("{}", true);
        rig.host.reset();
        rig.click("Run the gateway here");
        QVERIFY(!rig.link->isAttached());
        QVERIFY(!rig.shownText().contains("has stopped"));
        QCOMPARE(rig.chat(chatBody("fusion-single", "Hello")).wait().status, 200);
    }

    void quittingAsksNothingAndLeavesTheGatewayAnswering() {
        WindowRig rig("{}", true);
        rig.provider.onCall("single", [](FakeCall&) {});
        ClientCall& call = rig.chat(chatBody("fusion-single", "Hello"));
        waitUntil([&] { return rig.link->status().isWorking(); });
        const QSignalSpy drained(rig.link.get(), &GatewayLink::drained);
        rig.shell->quit();
        waitUntil([&] { return !drained.isEmpty(); });
        rig.shell.reset();
        rig.link.reset();
        rig.callTo("single").answer("Still here");
        QCOMPARE(call.wait().text(), "Still here");
    }
};

FUSION_TEST(AttachedWindowTest)

} // namespace fusion

#include "attached_window_test.moc"
