#include "core/upstream/http/proxy.h"
#include "tests/core/upstream/call_rig.h"
#include "tests/core/upstream/loopback_relay.h"
#include "tests/runner/test_runner.h"
#include "tests/support/system.h"

#include <QSslCertificate>
#include <QTest>

#include <windows.h>
// These need the one above.
#include <wincrypt.h>
#include <wininet.h>

namespace fusion {

/// Both change the user's settings, in the registry that this process has to itself.
class SystemSettingsTest : public QObject {
    Q_OBJECT

private slots:
    void theProxyOfTheInternetSettingsIsUsed() {
        CallRig rig;
        const LoopbackRelay proxy(LoopbackRelay::Kind::HttpProxy, rig.fake.port());
        // As Settings stores it: a version, a count of changes, the flags, and three texts after their lengths.
        const QByteArray address = "127.0.0.1:" + QByteArray::number(proxy.port());
        QByteArray stored;
        QDataStream stream(&stored, QIODevice::WriteOnly);
        stream.setByteOrder(QDataStream::LittleEndian);
        stream << 0x46 << 1 << (PROXY_TYPE_DIRECT | PROXY_TYPE_PROXY) << address << 0 << 0;
        QCOMPARE(RegSetKeyValueW(HKEY_CURRENT_USER,
                                 LR"(Software\Microsoft\Windows\CurrentVersion\Internet Settings\Connections)",
                                 L"DefaultConnectionSettings", REG_BINARY, stored.data(), stored.size()),
                 ERROR_SUCCESS);
        rig.provider.baseUrl = "http://provider.test/v1";
        QCOMPARE(shownUrl(systemProxyFor(QUrl("http://provider.test/v1"))), proxy.url());
        QCOMPARE(rig.run().outcome(), "Answer from alpha.");
        QCOMPARE(proxy.targets.size(), 1);
    }

    void anAuthorityInTheUsersStoreIsTrusted() {
        skipUnderWine("Wine's TLS checks no certificate.");
        CallRig rig;
        const LoopbackRelay front(LoopbackRelay::Kind::Tls, rig.fake.port());
        const QByteArray bytes = QSslCertificate(front.certificate()).toDer();
        const HCERTSTORE store =
            CertOpenStore(CERT_STORE_PROV_SYSTEM_REGISTRY_W, 0, 0, CERT_SYSTEM_STORE_CURRENT_USER, L"Root");
        QVERIFY(CertAddEncodedCertificateToStore(store, X509_ASN_ENCODING, reinterpret_cast<const BYTE*>(bytes.data()),
                                                 bytes.size(), CERT_STORE_ADD_NEW, nullptr));
        CertCloseStore(store, 0);
        rig.provider.baseUrl = front.url() + "/v1";
        QCOMPARE(rig.run().outcome(), "Answer from alpha.");
    }
};

FUSION_TEST(SystemSettingsTest)

} // namespace fusion

#include "system_settings_windows_test.moc"
