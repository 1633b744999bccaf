#include "core/storage/private_files.h"
#include "core/text/retranslation.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"
#include "tests/ui/window_rig.h"

#include <QTest>

namespace fusion {

class LanguageTest : public QObject {
    Q_OBJECT

private slots:
    void aBannerFollowsAChangeOfLanguage() {
        const WindowRig rig;
        writeRecordFile(rig.options().configFile, "server: {host: nowhere}").value();
        waitUntil([&] { return rig.shownText().contains("server.host must be an IP address"); });
        const std::string english = rig.link->status().problems.front();
        rig.preferences->setLanguage(Language::Chinese);
        const std::string fault = Text::tr("%1 must be an IP address, such as 127.0.0.1.").arg("server.host");
        QVERIFY(!fault.contains("must"));
        QTRY_VERIFY(rig.shownText().contains(toQString(fault)));
        QVERIFY(!rig.shownText().contains("last good settings"));
        rig.preferences->setLanguage(Language::English);
        QTRY_COMPARE(rig.link->status().problems.front(), english);
    }

    void whatASentenceQuotesStaysAsItIs() {
        const QTemporaryDir folder;
        Preferences preferences(folder.path());
        const auto message = [] {
            return Text::tr("The models of %1 could not be listed. %2").arg("100%2 (relay)", "Upstream says: 不行 .*");
        };
        const std::string english = message();
        QCOMPARE(inCurrentLanguage(english), english);
        preferences.setLanguage(Language::Chinese);
        QCOMPARE_NE(message(), english);
        QCOMPARE(inCurrentLanguage(english), message());
        QCOMPARE(inCurrentLanguage(message()), message());
    }
};

FUSION_TEST(LanguageTest)

} // namespace fusion

#include "language_test.moc"
