#include "core/config/secrets/redactor.h"
#include "tests/runner/test_runner.h"
#include "tests/support/placeholders.h"

#include <QTest>

namespace fusion {
namespace {

std::string keyMarker(const std::string& word) {
    return "-----" + word + " RSA PRIVATE" + " KEY-----";
}

Redactor usualRedactor(const std::string& hashKey = "one-profile-0123") {
    Settings settings;
    settings.server.adminKey = hashKey;
    return Redactor(settings);
}

std::string inJson(const std::string& text) {
    return writeJson(json::object{{"output", text}, {"next", 1}});
}

} // namespace

class RedactorTest : public QObject {
    Q_OBJECT

private slots:
    void masksASecretAndNothingAroundIt_data() {
        QTest::addColumn<std::string>("before");
        QTest::addColumn<std::string>("secret");
        QTest::addColumn<std::string>("after");
        const auto row = [](const std::string& before, const std::string& secret, const std::string& after = "") {
            QTest::addRow("%s", (before + secret.substr(0, 12) + after).c_str()) << before << secret << after;
        };
        row("id ", dummyToken("AKIA", 16, "DUMMY0"), ".");
        for (const char* start : {"ghp_", "github_pat_", "glpat-", "sk-", "sk-proj-", "sk-ant-api03-", "AIza", "xoxb-1",
                                  "sk_live_", "npm_", "pypi-AgE", "hf_", "gsk_"})
            row("Use ", dummyToken(start, 36), ", please.");
        row("", dummyToken("eyJ", 20) + dummyToken(".eyJ", 3000) + dummyToken(".", 43));
        row("-", dummyToken("ghp_", 36));
        row("\x1b[32m", dummyToken("ghp_", 36), "\x1b[0m");
        row("密钥是", dummyToken("sk-", 32), "。");
        row("curl -H \"Authorization: Bearer ", dummyToken("", 30), "\" localhost");
        row("Authorization: Basic ", "ZHVtbXk6ZHVtbXk=");
        row("Cookie: ", dummyToken("theme=dark; session=", 24));
        row("curl -s -u alice:", "dummy-pw1", " localhost");
        row("DATABASE_URL=postgres://app:", "dummy-pw", "@db:5432/app");
        row("redis://:", "dummy@pw1", "@db");
        row("AWS_SECRET_ACCESS_KEY=", dummyToken("", 40, "Dummy0/+"));
        row("aws_secret_access_key = ", dummyToken("", 40, "Dummy0/+"));
        row("DB_PASSWORD=", "dummyword");
        row("DB_PASSWORD=", "mydummypassword", " # the old one");
        row("DB_PASS=", "du(m#m$y!&1");
        row("DB_PASSWORD=", "dum\\my1");
        row("PGPASSWORD=", "dummy2xyz", " psql");
        row("export SMTP_PASSWORD='", "dummy \"horse\"s staple", "'");
        row("JWT_SECRET=\"", "dummy_secret_key", "\"");
        row("SECRET_KEY_BASE=", dummyToken("", 64, "d0e1"));
        row("MAPS_KEY=", dummyToken("", 32, "d0e1"));
        row("SERVICE_TOKEN=", "dummy-service-token");
        row("    12\tDB_PASSWORD=", "dummy2xyz");
        row("    12→DB_PASSWORD=", "dummy2xyz");
        row("00012| API_KEY=", "dummy2xyz");
        row(".env:12:DB_PASSWORD=", "dummy2xyz");
        row("      POSTGRES_PASSWORD: ", "dummyword");
        row("  password: ", "dummyword");
        row("  password: ", "Dummy2xyz!", "  # rotate");
        row("spring.datasource.password=", "dummy2xyz");
        row("{\"password\": \"", "dum\\\"my pw", "\", \"user\": \"bob\"}");
        row("{\"apiKey\":\"", dummyToken("", 20), "\"}");
        row("client_secret = '", "dummy2xyz", "'");
        row("Server=db;Password=", "dummy2xyz", ";Database=app");
        row("https://example.test/?access_token=", dummyToken("", 20), "&page=2");
        row("//registry.test/:_authToken=", dummyToken("", 20));
        row("<password>", "dummy2xyz", "</password>");
        row("mysql --password ", "dummy2xyz", " app");
    }

    void masksASecretAndNothingAroundIt() {
        QFETCH(std::string, before);
        QFETCH(std::string, secret);
        QFETCH(std::string, after);
        const Redactor redactor = usualRedactor();
        const FoundSecrets found = redactor.secretsIn(before + secret + after);
        QCOMPARE(found.size(), 1U);
        QCOMPARE(found.begin()->second, secret);
        std::string text = "first\n" + before + secret + after + "\r\nlast";
        std::string expected = "first\n" + before + found.begin()->first + after + "\r\nlast";
        for (int escapes = 0; escapes <= 2; ++escapes) {
            QVERIFY(redactor.holdsSecret(text));
            QCOMPARE(redactor.mask(text), expected);
            QCOMPARE(redactor.mask(expected), expected);
            QCOMPARE(withSecretsRestored(expected, redactor.secretsIn(text)), text);
            text = inJson(text);
            expected = inJson(expected);
        }
    }

    void leavesWhatIsNoSecret_data() {
        QTest::addColumn<std::string>("text");
        for (const char* text : {"AUTH_MODE: disabled",
                                 "AUTH_TOKEN=disabled",
                                 "token = next_token()",
                                 "password: str",
                                 "api_key=os.environ[\"API_KEY\"]",
                                 "DB_PASSWORD=${DB_PASSWORD}",
                                 "PASSWORD=$PASS",
                                 "password: \"{{ vault_password }}\"",
                                 "API_KEY=your-api-key-here",
                                 "API_KEY=<key>",
                                 "DB_PASSWORD=",
                                 "PASSWORD=os.getenv('X')",
                                 "connect(password=password, user=user)",
                                 "self.password = new_password",
                                 "password = args.password",
                                 "MAX_TOKENS=100000",
                                 "if (password == \"\") return;",
                                 "{\"password\": null, \"secret\": 12345678}",
                                 "Enter your password:",
                                 "\"password=\" + typed + \"&next=\"",
                                 "PWD=/home/bob",
                                 "\"password\": \"Enter your password\"",
                                 "PASSWORD_FILE=/run/secrets/db",
                                 "http://localhost:8080/a@b",
                                 "postgres://user:${PASSWORD}@db",
                                 "git@host:a/b.git",
                                 "task-runner-configuration-for-2-hosts",
                                 "Bearer authentication is used",
                                 "commit 3f786850e387550fdab836ed7e6dc881de23001b",
                                 "\"cache_key\": \"3f786850e387550f\"",
                                 "data:image/png;base64,iVBORw0KGgoAKIAAAAAAAAAAAAAAAAAAeyJhbGciOiJIUzI1NiJ9AIzaKey==",
                                 "secret: process.env.JWT_SECRET,",
                                 "uint32_t key = 0x12345678abcd;"})
            QTest::addRow("%s", text) << std::string(text);
        QTest::addRow("marker") << "if (line == \"" + keyMarker("BEGIN") + "\")\n    return parsePrivateKeyFromPem(x);";
    }

    void leavesWhatIsNoSecret() {
        QFETCH(std::string, text);
        for (int escapes = 0; escapes <= 2; ++escapes, text = inJson(text))
            QCOMPARE(usualRedactor().mask(text), text);
    }

    void masksEachLineOfAPrivateKey_data() {
        QTest::addColumn<std::string>("form");
        const std::string begin = keyMarker("BEGIN");
        const std::string end = keyMarker("END");
        QTest::addRow("whole") << "Key:\n" + begin + "\n@\n@\n@\n" + end + "\nThanks";
        QTest::addRow("CRLF") << begin + "\r\n@\r\n@\r\n@\r\n" + end;
        QTest::addRow("encrypted") << begin + "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00\n\n@\n@\n@\n" + end;
        QTest::addRow("numbered") << "  8\t" + begin + "\n  9\t@\n 10\t@\n 11\t@\n 12\t" + end;
        QTest::addRow("arrows") << "  8→" + begin + "\n  9→@\n 10→@\n 11→@\n 12→" + end;
        QTest::addRow("YAML") << "key: |\n  " + begin + "\n  @\n  @\n  @\n  " + end + "\nnext: 1";
        QTest::addRow("in .env") << "PRIVATE_KEY=\"" + begin + "\\n@\\n@\\n@\\n" + end + "\\n\"";
        QTest::addRow("in code") << "\"" + begin + "\\n\" +\n  \"@\\n\" +\n  \"@\\n\" +\n  \"@\\n\" +\n  \"" + end +
                                        '"';
        QTest::addRow("one line") << begin + " @ @ @ " + end;
        QTest::addRow("end cut off") << begin + "\n@\n@\n@";
        QTest::addRow("start cut off") << "The tail:\n@\n@\n@\n" + end;
    }

    void masksEachLineOfAPrivateKey() {
        QFETCH(std::string, form);
        std::string text = form;
        for (const std::string& line : {dummyToken("MII", 61), dummyToken("a/b+", 60), dummyToken("", 10) + "=="})
            text.replace(text.find('@'), 1, line);
        for (int escapes = 0; escapes <= 2; ++escapes, text = inJson(text), form = inJson(form)) {
            FoundSecrets found;
            const std::string masked = usualRedactor().mask(text, &found);
            QCOMPARE(outline(masked), form);
            QCOMPARE(usualRedactor().mask(masked), masked);
            QCOMPARE(withSecretsRestored(masked, found), text);
        }
    }

    void masksASecretWhereItIsRepeatedBare() {
        const Redactor redactor = usualRedactor();
        FoundSecrets found;
        QCOMPARE(outline(redactor.mask("mysql -pdummy2xyz\nDB_PASSWORD=dummy2xyz", &found)),
                 "mysql -p@\nDB_PASSWORD=@");
        QCOMPARE(redactor.mask("It is dummy2xyz"), "It is dummy2xyz");
        QCOMPARE(redactor.knowing(found).mask("It is dummy2xyz"), "It is " + found.begin()->first);
    }

    void aPlaceholderDependsOnTheSecretAndOnAKey() {
        const std::string masked = usualRedactor().mask("DB_PASSWORD=dummy2xyz");
        QCOMPARE(usualRedactor().mask("DB_PASSWORD=dummy2xyz"), masked);
        QCOMPARE_NE(usualRedactor().mask("DB_PASSWORD=dummy3xyz"), masked);
        QCOMPARE_NE(usualRedactor("another-profile-0123").mask("DB_PASSWORD=dummy2xyz"), masked);
        QCOMPARE(withSecretsRestored(masked, usualRedactor().secretsIn("DB_PASSWORD=dummy3xyz")), masked);
    }

    void theGatewaysOwnSecretsAreAlwaysMasked() {
        const auto settings = std::make_shared<Settings>();
        settings->privacy.maskSecrets = false;
        settings->providers = {{.apiKey = "dummy-provider-key"}, {.apiKey = "not-needed"}};
        settings->providers[0].headers = {{"authorization", "Bearer token-0123456789"},
                                          {"cookie", "session=first-0123456789; csrf=second-0123456789; theme=dark"},
                                          {"x-password", "correct horse battery staple"},
                                          {"x-secret", "Xk3;9fQ2;pL7z"},
                                          {"x-title", "plain-0123456789"}};
        settings->mcpServers["tools"].env = {{"AUTH_MODE", "disabled"},
                                             {"AUTH", "required"},
                                             {"AUTH_FLOW", "client_credentials"},
                                             {"KEY_FILE", "/etc/tools/key2a.pem"},
                                             {"KEYBOARD", "japanese"},
                                             {"TOKEN_FOR_CI", "dummy2xyz9"}};
        const auto masked = [&](const std::string& text) { return outline(Redactor::of(settings).mask(text)); };
        QCOMPARE(masked("Bearer token-0123456789, first-0123456789, csrf=second-0123456789"), "Bearer @, @, @");
        QCOMPARE(masked("correct horse battery staple, Xk3;9fQ2;pL7z, dummy2xyz9"), "correct @, @, @");
        QCOMPARE(masked("dummy-provider-key is cut to dummy-provi"), "@ is cut to @");
        const std::string plain = "The alarm is disabled, not-needed or required: a dark japanese plain-0123456789, "
                                  "client_credentials, /etc/tools/key2a.pem, DB_PASSWORD=dummy7abc";
        QCOMPARE(masked(plain), plain);
    }

    void jsonStaysJsonWhateverTheSecretLooksLike() {
        const Redactor redactor = usualRedactor().knowing(
            FoundSecrets{{"a", "12345678"}, {"b", "pa\"ss\\word"}, {"c", "nothing1"}, {"d", "status"}});
        const json::value document =
            json::object{{"n", json::array{12345678, 0.12345678}},
                         {"status", json::array{"key 12345678", "x pa\"ss\\word y", "\nothing1"}},
                         {"12345678", nullptr},
                         {"password", "dummy2xyz"}};
        QCOMPARE(outline(writeJson(redactor.mask(document))),
                 R"({"n":[12345678,0.12345678],"status":["key @","x @ y","\nothing1"],"@":null,"password":"@"})");
    }

    void aSecretAfterMuchHostileTextIsStillFound_data() {
        QTest::addColumn<std::string>("piece");
        for (const char* piece :
             {"eyJ-", "key", "key=", "pass:", "password=\"", "://a:", "\\", "sk-a-", "token=a.", "curl "})
            QTest::addRow("%s", piece) << std::string(piece);
        QTest::addRow("begin") << keyMarker("BEGIN") + "\n";
        QTest::addRow("end") << "\n \n " + keyMarker("END");
    }

    void aSecretAfterMuchHostileTextIsStillFound() {
        QFETCH(std::string, piece);
        const std::string text = dummyToken("", 200'000, piece) + "\n\nDB_PASSWORD=dummy2xyz";
        QVERIFY(outline(usualRedactor().mask(text)).ends_with("\nDB_PASSWORD=@"));
    }
};

FUSION_TEST(RedactorTest)

} // namespace fusion

#include "redactor_test.moc"
