#include "core/platform/handle_windows.h"
#include "tests/core/config/profile.h"
#include "tests/runner/test_runner.h"

#include <wincred.h>

namespace fusion {

class CredentialsTest : public QObject {
    Q_OBJECT

private slots:
    void aKeyGoesToTheCredentialManagerUnderOurName() {
        Profile profile("providers:\n  - preset: qwen\n");
        QCOMPARE(resultOf(profile.store->change(pathOf("providers.0.api_key"), "sk-kept")).value().keyPlace,
                 KeyPlace::Keychain);
        QVERIFY(!(profile.text() + readFile(secretsFile(profile.data)).value()).contains("sk-kept"));
        profile.start();
        QTRY_COMPARE(profile.store->current()->providers[0].apiKey, "sk-kept");

        const QString id = QString::fromStdString(profile.text()).section("${keychain:", 1).section('}', 0, 0);
        QVERIFY(CredDeleteW(wide("Fusion Gateway/" + id), CRED_TYPE_GENERIC, 0));
    }
};

FUSION_TEST(CredentialsTest)

} // namespace fusion

#include "credentials_windows_test.moc"
