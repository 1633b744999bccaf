#pragma once

#include "core/runs/attempt.h"
#include "core/upstream/models/model_info.h"

#include <QFuture>

#include <variant>

namespace fusion {

/// What a call is for, as the ledger records it.
struct CallPurpose {
    std::string runId;    ///< Empty for a probe.
    std::string role;     ///< A role's name, "probe" or "check".
    bool counted = false; ///< Against the call limits, as those of human turns and checkpoints are.
    std::string project;
    std::string keyName;
};

/// How large a call can get.
struct CallSize {
    std::int64_t input = 0;                ///< Estimated.
    std::optional<std::int64_t> maxOutput; ///< None if the request sets no limit.
    std::string serviceTier;               ///< The one that it asks for, if any.
};

/// Decides whether an attempt may be paid for, and books it. It lives on the gateway's thread, and outlives
/// every call.
class SpendingGate {
public:
    /// An attempt's reservation. Dropped without settle(), it counts as never sent.
    class Ticket {
    public:
        virtual ~Ticket() = default;

        /// If others must agree to it, nothing is sent until they have. If they refuse, the call asks anew.
        virtual std::optional<QFuture<bool>> confirmation() const { return std::nullopt; }
        /// Called once. It replaces the reservation by what the attempt used, and gives the cost that was booked.
        virtual Cost settle(const Attempt& attempt, const std::optional<Price>& price) = 0;
    };
    /// A place among the calls that only reservations keep out. Dropping it gives the place up.
    using Wait = std::shared_ptr<void>;
    using Decision = std::variant<std::unique_ptr<Ticket>, Wait, Error>;

    virtual ~SpendingGate() = default;

    /// After a Wait, `askAgain` is called once, when the answer may have changed. It must not touch the gate.
    virtual Decision admit(const ModelInfo& model, const CallPurpose& purpose, const CallSize& size,
                           std::function<void()> askAgain) = 0;
};

} // namespace fusion
