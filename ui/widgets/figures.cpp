#include "ui/widgets/figures.h"

#include "core/text/strings.h"
#include "core/time/calendar.h"

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace fusion {

QString Figures::duration(Milliseconds time) {
    if (time < 1s)
        return tr("%1 ms").arg(time.count());
    if (time < 9950ms)
        return tr("%1 s").arg(std::chrono::duration<double>(time).count(), 0, 'f', 1);
    const auto seconds = std::chrono::round<std::chrono::seconds>(time);
    if (seconds < 1min)
        return tr("%1 s").arg(seconds.count());
    return seconds < 1h ? tr("%1 min %2 s").arg(seconds / 1min).arg((seconds % 1min).count()) : wait(time);
}

QString Figures::wait(Milliseconds time) {
    const auto minutes = std::max(1min, std::chrono::ceil<std::chrono::minutes>(time));
    if (minutes <= 1h)
        return tr("%1 min").arg(minutes.count());
    if (minutes % 1h == 0min)
        return tr("%1 h").arg(minutes / 1h);
    return tr("%1 h %2 min").arg(minutes / 1h).arg((minutes % 1h).count());
}

QString Figures::tokens(std::int64_t count) {
    if (count < 1000)
        return QString::number(count);
    const bool millions = count >= 999'500;
    const double scaled = static_cast<double>(count) / (millions ? 1e6 : 1e3);
    return QString::number(scaled, 'f', scaled < 9.95 ? 1 : 0).remove(u".0"_s) + (millions ? u'M' : u'k');
}

QString Figures::dollars(double amount) {
    return QString::fromStdString(writtenDollars(amount));
}

QString Figures::cost(const Cost& cost) {
    if (cost.unpricedCalls == 0)
        return dollars(cost.dollars);
    // Older records have no figure for such calls.
    return cost.dollars > 0 ? tr("%1 (assumed)").arg(dollars(cost.dollars)) : tr("cost unknown");
}

QString Figures::percent(double share) {
    return QString::number(qRound(share * 100)) + u'%';
}

QString Figures::moment(WallTime time, WallTime now) {
    const QDateTime local = toDateTime(time);
    //: A date and time, in Qt's format letters.
    const QString withDate = tr("MMM d, HH:mm");
    return local.toString(local.date() == toDateTime(now).date() ? u"HH:mm"_s : withDate);
}

} // namespace fusion
