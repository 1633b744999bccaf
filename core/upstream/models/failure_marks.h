#pragma once

#include "core/chat/error.h"
#include "core/upstream/models/model_info.h"

#include <set>

namespace fusion {

/// Who is to blame for failed calls, a model or its provider, and when each is due another chance.
/// HealthRecord owns it.
class FailureMarks {
public:
    /// A provider's whole when `model` is empty.
    struct Subject {
        std::string provider;
        std::string model; ///< As provider/id.

        auto operator<=>(const Subject&) const = default;
    };

    void recordSuccess(const ModelInfo& model);
    void recordFailure(const ModelInfo& model, const Error& error, SteadyTime now);

    /// The error that stands against a subject, if one does.
    const Error* against(const Subject& subject) const;
    /// Whether the model has failed since its provider last answered.
    bool isSuspect(const ModelInfo& model) const;
    /// Whether the error is one that a provider in trouble gives for every model, and that passes by itself.
    static bool isOutage(const Error& error);

    std::optional<SteadyTime> nextCheck() const;
    /// Those whose wait is over. Each wait is twice the one before.
    std::vector<Subject> takeDue(SteadyTime now);
    /// Lifts a mark that takeDue() gave, unless a failure has renewed it since.
    void lapse(const Subject& subject);
    void forgetProvider(const std::string& provider);

private:
    struct Mark {
        std::optional<Error> error;
        std::optional<SteadyTime> check;
        int chances = 0; ///< Those given since it last worked.
        int excuses = 0; ///< How often since then its provider took the blame, and then answered for another model.
    };

    void mark(const Subject& subject, const Error& error, SteadyTime now);

    std::map<Subject, Mark> marks_;
    /// By provider, the models that failed since it last answered, in a way that may be its fault.
    std::map<std::string, std::set<std::string>> suspects_;
};

} // namespace fusion
