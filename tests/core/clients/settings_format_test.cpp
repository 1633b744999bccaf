#include "core/clients/settings_format.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {

class SettingsFormatTest : public QObject {
    Q_OBJECT

private slots:
    void addsAKeyInTheFilesOwnLayout_data();
    void addsAKeyInTheFilesOwnLayout();
    void replacesOnlyTheValue_data();
    void replacesOnlyTheValue();
    void removingAKeyKeepsWhatSurroundsIt_data();
    void removingAKeyKeepsWhatSurroundsIt();
    void saysWhereTextDoesNotParse_data();
    void saysWhereTextDoesNotParse();
};

#ifndef Q_MOC_RUN
namespace {

const SettingsFormat& formatOfRow() {
    return QByteArray(QTest::currentDataTag()).startsWith("toml") ? tomlFormat() : jsonFormat();
}

void addEditColumns() {
    QTest::addColumn<SettingPath>("path");
    QTest::addColumn<std::string>("before");
    QTest::addColumn<std::string>("after");
}

void editRow(const char* name, const SettingPath& path, const std::string& before, const std::string& after) {
    QTest::newRow(name) << path << before << after;
}

} // namespace

void SettingsFormatTest::addsAKeyInTheFilesOwnLayout_data() {
    addEditColumns();
    editRow("json, no text", {"t", "k"}, "", "{\n  \"t\": {\n    \"k\": 1\n  }\n}\n");
    editRow("json, only a comment", {"k"}, "// mine", "// mine\n{\n  \"k\": 1\n}\n");
    editRow("json, tabs and CRLF", {"t", "k"}, "\uFEFF{\r\n\t\"a\": 0\r\n}",
            "\uFEFF{\r\n\t\"a\": 0,\r\n\t\"t\": {\r\n\t\t\"k\": 1\r\n\t}\r\n}");
    editRow("json, one line", {"t", "k"}, R"({"a":[{"k":"}\""}]})", R"({"a":[{"k":"}\""}], "t": {"k": 1}})");
    editRow("json, comments", {"k"}, "{\n  /* \"k\": } */ \"a\": 0 // why\n}\n// end",
            "{\n  /* \"k\": } */ \"a\": 0, // why\n  \"k\": 1\n}\n// end");
    editRow("json, trailing comma", {"k"}, "{\n  \"a\": 0,\n}", "{\n  \"a\": 0,\n  \"k\": 1,\n}");
    editRow("json, comment in an empty object", {"k"}, "{ // none\n}", "{ // none\n  \"k\": 1\n}");
    editRow("toml, no text", {"k"}, "", "k = 1\n");
    editRow("toml, after a long value", {"k"}, "a = '''\n[x]\n''' # why\n\n[t]\nb = 2\n",
            "a = '''\n[x]\n''' # why\nk = 1\n\n[t]\nb = 2\n");
    editRow("toml, after a list", {"k"}, "a = [\n  1,\n]\n[[t]]\nb = 2", "a = [\n  1,\n]\nk = 1\n[[t]]\nb = 2");
    editRow("toml, above the tables", {"k"}, "\uFEFF#:schema x\n# about t\n[t]\n",
            "\uFEFF#:schema x\nk = 1\n# about t\n[t]\n");
    editRow("toml, new table, CRLF", {"t", "u", "k"}, "a = 0\r\n", "a = 0\r\n\r\n[t.u]\r\nk = 1\r\n");
    editRow("toml, no last line break", {"t", "k"}, "a = 0 # why", "a = 0 # why\n\n[t]\nk = 1");
    editRow("toml, empty table", {"t", "k"}, "[t] # why\n[u]\n", "[t] # why\nk = 1\n[u]\n");
    editRow("toml, implied table", {"t", "k"}, "[t.u]\na = 0\n", "[t.u]\na = 0\n\n[t]\nk = 1\n");
    editRow("toml, dotted keys", {"t", "u", "k"}, "[t]\n  u.a = 0\n", "[t]\n  u.a = 0\n  u.k = 1\n");
    editRow("toml, inline table", {"t", "u", "k"}, "t = { a = 0 }\n", "t = { u.k = 1, a = 0 }\n");
    editRow("toml, empty inline table", {"t", "k"}, "t = {}\n", "t = { k = 1}\n");
}

void SettingsFormatTest::addsAKeyInTheFilesOwnLayout() {
    QFETCH(SettingPath, path);
    QFETCH(std::string, before);
    QFETCH(std::string, after);
    QVERIFY(formatOfRow().read(before));
    QCOMPARE(formatOfRow().set(before, path, "1"), after);
    QVERIFY(*entryAt(formatOfRow().read(after).value(), path) == 1);
}

void SettingsFormatTest::replacesOnlyTheValue_data() {
    addEditColumns();
    editRow("json, escaped name", {"k"}, R"({"\u006b" /**/ : null/* why */})", R"({"\u006b" /**/ : 1/* why */})");
    editRow("json, name twice", {"k"}, R"({"k":"a","k":"b"})", R"({"k":"a","k":1})");
    editRow("toml, mark and Chinese", {"t", "k"}, "\uFEFFt = { a = '模型', k = \"甲\" } # 乙",
            "\uFEFFt = { a = '模型', k = 1 } # 乙");
    editRow("toml, several lines", {"k"}, "k = \"\"\"\r\na\r\n\"\"\"\r\nb = 2\r\n", "k = 1\r\nb = 2\r\n");
    editRow("toml, number at the end", {"k"}, "'k'=1_000", "'k'=1");
    editRow("toml, number before CRLF", {"k"}, "k = 0x10\r\nb = true\r\n", "k = 1\r\nb = true\r\n");
}

void SettingsFormatTest::replacesOnlyTheValue() {
    QFETCH(SettingPath, path);
    QFETCH(std::string, before);
    QFETCH(std::string, after);
    const SettingsFormat& format = formatOfRow();
    QCOMPARE(format.set(before, path, "1"), after);
    QCOMPARE(format.set(after, path, format.spelling(before, path)), before);
}

void SettingsFormatTest::removingAKeyKeepsWhatSurroundsIt_data() {
    addEditColumns();
    editRow("json, last", {"k"}, "{\r\n  \"a\": 0, // why\r\n  \"k\": 1\r\n}", "{\r\n  \"a\": 0 // why\r\n}");
    editRow("json, first", {"k"}, "{\n  \"k\": 1,\n  \"a\": 0\n}", "{\n  \"a\": 0\n}");
    editRow("json, only", {"k"}, "{\n  \"k\": 1\n}", "{}");
    editRow("json, one line", {"k"}, R"({"a":0, "k": 1})", R"({"a":0})");
    editRow("json, with a comment", {"k"}, "{\n  \"k\": 1 // why\n}", "{\n   // why\n}");
    editRow("toml, first", {"k"}, "\uFEFFk = 1\r\na = 0\r\n", "\uFEFFa = 0\r\n");
    editRow("toml, only", {"k"}, "k = 1", "");
    editRow("toml, with a comment", {"k"}, "a = 0\nk = 1 # why\n", "a = 0\n # why\n");
    editRow("toml, header", {"t", "u"}, "a = 0\r\n\r\n[t.u]\r\n", "a = 0\r\n");
    editRow("toml, inline first", {"t", "u", "k"}, "t = { u.k = 1, a = 0 }", "t = { a = 0 }");
    editRow("toml, inline last", {"t", "k"}, "t = { a = 0, k = {} }", "t = { a = 0 }");
}

void SettingsFormatTest::removingAKeyKeepsWhatSurroundsIt() {
    QFETCH(SettingPath, path);
    QFETCH(std::string, before);
    QFETCH(std::string, after);
    QCOMPARE(formatOfRow().remove(before, path), after);
}

void SettingsFormatTest::saysWhereTextDoesNotParse_data() {
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("start");
    QTest::newRow("json, missing comma") << QByteArray("{\n\"a\": 1\n\"b\": 2}") << "line 3: ";
    QTest::newRow("json, cut short") << QByteArray("{\n\"a\": ") << "line 2: ";
    QTest::newRow("json, open comment") << QByteArray("/* a") << "line 1: ";
    QTest::newRow("json, two objects") << QByteArray("{}\n{}") << "line 2: ";
    QTest::newRow("json, a list") << QByteArray("[]") << "it does not hold a JSON object";
    QTest::newRow("toml, key twice") << QByteArray("a = 1\na = 2\n") << "line 2: ";
    QTest::newRow("toml, not UTF-8") << QByteArray("a = '\xB2\xE2'\n") << "line 1: ";
}

void SettingsFormatTest::saysWhereTextDoesNotParse() {
    QFETCH(QByteArray, text);
    QFETCH(QString, start);
    const auto settings = formatOfRow().read(text.toStdString());
    QVERIFY(!settings);
    QCOMPARE(QString::fromStdString(settings.error()).left(start.size()), start);
}
#endif

FUSION_TEST(SettingsFormatTest)

} // namespace fusion

#include "settings_format_test.moc"
