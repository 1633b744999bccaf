#include "core/platform/handle_windows.h"
#include "core/platform/login_entry.h"
#include "tests/runner/test_runner.h"

#include <QSettings>
#include <QTest>

namespace fusion {

class LoginEntryTest : public QObject {
    Q_OBJECT

private slots:
    void itIsAValueOfTheRunKey() {
        QVERIFY(!hasLoginEntry() && removeLoginEntry());
        QVERIFY(writeLoginEntry({"C:/我的 程序/a.exe", "--data-dir", "C:/my data"}));
        QVERIFY(hasLoginEntry());
        const QSettings run(R"(HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Run)",
                            QSettings::NativeFormat);
        QCOMPARE(run.value("Fusion Gateway").toString(), R"("C:\我的 程序\a.exe" "--data-dir" "C:/my data")");
        QVERIFY(removeLoginEntry() && !hasLoginEntry());
    }

    void itCountsAsOffOnceTaskManagerHasDisabledIt() {
        QVERIFY(writeLoginEntry({"C:/a.exe"}));
        const std::array<BYTE, 12> disabled{3};
        RegSetKeyValueW(HKEY_CURRENT_USER, LR"(Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run)",
                        L"Fusion Gateway", REG_BINARY, disabled.data(), disabled.size());
        QVERIFY(!hasLoginEntry());
        QVERIFY(writeLoginEntry({"C:/a.exe"}) && hasLoginEntry());
    }
};

FUSION_TEST(LoginEntryTest)

} // namespace fusion

#include "login_entry_windows_test.moc"
