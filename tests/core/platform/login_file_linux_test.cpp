#include "core/platform/login_entry.h"
#include "core/storage/private_files.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {

class LoginFileTest : public QObject {
    Q_OBJECT

private slots:
    void theCommandIsQuotedForADesktopEntry() {
        QVERIFY(writeLoginEntry({R"(/my apps/$5 "100%"\x)", "--tray"}));
        QCOMPARE(loginEntryPlace(), QDir::homePath() + "/.config/autostart/fusion-gateway.desktop");
        QVERIFY(readFile(loginEntryPlace()).value().contains(R"(Exec="/my apps/\\$5 \\"100%%\\"\\\\x" "--tray")"));
    }

    void theDesktopCanSwitchItOff() {
        QVERIFY(writeLoginEntry({"program"}) && hasLoginEntry());
        QVERIFY(writePrivateFile(loginEntryPlace(), readFile(loginEntryPlace()).value() + "Hidden=true\n"));
        QVERIFY(!hasLoginEntry());
    }
};

FUSION_TEST(LoginFileTest)

} // namespace fusion

#include "login_file_linux_test.moc"
