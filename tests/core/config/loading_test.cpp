#include "core/config/loading.h"
#include "core/config/schema/presets.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"
#include "tests/support/parsed_settings.h"

#include <QDir>
#include <QTest>

namespace fusion {

using namespace std::chrono_literals;

class LoadingTest : public QObject {
    Q_OBJECT

private slots:
    void anEmptyFileGivesTheDefaults() {
        const Settings settings = defaultSettings();
        QCOMPARE(settings.server.port, 8787);
        QCOMPARE(settings.aliases,
                 (std::vector<Alias>{{"claude-*haiku*", "fusion-single"}, {"claude-*", "fusion-auto"}}));
        QCOMPARE(settings.assigner.sameFamilyPenalty, 90);
        QCOMPARE(settings.assigner.include, Keywords{"*"});
        QCOMPARE(settings.roles.size(), role::builtIn.size());
        QCOMPARE(settings.roles.at(role::implementer).keywords,
                 (std::vector<WeightedKeyword>{{"coder", 35}, {"deepseek", 24}, {"qwen", 18}, {"claude", 14}}));
        QCOMPARE(settings.roles.at(role::critic).temperature, 0.5);
        QCOMPARE(settings.roles.at(role::judge).models, std::vector<std::string>());
        QCOMPARE(settings.critical.deadline, 200s);
        QVERIFY(!settings.budget.dailyCostLimit);
    }

    void aPresetFillsInWhatTheFileLeavesOut() {
        const auto loaded = parseSettings("providers:\n  - {preset: ollama, max_concurrency: 2}\n", "config.yaml");
        QCOMPARE(loaded.value().settings.providers,
                 (std::vector<ProviderSettings>{{.name = "ollama",
                                                 .preset = "ollama",
                                                 .baseUrl = "http://localhost:11434/v1",
                                                 .maxConcurrency = 2,
                                                 .firstTokenTimeout = 300s,
                                                 .local = true}}));
    }

    void aLoopbackAddressAloneIsNotLocal() {
        const auto loaded = parseSettings("providers: [{name: a, base_url: 'http://localhost:11434'}]", "c.yaml");
        QCOMPARE(loaded.value().settings.providers,
                 (std::vector<ProviderSettings>{{.name = "a", .baseUrl = "http://localhost:11434/v1"}}));
    }

    void aWellKnownVariableIsOfferedAndNotUsed() {
        qputenv("DEEPSEEK_API_KEY", "sk-dummy");
        const auto restore = qScopeGuard([] { qunsetenv("DEEPSEEK_API_KEY"); });
        QCOMPARE(offeredKeys().size(), 1U);
        QCOMPARE(offeredKeys()[0].preset, "deepseek");
        QVERIFY(defaultSettings().providers.empty());
        QCOMPARE(parseSettings("providers: [{preset: deepseek}]", "c.yaml")->settings.providers[0].apiKey, "");
    }

    void valuesReachTheirPlaces() {
        qputenv("FUSION_TEST_PORT", "9001");
        const Settings settings = parseSettings("server: {port: '${FUSION_TEST_PORT}', api_key: 007}\n"
                                                "models:\n"
                                                "  a/gpt-4.1: {tools: no, price: {input: 1, output: 4.5}}\n"
                                                "aliases: {z*: a/b, '*': fusion-auto}\n"
                                                "roles:\n"
                                                "  judge: {model: a/b, keywords: {nano: -5}, prompt: 'Use ${X}.'}\n"
                                                "routes: {fast: {timeout_s: 0.25}}\n"
                                                "router: {simple_keywords: []}\n"
                                                "health: {probe: Off}\n"
                                                "logging: {dir: ../runs}\n",
                                                "/etc/fusion/config.yaml")
                                      .value()
                                      .settings;
        QCOMPARE(settings.server.port, 9001);
        QCOMPARE(settings.server.apiKey, "007");
        QCOMPARE(settings.models.at("a/gpt-4.1"), (ModelOverride{.tools = false, .price = Price{1, 4.5}}));
        QCOMPARE(settings.aliases, (std::vector<Alias>{{"z*", "a/b"}, {"*", "fusion-auto"}}));
        QCOMPARE(settings.roles.at(role::judge).models, std::vector<std::string>{"a/b"});
        QCOMPARE(settings.roles.at(role::judge).keywords, (std::vector<WeightedKeyword>{{"nano", -5}}));
        QCOMPARE(settings.roles.at(role::judge).prompt, "Use ${X}.");
        QCOMPARE(settings.fast.timeout, 250ms);
        QCOMPARE(settings.fast.deadline, 120s);
        QVERIFY(settings.router.simpleKeywords.empty());
        QCOMPARE(settings.health.probe, ProbeMode::Off);
        QCOMPARE(settings.logging.dir, QFileInfo("/etc/runs").absoluteFilePath().toStdString());
        QCOMPARE(parseSettings("logging: {dir: ~/runs}", "c.yaml")->settings.logging.dir,
                 QDir::home().filePath("runs").toStdString());
    }

    void aFileAsPeopleSaveItReadsLikeACleanOne_data() {
        QTest::addColumn<QByteArray>("bytes");
        const QString clean = "providers:\n  - name: 中转\n    base_url: https://h.example/v1\n    api_key: sk-1\n"
                              "    max_concurrency: 4\nroles:\n  critic:\n    prompt: |\n      注意：\n      Note：x\n";
        const auto with = [&](const QString& from, const QString& to) { return QString(clean).replace(from, to); };
        const auto encoded = [&](QStringEncoder::Encoding encoding) -> QByteArray {
            return QStringEncoder(encoding, QStringEncoder::Flag::WriteBom).encode(with("\n", "\r\n"));
        };
        QTest::newRow("clean") << clean.toUtf8();
        QTest::newRow("byte-order mark and CRLF") << encoded(QStringEncoder::Utf8);
        QTest::newRow("UTF-16 LE") << encoded(QStringEncoder::Utf16LE);
        QTest::newRow("UTF-16 BE") << encoded(QStringEncoder::Utf16BE);
        QTest::newRow("trailing blanks") << with("1\n", "1 \t \n \t\n").toUtf8();
        QTest::newRow("blanks after every line") << with("\n", "  \n").toUtf8();
        QTest::newRow("no last line end") << clean.chopped(1).toUtf8();
        QTest::newRow("document marks") << ("---\n" + clean + "---\n").toUtf8();
        QTest::newRow("quoted number") << with("4", "\" 4\"").toUtf8();
        QTest::newRow("full-width number") << with("4", "４").toUtf8();
        QTest::newRow("key with spaces") << with("sk-1", "\"  sk-1\\n\"").toUtf8();
        QTest::newRow("key from a web page") << with("sk-1", "\u00A0sk-1\u200B").toUtf8();
        QTest::newRow("Chinese comment") << with("sk-1", "sk-1 # key：“备用”，勿删").toUtf8();
    }
    void aFileAsPeopleSaveItReadsLikeACleanOne() {
        QFETCH(QByteArray, bytes);
        const auto loaded = parseSettings(bytes.toStdString(), "config.yaml");
        QVERIFY2(loaded, loaded.error().message.c_str());
        QCOMPARE(loaded->settings.providers,
                 (std::vector<ProviderSettings>{
                     {.name = "中转", .baseUrl = "https://h.example/v1", .apiKey = "sk-1", .maxConcurrency = 4}}));
        QCOMPARE(loaded->settings.roles.at(role::critic).prompt, "注意：\nNote：x");
        QVERIFY(loaded->warnings.empty());
    }

    void baseUrlsAreNormalised_data() {
        QTest::addColumn<QString>("expected");
        QTest::newRow("https://h.example") << "https://h.example/v1";
        QTest::newRow(" HTTPS://H.example:8443/ ") << "https://h.example:8443/v1";
        QTest::newRow("https://h.example/v1/") << "https://h.example/v1";
        QTest::newRow("https://h.example/api/paas/v4") << "https://h.example/api/paas/v4";
        QTest::newRow("https://h.example/v1beta/openai/") << "https://h.example/v1beta/openai";
        QTest::newRow("https://h.example/v1/chat/completions") << "https://h.example/v1";
        QTest::newRow("https://h.example/chat/completions/") << "https://h.example";
        QTest::newRow("https://h.example/v1/messages") << "https://h.example/v1";
        QTest::newRow("https://h.example/api/anthropic") << "https://h.example/api/anthropic/v1";
        QTest::newRow("http://[::1]:8080") << "http://[::1]:8080/v1";
        QTest::newRow("h.example/v1") << "";
        QTest::newRow("file:///v1") << "";
        QTest::newRow("https://user:secret@h.example") << "";
        QTest::newRow("https://h.example/v1?key=secret") << "";
        QTest::newRow("https://h.example/v1?api-version=1&key=secret") << "";
        QTest::newRow("https://r.openai.azure.com/") << "https://r.openai.azure.com/openai/v1";
        QTest::newRow("https://r.openai.azure.com/openai/responses?api-version=2025-04-01-preview")
            << "https://r.openai.azure.com/openai?api-version=2025-04-01-preview";
    }
    void baseUrlsAreNormalised() {
        QFETCH(QString, expected);
        QCOMPARE(toQString(normalisedBaseUrl(QTest::currentDataTag()).value_or("")), expected);
    }
};

FUSION_TEST(LoadingTest)

} // namespace fusion

#include "loading_test.moc"
