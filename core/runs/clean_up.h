#pragma once

#include <QDate>
#include <QString>

#include <atomic>
#include <optional>
#include <string>
#include <vector>

namespace fusion {

struct Retention {
    QDate firstDayKept;
    std::int64_t maxBytes = 0;
};

struct KeptRuns {
    std::vector<std::string> ids; ///< In order.
    std::int64_t bytesBefore = 0; ///< With the deleted runs. Counted only under a retention.
};

/// Deletes the runs from before the first day kept, and then the oldest until the rest fit; with no retention, none.
/// It deletes only files that the gateway wrote, and follows no link. It gives nothing if it was told to stop.
std::optional<KeptRuns> cleanUpRuns(const QString& root, const std::optional<Retention>& retention,
                                    const std::atomic<bool>& stop);

} // namespace fusion
