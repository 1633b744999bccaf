#include "core/fusion/judge/verdict.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {

namespace {

std::optional<Verdict> verdictOf(std::string_view analysis) {
    return readVerdict(analysis, {role::architect, role::implementer, role::critic});
}

} // namespace

class VerdictTest : public QObject {
    Q_OBJECT

private slots:
    void everyCommonFormReadsAlike_data() {
        QTest::addColumn<QString>("analysis");
        QTest::newRow("as asked")
            << "**Consensus**\n- Use a queue.\n- Log it.\n\n**Disagreements**\n- The Critic doubts the "
               "architect. Ruling: Keep it.\n\n**Unique insights**\n\n**Blind spots**\n- Cost.";
        QTest::newRow("headings")
            << "### 1. Consensus\n1. Use a queue.\n2. Log it.\n### Disagreements and rulings\n* The Critic "
               "doubts the architect.\n  - **Ruling:** Keep it.\n### Unique Insights\n### Blind spots\nCost.\n---";
        QTest::newRow("run in") << "- **Consensus:** Use a queue.\n\nLog it.\n- Disagreement: The Critic doubts the "
                                   "architect.\n\n*Ruling*: Keep it.\n**Insights.**\n**Blind spot.** Cost.";
    }
    void everyCommonFormReadsAlike() {
        QFETCH(const QString, analysis);
        using enum FindingKind;
        QCOMPARE(verdictOf(analysis.toStdString()),
                 (Verdict{{Consensus, {{"Use a queue."}, {"Log it."}}},
                          {Disagreement,
                           {{"The Critic doubts the architect.", "Keep it.", {role::architect, role::critic}}}},
                          {Insight, {}},
                          {BlindSpot, {{"Cost."}}}}));
    }

    void chineseReadsToo() {
        const Verdict verdict =
            verdictOf("**共识。** 双分区。\n\n**分歧**：实现者主张 A。裁定：用 B。\n### 盲点\n1、发布").value();
        QCOMPARE(verdict.at(FindingKind::Disagreement),
                 (std::vector<Finding>{{"实现者主张 A。", "用 B。", {role::implementer}}}));
        QCOMPARE(verdict.at(FindingKind::BlindSpot).front().text, "发布");
    }

    void aWordThatStartsASentenceIsNoLabel() {
        const Verdict verdict = verdictOf("Consensus: Yes.\n- Conflicts are critical.\nBlind spots: None.").value();
        QCOMPARE(verdict.at(FindingKind::Consensus).back(), Finding{"Conflicts are critical."});
    }

    void anotherFormIsLeftAsText() {
        for (const char* analysis :
             {"", "They mostly agree.", "Consensus: all.", "First this.\nConsensus: a\nBlind spots: b",
              "Consensus: a\nBlind spots:\n```\ncode\n```", "Consensus: a\nBlind spots: b\n### Plan\nc"})
            QCOMPARE(verdictOf(analysis), std::nullopt);
    }
};

FUSION_TEST(VerdictTest)

} // namespace fusion

#include "verdict_test.moc"
