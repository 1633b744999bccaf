#pragma once

#include <QStringList>

#include <vector>

namespace fusion {

struct DiffLine {
    enum class Kind { Same, Removed, Added };

    Kind kind = Kind::Same;
    QString text;

    bool operator==(const DiffLine&) const = default;
};

/// Every line of both texts, in order, with as few removed and added as can be.
std::vector<DiffLine> diffLines(const QStringList& before, const QStringList& after);

} // namespace fusion
