#pragma once

#include "core/eval/comparison.h"

#include <QCoreApplication>

namespace fusion {

/// A person's blind picks in words: how often fusion won, and at what extra cost.
class PickTally {
    Q_DECLARE_TR_FUNCTIONS(fusion::PickTally)

public:
    /// Empty before the first pick.
    static QString inFolder(const QString& dataFolder);

private:
    static QString describe(const Tally& tally);
};

} // namespace fusion
