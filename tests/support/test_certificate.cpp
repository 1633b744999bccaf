#include "tests/support/test_certificate.h"

#include "core/storage/private_files.h"

#include <openssl/pem.h>
#include <openssl/x509v3.h>

namespace fusion {

TestCertificate::TestCertificate(int daysLeft) {
    constexpr long day = 24 * 3600;
    const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"),
                                                                  &EVP_PKEY_free);
    const std::unique_ptr<X509, decltype(&X509_free)> owned(X509_new(), &X509_free);
    X509* certificate = owned.get();
    X509_set_version(certificate, X509_VERSION_3);
    X509_gmtime_adj(X509_getm_notBefore(certificate), -10 * day);
    X509_gmtime_adj(X509_getm_notAfter(certificate), daysLeft * day);
    X509_set_pubkey(certificate, key.get());
    X509_NAME* name = X509_get_subject_name(certificate);
    X509_NAME_add_entry_by_txt(name, "O", MBSTRING_ASC, reinterpret_cast<const unsigned char*>("Test"), -1, -1, 0);
    X509_set_issuer_name(certificate, name);
    X509_EXTENSION* hosts =
        X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, "IP:127.0.0.1,DNS:provider.test");
    X509_add_ext(certificate, hosts, -1);
    X509_EXTENSION_free(hosts);
    X509_sign(certificate, key.get(), EVP_sha256());

    const std::unique_ptr<BIO, decltype(&BIO_free)> text(BIO_new(BIO_s_mem()), &BIO_free);
    PEM_write_bio_X509(text.get(), certificate);
    PEM_write_bio_PrivateKey(text.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr);
    pem_.resize(static_cast<qsizetype>(BIO_ctrl_pending(text.get())));
    BIO_read(text.get(), pem_.data(), static_cast<int>(pem_.size()));
}

void TestCertificate::trust() {
    const QString file = folder_.filePath("authority.pem");
    writeRecordFile(file, pem_.toStdString()).value();
    qputenv("SSL_CERT_FILE", file.toUtf8());
}

} // namespace fusion
