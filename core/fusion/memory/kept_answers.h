#pragma once

#include "core/fusion/strategies/strategy.h"

namespace fusion {

/// The panels' answers to requests that did not complete, so that a client's retry does not pay for them
/// again. They last ten minutes.
class KeptAnswers {
public:
    explicit KeptAnswers(Clock& clock) : clock_(clock) {}

    void keep(const std::string& question, const std::vector<SeatAnswer>& answers) {
        const auto [entry, isNew] = entries_.try_emplace(question, answers);
        if (isNew)
            entry->second.expiry = clock_.after(std::chrono::minutes(10), [this, question] { forget(question); });
    }

    std::vector<SeatAnswer> find(const std::string& question) const {
        const auto entry = entries_.find(question);
        return entry == entries_.end() ? std::vector<SeatAnswer>() : entry->second.answers;
    }

    void forget(const std::string& question) { entries_.erase(question); }

private:
    struct Entry {
        std::vector<SeatAnswer> answers;
        Alarm expiry;
    };

    Clock& clock_;
    std::map<std::string, Entry> entries_;
};

} // namespace fusion
