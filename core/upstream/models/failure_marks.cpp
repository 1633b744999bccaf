#include "core/upstream/models/failure_marks.h"

#include <ranges>

namespace fusion {
namespace {

struct Backoff {
    Milliseconds first;
    Milliseconds longest;
};
constexpr Backoff modelBackoff{std::chrono::minutes(1), std::chrono::minutes(30)};
/// Shorter, since every seat may have gone to a weaker provider.
constexpr Backoff providerBackoff{std::chrono::seconds(10), std::chrono::minutes(5)};
/// Two broken models that are always called together would otherwise pass for an outage for ever.
constexpr int mostExcuses = 2;

} // namespace

bool FailureMarks::isOutage(const Error& error) {
    switch (error.kind) {
    case ErrorKind::Unavailable:
    case ErrorKind::Timeout:
    case ErrorKind::Network:
    case ErrorKind::RateLimited:
    case ErrorKind::MalformedReply:
    case ErrorKind::Provider: return true;
    default: return false;
    }
}

void FailureMarks::recordSuccess(const ModelInfo& model) {
    if (against({model.provider, {}})) {
        for (const std::string& suspect : suspects_[model.provider])
            ++marks_[{model.provider, suspect}].excuses;
    }
    suspects_.erase(model.provider);
    marks_.erase({model.provider, {}});
    marks_.erase({model.provider, model.name});
}

void FailureMarks::recordFailure(const ModelInfo& model, const Error& error, SteadyTime now) {
    const Subject provider{model.provider, {}};
    const Subject own{model.provider, model.name};
    const bool badKey = error.kind == ErrorKind::Authentication;
    const bool mayBeShared = isOutage(error) || error.kind == ErrorKind::NoCredit;
    if (!badKey && (!mayBeShared || (marks_[own].excuses >= mostExcuses && !against(provider))))
        return mark(own, error, now);

    std::set<std::string>& suspects = suspects_[model.provider];
    suspects.insert(model.name);
    const auto failsAlike = [&](const std::string& suspect) {
        const Error* other = against({model.provider, suspect});
        return suspect != model.name && other && isOutage(*other) == isOutage(error);
    };
    if (!badKey && !against(provider) && std::ranges::none_of(suspects, failsAlike))
        return mark(own, error, now);

    mark(provider, error, now);
    for (const std::string& suspect : suspects) {
        Mark& cleared = marks_[{model.provider, suspect}];
        cleared.error.reset();
        cleared.check.reset();
    }
}

void FailureMarks::mark(const Subject& subject, const Error& error, SteadyTime now) {
    const Backoff& backoff = subject.model.empty() ? providerBackoff : modelBackoff;
    Mark& mark = marks_[subject];
    mark.error = error;
    if (!mark.check)
        mark.check = now + std::min<Milliseconds>(backoff.first * (1 << std::min(mark.chances, 10)), backoff.longest);
}

const Error* FailureMarks::against(const Subject& subject) const {
    const auto found = marks_.find(subject);
    if (found == marks_.end())
        return nullptr;
    const std::optional<Error>& error = found->second.error;
    return error ? &*error : nullptr;
}

bool FailureMarks::isSuspect(const ModelInfo& model) const {
    const auto found = suspects_.find(model.provider);
    return found != suspects_.end() && found->second.contains(model.name);
}

std::optional<SteadyTime> FailureMarks::nextCheck() const {
    std::optional<SteadyTime> next;
    for (const Mark& mark : marks_ | std::views::values) {
        if (mark.check && (!next || mark.check < next))
            next = mark.check;
    }
    return next;
}

std::vector<FailureMarks::Subject> FailureMarks::takeDue(SteadyTime now) {
    std::vector<Subject> due;
    for (auto& [subject, mark] : marks_) {
        if (!mark.check || mark.check > now)
            continue;
        mark.check.reset();
        ++mark.chances;
        due.push_back(subject);
    }
    return due;
}

void FailureMarks::lapse(const Subject& subject) {
    if (const auto found = marks_.find(subject); found != marks_.end() && !found->second.check)
        found->second.error.reset();
}

void FailureMarks::forgetProvider(const std::string& provider) {
    suspects_.erase(provider);
    std::erase_if(marks_, [&](const auto& entry) { return entry.first.provider == provider; });
}

} // namespace fusion
