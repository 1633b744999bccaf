#include "core/platform/launch_agent.h"
#include "core/storage/private_files.h"
#include "core/text/version.h"
#include "tests/runner/test_runner.h"
#include "tests/support/gateway_process.h"
#include "tests/support/property_list.h"

#include <QTest>

namespace fusion {

/// The application bundle of macOS, which is only files, and so can be made anywhere.
class ApplicationTest : public QObject {
    Q_OBJECT

private slots:
    void isInstalledWithItsCommandAndRemoved() {
        const GatewayProcess gateway;
        const QString install = "'" + sourceFolder() + "/packaging/macos/install' ";
        const auto added = gateway.shell(install + "add '~/my tools' \"$0\"");
        QVERIFY2(added.status == 0, qPrintable(added.errors));
        QCOMPARE(gateway.shell("'my tools/bin/fusion-gateway' --version").output,
                 QString("fusion-gateway %1\n").arg(productVersion()));

        const QDir contents(gateway.home.filePath("Applications/Fusion Gateway.app/Contents"));
        const auto info =
            readPropertyList(QByteArray::fromStdString(readFile(contents.filePath("Info.plist")).value()));
        QCOMPARE(info["CFBundleShortVersionString"], QStringList(productVersion()));
        QCOMPARE(info["CFBundleIdentifier"], QStringList(launchAgentLabel));
        QVERIFY(QFileInfo(contents.filePath("MacOS/" + info["CFBundleExecutable"].at(0))).isExecutable());
        QVERIFY(readFile(contents.filePath("Resources/" + info["CFBundleIconFile"].at(0))).value().starts_with("icns"));

        QCOMPARE(gateway.shell(install + "remove 'my tools'").status, 0);
        QCOMPARE(gateway.shell("find Applications 'my tools'").output, "Applications\nmy tools\nmy tools/bin\n");
    }
};

FUSION_TEST(ApplicationTest)

} // namespace fusion

#include "application_posix_test.moc"
