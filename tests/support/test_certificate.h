#pragma once

#include <QTemporaryDir>

namespace fusion {

/// A new self-signed certificate for 127.0.0.1 and provider.test, with its key.
class TestCertificate {
public:
    /// With a negative number it has expired.
    explicit TestCertificate(int daysLeft = 1);

    /// The certificate and then the key.
    const QByteArray& pem() const { return pem_; }
    /// Names it in SSL_CERT_FILE, which the test must unset again.
    void trust();

private:
    QByteArray pem_;
    QTemporaryDir folder_;
};

} // namespace fusion
