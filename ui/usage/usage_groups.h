#pragma once

#include "core/budget/budget_status.h"
#include "ui/theme/colours.h"

#include <QCoreApplication>
#include <QDate>

namespace fusion {

enum class UsageMeasure { Calls, Cost, CacheHits };

struct UsageTotals {
    int calls = 0;
    Usage usage;
    Cost cost;
    double workersDollars = 0;

    void add(const UsageRow& row);
    /// A count, US dollars, or the share of prompt tokens that came from a cache.
    double valueOf(UsageMeasure measure) const;
};

/// The calls of one day, model, role, project or key: one bar of a chart.
struct UsageGroup {
    QString label;
    UsageTotals totals;
    /// The built-in roles, then the workers that have no role, the user's own roles, and the health checks.
    std::array<UsageTotals, role::builtIn.size() + 3> byRole;

    void add(const UsageRow& row);
};

/// One piece of a stacked bar.
struct BarSegment {
    double value = 0;
    QColor colour;
};

/// Adds the ledger's rows up for the charts, and puts their figures into words.
class UsageGroups {
    Q_DECLARE_TR_FUNCTIONS(fusion::UsageGroups)

public:
    /// Every day from the first to the last, also those with no call.
    static std::vector<UsageGroup> byDay(const std::vector<UsageRow>& rows, QDate first, QDate last);
    /// The largest first.
    static std::vector<UsageGroup> byModel(const std::vector<UsageRow>& rows, UsageMeasure measure);
    static std::vector<UsageGroup> byProject(const std::vector<UsageRow>& rows, UsageMeasure measure);
    static std::vector<UsageGroup> byKey(const std::vector<UsageRow>& rows, UsageMeasure measure);
    /// In the order of the pipeline, with each of the user's own roles by its name.
    static std::vector<UsageGroup> byRole(const std::vector<UsageRow>& rows);

    /// By the index of UsageGroup::byRole.
    static QString partTitle(std::size_t part);
    static QColor partColour(std::size_t part);
    /// By role, unless the measure is a share, whose parts do not add up.
    static std::vector<BarSegment> segments(const UsageGroup& group, UsageMeasure measure);

    static QString title(UsageMeasure measure);
    static QString figure(const UsageTotals& totals, UsageMeasure measure);
    /// The group's label and all its figures, a line each.
    static QString describe(const UsageGroup& group);
};

} // namespace fusion
