#include "core/platform/system.h"
#include "core/text/strings.h"
#include "core/upstream/http/proxy.h"
#include "tests/core/upstream/call_rig.h"
#include "tests/core/upstream/loopback_relay.h"
#include "tests/runner/test_runner.h"
#include "tests/support/system.h"

#include <QTest>

namespace fusion {

/// The name provider.test is never looked up: only the tests' own proxies see it.
class ProxyTest : public QObject {
    Q_OBJECT

    using Kind = LoopbackRelay::Kind;

private slots:
    void cleanup() {
        for (const char* name : {"http_proxy", "HTTP_PROXY", "no_proxy", "SSL_CERT_FILE"})
            qunsetenv(name);
    }

    void aCallGoesThroughAProxy_data() {
        QTest::addColumn<Kind>("kind");
        QTest::addColumn<bool>("secure");
        QTest::addColumn<QString>("target");
        QTest::newRow("HTTP") << Kind::HttpProxy << false << "http://provider.test/v1/chat/completions";
        QTest::newRow("HTTP tunnel") << Kind::HttpProxy << true << "provider.test:443";
        QTest::newRow("SOCKS5") << Kind::Socks5Proxy << false << "provider.test:80";
        QTest::newRow("SOCKS5 and TLS") << Kind::Socks5Proxy << true << "provider.test:443";
    }
    void aCallGoesThroughAProxy() {
        QFETCH(Kind, kind);
        QFETCH(bool, secure);
        QFETCH(QString, target);
        CallRig rig;
        LoopbackRelay front(Kind::Tls, rig.fake.port());
        front.trust();
        LoopbackRelay proxy(kind, secure ? front.port() : rig.fake.port());
        proxy.credentials = "me:p@ssword";
        rig.provider.baseUrl = secure ? "https://provider.test/v1" : "http://provider.test/v1";
        rig.provider.proxy = replaced(proxy.url(), "://", "://me:p%40ssword@");
        QCOMPARE(rig.run().outcome(), "Answer from alpha.");
        QCOMPARE(joined(proxy.targets, " "), target.toStdString());
    }

    void aProxyThatRefusesIsNamedWithoutItsPassword_data() { aCallGoesThroughAProxy_data(); }
    void aProxyThatRefusesIsNamedWithoutItsPassword() {
        QFETCH(Kind, kind);
        QFETCH(bool, secure);
        CallRig rig;
        rig.options.maxRetries = 0;
        LoopbackRelay proxy(kind, rig.fake.port());
        proxy.credentials = "me:right";
        rig.provider.baseUrl = secure ? "https://provider.test/v1" : "http://provider.test/v1";
        rig.provider.proxy = replaced(proxy.url(), "://", "://me:mistaken@");
        const std::string message = rig.run().outcome();
        VERIFY_CONTAINS(message, "Cannot reach " + rig.provider.baseUrl);
        VERIFY_CONTAINS(message, "through the proxy " + proxy.url());
        QVERIFY(!message.contains("mistaken"));
    }

    void aProxyThatIsDownIsNamed() {
        CallRig rig;
        rig.options.maxRetries = 0;
        rig.provider.baseUrl = "https://provider.test/v1";
        rig.provider.proxy = LoopbackRelay(Kind::HttpProxy, 0).url();
        const std::string message = rig.run().outcome();
        VERIFY_CONTAINS(message, "through the proxy " + rig.provider.proxy);
    }

    void loopbackIsAlwaysDirect() {
        CallRig rig;
        const LoopbackRelay proxy(Kind::HttpProxy, rig.fake.port());
        qputenv("http_proxy", proxy.url());
        qputenv("HTTP_PROXY", proxy.url());
        QCOMPARE(rig.run().outcome(), "Answer from alpha.");
        rig.provider.proxy = proxy.url();
        rig.provider.baseUrl = replaced(rig.provider.baseUrl, "127.0.0.1", "localhost");
        QCOMPARE(rig.run().outcome(), "Answer from alpha.");
        QVERIFY(proxy.targets.empty());
        for (const char* url : {"http://[::1]:1/v1", "http://127.8.9.1", "http://0.0.0.0:1", "http://a.LOCALHOST"})
            QVERIFY2(isLoopbackUrl(QUrl(url)), url);
        QVERIFY(!isLoopbackUrl(QUrl("http://localhost.provider.test")));
    }

    void theSystemsProxyIsReadAgainAfterTenSeconds() {
        skipOnWindows("The system's proxy is not in a variable.");
        CallRig rig;
        rig.provider.baseUrl = "http://provider.test/v1";
        const QUrl url("http://provider.test/v1");
        for (const Kind kind : {Kind::HttpProxy, Kind::Socks5Proxy}) {
            const LoopbackRelay proxy(kind, rig.fake.port());
            qputenv("http_proxy", proxy.url());
            QCOMPARE(shownUrl(systemProxyFor(url)), proxy.url());
            QCOMPARE(rig.run().outcome(), "Answer from alpha.");
            QCOMPARE(proxy.targets.size(), 1);
            rig.clock.advance(std::chrono::seconds(11));
        }
        qputenv("no_proxy", "provider.test");
        QCOMPARE(systemProxyFor(url), QUrl());
        cleanup();
        QCOMPARE(systemProxyFor(url), QUrl());
    }

    void aBadCertificateFailsAtOnceAndGetsNoKey_data() {
        QTest::addColumn<bool>("bySystem");
        QTest::newRow("the system's authorities") << true;
        QTest::newRow("SSL_CERT_FILE") << false;
    }
    void aBadCertificateFailsAtOnceAndGetsNoKey() {
        QFETCH(const bool, bySystem);
        TestCertificate another(1);
        if (bySystem)
            skipUnderWine("Wine's TLS checks no certificate.");
        else
            another.trust();
        CallRig rig;
        const LoopbackRelay front(Kind::Tls, rig.fake.port());
        rig.provider.baseUrl = front.url() + "/v1";
        const WatchedCall& call = rig.run();
        QCOMPARE(call.log, "started failed finished");
        VERIFY_CONTAINS(call.outcome(), "The certificate of " + rig.provider.baseUrl);
        QVERIFY(rig.fake.calls().empty());
    }

    void anExpiredCertificateIsRefused() {
        CallRig rig;
        LoopbackRelay front(Kind::Tls, rig.fake.port(), -1);
        front.trust();
        rig.provider.baseUrl = front.url() + "/v1";
        const std::string message = rig.run().outcome();
        VERIFY_CONTAINS(message, onWindows ? "NOT_TIME_VALID" : "expired");
    }

    void aTrustedCertificateForAnotherNameIsRefused() {
        CallRig rig;
        LoopbackRelay front(Kind::Tls, rig.fake.port());
        front.trust();
        rig.provider.baseUrl = front.url() + "/v1";
        QCOMPARE(rig.run().outcome(), "Answer from alpha.");
        rig.provider.baseUrl = replaced(rig.provider.baseUrl, "127.0.0.1", "localhost");
        const std::string message = rig.run().outcome();
        VERIFY_CONTAINS(message, "is not trusted");
    }
};

FUSION_TEST(ProxyTest)

} // namespace fusion

#include "proxy_test.moc"
