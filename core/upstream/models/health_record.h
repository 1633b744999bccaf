#pragma once

#include "core/runs/attempt.h"
#include "core/upstream/models/model_info.h"

namespace fusion {

/// What calls have shown of each model: its health, its speed, and what it cannot take.
/// It has no clock. Its time is the rounds of health checks, which ModelRegistry announces.
class HealthRecord {
public:
    /// Tells whether anything but the speed has changed, which could change an assignment.
    bool record(const ModelInfo& model, const Attempt& attempt);
    /// Counts any error against the model, as befits a probe, which is never at fault itself.
    void recordFailure(const ModelInfo& model, const Error& error);

    /// The user's overrides outrank what a model has refused.
    void applyTo(ModelInfo& model, const Settings& settings) const;

    /// Starts a round, and names the failed models that are due another chance. Each wait is twice the
    /// one before, up to a day.
    std::vector<std::string> nextRound(Milliseconds interval);
    /// Takes a failed model that cannot be probed back to unknown, so that a real call may try it.
    void resetHealth(const std::string& name);
    void forgetProvider(const std::string& provider);

private:
    struct Entry {
        std::string provider;
        Health health = Health::Unknown;
        std::string detail;
        int chances = 0;      ///< Those given since it last worked.
        int roundsWaited = 0; ///< Since the last of them.
        std::optional<Milliseconds> firstToken;
        std::optional<double> tokensPerSecond;
        std::optional<std::int64_t> contextWindow;
        bool refusesTools = false;
        int roundsSinceRefusal = 0;
    };
    struct ProviderFault {
        std::string model; ///< The one whose next chance is the provider's too.
        std::string detail;
    };

    Entry& entryOf(const ModelInfo& model);
    static void recordSuccess(Entry& entry, const Attempt& attempt);
    static bool recordRefusal(Entry& entry, const Error& error);

    std::map<std::string, Entry> models_;
    std::map<std::string, ProviderFault> providers_;
};

} // namespace fusion
