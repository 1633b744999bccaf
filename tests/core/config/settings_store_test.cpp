#include "core/platform/system.h"
#include "tests/core/config/profile.h"
#include "tests/runner/test_runner.h"
#include "tests/support/system.h"

#include <QSignalSpy>

namespace fusion {

class SettingsStoreTest : public QObject {
    Q_OBJECT

private slots:
    void keysAreGeneratedOnceIntoAPrivateFile() {
        const Profile profile;
        const ServerSettings server = profile.store->current()->server;
        QVERIFY(server.apiKey.size() > 40 && server.adminKey.size() > 40 && server.apiKey != server.adminKey);
        QCOMPARE(loadSettings(profile.file, profile.data).value().settings.server, server);
        QVERIFY(isPrivate(secretsFile(profile.data)));
        QVERIFY(!QFile::exists(profile.file));
        QCOMPARE(Profile("server: {api_key: none}").store->current()->server.apiKey, "");
    }

    void aDamagedOrNewerSecretsFileIsLeftAlone() {
        const Profile profile;
        for (const auto& [content, cause] : {std::pair("{\"form", "damaged"), std::pair("{\"format\":2}", "newer")}) {
            QVERIFY(writePrivateFile(secretsFile(profile.data), content));
            QVERIFY(loadSettings(profile.file, profile.data).error().message.contains(cause));
            QCOMPARE(readFile(secretsFile(profile.data)).value(), content);
        }
    }

    void followsAFileThatAppearsIsReplacedAndIsWrittenInPlace() {
        Profile profile;
        const SettingsVersion first = profile.store->current();
        for (const int port : {1, 2}) {
            profile.write(std::format("server: {{port: {}}}\n", port));
            QTRY_COMPARE(profile.settled().current()->server.port, port);
        }
        QFile file(profile.file);
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write("server: {port: 3}\n") > 0 && file.flush());
        QTRY_COMPARE(profile.settled().current()->server.port, 3);
        QCOMPARE(profile.store->current()->version, 4);
        QCOMPARE(first->server.port, 8787);
    }

    void followsAndKeepsALink() {
        skipOnWindows("It needs a symbolic link.");
        Profile profile("");
        const QString target = profile.home.filePath("dotfile.yaml");
        QVERIFY(QFile::rename(profile.file, target) && QFile::link(target, profile.file));
        profile.start();
        QVERIFY(writePrivateFile(target, "server: {port: 1}\n"));
        QTRY_COMPARE(profile.settled().current()->server.port, 1);
        QVERIFY(resultOf(profile.store->change({"server", "port"}, 2)));
        QCOMPARE(readFile(target).value(), "server:\n  port: 2\n");
    }

    void aBrokenOrMissingFileLeavesTheLastGoodSettings() {
        Profile profile("server: {port: 1}\n");
        const QSignalSpy changes(profile.store.get(), &SettingsStore::changed);
        profile.write("server: {port: x}\n");
        QTRY_VERIFY(profile.settled().problem());
        QCOMPARE(profile.store->problem()->field, "server.port");
        QVERIFY(QFile::remove(profile.file));
        QTRY_VERIFY(profile.settled().problem()->message.contains("is gone"));
        QCOMPARE(profile.store->current()->server.port, 1);
        profile.write("server: {port: 1}\n");
        QTRY_VERIFY(!profile.settled().problem());
        QCOMPARE(changes.size(), 3);
        QCOMPARE(profile.store->current()->version, 1);
    }

    void overridesAreNeverSaved() {
        Profile profile("");
        profile.start({.port = 0, .extraProviders = {{.name = "demo"}}});
        profile.store->addProvider({.name = "later"});
        QVERIFY(resultOf(profile.store->change({"models", "demo/gpt-4.1", "enabled"}, false)));
        QCOMPARE(profile.text(), "models:\n  demo/gpt-4.1:\n    enabled: false\n");
        QCOMPARE(profile.store->current()->server.port, 0);
        QCOMPARE(profile.store->current()->providers.size(), 2U);
        QVERIFY(resultOf(profile.store->change({"models", "demo/gpt-4.1", "enabled"}, nullptr)));
        QVERIFY(profile.store->current()->models.empty());
    }

    void savingKeepsReferencesUnknownKeysAndComments() {
        qputenv("FUSION_TEST_KEY", "sk-variable");
        const std::string text = "# mine\nproviders:\n  - preset: qwen\n    api_key: ${FUSION_TEST_KEY}\nlater: [1]\n";
        const Profile profile(text);
        QCOMPARE(resultOf(profile.store->publish(profile.draftWith("panel.min_workers", 3))).value().version, 2);
        QCOMPARE(profile.text(), text + "panel:\n  min_workers: 3\n");
        QCOMPARE(profile.store->current()->panel.minWorkers, 3);
        QVERIFY(profile.backups().isEmpty());
    }

    void aLostCommentLeavesABackup() {
        const std::string text = "server:\n  port: 1 # the office\n";
        const Profile profile(text);
        const QString backup = resultOf(profile.store->change({"server", "port"}, nullptr)).value().backup;
        QCOMPARE(readFile(backup).value(), text);
        // On Windows it has the permissions of the user's own folder.
        QVERIFY(onWindows || isPrivate(backup));
    }

    void aBadDraftChangesNothing() {
        const Profile profile("server: {host: 0.0.0.0}\n");
        QCOMPARE(resultOf(profile.store->change({"server", "api_key"}, "none")).error().field, "server.api_key");
        QCOMPARE(profile.text(), "server: {host: 0.0.0.0}\n");
    }

    void aChangeMadeMeanwhileIsMerged() {
        const Profile profile("server:\n  port: 1\n");
        const SettingsDraft draft = profile.draftWith("server.port", 2);
        profile.write("server:\n  port: 1\n  max_body_mb: 5 # by hand\n");
        QVERIFY(resultOf(profile.store->publish(draft)));
        QCOMPARE(profile.text(), "server:\n  port: 2\n  max_body_mb: 5 # by hand\n");
    }

    void aClashIsOverwrittenOnlyOnRequest_data() {
        QTest::addColumn<QByteArray>("meanwhile");
        QTest::newRow("the same key") << QByteArray("server:\n  port: 3\n");
        QTest::newRow("bad YAML") << QByteArray("server: [\n");
        QTest::newRow("a bad value") << QByteArray("server:\n  port: 1\npanel: {min_workers: 9}\n");
    }
    void aClashIsOverwrittenOnlyOnRequest() {
        QFETCH(QByteArray, meanwhile);
        const Profile profile("server:\n  port: 1\n");
        const SettingsDraft draft = profile.draftWith("server.port", 2);
        profile.write(meanwhile.toStdString());
        QCOMPARE(resultOf(profile.store->publish(draft)).error().status, conflictStatus);
        QCOMPARE(profile.text(), meanwhile.toStdString());
        const QString backup = resultOf(profile.store->publish(draft, OtherChanges::Overwrite)).value().backup;
        QCOMPARE(readFile(backup).value(), meanwhile.toStdString());
        QCOMPARE(profile.text(), "server:\n  port: 2\n");
    }

    void aNewerFormatIsNeverOverwritten() {
        const Profile profile("");
        profile.write("format: 2\n");
        QCOMPARE(resultOf(profile.store->publish(profile.store->draft(), OtherChanges::Overwrite)).error().field,
                 "format");
        QCOMPARE(profile.text(), "format: 2\n");
    }

    void withNoKeychainANewKeyGoesToThePrivateFile() {
        skipOnWindows("Windows always has a keychain.");
        Profile profile("providers:\n  - preset: qwen\n  - preset: kimi\n    api_key: sk-by-hand\n");
        for (const char* key : {"sk-first", "sk-second"}) {
            QCOMPARE(resultOf(profile.store->change(pathOf("providers.0.api_key"), key)).value().keyPlace,
                     KeyPlace::PrivateFile);
            QCOMPARE(profile.store->current()->providers[0].apiKey, key);
            QVERIFY(!profile.text().contains(key));
        }
        QVERIFY(profile.text().contains("api_key: ${private:qwen-") && profile.text().contains("sk-by-hand"));
        QVERIFY(!readFile(secretsFile(profile.data))->contains("sk-first"));
        profile.start();
        QCOMPARE(profile.store->current()->providers[0].apiKey, "sk-second");
    }

    void eachNewKeyOfAListIsSavedByItself() {
        Profile profile("providers:\n  - preset: qwen\n");
        const SettingPath path = pathOf("providers.0.api_key");
        QVERIFY(resultOf(profile.store->change(path, json::array{"sk-first", "sk-second"})));
        const json::value second = valueAt(profile.store->draft().base, path).at(1);
        QVERIFY(resultOf(profile.store->change(path, json::array{second, "sk-third"})));
        QVERIFY2(!profile.text().contains("sk-"), profile.text().c_str());
        profile.start();
        QCOMPARE(profile.store->current()->providers[0].apiKey, "sk-second");
        QCOMPARE(profile.store->current()->providers[0].spareKeys, std::vector<std::string>{"sk-third"});
    }

    void withNoKeychainAKeptKeyIsAWarning() {
        const Profile profile("providers:\n  - preset: qwen\n    api_key: ${keychain:qwen-1}\n");
        QCOMPARE(profile.store->current()->providers[0].apiKey, "");
        QVERIFY(
            profile.store->warnings().at(0).contains("line 3: The saved key for providers[0].api_key cannot be read"));
    }
};

FUSION_TEST(SettingsStoreTest)

} // namespace fusion

#include "settings_store_test.moc"
