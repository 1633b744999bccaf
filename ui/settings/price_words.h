#pragma once

#include "core/fusion/seating/typical_cost.h"

#include <QCoreApplication>

namespace fusion {

/// Prices as the settings' previews write them.
class PriceWords {
    Q_DECLARE_TR_FUNCTIONS(fusion::PriceWords)

public:
    static QString ofModel(const ModelInfo& model);
    /// A range where later seats are only sometimes called.
    static QString ofRequest(const TypicalCost& cost);
};

} // namespace fusion
