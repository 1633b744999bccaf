#include "core/eval/trial_queue.h"

namespace fusion {

std::optional<TrialOutcome> keptOutcome(const Journal& journal, const std::string& key, const Arm& arm) {
    const auto& entries = journal.entries();
    for (auto entry = entries.lower_bound(key); entry != entries.end() && entry->first.starts_with(key); ++entry) {
        const auto heldByAnother = [&](const auto& seat) {
            const std::string_view then = stringAt(member(entry->second, "models"), seat.first);
            return !then.empty() && then != seat.second;
        };
        if (std::ranges::none_of(arm.forecast.models, heldByAnother))
            return fromJson<TrialOutcome>(entry->second);
    }
    return std::nullopt;
}

TrialQueue::TrialQueue(TrialClient& client, Journal& journal, SpendingLimits limits)
    : client_(client), journal_(journal), limits_(limits) {}

void TrialQueue::add(Job job, bool urgent) {
    if (const std::optional<TrialOutcome> known = keptOutcome(journal_, job.key, *job.arm))
        job.take(*known);
    else
        waiting_.insert(urgent ? waiting_.begin() : waiting_.end(), std::move(job));
}

/// An estimate can be far off, so an arm's own dearest run corrects it.
Estimate TrialQueue::expectationFor(const Job& job) const {
    Estimate expected = job.estimate;
    if (const auto seen = dearest_.find(job.arm); seen != dearest_.end())
        expected.dollars = std::max(expected.dollars, seen->second.value_or(0));
    return expected;
}

void TrialQueue::advance() {
    while (!waiting_.empty() && refusal_.empty() && running_ < limits_.atOnce) {
        const Job& next = waiting_.front();
        const auto seen = dearest_.find(next.arm);
        if (seen != dearest_.end() && !seen->second && next.estimate.dollars > 0)
            break;
        Estimate expected = expectationFor(next);
        Estimate total = spent_;
        total += reserved_;
        total += expected;
        if (total.dollars > limits_.dollars || (limits_.calls && total.calls > *limits_.calls)) {
            capped_ = running_ == 0;
            break;
        }
        // A run holds the most that it can cost. If that is more than is left, it runs alone and is held to the rest.
        const double room = limits_.dollars - spent_.dollars - reserved_.dollars;
        const bool tight = expected.mostDollars > room;
        if (tight && running_ > 0)
            break;
        expected.dollars = std::max(expected.dollars, std::min(expected.mostDollars, room));
        Job job = std::move(waiting_.front());
        waiting_.pop_front();
        run(std::move(job), expected, tight ? std::optional(room) : std::nullopt);
    }
    emit changed();
}

void TrialQueue::run(Job job, Estimate expected, std::optional<double> maxDollars) {
    ++running_;
    reserved_ += expected;
    dearest_.try_emplace(job.arm);
    const TrialRequest request{job.arm->contestant, job.system, job.prompt, maxDollars};
    client_.run(request, [this, job = std::move(job), expected,
                          alone = limits_.atOnce == 1 || maxDollars](const Result<TrialOutcome>& outcome) {
        if (!outcome) {
            emit failed(outcome.error());
            return;
        }
        reserved_ += {-expected.calls, -expected.dollars, -expected.unpricedCalls};
        spent_ += {outcome->calls, outcome->dollars, outcome->unpricedCalls};
        if (outcome->limited)
            return putBack(job, outcome->reason, alone);
        dearest_[job.arm] = std::max(dearest_[job.arm].value_or(0), outcome->dollars);
        json::value entry = toJson(*outcome);
        // The models are part of the key, so that one line-up's answers do not replace another's.
        const std::string key =
            job.key + '/' + digestOf(entry.as_object()["models"] = toJson(job.arm->forecast.models));
        const Result<void> saved = job.take(*outcome) ? journal_.put(key, entry) : Result<void>();
        --running_;
        if (saved)
            advance();
        else
            emit failed(saved.error());
    });
}

/// What the other runs had reserved may be all that was in the way, so only a run that is alone ends the queue.
void TrialQueue::putBack(Job job, const std::string& reason, bool ranAlone) {
    --running_;
    if (!dearest_[job.arm])
        dearest_.erase(job.arm);
    waiting_.push_front(std::move(job));
    limits_.atOnce = 1;
    if (ranAlone) {
        capped_ = true;
        refusal_ = reason;
    }
    advance();
}

void TrialQueue::clear() {
    client_.hangUp();
    waiting_.clear();
    running_ = 0;
}

} // namespace fusion
