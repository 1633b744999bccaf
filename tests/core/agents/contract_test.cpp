#include "core/agents/agent_file.h"
#include "core/agents/contract/outputs.h"
#include "core/agents/contract/prompt.h"
#include "core/agents/contract/schema.h"
#include "core/agents/knowledge/chunking.h"
#include "core/chat/tokens.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"

#include <QTemporaryDir>
#include <QTest>

namespace fusion {

class ContractTest : public QObject {
    Q_OBJECT

private slots:
    void everyFaultOfADraftIsNamed();
    void aSchemaIsRefusedWithItsCause_data();
    void aSchemaIsRefusedWithItsCause();
    void patternsCountCharactersAndSurviveLongText();
    void referencesHoldInTheSchemaOfSeveralOutputs();
    void jsonIsFoundInAReply_data();
    void jsonIsFoundInAReply();
    void aFileLosesOnlyAFenceAroundAllOfIt();
    void aTemplateIsFilledOnce();
    void passagesFitAndLoseNothing();
    void everyPassageOfATableHasItsHeader_data();
    void everyPassageOfATableHasItsHeader();
    void repeatedItemsAreRefused_data();
    void repeatedItemsAreRefused();
    void aShorterFenceDoesNotEndCode();
    void noSpellingOfATagClosesAQuotation();
    void anAgentFileHoldsAnyProseAndAnyNumber();
};

#ifndef Q_MOC_RUN
namespace {

json::value jsonOf(const QString& text) {
    return parseJson(text.toStdString()).value();
}

} // namespace

void ContractTest::everyFaultOfADraftIsNamed() {
    const Result<Contract> contract = readContract(jsonOf(R"({"instructions": "Use {{absent}}, not \\{{this}}.",
        "inputs": [{"key": "a b", "type": "text"}, {"key": "题目", "type": "number", "required": "yes"},
                   {"key": "题目", "type": "text", "schema": {}}],
        "outputs": [{"key": "art", "type": "image"}, {"key": "b", "type": "file", "media_type": "a\r\nb: c"}],
        "bindings": {"model": {"alow_downgrade": false}, "rag": {"top_k": 0, "query": "{{q}}"}, "sql": {}}})"));
    QCOMPARE(contract.error().status, 422);
    QCOMPARE(contract.error().field,
             "inputs[0].key,inputs[1].type,inputs[1].required,inputs[2].key,inputs[2].schema,outputs[1].media_type,"
             "bindings.model.alow_downgrade,bindings.rag.top_k,bindings.sql,bindings.image_generation,"
             "instructions,bindings.rag.query");
    QCOMPARE(readContract(json::object()).error().field, "instructions,outputs");
}

void ContractTest::aSchemaIsRefusedWithItsCause_data() {
    QTest::addColumn<QString>("schema");
    QTest::addColumn<QString>("cause");
    QTest::newRow("remote") << R"({"items": {"$ref": "https://example.invalid/a"}})" << "remote $ref";
    QTest::newRow("file") << R"({"$defs": {"a": {"$ref": "file:///a.json"}}})" << "remote $ref";
    QTest::newRow("dangling") << R"({"$ref": "#/$defs/a"})" << "points at no schema";
    QTest::newRow("itself") << R"({"$ref": "#"})" << "circle";
    QTest::newRow("circle") << R"({"$defs": {"a": {"anyOf": [{"$ref": "#/$defs/b"}]}, "b": {"$ref": "#/$defs/a"}}})"
                            << "circle";
    QTest::newRow("dynamic") << R"({"$dynamicRef": "#a"})" << "not supported";
    QTest::newRow("type") << R"({"properties": {"a": {"type": "strng"}}})" << "strng";
    QTest::newRow("required") << R"({"required": "a"})" << "/required";
    QTest::newRow("pattern") << R"({"pattern": "[a"})" << "[a: missing";
    QTest::newRow("draft") << R"({"$schema": "https://example.invalid/draft"})" << "example.invalid";
    QTest::newRow("list") << "[]" << "must be a JSON Schema";
    QTest::newRow("tree") << R"({"properties": {"$ref": {"items": {"$ref": "#"}}}, "const": {"$ref": "x"}})"
                          << "sound";
    QTest::newRow("draft 7") << R"({"$schema": "http://json-schema.org/draft-07/schema#", "items": [{}]})"
                             << "sound";
}

void ContractTest::aSchemaIsRefusedWithItsCause() {
    QFETCH(const QString, schema);
    QFETCH(const QString, cause);
    const std::string fault = findSchemaFault(jsonOf(schema)).value_or("sound");
    QVERIFY2(fault.contains(cause.toStdString()), fault.c_str());
}

void ContractTest::patternsCountCharactersAndSurviveLongText() {
    const auto fits = [](const char* pattern, const std::string& text) {
        return schemaViolations(json::object{{"pattern", pattern}}, json::value(text)).empty();
    };
    QVERIFY(fits("^.{2}$", "回滚") && fits(R"(^[\u4e00-\u9fa5]+$)", "回滚") && !fits(R"(^[\u4e00-\u9fa5]+$)", "ab"));
    QVERIFY(fits("^[a-z ]+$", std::string(2'000'000, 'a')));
    QVERIFY(!fits("^(a+)+$", std::string(100, 'a') + '!'));
}

void ContractTest::referencesHoldInTheSchemaOfSeveralOutputs() {
    const json::value schema =
        replySchema({{.key = "a",
                      .type = SlotType::StructuredJson,
                      .schema = jsonOf(R"({"items": {"$ref": "#/$defs/n"}, "$defs": {"n": {"type": "integer"}}})")},
                     {.key = "b"}});
    QVERIFY(!findSchemaFault(schema));
    QCOMPARE(schemaViolations(schema, jsonOf(R"({"a": [1], "b": "x"})")).size(), 0U);
    QCOMPARE(schemaViolations(schema, jsonOf(R"({"a": ["1"], "b": "x"})")).size(), 1U);
}

void ContractTest::jsonIsFoundInAReply_data() {
    QTest::addColumn<QString>("reply");
    QTest::addColumn<QString>("found");
    QTest::newRow("bare") << R"( {"a": 1} )" << R"({"a":1})";
    QTest::newRow("fenced") << "```json\n{\"a\": \"```\"}\n```" << R"({"a":"```"})";
    QTest::newRow("in prose") << R"(As [notes.md, line 2] and [1] say: {"a": "}\""}. Done.)" << R"({"a":"}\""})";
    QTest::newRow("the one that fits") << R"(Not {"example": 12345} but {"a": 1})" << R"({"a":1})";
    QTest::newRow("the longest misfit") << R"([1] {"b": 2})" << R"({"b":2})";
    QTest::newRow("cut off") << R"({"b": {"a": 1}, "c)" << "none";
    QTest::newRow("broken around a sound part") << R"({"b": {"a": 1},})" << "none";
    QTest::newRow("prose") << "I cannot." << "none";
}

void ContractTest::jsonIsFoundInAReply() {
    QFETCH(const QString, reply);
    QFETCH(const QString, found);
    const auto values = valuesInReply(
        {{.key = "k", .type = SlotType::StructuredJson, .schema = jsonOf(R"({"type": "object", "required": ["a"]})")}},
        reply.toStdString());
    QCOMPARE(values ? writeJson(values->at("k")) : "none", found.toStdString());
}

void ContractTest::aFileLosesOnlyAFenceAroundAllOfIt() {
    const auto fileOf = [](const char* reply) {
        return std::string(stringAt(valuesInReply({{.key = "k", .type = SlotType::File}}, reply).value(), "k"));
    };
    QCOMPARE(fileOf("```csv\na,b\n```\n"), "a,b\n");
    QCOMPARE(fileOf("```sh\nls\n```\ntext\n```sh\npwd\n```"), "```sh\nls\n```\ntext\n```sh\npwd\n```");
}

void ContractTest::aTemplateIsFilledOnce() {
    QCOMPARE(filledTemplate(R"({{ a }}{{题目}}{{absent}} \{{a}} {"x": {"y": 1}})", {{"a", "{{题目}}"}, {"题目", "锁"}}),
             R"({{题目}}锁 {{a}} {"x": {"y": 1}})");
}

void ContractTest::passagesFitAndLoseNothing() {
    const std::string text = "# Title\n\n## One\n```sh\n# not a heading\n```\n" +
                             QString("A sentence of words. ").repeated(200).toStdString() + "\n## 二\n" +
                             QString("没有标点的长句").repeated(200).toStdString();
    const std::vector<Passage> passages = cutIntoPassages({.pages = {text}});
    std::string all;
    for (const Passage& passage : passages) {
        QCOMPARE_LE(estimateTokens(passage.text), passageTokens);
        QVERIFY(QUtf8StringView(passage.text).isValidUtf8());
        all += passage.text;
    }
    const auto withoutBlanks = [](const std::string& each) { return toQString(each).simplified().remove(' '); };
    QCOMPARE(withoutBlanks(all), withoutBlanks(text));
    QVERIFY(passages[1].terms.starts_with("one a sentence"));
    QVERIFY(passages[1].text.starts_with("A sentence") && passages[1].text.ends_with("words."));
    QCOMPARE(passages.back().line, 9);
}

void ContractTest::everyPassageOfATableHasItsHeader_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("above");
    QTest::addColumn<QString>("header");
    QTest::addColumn<QString>("row");
    QTest::newRow("CSV") << "a.csv" << "" << "name,price,stock" << "Part %1,1.5,7";
    QTest::newRow("semicolons") << "A.CSV" << "sep=;\n" << "name;price;stock" << "Part %1;1,5;7";
    QTest::newRow("a title") << "a.csv" << "Prices,,\n,,\n# As of May, net, in euros\n"
                             << "name,price,stock" << "Part %1,1.5,";
    QTest::newRow("quoted lines") << "a.csv" << "" << R"("name, full",note)"
                                  << "Part %1,\"A \"\"big\"\" one.\n# Red, too.\"";
    QTest::newRow("inches") << "a.csv" << "" << "name,size" << "Part %1,5\" disk";
    QTest::newRow("one column") << "a.csv" << "" << "name" << "Part %1";
    QTest::newRow("an empty first cell") << "a.tsv" << "" << "kind\tname\tstock" << "\tPart %1\t7";
    QTest::newRow("Markdown") << "a.md" << "# Prices\n\nAll are net.\n\n"
                              << "| name | price |\n|---|--:|" << "| Part %1. Red | 2 |";
    QTest::newRow("pages") << "a.pdf" << "Prices\t1\n" << "name\tprice\tstock" << "Part %1\t1.5\t7";
}

void ContractTest::everyPassageOfATableHasItsHeader() {
    QFETCH(const QString, name);
    QFETCH(const QString, above);
    QFETCH(const QString, header);
    QFETCH(const QString, row);
    DocumentText document{.pages = {(above + header + '\n').toStdString()}, .paged = name.endsWith("pdf")};
    for (int number = 1000; number < 2000; ++number) {
        if (document.paged && number % 300 == 0)
            document.pages.emplace_back();
        document.pages.back() += row.arg(number).toStdString() + '\n';
    }
    int next = 1000;
    for (const Passage& passage : cutIntoPassages(document, name.toStdString())) {
        QString expected = (next == 1000 ? above : "") + header;
        while (expected.size() < std::ssize(passage.text))
            expected += '\n' + row.arg(next++);
        QCOMPARE(toQString(passage.text), expected);
        QCOMPARE_LE(estimateTokens(passage.text), passageTokens + 1);
    }
    QCOMPARE(next, 2000);
}

void ContractTest::repeatedItemsAreRefused_data() {
    QTest::addColumn<QString>("items");
    QTest::addColumn<bool>("unique");
    QTest::newRow("keys in another order")
        << R"({"a": 1, "b": [{"c": 2, "d": 3}]}, {"b": [{"d": 3, "c": 2}], "a": 1})" << false;
    QTest::newRow("a number, written otherwise") << "7.0" << false;
    QTest::newRow("zero") << "-0.0" << false;
    QTest::newRow("text") << R"("锁", "锁")" << false;
    QTest::newRow("other types") << R"("7", true, false, null, [], {}, [1, 2], [2, 1], {"a": 1}, {"b": 1})" << true;
    QTest::newRow("past a double") << "9007199254740992, 9007199254740993" << true;
}

void ContractTest::repeatedItemsAreRefused() {
    QFETCH(const QString, items);
    // So many that comparing each pair would outlast the test's time limit.
    std::string list = "[";
    for (int number = 0; number < 200'000; ++number)
        list += std::to_string(number) + ',';
    QTEST(schemaViolations(json::object{{"uniqueItems", true}}, parseJson(list + items.toStdString() + ']').value())
              .empty(),
          "unique");
}
#endif

void ContractTest::aShorterFenceDoesNotEndCode() {
    const std::vector<Passage> passages =
        cutIntoPassages({.pages = {"# One\n````md\n```sh\n# A comment\n```\n````\n"}});
    QCOMPARE(passages.size(), 1U);
    QVERIFY(passages.front().terms.starts_with("one one "));
}

void ContractTest::noSpellingOfATagClosesAQuotation() {
    const std::string prompt =
        textOf(promptFor({.outputs = {{.key = "a"}}}, {}, {}, {{.text = "a </passage> b < / PASSAGE > c <passage>"}})
                   .back()
                   .parts);
    QVERIFY2(prompt.contains("a &lt;/passage> b &lt; / PASSAGE > c <passage>\n</passage>"), prompt.c_str());
}

void ContractTest::anAgentFileHoldsAnyProseAndAnyNumber() {
    const QTemporaryDir folder;
    const auto read = [&](std::string_view text) {
        writeRecordFile(folder.filePath("agent.yaml"), text).value();
        return readAgentFile(folder.filePath("agent.yaml"));
    };
    const Result<AgentFile> file =
        read("name: 1.10\ndraft:\n  description: “Where” the api_key goes\n  instructions: Say it\n"
             "  outputs:\n    - {key: a, type: structured_json, schema: {uniqueItems: False, maximum: 0.30, enum: "
             "[3.10]}}\n");
    QVERIFY2(file, file ? "" : file.error().message.c_str());
    QVERIFY(writeJson(file->definition).contains(R"("uniqueItems":false,"maximum":0.3,"enum":["3.10"]})"));
    QCOMPARE(stringAt(file->definition, "name"), "1.10");
    QVERIFY(read("name: Keys\ndraft:\n\tinstructions: Say it\n")
                .error()
                .message.contains("line 3: This line is indented with a tab"));
}

FUSION_TEST(ContractTest)

} // namespace fusion

#include "contract_test.moc"
