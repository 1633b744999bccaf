#include "tests/core/config/profile.h"
#include "tests/runner/test_runner.h"

#include <QProcess>

#include <csignal>

namespace fusion {

/// A process keeps the first session bus that it meets, so the test runs again in a process and on a bus of its own.
class KeychainTest : public QObject {
    Q_OBJECT

    static void runOnItsOwnBus() {
        QProcess child;
        child.setProcessChannelMode(QProcess::MergedChannels);
        child.start("dbus-run-session",
                    {"--", "sh", "-c",
                     "FUSION_TEST_SESSION_BUS=$DBUS_SESSION_BUS_ADDRESS exec \"$0\" keychain_linux_test",
                     QCoreApplication::applicationFilePath()});
        QVERIFY2(child.waitForFinished(120'000), qPrintable("dbus-run-session: " + child.errorString()));
        QVERIFY2(child.exitStatus() == QProcess::NormalExit && child.exitCode() == 0, child.readAll().constData());
    }

    static bool serviceIsUp() {
        QProcess query;
        query.start("dbus-send", {"--session", "--print-reply", "--dest=org.freedesktop.DBus", "/",
                                  "org.freedesktop.DBus.NameHasOwner", "string:org.freedesktop.secrets"});
        return query.waitForFinished() && query.readAll().contains("true");
    }

    static void keepsKeysInASecretService() {
        QProcess keyring;
        keyring.start("gnome-keyring-daemon", {"--foreground", "--unlock", "--components=secrets"});
        keyring.write("password");
        keyring.closeWriteChannel();
        QTRY_VERIFY_WITH_TIMEOUT(serviceIsUp(), 30'000);

        Profile profile("providers:\n  - preset: qwen\n");
        const SettingPath path = pathOf("providers.0.api_key");
        const auto key = [&] { return profile.store->current()->providers[0].apiKey; };
        QCOMPARE(resultOf(profile.store->change(path, "sk-kept")).value().keyPlace, KeyPlace::Keychain);
        QVERIFY(profile.text().contains("${keychain:qwen-"));
        QVERIFY(!(profile.text() + readFile(secretsFile(profile.data)).value()).contains("sk-kept"));
        profile.start();
        QTRY_COMPARE(key(), "sk-kept");

        // A service that says nothing is like one that waits for a password.
        kill(keyring.processId(), SIGSTOP);
        profile.start();
        QCOMPARE(key(), "");
        QVERIFY(profile.store->warnings().at(0).contains("has not answered yet"));
        kill(keyring.processId(), SIGCONT);
        QTRY_COMPARE(key(), "sk-kept");
        QVERIFY(profile.store->warnings().empty());

        kill(keyring.processId(), SIGSTOP);
        const auto publishing = profile.store->change(path, "sk-impatient");
        profile.clock.advance(std::chrono::minutes(1));
        QCOMPARE(resultOf(publishing).value().keyPlace, KeyPlace::PrivateFile);
        QCOMPARE(key(), "sk-impatient");
        kill(keyring.processId(), SIGCONT);

        QCOMPARE(resultOf(profile.store->change(path, "sk-last")).value().keyPlace, KeyPlace::Keychain);
        QVERIFY(!readFile(secretsFile(profile.data))->contains("sk-impatient"));
        keyring.terminate();
        QVERIFY(keyring.waitForFinished());
    }

private slots:
    void keysGoToTheKeychainAndASilentOneHoldsNothingUp() {
        if (qEnvironmentVariableIsSet("FUSION_TEST_SESSION_BUS"))
            keepsKeysInASecretService();
        else
            runOnItsOwnBus();
    }
};

FUSION_TEST(KeychainTest)

} // namespace fusion

#include "keychain_linux_test.moc"
