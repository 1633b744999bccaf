#include "core/text/json_fields.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {

struct WrittenSample {
    std::string text = "a\nb";
    std::optional<double> absent;
    std::chrono::seconds wait{3};
    std::map<std::string, std::vector<int>> lists{{"none", {}}};
    std::vector<WrittenSample> inner;
};

void jsonFields(const WrittenSample*, auto field) {
    field("text", &WrittenSample::text);
    field("absent", &WrittenSample::absent);
    field("wait", &WrittenSample::wait);
    field("lists", &WrittenSample::lists);
    field("inner", &WrittenSample::inner);
}

class JsonTest : public QObject {
    Q_OBJECT

private slots:
    void writesWhatItRead_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("key order") << QByteArray(R"({"why":1,"answer":{"b":[],"a":{}}})");
        QTest::newRow("fractions") << QByteArray("[0.7,1.0,-2.5,1e+100]");
        QTest::newRow("large integers") << QByteArray("[9007199254740993,18446744073709551615]");
        QTest::newRow("escapes") << QByteArray("[\"测\\n\\\"\\\\\",true,null]");
        QTest::newRow("long string") << '"' + QByteArray(50000, 'x') + '"';
    }
    void writesWhatItRead() {
        QFETCH(QByteArray, text);
        QCOMPARE(writeJson(parseJson(text.toStdString()).value()), text.toStdString());
    }

    void halfAnEmojiBecomesTheReplacementCharacter() {
        QCOMPARE(writeJson(parseJson(R"(["a\ud83d", "\ud83d b", "\ude00"])").value()),
                 "[\"a\uFFFD\",\"\uFFFD b\",\"\uFFFD\"]");
    }

    void nestingIsLimited() {
        const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
        QVERIFY(parseJson(nested(256)));
        QCOMPARE(parseJson(nested(257)).error(), "it is nested more than 256 levels deep");
    }

    void indentsForFiles() {
        QCOMPARE(writeIndentedJson(parseJson(R"({"a":[1],"b":{}})").value()),
                 "{\n  \"a\": [\n    1\n  ],\n  \"b\": {}\n}\n");
    }

    void aStructIsWrittenAsItsDocumentWouldBe() {
        const WrittenSample sample{.inner = {{.text = "", .absent = 1, .lists = {{"two", {1, 2}}}}}};
        QCOMPARE(jsonText(sample), R"({"text":"a\nb","absent":null,"wait":3,"lists":{"none":[]},"inner":[)"
                                   R"({"text":"","absent":1.0,"wait":3,"lists":{"two":[1,2]},"inner":[]}]})");
        QCOMPARE(jsonText(sample), writeJson(toJson(sample)));
    }

    void escapesEveryByteAsTheLibraryDoes() {
        for (int byte = 0; byte < 256; ++byte) {
            for (std::size_t place = 0; place < 140; ++place) {
                const json::value text(std::string(140, 'x').replace(place, 1, 1, static_cast<char>(byte)) + "\n\"");
                QCOMPARE(writeJson(text), json::serialize(text));
            }
            const json::value run(std::string(2500, static_cast<char>(byte)));
            QCOMPARE(writeJson(run), json::serialize(run));
        }
    }
};

FUSION_TEST(JsonTest)

} // namespace fusion

#include "json_test.moc"
