#include "core/time/countdown.h"
#include "tests/runner/test_runner.h"
#include "tests/support/fake_clock.h"

#include <QTest>

namespace fusion {

class CountdownTest : public QObject {
    Q_OBJECT

private slots:
    void itEndsWhenTheLastTimeSetHasPassed() {
        FakeClock clock;
        int ended = 0;
        Countdown countdown(clock, [&] { ++ended; });
        countdown.restart(Milliseconds(100));
        clock.advance(Milliseconds(60));
        countdown.restart(Milliseconds(100));
        clock.advance(Milliseconds(99));
        QCOMPARE(ended, 0);
        clock.advance(Milliseconds(1));
        QCOMPARE(ended, 1);

        countdown.restart(Milliseconds(1000));
        countdown.restart(Milliseconds(10));
        clock.advance(Milliseconds(10));
        QCOMPARE(ended, 2);
        clock.advance(Milliseconds(5000));
        QCOMPARE(ended, 2);
    }

    void aPauseOutlastsTheTimeThatWasLeft() {
        FakeClock clock;
        int ended = 0;
        Countdown countdown(clock, [&] { ++ended; });
        countdown.restart(Milliseconds(100));
        clock.advance(Milliseconds(60));
        countdown.setPaused(true);
        clock.advance(Milliseconds(500));
        countdown.setPaused(false);
        clock.advance(Milliseconds(39));
        QCOMPARE(ended, 0);
        clock.advance(Milliseconds(1));
        QCOMPARE(ended, 1);
    }
};

FUSION_TEST(CountdownTest)

} // namespace fusion

#include "countdown_test.moc"
