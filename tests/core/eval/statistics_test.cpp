#include "core/eval/statistics.h"
#include "tests/runner/test_runner.h"

#include <QTest>

#include <random>

namespace fusion {

class StatisticsTest : public QObject {
    Q_OBJECT

private slots:
    // The values are those of SciPy's binomtest and its proportion_ci with the method "wilson".
    void wilsonIntervalsMatchKnownValues_data() {
        QTest::addColumn<int>("successes");
        QTest::addColumn<int>("trials");
        QTest::addColumn<double>("low");
        QTest::addColumn<double>("high");
        QTest::newRow("0 of 10") << 0 << 10 << 0.0 << 0.27753279986288926;
        QTest::newRow("10 of 10") << 10 << 10 << 0.7224672001371109 << 1.0;
        QTest::newRow("1 of 29") << 1 << 29 << 0.006113214292762667 << 0.17175521879320282;
        QTest::newRow("81 of 263") << 81 << 263 << 0.2552885198782742 << 0.36620957698280004;
        QTest::newRow("30 of 44") << 30 << 44 << 0.5344310393781775 << 0.8000069228914657;
    }
    void wilsonIntervalsMatchKnownValues() {
        QFETCH(const int, successes);
        QFETCH(const int, trials);
        QTEST(wilsonInterval(successes, trials).low, "low");
        QTEST(wilsonInterval(successes, trials).high, "high");
    }

    void exactTestsMatchKnownValues_data() {
        QTest::addColumn<int>("fixed");
        QTest::addColumn<int>("broken");
        QTest::addColumn<double>("p");
        QTest::newRow("no split") << 0 << 0 << 1.0;
        QTest::newRow("5 to 0") << 5 << 0 << 0.0625;
        QTest::newRow("6 to 0") << 6 << 0 << 0.03125;
        QTest::newRow("9 to 1") << 9 << 1 << 0.021484375;
        QTest::newRow("7 to 7") << 7 << 7 << 1.0;
        QTest::newRow("25 to 12") << 25 << 12 << 0.04703102743951604;
        QTest::newRow("1600 to 1500") << 1600 << 1500 << 0.07537169707532781;
    }
    void exactTestsMatchKnownValues() {
        QFETCH(const int, fixed);
        QFETCH(const int, broken);
        QFETCH(const double, p);
        QCOMPARE_LT(std::abs(exactSignTest(fixed, broken) / p - 1), 1e-9);
        QCOMPARE(exactSignTest(broken, fixed), exactSignTest(fixed, broken));
    }

    void holmsCorrectionKeepsTheOrderAndStopsAtOne() {
        QCOMPARE(holmAdjusted({0.25, 0.015625, 0.1875, 0.75}), (std::vector{0.5625, 0.0625, 0.5625, 0.75}));
        QCOMPARE(holmAdjusted({0.75, 0.625}), (std::vector{1.0, 1.0}));
    }

    void theDetectableGainIsFoundFourTimesInFive() {
        for (const auto [tasks, pairs] : {std::pair(20, 1), {43, 3}, {180, 1}, {360, 3}, {1319, 3}}) {
            const auto timesFound = [&](int points) {
                const double gain = points / 100.0;
                const double discord = std::max(0.2, gain);
                std::seed_seq seed{tasks};
                std::mt19937 random(seed);
                std::discrete_distribution<> outcome({(discord + gain) / 2, (discord - gain) / 2, 1 - discord});
                int found = 0;
                for (int trial = 0; trial < 1000; ++trial) {
                    std::array<int, 3> counts{};
                    for (int task = 0; task < tasks; ++task)
                        ++counts.at(outcome(random));
                    found += exactSignTest(counts[0], counts[1]) < significanceLevel / pairs ? 1 : 0;
                }
                return found;
            };
            const int points = detectableGain(tasks, pairs).value();
            QCOMPARE_GT(timesFound(points), 760);
            QCOMPARE_LT(timesFound(points * 3 / 4), 760);
        }
        QCOMPARE(detectableGain(6, 3), std::nullopt);
    }
};

FUSION_TEST(StatisticsTest)

} // namespace fusion

#include "statistics_test.moc"
