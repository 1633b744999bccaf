#pragma once

#include "core/time/clock.h"

#include <set>
#include <string>
#include <unordered_map>

namespace fusion {

/// What calls have shown of providers' keys. Upstream owns it, and each call's KeyChoice reads and writes it.
/// A deployment, which is one model under one key, and a conversation with a model are both known by a hash.
class KeyRecord {
public:
    /// From the best to the worst.
    enum class Standing { Ready, Busy, Refused };

    Standing standing(std::size_t deployment, SteadyTime now) const;
    void rest(std::size_t deployment, Standing why, SteadyTime now, Milliseconds time);

    /// The deployment that last answered the conversation, or zero.
    std::size_t deploymentOf(std::size_t conversation) const;
    void recordAnswer(std::size_t conversation, std::size_t deployment);

    /// The base URLs that speak Messages and take their key only as a bearer token.
    std::set<std::string> bearerAddresses;

private:
    std::unordered_map<std::size_t, std::pair<Standing, SteadyTime>> rests_;
    /// When the first is full it becomes the second, so that idle conversations are forgotten.
    std::unordered_map<std::size_t, std::size_t> conversations_;
    std::unordered_map<std::size_t, std::size_t> olderConversations_;
};

} // namespace fusion
