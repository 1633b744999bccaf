#include "tests/core/config/profile.h"
#include "tests/runner/test_runner.h"
#include "tests/support/parsed_settings.h"

namespace fusion {

class HistoryTest : public QObject {
    Q_OBJECT

    using Changes = std::vector<SettingChange>;

    static std::string relay(std::string_view host, std::string_view secret) {
        return std::format("server:\n  api_key: client-{1}\nproviders:\n  - name: relay\n    base_url: https://{0}\n"
                           "    api_key: key-{1}\n    proxy: http://me:{1}@proxy.example\n"
                           "    headers:\n      X-Token: header-{1}\n    apikey: typo-{1}\n",
                           host, secret);
    }

private slots:
    void aVersionSaysWhatChangedAndSurvivesARestart() {
        Profile profile("router: {simple_keywords: [a, b]}\n");
        SettingsDraft draft = profile.draftWith("assigner.cheap_bonus", 5);
        setValue(draft.document, pathOf("router.simple_keywords"), json::array{"b", "c"});
        QVERIFY(resultOf(profile.store->publish(draft)));
        profile.start();
        const std::vector<VersionRecord> history = resultOf(profile.store->history());
        QCOMPARE(history.size(), 2U);
        QCOMPARE(history[0].version, profile.store->current()->version);
        QCOMPARE(history[0].origin, VersionOrigin::Window);
        QCOMPARE(history[0].createdAt, profile.clock.now());
        QCOMPARE(history[0].changes,
                 (Changes{{"assigner.cheap_bonus", "20", "5"}, {"router.simple_keywords", "a", "c"}}));
    }

    void whatChangesNothingIsNoVersion() {
        Profile profile(relay("a.example", "old"));
        profile.write("# a comment\npanel: {min_workers: '2'}\n" + relay("a.example", "new"));
        QTRY_COMPARE(profile.settled().current()->providers[0].apiKey, "key-new");
        QCOMPARE(resultOf(profile.store->history()).size(), 1U);
    }

    void theOrderOfAliasesIsAChange() {
        QCOMPARE(
            differences(json::object(),
                        json::object{{"aliases", {{"claude-*", "fusion-auto"}, {"claude-*haiku*", "fusion-single"}}}})
                .size(),
            1U);
    }

    void versionsHoldNoSecret() {
        const Profile profile(relay("a.example", "SECRET"));
        const auto stored = resultOf(profile.storage->query(
            [](Database& database) { return database.text("SELECT document FROM settings_versions").value(); }));
        QVERIFY(stored.contains("a.example") && stored.contains("X-Token"));
        QVERIFY2(!stored.contains("SECRET"), stored.c_str());
    }

    void aSecretInArgumentsOrInAPromptIsNotStoredAndSurvivesARollback() {
        const std::string text =
            "mcp_servers:\n  db:\n    command: db\n    args: [--token, dummy1SECRET, "
            "'postgres://app:dummySECRET@db']\nroles:\n  judge:\n    prompt: Use DB_PASSWORD=dummy2SECRET\n";
        Profile profile(text);
        const auto stored = resultOf(profile.storage->query(
            [](Database& database) { return database.text("SELECT document FROM settings_versions").value(); }));
        QVERIFY2(stored.contains("postgres://app:") && !stored.contains("SECRET"), stored.c_str());
        profile.write(text + "panel: {min_workers: 3}\n");
        QTRY_COMPARE(profile.settled().current()->version, 2);
        QVERIFY(resultOf(profile.store->rollBack(1)));
        QCOMPARE(profile.text(), text);
    }

    void aListOfKeysAndExtraBodyHoldNoSecretAndSurviveARollback() {
        const auto text = [](const std::string& sort) {
            return "providers:\n  - preset: qwen\n    api_key: [dummy1SECRET, dummy2SECRET]\n    extra_body:\n"
                   "      route: {api_key: dummy3SECRET, sort: " +
                   sort + "}\n";
        };
        Profile profile(text("price"));
        const auto stored = resultOf(profile.storage->query(
            [](Database& database) { return database.text("SELECT document FROM settings_versions").value(); }));
        QVERIFY2(stored.contains("price") && !stored.contains("SECRET"), stored.c_str());
        const std::vector<ProviderSettings> first = profile.store->current()->providers;
        profile.write(text("latency"));
        QTRY_COMPARE(profile.settled().current()->version, 2);
        QVERIFY(resultOf(profile.store->rollBack(1)));
        QCOMPARE(profile.store->current()->providers, first);
    }

    void aRollbackKeepsTodaysSecrets() {
        Profile profile(relay("a.example", "old"));
        profile.write(relay("a.example", "new") + "    max_concurrency: 2\npanel: {min_workers: 3}\n");
        QTRY_COMPARE(profile.settled().current()->version, 2);
        QCOMPARE(resultOf(profile.store->rollBack(1)).value().version, 3);
        QCOMPARE(profile.text(), relay("a.example", "new"));
        QCOMPARE(resultOf(profile.store->history())[0].origin, VersionOrigin::Rollback);
        QVERIFY(profile.backups().isEmpty());
        QVERIFY(resultOf(profile.store->rollBack(9)).error().message.contains("no version 9"));
    }

    void aRollbackSendsNoSecretToAnotherAddressAndLosesNone() {
        Profile profile(relay("a.example", "old"));
        profile.write(relay("b.example", "new"));
        QTRY_COMPARE(profile.settled().current()->version, 2);
        const QString backup = resultOf(profile.store->rollBack(1)).value().backup;
        QCOMPARE(profile.store->current()->providers,
                 (std::vector<ProviderSettings>{{.name = "relay", .baseUrl = "https://a.example/v1"}}));
        QCOMPARE(readFile(backup).value(), relay("b.example", "new"));
    }

    void anMcpServersSecretsStayOutOfVersionsAndGoToNoOtherProgram() {
        const auto server = [](const std::string& command, const std::string& token) {
            return "mcp_servers:\n  box:\n    command: " + command + "\n    env:\n      TOKEN: " + token + "\n";
        };
        Profile profile(server("first", "SECRET-1"));
        profile.write(server("first", "SECRET-2") + "    args: [-v]\n");
        QTRY_COMPARE(profile.settled().current()->version, 2);
        profile.write(server("first", "SECRET-3") + "    args: [-v]\npanel: {min_workers: 3}\n");
        QTRY_COMPARE(profile.settled().current()->version, 3);
        QVERIFY(resultOf(profile.store->rollBack(2)));
        QCOMPARE(profile.store->current()->mcpServers.at("box").env.at("TOKEN"), "SECRET-3");
        QVERIFY(!resultOf(profile.store->rollBack(1)).value().backup.isEmpty());
        QVERIFY(profile.store->current()->mcpServers.at("box").env.empty());
        QCOMPARE(resultOf(profile.storage->query([](Database& database) {
                     return database.integer("SELECT count(*) FROM settings_versions WHERE document LIKE '%SECRET%'");
                 })),
                 0);
        QVERIFY(
            parseSettings("mcp_servers: {box: {args: [a]}}", "c.yaml").error().message.contains("a command or a url"));
    }

    void aRollbackBringsBackARemovedProviderWithItsSavedKey() {
        const Profile profile;
        const json::object provider{{"preset", "qwen"}, {"api_key", "sk-saved"}};
        QVERIFY(resultOf(profile.store->change({"providers"}, json::array(1, provider))));
        QVERIFY(resultOf(profile.store->change({"providers"}, nullptr)));
        QVERIFY(resultOf(profile.store->rollBack(2)));
        QCOMPARE(profile.store->current()->providers.at(0).apiKey, "sk-saved");
    }
};

FUSION_TEST(HistoryTest)

} // namespace fusion

#include "history_test.moc"
