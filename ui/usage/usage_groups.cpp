#include "ui/usage/usage_groups.h"

#include "core/runs/decisions.h"
#include "core/text/text.h"
#include "core/upstream/calls/provider_check.h"
#include "ui/widgets/figures.h"

#include <QRegularExpression>

#include <ranges>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

constexpr std::size_t numberedPart = role::builtIn.size();
constexpr std::size_t ownPart = numberedPart + 1;
constexpr std::size_t checkPart = ownPart + 1;

std::size_t partOf(const UsageRow& row) {
    static const QRegularExpression numbered(uR"(\Aworker-\d+\z)"_s);
    if (const auto* builtIn = std::ranges::find(role::builtIn, row.role); builtIn != role::builtIn.end())
        return builtIn - role::builtIn.begin();
    if (row.role == "probe" || row.role == checkRole)
        return checkPart;
    return toQString(row.role).contains(numbered) ? numberedPart : ownPart;
}

std::vector<UsageGroup> largestFirst(const std::vector<UsageRow>& rows, std::string UsageRow::* name,
                                     const QString& unnamed, UsageMeasure measure) {
    std::map<std::string, UsageGroup> named;
    for (const UsageRow& row : rows)
        named.try_emplace(row.*name, (row.*name).empty() ? unnamed : toQString(row.*name)).first->second.add(row);
    std::vector<UsageGroup> groups;
    std::ranges::move(named | std::views::values, std::back_inserter(groups));
    std::ranges::stable_sort(groups, std::greater(), [measure](const UsageGroup& group) {
        return std::pair(group.totals.valueOf(measure), group.totals.calls);
    });
    return groups;
}

} // namespace

void UsageTotals::add(const UsageRow& row) {
    calls += row.calls;
    usage += row.usage;
    cost += row.cost;
    workersDollars += row.byWorker ? row.cost.dollars : 0;
}

double UsageTotals::valueOf(UsageMeasure measure) const {
    switch (measure) {
    case UsageMeasure::Calls: return calls;
    case UsageMeasure::Cost: return cost.dollars;
    case UsageMeasure::CacheHits: break;
    }
    return usage.input > 0 ? std::min(1.0, static_cast<double>(usage.cachedInput) / static_cast<double>(usage.input))
                           : 0;
}

void UsageGroup::add(const UsageRow& row) {
    totals.add(row);
    byRole.at(partOf(row)).add(row);
}

std::vector<UsageGroup> UsageGroups::byDay(const std::vector<UsageRow>& rows, QDate first, QDate last) {
    //: A day, in Qt's format letters.
    const QString format = tr("MMM d");
    std::vector<UsageGroup> days;
    for (QDate day = first; day <= last; day = day.addDays(1))
        days.push_back({day.toString(format)});
    for (const UsageRow& row : rows) {
        // A clock that was set back leaves calls in the future. They count as today's.
        const qint64 day = first.daysTo(QDate::fromString(toQString(row.day), Qt::ISODate));
        days.at(std::clamp<qint64>(day, 0, std::ssize(days) - 1)).add(row);
    }
    return days;
}

std::vector<UsageGroup> UsageGroups::byModel(const std::vector<UsageRow>& rows, UsageMeasure measure) {
    return largestFirst(rows, &UsageRow::model, {}, measure);
}

std::vector<UsageGroup> UsageGroups::byProject(const std::vector<UsageRow>& rows, UsageMeasure measure) {
    return largestFirst(rows, &UsageRow::project, tr("No project"), measure);
}

std::vector<UsageGroup> UsageGroups::byKey(const std::vector<UsageRow>& rows, UsageMeasure measure) {
    return largestFirst(rows, &UsageRow::keyName, tr("Main key"), measure);
}

std::vector<UsageGroup> UsageGroups::byRole(const std::vector<UsageRow>& rows) {
    std::map<std::pair<std::size_t, QString>, UsageGroup> named;
    for (const UsageRow& row : rows) {
        const std::size_t part = partOf(row);
        const QString title = part == ownPart ? toQString(roleTitle(row.role)) : partTitle(part);
        named.try_emplace({part, title}, title).first->second.add(row);
    }
    std::vector<UsageGroup> roles;
    std::ranges::move(named | std::views::values, std::back_inserter(roles));
    return roles;
}

QString UsageGroups::partTitle(std::size_t part) {
    if (part < numberedPart)
        return toQString(roleTitle(role::builtIn.at(part)));
    return part == numberedPart ? tr("Workers with no role") : part == ownPart ? tr("Own roles") : tr("Health checks");
}

QColor UsageGroups::partColour(std::size_t part) {
    if (part == checkPart)
        return tint(Colour::Muted, 0.4);
    return colour(part == numberedPart ? Colour::FourthSeat
                  : part == ownPart    ? Colour::FifthSeat
                                       : colourOf(role::builtIn.at(part)));
}

std::vector<BarSegment> UsageGroups::segments(const UsageGroup& group, UsageMeasure measure) {
    if (measure == UsageMeasure::CacheHits)
        return {{group.totals.valueOf(measure), colour(Colour::Accent)}};
    std::vector<BarSegment> found;
    for (std::size_t part = 0; part < group.byRole.size(); ++part) {
        if (const double value = group.byRole.at(part).valueOf(measure); value > 0)
            found.push_back({value, partColour(part)});
    }
    return found;
}

QString UsageGroups::title(UsageMeasure measure) {
    switch (measure) {
    case UsageMeasure::Calls: return tr("Calls");
    case UsageMeasure::Cost: return tr("Cost");
    case UsageMeasure::CacheHits: break;
    }
    return tr("Cache hits");
}

QString UsageGroups::figure(const UsageTotals& totals, UsageMeasure measure) {
    switch (measure) {
    case UsageMeasure::Calls: return QLocale().toString(totals.calls);
    case UsageMeasure::Cost: return Figures::cost(totals.cost);
    case UsageMeasure::CacheHits: break;
    }
    return totals.usage.input > 0 ? Figures::percent(totals.valueOf(measure)) : u"–"_s;
}

QString UsageGroups::describe(const UsageGroup& group) {
    QStringList lines{group.label};
    for (const UsageMeasure measure : {UsageMeasure::Cost, UsageMeasure::Calls, UsageMeasure::CacheHits})
        lines.append(tr("%1: %2").arg(title(measure), figure(group.totals, measure)));
    if (group.totals.workersDollars > 0)
        lines.append(tr("Of it, workers: %1").arg(Figures::dollars(group.totals.workersDollars)));
    if (group.totals.cost.unpricedCalls > 0)
        lines.append(tr("Calls at an assumed price: %L1").arg(group.totals.cost.unpricedCalls));
    return lines.join(u'\n');
}

} // namespace fusion
