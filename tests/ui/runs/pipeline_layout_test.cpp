#include "tests/runner/test_runner.h"
#include "ui/pipeline/pipeline_layout.h"
#include "ui/pipeline/seat_columns.h"
#include "ui/pipeline/waterfall.h"

#include <QTest>

#include <set>

using namespace std::chrono_literals;

namespace fusion {
namespace {

Run runWith(const std::vector<std::string>& seats, const std::vector<Round>& rounds) {
    Run run;
    for (const std::string& seat : seats)
        run.apply({.what = event::Assigned{{{.role = seat}}}});
    for (const Round& round : rounds)
        run.apply({.what = event::RoundStarted{round}});
    return run;
}

} // namespace

class PipelineLayoutTest : public QObject {
    Q_OBJECT
    using Columns = std::vector<SeatColumn>;
    using enum RoundKind;

private slots:
    void boxesFitAndNeverTouch_data() {
        QTest::addColumn<std::vector<int>>("counts");
        QTest::newRow("not yet seated") << std::vector<int>{};
        QTest::newRow("one model") << std::vector{1};
        for (int workers = 1; workers <= 8; ++workers) {
            QTest::addRow("%d advisers", workers) << std::vector{workers, 1};
            QTest::addRow("%d reviewers", workers) << std::vector{1, workers, 1};
        }
        QTest::newRow("five rounds") << std::vector{2, 1, 1, 1, 1};
        QTest::newRow("eight voters") << std::vector{2, 1, 1, 4, 1};
        QTest::newRow("six still waiting") << std::vector{2, 6, 1};
    }

    void boxesFitAndNeverTouch() {
        QFETCH(std::vector<int>, counts);
        for (const auto [width, lineHeight] : {std::pair(500, 13), {860, 17}, {3000, 34}}) {
            const std::vector<PipelineColumn> columns = layOutPipeline(counts, width, lineHeight);
            QCOMPARE(columns.size(), counts.size() + 4);
            std::vector<QRect> boxes;
            for (std::size_t index = 0; index < columns.size(); ++index) {
                std::ranges::copy(columns[index].boxes, std::back_inserter(boxes));
                if (index >= 3)
                    QCOMPARE_LT(columns[index - 1].boxes.back().right(), columns[index].boxes.front().left());
            }
            QCOMPARE(std::ssize(boxes), std::ranges::fold_left(counts, 4, std::plus()));
            for (const QRect& box : boxes) {
                QVERIFY(QRect(0, 0, width, pipelineHeight(lineHeight)).contains(box));
                QCOMPARE(std::ranges::count_if(boxes, [&](const QRect& other) { return other.intersects(box); }), 1);
                QCOMPARE_GE(box.height(), lineHeight + 4);
                QCOMPARE_GE(box.width(), (width == 860 ? 5 : 4) * lineHeight);
            }
        }
    }

    void aVoteGrowsRoundByRound() {
        const std::vector<std::string> seats{"a", "b", "c", "judge"};
        QCOMPARE(seatColumns(runWith(seats, {})), (Columns{{"a", "b", "c"}, {"judge"}}));
        const Run first = runWith(seats, {{Vote, {"a", "b"}}});
        QCOMPARE(seatColumns(first), (Columns{{"a", "b", "c"}, {"judge"}}));
        QCOMPARE(paneSeats(first), (SeatColumn{"a", "b"}));
        const Run picked = runWith(seats, {{Vote, {"a", "b"}}, {Vote, {"c"}}, {Pick, {"judge"}}});
        QCOMPARE(seatColumns(picked), (Columns{{"a", "b"}, {"c"}, {"judge"}}));
        QCOMPARE(paneSeats(picked), seats);
    }

    void lateRoundsShareAColumn() {
        Run run = runWith({"a", "b", "c", "d", "e", "f", "g", "h", "judge"}, {{Vote, {"a", "b"}}});
        for (const char* seat : {"c", "d", "e", "f", "g"})
            run.rounds.push_back({Vote, {seat}});
        QCOMPARE(seatColumns(run), (Columns{{"a", "b"}, {"c"}, {"d"}, {"e", "f", "g", "h"}, {"judge"}}));
    }

    void aDraftStandsBeforeItsReviews() {
        const Run run = runWith({"安全", "judge"}, {{Draft, {"judge"}}, {Review, {"安全"}}, {Answer, {"judge"}}});
        QCOMPARE(seatColumns(run), (Columns{{"draft"}, {"安全"}, {"judge"}}));
        QCOMPARE(paneSeats(run), (SeatColumn{"draft", "安全"}));
    }

    void aHeldToolStepIsJustAnAnswer() {
        Run run = runWith({"critic", "judge"}, {{Draft, {"judge"}}});
        run.origin.kind = RequestKind::ToolStep;
        QCOMPARE(seatColumns(run), Columns{{"judge"}});
        QVERIFY(paneSeats(run).empty());
    }

    void noTwoSeatsShareAColour() {
        const std::vector<std::string> seats{"安全",      "critic",   "worker-3", "worker-4", "legal",
                                             "architect", "worker-7", "worker-8", "judge"};
        std::set<Colour> colours;
        for (const std::string& seat : seats)
            colours.insert(colourOf(seat, seats));
        QCOMPARE(colours.size(), seats.size());
        QCOMPARE(colourOf("critic", seats), Colour::Critic);
    }

    void aLaneIsPaleUntilItsFirstToken() {
        Run run = runWith({"architect", "implementer", "critic", "judge"}, {});
        run.seats["architect"] = {.startedAt = 10ms, .firstTokenAt = 200ms, .endedAt = 500ms};
        run.seats["critic"] = {.startedAt = 10ms};
        const std::vector<WaterfallLane> lanes{{0, "Architect", Colour::Architect, 10ms, 200ms, 500ms},
                                               {2, "Critic", Colour::Critic, 10ms, 900ms, 900ms}};
        QCOMPARE(waterfallLanes(run, 900ms), lanes);
    }
};

FUSION_TEST(PipelineLayoutTest)

} // namespace fusion

#include "pipeline_layout_test.moc"
