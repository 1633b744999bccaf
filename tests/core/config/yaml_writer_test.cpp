#include "core/config/file/saving.h"
#include "core/config/file/yaml_writer.h"
#include "core/config/schema/setting_description.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {

class YamlWriterTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheChangedLinesAreWritten_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("after");
        QTest::newRow("new file") << "" << "server.port" << "1" << "server:\n  port: 1\n";
        QTest::newRow("only comments") << "# mine\n" << "a" << "true" << "# mine\na: true\n";
        QTest::newRow("a value")
            << "# top\nx:   'y'\nserver:  # s\n    # why\n    port: 2  # p\n    host: ${H}\n# end\n"
            << "server.port" << "1"
            << "# top\nx:   'y'\nserver:  # s\n    # why\n    port: 1  # p\n    host: ${H}\n# end\n";
        QTest::newRow("a new key") << "a:\n  b: 1\n\n# c\nc: 2\n"
                                   << "a.d" << "[\"*\",\"x y\"]"
                                   << "a:\n  b: 1\n  d: [\"*\", x y]\n\n# c\nc: 2\n";
        QTest::newRow("a removed key") << "a: 1\n# about b\nb: 2\n" << "b" << "null" << "a: 1\n# about b\n";
        QTest::newRow("the last key") << "# top\na: 1\n" << "a" << "null" << "# top\n";
        QTest::newRow("in braces") << "a: {b: 1, c: 2} # note\n" << "a.b" << "3" << "a: # note\n  b: 3\n  c: 2\n";
        QTest::newRow("in an item") << "providers:\n- name: a # first\n  x: 1\n# second\n- name: b\n"
                                    << "providers.0.x"
                                    << "2" << "providers:\n- name: a # first\n  x: 2\n# second\n- name: b\n";
        QTest::newRow("a removed item") << "providers:\n  - name: a\n  # second\n  - name: b # b\n"
                                        << "providers"
                                        << "[{\"name\":\"b\"},{\"name\":\"c\"}]"
                                        << "providers:\n  # second\n  - name: b # b\n  - name: c\n";
        QTest::newRow("a list") << "a:\n  - x # one\n  - y\n" << "a" << "[\"x\",\"z\"]" << "a:\n  - x # one\n  - z\n";
        QTest::newRow("a prompt") << "a:\n  b: 1\n"
                                  << "a.prompt" << "\"# Hi\\n\\nThere\\n\""
                                  << "a:\n  b: 1\n  prompt: |\n    # Hi\n\n    There\n";
        QTest::newRow("an anchor") << "a: &x {b: 1}\nc: *x\n" << "a.b" << "2" << "a:\n  b: 2\nc:\n  b: 1\n";
    }
    void onlyTheChangedLinesAreWritten() {
        QFETCH(QString, before);
        QFETCH(QString, key);
        QFETCH(QString, value);
        QFETCH(QString, after);
        const ConfigFile file = readConfigFile(before.toStdString(), "c.yaml").value();
        json::value document = file.document;
        setValue(document, pathOf(key.toStdString()), parseJson(value.toStdString()).value());
        QCOMPARE(toQString(rewrittenText(file, document)), after);
        QVERIFY(!losesComments(file.text, after.toStdString()));
    }

    void anyTextInAnyKeyOfTheExampleReadsBackAndKeepsTheComments() {
        const ConfigFile file = loadConfigFile(sourceFolder() + "/config.example.yaml").value();
        const std::vector<std::string> texts{"12",       "true",    "null",  "a: b",  "a #b",   "*",
                                             " a ",      "“a”",     "a，b",  "- a",   "${KEY}", "\"'\\",
                                             "a\n\tb\n", " a\nb\n", "a\n\n", "port:1"};
        std::size_t turn = 0;
        for (const SettingDescription& setting : describeSettings()) {
            const json::value text(texts[turn++ % texts.size()]);
            for (const json::value& value : std::vector<json::value>{
                     text, json::array(2, text), json::object{{trimmed(text.get_string()), text}}}) {
                json::value document = file.document;
                setValue(document, pathOf(setting.key), value);
                const std::string written = rewrittenText(file, document);
                QCOMPARE(writeJson(readConfigFile(written, "c.yaml").value().document), writeJson(document));
                QVERIFY2(!losesComments(file.text, written), (setting.key + writeJson(value)).c_str());
            }
        }
    }
};

FUSION_TEST(YamlWriterTest)

} // namespace fusion

#include "yaml_writer_test.moc"
