#pragma once

#include "core/chat/usage.h"
#include "core/time/clock.h"

#include <QCoreApplication>

namespace fusion {

/// Numbers as the window writes them.
class Figures {
    Q_DECLARE_TR_FUNCTIONS(fusion::Figures)

public:
    /// 850 ms, 4.2 s, 42 s, 3 min 5 s, 2 h 10 min.
    static QString duration(Milliseconds time);
    /// Rounded up to a minute, for a time still to come: 23 min, 5 h 10 min.
    static QString wait(Milliseconds time);
    /// 950, 1.2k, 128k, 3.4M.
    static QString tokens(std::int64_t count);
    /// $0, $0.0042, $0.031, $12.50.
    static QString dollars(double amount);
    /// As in "$0.031", or "$0.031 (assumed)" when some of the calls have no known price.
    static QString cost(const Cost& cost);
    /// From a share between 0 and 1: 87%.
    static QString percent(double share);
    /// The time alone today, else with the date.
    static QString moment(WallTime time, WallTime now = SystemClock().now());
};

} // namespace fusion
