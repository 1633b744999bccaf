#include "core/platform/launch_agent.h"
#include "tests/runner/test_runner.h"
#include "tests/support/property_list.h"

#include <QTest>

namespace fusion {

class LaunchAgentTest : public QObject {
    Q_OBJECT

private slots:
    void startsTheCommandWordForWordAtLogin() {
        const QStringList command{"/Users/李 雷/R&D <1>/fusion-gateway-desktop", "--data-dir", "/a \"b\" %1 %2\n'c'",
                                  ""};
        const auto list = readPropertyList(launchAgentText(command));
        QCOMPARE(list["ProgramArguments"], command);
        QCOMPARE(list["RunAtLoad"], QStringList("true"));
        QCOMPARE(list["Label"], QStringList(launchAgentLabel));
    }

    void onlyItsOwnKeyDisablesIt() {
        const QByteArray key = "<key>Disabled</key>\n\t<true/>";
        QVERIFY(!isLaunchAgentDisabled(launchAgentText({key})));
        QVERIFY(isLaunchAgentDisabled(launchAgentText({"a"}).replace("<dict>", "<dict>" + key)));
        QVERIFY(!isLaunchAgentDisabled(launchAgentText({"a"}).replace("<dict>", "<dict><key>Disabled</key><false/>")));
    }
};

FUSION_TEST(LaunchAgentTest)

} // namespace fusion

#include "launch_agent_test.moc"
