#pragma once

#include "core/runs/attempt.h"
#include "core/upstream/models/failure_marks.h"

namespace fusion {

/// What calls have shown of each model: its health, its speed, and what it cannot take.
/// ModelRegistry owns it, and gives it the time.
class HealthRecord {
public:
    /// Tells whether anything but the speed has changed, which could change an assignment.
    /// Any error counts against the model in a probe, which is never at fault itself.
    bool record(const ModelInfo& model, const Attempt& attempt, bool isProbe, SteadyTime now);

    /// The user's overrides outrank what a model has refused. An outage shows in the provider's models only if
    /// another provider could take over: otherwise there is no better choice than the usual one.
    void applyTo(ModelInfo& model, const Settings& settings, bool hasWorkingProvider) const;

    FailureMarks& marks() { return marks_; }
    const FailureMarks& marks() const { return marks_; }
    void forgetOldRefusals(SteadyTime now);
    void forgetProvider(const std::string& provider);

private:
    struct Entry {
        std::string provider;
        bool answered = false; ///< The last time that it was asked.
        std::optional<Milliseconds> firstToken;
        std::optional<double> tokensPerSecond;
        std::optional<std::int64_t> contextWindow;
        bool refusesTools = false;
        SteadyTime refusedAt;
    };

    Entry& entryOf(const ModelInfo& model);
    static void recordSuccess(Entry& entry, const Attempt& attempt);
    static bool recordRefusal(Entry& entry, const Error& error);

    std::map<std::string, Entry> models_;
    FailureMarks marks_;
};

} // namespace fusion
