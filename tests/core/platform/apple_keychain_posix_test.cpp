#include "core/platform/apple_keychain.h"
#include "core/storage/private_files.h"
#include "tests/runner/test_runner.h"

#include <QTemporaryDir>
#include <QTest>

namespace fusion {

/// A script stands in for the system's program. It lists its arguments in `calls`, and keeps its input in `input`.
class AppleKeychainTest : public QObject {
    Q_OBJECT

    struct Stage {
        explicit Stage(const std::string& cases) {
            const std::string script = "#!/bin/sh\ncd \"${0%/*}\"; echo \"$*\" >>calls; cat >>input\ncase $1 in ";
            writePrivateFile(keychain.program, script + cases + " esac\n").value();
            QFile::setPermissions(keychain.program, QFile::ReadOwner | QFile::ExeOwner);
        }
        std::string file(const QString& name) const { return readFile(folder.filePath(name)).value(); }

        QTemporaryDir folder;
        AppleKeychain keychain{"My Service", folder.filePath("security")};
    };

private slots:
    void aSecretIsNeverAnArgument() {
        const Stage stage("find-*) echo 'sk \"1';;");
        QVERIFY(stage.keychain.write("qwen-1", "sk \"1"));
        QCOMPARE(stage.file("input"), "add-generic-password -U -s \"My Service\" -a \"qwen-1\" -X 736b202231\n");
        QCOMPARE(stage.file("calls"), "default-keychain\n-i\nfind-generic-password -s My Service -a qwen-1 -w\n");
        QCOMPARE(stage.keychain.read("qwen-1").value(), "sk \"1");
    }

    void withNoKeychainNothingIsAdded() {
        const Stage stage("*) echo 'There is none.' >&2; exit 1;;");
        QCOMPARE(stage.keychain.write("a", "sk").error(), "There is none.");
        QCOMPARE(stage.file("calls"), "default-keychain\n");
        QCOMPARE(stage.keychain.read("a").error(), "There is none.");
    }

    void aSecretThatWouldNotComeBackIsAnError() {
        const Stage stage("find-*) echo c3a9;;");
        QVERIFY(!stage.keychain.write("a", QByteArray(2048, 'k')));
        QCOMPARE(stage.file("input"), "");
        QVERIFY(!stage.keychain.write("a", "é"));
    }

    void aMissingProgramIsAnError() {
        const QTemporaryDir empty;
        QVERIFY(!(AppleKeychain{"My Service", empty.filePath("security")}.read("a")));
    }
};

FUSION_TEST(AppleKeychainTest)

} // namespace fusion

#include "apple_keychain_posix_test.moc"
