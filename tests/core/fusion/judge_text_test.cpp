#include "core/fusion/judge/answer_limit.h"
#include "core/fusion/judge/answer_splitter.h"
#include "core/fusion/judge/section_filter.h"
#include "core/fusion/panel/overlap.h"
#include "core/text/strings.h"
#include "tests/runner/test_runner.h"

#include <QTest>

#include <random>

namespace fusion {
namespace {

/// Models write whole characters, so pieces are cut between them.
std::vector<std::string> piecesOf(const QString& text, const std::function<qsizetype()>& nextSize) {
    std::vector<std::string> pieces;
    for (qsizetype at = 0, size = 0; at < text.size(); at += size)
        pieces.push_back(text.mid(at, size = nextSize()).toStdString());
    return pieces;
}

std::pair<QString, QString> splitPieces(const std::vector<std::string>& pieces) {
    AnswerSplitter splitter;
    std::string analysis;
    std::string answer;
    for (std::size_t index = 0; index <= pieces.size(); ++index) {
        const AnswerSplitter::Output output = index < pieces.size() ? splitter.read(pieces[index]) : splitter.finish();
        analysis += output.analysis;
        answer += output.answer;
    }
    return {QString::fromStdString(analysis).trimmed(), QString::fromStdString(answer).trimmed()};
}

template <typename Filter>
QString filtered(Filter filter, const QString& text, qsizetype size) {
    std::string kept;
    for (const std::string& piece : piecesOf(text, [size] { return size; }))
        kept += filter.read(piece);
    return QString::fromStdString(kept + filter.finish());
}

} // namespace

class JudgeTextTest : public QObject {
    Q_OBJECT

private slots:
    void overlapIsTheMeanJaccardOfTrigrams() {
        QCOMPARE(textOverlap({"hello", "help"}), 0.25);
        QCOMPARE(textOverlap({"He l\nLo", "hello"}), 1.0);
        QCOMPARE(textOverlap({"hello", "help", "hello"}), 0.5);
        QCOMPARE(textOverlap({"双分区升级", "双分区回滚"}), 0.2);
        QCOMPARE(textOverlap({"", "abc"}), 0.0);
    }

    void splitsTheSameInEveryChunking_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("analysis");
        QTest::addColumn<QString>("answer");
        QTest::newRow("English") << "## Internal analysis\nA\n\n## Public answer\nB\n### More\nC" << "A"
                                 << "B\n### More\nC";
        QTest::newRow("Chinese") << "## 内部分析\n甲\n## 对外答案\n乙" << "甲" << "乙";
        QTest::newRow("mixed, CRLF") << "## 内部分析\r\nA\r\n## Public answer\r\nB" << "A" << "B";
        QTest::newRow("bold, case, colon") << "**INTERNAL ANALYSIS:**\nA\n### **Public Answer**: B" << "A" << "B";
        QTest::newRow("full-width colon") << "内部分析：甲\n对外答案：乙" << "甲" << "乙";
        QTest::newRow("numbered, glossed")
            << "# 1. Internal analysis (内部分析)\nA\n# 2. Public answer (对外答案)\nB" << "A" << "B";
        QTest::newRow("preamble") << "Sure.\n## Internal analysis\nA\n## Public answer\nB" << "Sure.\nA" << "B";
        QTest::newRow("fenced heading") << "## Internal analysis\n```\n## Public answer\n```\n## Public answer\nB"
                                        << "```\n## Public answer\n```" << "B";
        QTest::newRow("heading's words in a sentence")
            << "## Internal analysis\nPublic answer is hard.\n## Public answer\nB" << "Public answer is hard." << "B";
        QTest::newRow("wrong order") << "## Public answer\nB\n## Internal analysis\nA" << "A" << "B";
        const QString start = "## Internal analysis\nA\n## Public answer\n";
        for (const char* own : {"# SWOT\n## Internal analysis\nB\n## External analysis\nC", "内部分析：乙\n丙",
                                "B\n## Public answer\nC", "Public answer: yes\nB"})
            QTest::addRow("the answer's own heading: %s", own) << start + own << "A" << own;
        const QString swot = "## Strengths\nB\n## Internal analysis\nC";
        QTest::newRow("own heading, no analysis") << "## Public answer\n" + swot << "" << swot;
        const QString longStart = QString(400, 'x') + '\n';
        QTest::newRow("own heading, no form") << longStart + swot << "" << longStart + swot;
        QTest::newRow("the analysis plans the answer")
            << "## Internal analysis\nPublic answer: be brief\nA\n## Public answer\nB" << "Public answer: be brief\nA"
            << "B";
        QTest::newRow("run-in heading") << "## Internal analysis\nA\n**Public answer:** B" << "A" << "B";
        QTest::newRow("labels with no heading")
            << "**Consensus**\n" + longStart + "## Public answer\nB" << "**Consensus**\n" + longStart.trimmed() << "B";
        QTest::newRow("ornaments") << "## Part 1: Internal analysis\nA\n## ✅ Public answer: #1" << "A" << "#1";
        QTest::newRow("Chinese ornaments") << "## 一、内部分析\n甲\n【对外答案】\n乙" << "甲" << "乙";
        QTest::newRow("fence left open") << "## Internal analysis\n```\n## Public answer\nB"
                                         << "```\n## Public answer\nB" << "B";
        QTest::newRow("all in a fence") << "```markdown\n" + start + "B\n```" << "" << "B";
        QTest::newRow("no heading") << "Just an answer." << "" << "Just an answer.";
        QTest::newRow("no public part") << "## Internal analysis\nA" << "A" << "## Internal analysis\nA";
        QTest::newRow("empty public part") << "## Internal analysis\nA\n## Public answer\n"
                                           << "A" << "## Internal analysis\nA\n## Public answer";
    }
    void splitsTheSameInEveryChunking() {
        QFETCH(const QString, text);
        for (qsizetype size = 1; size <= text.size(); ++size) {
            const auto [analysis, answer] = splitPieces(piecesOf(text, [size] { return size; }));
            QTEST(analysis, "analysis");
            QTEST(answer, "answer");
        }
    }

    void holdsOutputUntilAHeadingOr400Characters() {
        AnswerSplitter plain;
        QCOMPARE(plain.read(QString("字").repeated(399).toStdString()).answer, "");
        QCOMPARE(characterCount(plain.read("字").answer), 400U);
        AnswerSplitter headed;
        QCOMPARE(headed.read("## Public answer\nFir").answer, "Fir");
        QCOMPARE(headed.read("st").answer, "st");
    }

    void noAnalysisEverReachesTheClient() {
        std::mt19937 random(2030);
        const auto oneOf = [&](const QStringList& choices) {
            return choices[static_cast<qsizetype>(random() % choices.size())];
        };
        const auto heading = [&](const QStringList& names) {
            return oneOf({"## %1\n", "# %1:\n", "**%1**\n", "### **%1：**\r\n", "  ## %1  \n\n"}).arg(oneOf(names));
        };
        const auto prose = [&](const QString& word) {
            QString text = word + '\n';
            for (auto lines = random() % 30; lines > 0; --lines)
                text += oneOf({"%1\n", "\n- %1\n", "## %1\n", "```\n## Public answer\n%1\n```\n",
                               "the public answer: %1\n", "%1 " + QString(500, 'x') + '\n'})
                            .arg(word);
            return text;
        };
        for (int round = 0; round < 500; ++round) {
            const QString answer = prose("公开 open");
            const QString text =
                oneOf({"", "\n", "Well.\n"}) + heading({"Internal analysis", "内部分析", "internal ANALYSIS"}) +
                prose("机密 secret") + heading({"Public answer", "对外答案", "PUBLIC ANSWER"}) + answer;
            QCOMPARE(splitPieces(piecesOf(text, [&] { return static_cast<qsizetype>(1 + random() % 40); })).second,
                     answer.trimmed());
        }
    }

    void keepsOnlyTheNamedSections_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("kept");
        QTest::newRow("with subheadings") << "Intro\n### Final plan\nA\n#### Detail\nB\n### Aside\nC\n### Next steps\nD"
                                          << "### Final plan\nA\n#### Detail\nB\n### Next steps\nD";
        QTest::newRow("the other language") << "### 杂记\n甲\n### 验证清单\n乙" << "### 验证清单\n乙";
        QTest::newRow("comment in code") << "### Final plan\n```sh\n# install\n```\nB"
                                         << "### Final plan\n```sh\n# install\n```\nB";
        QTest::newRow("none appears") << "## Other\nNext steps: rest." << "## Other\nNext steps: rest.";
    }
    void keepsOnlyTheNamedSections() {
        QFETCH(const QString, text);
        for (qsizetype size = 1; size <= text.size(); ++size)
            QTEST(filtered(SectionFilter({"Final plan", "Verification checklist", "Next steps"}), text, size), "kept");
    }

    void appliesTheClientsLimitsInEveryChunking() {
        for (qsizetype size = 1; size < 20; ++size) {
            QCOMPARE(filtered(AnswerLimit({}, {"END", "停"}), "one EN two END three", size), "one EN two ");
            QCOMPARE(filtered(AnswerLimit({}, {"END"}), "ends in EN", size), "ends in EN");
            QCOMPARE(filtered(AnswerLimit(3, {}), "abcd一二三四", size), "abcd一二");
        }
    }
};

FUSION_TEST(JudgeTextTest)

} // namespace fusion

#include "judge_text_test.moc"
