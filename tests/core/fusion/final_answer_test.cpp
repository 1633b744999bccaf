#include "core/fusion/agreement/final_answer.h"
#include "tests/runner/test_runner.h"

#include <QTest>

#include <set>

namespace fusion {
namespace {

using Texts = std::vector<std::string>;

std::string keyOfText(std::string_view text, const OutputFormat& format = {}) {
    return finalAnswerOf(text, format).value_or(FinalAnswer()).key;
}

std::string keyOfCalls(const std::vector<std::pair<std::string, std::string>>& calls) {
    Reply reply{.stopReason = StopReason::ToolCalls};
    for (const auto& [name, arguments] : calls)
        reply.parts.push_back({ToolCall{.name = name, .arguments = arguments}});
    return finalAnswerOf(reply).value_or(FinalAnswer()).key;
}

} // namespace

class FinalAnswerTest : public QObject {
    Q_OBJECT

private slots:
    void theseAgree_data();
    void theseAgree();
    void noTwoOfTheseAgree_data();
    void noTwoOfTheseAgree();
    void theseHaveNoAnswer();
    void proseAgreesOnlyWordForWord();
    void aFieldWithSetValuesIsNoReasoning();
    void toolCallsAgreeByNameAndArguments();
    void theShownFormIsShort();
};

void FinalAnswerTest::theseAgree_data() {
    QTest::addColumn<Texts>("texts");
    QTest::newRow("numbers") << Texts{
        "1000", "1,000", "1000.0", "$1,000", "１０００", "**1000**.", "1e3", "1000 dollars", R"(\boxed{\$1{,}000})"};
    QTest::newRow("fractions") << Texts{"0.5", ".50", "1/2", R"($\frac{1}{2}$)", R"(So \(\boxed{\dfrac{2}{4}}\).)"};
    QTest::newRow("units") << Texts{"5 km", "5km", "5.0 kilometres", R"(\boxed{5 \text{ km}})", "答案是5公里。"};
    QTest::newRow("labels") << Texts{"42",
                                     "Six sevens.\nFinal answer: 42",
                                     "**Answer**\n\n42",
                                     "**Answer:** 42\n\nSix sevens make it.",
                                     "Six sevens.\n#### 42",
                                     "所以答案是 42。",
                                     "答案：４２",
                                     "<answer>42</answer>",
                                     "Six sevens. Answer: 42",
                                     "Answer: 42\nBecause of the sevens",
                                     "Final answer: The final answer is 42.",
                                     "Thus the answer is **42**, because six sevens make it.",
                                     "**Final Answer: 42**",
                                     "## Final answer\n\\[\n\\boxed{42}\n\\]",
                                     "At first the answer is 41.\nI missed one.\nFinal answer: 42",
                                     "The answer is 42. I hope it helps."};
    QTest::newRow("choices") << Texts{"B",
                                      "(B)",
                                      "b)",
                                      "B.",
                                      "Option B",
                                      "Answer: (B) Lyon",
                                      "The correct option is **B**.",
                                      "故选B。",
                                      "**B) Lyon**",
                                      "The answer is B. The others are too far north."};
    QTest::newRow("words") << Texts{"Lyon", "lyon.", "\"Lyon\"", "**Lyon**", "Answer: Lyon", R"({"answer": "Lyon"})"};
    QTest::newRow("yes") << Texts{"Yes", "YES.", "yes!", "是的。"};
    QTest::newRow("formulas") << Texts{R"(\boxed{x^2 + 1})", "Answer: $x^{2}+1$"};
    QTest::newRow("lists") << Texts{R"({"answer": "[1, 'a b']"})", R"({"answer": [1,"a b"]})", "Answer: `[1,'a b']`"};
    QTest::newRow("JSON") << Texts{R"({"answer": 7})",
                                   R"({"reasoning": "Sum.", "answer": "7"})",
                                   "I add {3, 4} up.\n```json\n{\"thought\": \"x\", \"answer\": 7.0}\n```\nDone.",
                                   "{\"reasoning\": \"a\nb\", \"answer\": 7,}",
                                   R"({"reasoning": "He said "add", so I did \(3+4\) here", "answer": 7})",
                                   "{'reasoning': 'it's so', 'answer': '7'}",
                                   "{answer: 7}",
                                   "{\"reasoning\": \"a\"\n\"answer\": 7}",
                                   R"({"answer": "7", "reasoning": "Three and)",
                                   R"({"answer": "7")",
                                   R"({"steps": [{"output": "3+4"}], "final_answer": "7"})"};
    QTest::newRow("objects") << Texts{R"({"a": 1, "b": [true, "é"]})",
                                      "Here it is:\n```json\n{\"b\": [true, \"\\u00e9\"], \"a\": 1.0}\n```",
                                      R"({"a": 1, "b": [True, "é"], "reason": "It fits best."})"};
    QTest::newRow("code") << Texts{"```py\nprint(1)\n```", "```py\nprint(1)\n```\n"};
}

void FinalAnswerTest::theseAgree() {
    QFETCH(const Texts, texts);
    QVERIFY(finalAnswerOf(texts.front()));
    for (const std::string& text : texts)
        QVERIFY2(keyOfText(text) == keyOfText(texts.front()), (text + " gives " + keyOfText(text)).c_str());
}

void FinalAnswerTest::noTwoOfTheseAgree_data() {
    QTest::addColumn<Texts>("texts");
    QTest::newRow("numbers") << Texts{"5",
                                      "-5",
                                      "5 km",
                                      "5 m",
                                      "5%",
                                      "€5",
                                      "5!",
                                      "05",
                                      "0.5",
                                      "5 million",
                                      "5 or 6",
                                      "5²",
                                      "52",
                                      "> 5",
                                      R"(It is $\boxed{5}$ cm.)",
                                      R"(It is $\boxed{5}$ mm.)",
                                      "5 mW",
                                      "5 MW"};
    QTest::newRow("digits") << Texts{R"({"n": 12345678901234567890123})",
                                     R"({"n": 12345678901234567890124})",
                                     "0.333",
                                     "1/3",
                                     "1, 000",
                                     "1000",
                                     "1,5",
                                     "15"};
    QTest::newRow("choices") << Texts{
        "A",          "not A",       "Answer: not A or B", "A) or B)",
        "A. Lincoln", "A. Einstein", "答案不是A",          "I doubt it, and don't think the answer is A."};
    QTest::newRow("literals") << Texts{"'a b'",  "'a  b'", "'A b'", "'a b '", "'a b.'", "`['a b']`", "`['ab']`",
                                       "`(1,)`", "`(1)`",  "'1.0'", "1",      "CO",     "Co"};
    QTest::newRow("commands") << Texts{"rm -r / tmp", "rm -r /tmp", "`ls -a`", "`ls -A`"};
    QTest::newRow("JSON") << Texts{R"({"answer": 1})",
                                   R"({"answer": 1, "unit": "m"})",
                                   R"({"answer": 1, "unit": "km"})",
                                   R"({"answer": "ab"})",
                                   R"({"answer": "Ab"})",
                                   R"({"answer": " ab"})",
                                   R"({"id": "1"})",
                                   R"({"id": 1})",
                                   R"({"id": 1, "reason": "came late"})",
                                   R"({"id": 1, "reason": "never came"})",
                                   R"({"explanation": "One"})",
                                   R"({"explanation": "Two"})",
                                   R"({"answer": 1, "unit": "k)",
                                   "[1, 2]",
                                   "[2, 1]"};
    QTest::newRow("several answers") << Texts{"3",
                                              R"(\boxed{4} and \boxed{3})",
                                              R"(\boxed{1} and \boxed{3})",
                                              "Answer: 2\n\nNow the second.\nAnswer: 3",
                                              "The answer is 3. Wait, it is 4.",
                                              "1. Answer: A\n2. Answer: 3",
                                              "1. Answer: B\n2. Answer: 3",
                                              "(a) The answer is Lyon.\n(b) The answer is 3.",
                                              "(a) The answer is Nice.\n(b) The answer is 3.",
                                              "Answer:\n3\n4",
                                              "Answer: 3. Mix it.\n4. Bake it.",
                                              "{\"answer\": 3}\n\nActually it is 4."};
    QTest::newRow("same ending") << Texts{"```py\nx = 1\n# The answer is 42\n```",
                                          "```py\nx = 2\n# The answer is 42\n```",
                                          "42",
                                          "x = 1\nprint(x)\n42",
                                          "Cats rule the house. They number 42",
                                          "x = 1\nreturn {\"result\": 42}",
                                          "x = 2\nreturn {\"result\": 42}",
                                          "Use it so:\n```js\nrun(1)\n```\n```json\n{\"a\": 1}\n```",
                                          "Use it so:\n```js\nrun(2)\n```\n```json\n{\"a\": 1}\n```"};
}

void FinalAnswerTest::noTwoOfTheseAgree() {
    QFETCH(const Texts, texts);
    std::set<std::string> keys;
    for (const std::string& text : texts)
        QVERIFY2(!finalAnswerOf(text) || keys.insert(keyOfText(text)).second, text.c_str());
    QCOMPARE_GE(keys.size(), 3U);
}

void FinalAnswerTest::theseHaveNoAnswer() {
    for (const char* text : {"", " \n", "I'm sorry, but I can't help with that.", "抱歉，我无法回答。",
                             R"({"answer": null})", R"({"answer": 4)", R"({"reasoning": "First I)",
                             "The answer is simple.\nWork less, and sleep a good deal more.",
                             "Both designs have their merits, and the choice between them depends on the load."})
        QVERIFY2(!finalAnswerOf(text), text);
    for (const StopReason reason : {StopReason::Length, StopReason::Refusal}) {
        const Reply reply{.parts = {{TextPart{"Answer: 4"}}}, .stopReason = reason};
        QVERIFY(!finalAnswerOf(reply) && !wholeTextOf(reply));
    }
}

void FinalAnswerTest::proseAgreesOnlyWordForWord() {
    const auto keyOf = [](std::string text) {
        return wholeTextOf({.parts = {{TextPart{std::move(text)}}}}).value().key;
    };
    QCOMPARE(keyOf("It rains. Stay in.\n"), keyOf("It rains. Stay in."));
    QCOMPARE_NE(keyOf("It snows. Stay in."), keyOf("It rains. Stay in."));
}

void FinalAnswerTest::aFieldWithSetValuesIsNoReasoning() {
    const OutputFormat format{
        .kind = OutputFormat::Kind::JsonSchema,
        .schema = parseJson(R"({"properties": {"reason": {"enum": ["too late", "too big"]}}})").value()};
    QCOMPARE_NE(keyOfText(R"({"ok": false, "reason": "too late"})", format),
                keyOfText(R"({"ok": false, "reason": "too big"})", format));
}

void FinalAnswerTest::toolCallsAgreeByNameAndArguments() {
    const std::string key = keyOfCalls({{"run", R"({"cmd": "ls", "n": 1, "description": "List"})"}, {"read", ""}});
    QCOMPARE(keyOfCalls({{"read", "{}"}, {"run", R"({"n":1.0,"description":"Show the files","cmd":"ls"})"}}), key);
    const std::set<std::string> keys{key,
                                     keyOfCalls({{"run", R"({"cmd": "ls", "n": 1})"}}),
                                     keyOfCalls({{"run", R"({"cmd": "ls ", "n": 1})"}}),
                                     keyOfCalls({{"sh", R"({"cmd": "ls", "n": 1})"}}),
                                     keyOfCalls({{"note", R"({"description": "a"})"}}),
                                     keyOfCalls({{"note", R"({"description": "b"})"}}),
                                     keyOfCalls({{"issue", R"({"id": 1, "description": "Refund them"})"}}),
                                     keyOfCalls({{"issue", R"({"id": 1, "description": "Ban them"})"}})};
    QCOMPARE(keys.size(), 8U);
}

void FinalAnswerTest::theShownFormIsShort() {
    QCOMPARE(finalAnswerOf("So the answer is $1,200.00.").value().shown, "1200");
    QCOMPARE_LT(finalAnswerOf("```\n" + std::string(5000, 'x') + "\n```").value().shown.size(), 100U);
}

FUSION_TEST(FinalAnswerTest)

} // namespace fusion

#include "final_answer_test.moc"
