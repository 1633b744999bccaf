#include "core/config/secrets/blanking.h"
#include "core/config/secrets/provider_secrets.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {

class BlankingTest : public QObject {
    Q_OBJECT

private slots:
    void everyCredentialInAHeaderIsASecret() {
        Settings settings;
        settings.providers.push_back({});
        settings.providers[0].headers = {{"authorization", "Bearer token-0123456789"},
                                         {"cookie", "session=first-0123456789; csrf=second-0123456789; theme=dark"},
                                         {"x-password", "correct horse battery staple"},
                                         {"x-secret", "Xk3;9fQ2;pL7z"},
                                         {"x-title", "plain-0123456789"}};
        const std::vector<std::string> secrets = secretsIn(settings);
        QCOMPARE(withoutSecrets("Bearer token-0123456789, first-0123456789, csrf=second-0123456789", secrets),
                 "Bearer [secret], [secret], [secret]");
        QCOMPARE(withoutSecrets("correct horse battery staple", secrets), "correct [secret]");
        QCOMPARE(withoutSecrets("it is Xk3;9fQ2;pL7z", secrets), "it is [secret]");
        QCOMPARE(withoutSecrets("a dark plain-0123456789", secrets), "a dark plain-0123456789");
    }

    void jsonStaysJsonWhateverTheSecretLooksLike() {
        const json::value document = json::object{
            {"n", 123456789}, {"a", json::array{"key 12345678", "x pa\"ss\\word y"}}, {"12345678", nullptr}};
        QCOMPARE(writeJsonWithoutSecrets(document, {"12345678", "pa\"ss\\word"}),
                 R"({"n":123456789,"a":["key [secret]","x [secret] y"],"[secret]":null})");
    }
};

FUSION_TEST(BlankingTest)

} // namespace fusion

#include "blanking_test.moc"
